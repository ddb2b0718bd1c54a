//! The file behind a reader, which somebody may write to while the run goes on.

use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_128;

use crate::error::{Error, Result};

/// A regular file, and its state when it was opened.
pub struct Original {
    path: PathBuf,
    pub(super) file: File,
    opened: Metadata,
}

impl Original {
    /// `None` for a pipe or a device.
    pub fn of(file: &File, path: &Path) -> io::Result<Option<Self>> {
        let (file, opened) = (file.try_clone()?, file.metadata()?);
        Ok(opened.is_file().then(|| Self { path: path.into(), file, opened }))
    }

    /// Fails if what was read may be a mix of two versions, or only the start of one.
    pub fn check_unchanged(&self) -> Result<()> {
        let state = |facts: &Metadata| (facts.len(), facts.modified().ok());
        match self.file.metadata() {
            Ok(now) if state(&now) != state(&self.opened) => {
                Err(Error::file("read", &self.path)("it is still being written; start again once it is complete"))
            }
            _ => Ok(()),
        }
    }

    /// Whether its name now stands for another file. The one that was opened stays whole.
    pub fn is_replaced(&self) -> bool {
        self.path.metadata().is_ok_and(|now| (now.dev(), now.ino()) != (self.opened.dev(), self.opened.ino()))
    }

    /// As PHP's `hash_file('xxh128', …)` gives it.
    pub fn digest(&self) -> Result<String> {
        let (mut hasher, mut buffer, mut offset) = (XxHash3_128::new(), vec![0; 1 << 17], 0);
        loop {
            match self.file.read_at(&mut buffer, offset).map_err(Error::file("read", &self.path))? {
                0 => return self.check_unchanged().map(|()| format!("{:032x}", hasher.finish_128())),
                count => {
                    hasher.write(&buffer[..count]);
                    offset += count as u64;
                }
            }
        }
    }
}
