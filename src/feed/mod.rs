//! Which products a feed owns, and what becomes of those that its file lacks. `docs/cleanup.md` has the rules.

mod census;
mod dossier;
mod fate;
mod members;

pub use census::{Census, Roll};
pub use dossier::{Dossier, ordered};
pub use fate::{Fate, Policy};
pub use members::{Feed, take_back};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::run::Options;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cleanup {
    Deactivate,
    /// Deactivates too.
    Delete,
}

/// Of products, not of rows.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct CleanupCounts {
    pub deactivated: usize,
    pub reactivated: usize,
    pub deleted: usize,
}

pub fn check_options(options: &Options) -> Result<()> {
    // The database would take `ä` for `a`.
    match &options.feed {
        Some(name) if !name.is_ascii() || name.trim() != name => Err(Error::Option("--feed is no plain name".into())),
        None if options.cleanup.is_some() => Err(Error::Option("--cleanup needs --feed".into())),
        _ => Ok(()),
    }
}

/// A file without rows is what a failed export leaves, so no share and no `--force` lets it clean up.
pub fn check_rows(rows: usize, options: &Options) -> Result<()> {
    match (rows, options.cleanup) {
        (0, Some(_)) => Err(Error::File("the file has no rows, so nothing is cleaned up".into())),
        _ => Ok(()),
    }
}
