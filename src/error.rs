//! What ends a run. What costs only one row is a [`crate::mapping::RowError`].

use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Option(String),
    #[error("{0}")]
    File(String),
    /// A name that a plugin looks up.
    #[error("{0}")]
    Reference(String),
    #[error("{1}")]
    Database(Setback, String),
    #[error("a fault in the engine: {0}")]
    Engine(String),
    /// Unwinds a step that cannot reach a batch boundary. The caller sees a stopped run, not an error.
    #[error("the run was stopped")]
    Stopped,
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

/// Takes a stop for the orderly end that it is.
pub fn unless_stopped(result: Result<()>) -> Result<()> {
    if matches!(result, Err(Error::Stopped)) { Ok(()) } else { result }
}
