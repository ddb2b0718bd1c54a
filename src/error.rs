//! What ends a run. What costs only one row is a [`crate::mapping::RowError`].

use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Option(String),
    #[error("{0}")]
    File(String),
    #[error("{1}")]
    Database(Setback, String),
    #[error("a fault in the engine: {0}")]
    Engine(String),
}

/// Why a database request failed, as far as that decides what to try next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setback {
    /// Another transaction holds a row that we need.
    Contention,
    ConnectionLost,
    /// A row that we refer to has been deleted since we read it.
    TargetGone,
    /// The database does not take one of the values.
    Refused,
    Fatal,
}

impl Error {
    /// For `map_err`: "cannot read FILE: cause".
    pub fn file<'a, C: std::fmt::Display>(verb: &'a str, path: &'a Path) -> impl Fn(C) -> Self + 'a {
        move |cause| Self::File(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub fn database(message: impl Into<String>) -> Self {
        Self::Database(Setback::Fatal, message.into())
    }
}
