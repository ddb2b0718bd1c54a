//! A file that appears only once it is complete.

use std::fs::{File, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// The file under its temporary name, and the path that it gets.
pub struct Target(Option<(File, TempPath, PathBuf)>);

impl Target {
    /// With the file to write to. `-` is the standard output.
    pub fn open(path: &Path) -> Result<(File, Self)> {
        let opened = if path == Path::new("-") {
            io::stdout().as_fd().try_clone_to_owned().map(|output| (output.into(), Self(None)))
        } else if path.exists() && !path.is_file() {
            // A pipe or a device must not be replaced.
            File::create(path).map(|output| (output, Self(None)))
        } else {
            Self::draft(path)
        };
        opened.map_err(Error::file("write", path))
    }

    pub fn commit(self) -> io::Result<()> {
        let Some((file, temporary, target)) = self.0 else { return Ok(()) };
        file.sync_data().and_then(|()| Ok(temporary.persist(target)?))
    }

    /// Beside the target, so that renaming is atomic. A file that is replaced passes on its permissions.
    fn draft(path: &Path) -> io::Result<(File, Self)> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let directory = target.parent().unwrap_or(&target);
        std::fs::create_dir_all(directory)?;
        let permissions = target.metadata().map_or(Permissions::from_mode(0o666), |former| former.permissions());
        let (file, temporary) =
            tempfile::Builder::new().prefix(".fujin-").permissions(permissions).tempfile_in(directory)?.into_parts();
        Ok((file.try_clone()?, Self(Some((file, temporary, target)))))
    }
}
