use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::run::Options;

/// Given by a host that answers the questions about media.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MediaHost {
    /// The folder below which a cell may name a file.
    pub files: PathBuf,
    /// Of the thumbnails that are owed, also by a run that does not reindex.
    pub owner: String,
}

/// Who writes a media's row: the engine, or Shopware's `FileSaver` in the host's process or in several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[serde(alias = "raw")]
    Native,
    FileSaver,
    Worker,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Thumbnails {
    Queued,
    Sync,
    None,
}

pub fn check_limits(options: &Options) -> Result<()> {
    let limits = [
        ("workers", options.media_workers, 64),
        ("connections", options.media_connections, 64),
        ("timeout", options.media_timeout, 600),
        // `media.file_size` has 32 bits.
        ("max-size", options.media_max_size, 4000),
    ];
    match limits.into_iter().find(|(_, value, max)| !(1..=*max).contains(value)) {
        Some((name, _, max)) => Err(Error::Option(format!("--media-{name} must be between 1 and {max}"))),
        None => Ok(()),
    }
}
