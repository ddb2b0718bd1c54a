use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::{Entry, Outcome, Session, Store, Wanted, refused, unless_too_many};

/// A folder of this machine. The host has checked the folder, so no link in it is followed.
pub struct Disk<'a>(pub &'a Session<'a>);

impl Store for Disk<'_> {
    fn list(&mut self, folder: &str, wanted: &Wanted) -> Outcome<Vec<Entry>> {
        let unreadable = |cause| refused(&format!("list {folder}"), cause);
        let mut entries = Vec::new();
        for (count, entry) in fs::read_dir(folder).map_err(unreadable)?.enumerate() {
            unless_too_many(count)?;
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // It may have gone since.
            if let Some(facts) = (wanted.test)(&name).then(|| entry.metadata().ok()).flatten().filter(|it| it.is_file())
            {
                let modified = facts.modified().map_err(unreadable)?.try_into().unwrap_or_default();
                entries.push(Entry { name, size: facts.len(), modified, tag: String::new() });
            }
        }
        Ok(entries)
    }

    fn get(&mut self, path: &str, size: u64, file: &Path) -> Outcome<()> {
        let source = File::options().read(true).custom_flags(nix::libc::O_NOFOLLOW).open(path);
        self.0.receive(&mut source.map_err(|cause| refused(&format!("read {path}"), cause))?, size, file)
    }

    fn put(&mut self, file: &Path, path: &str) -> Outcome<()> {
        let unwritable = |cause| refused(&format!("write {path}"), cause);
        let _ = fs::remove_file(path);
        let mut target = File::create_new(path).map_err(unwritable)?;
        self.0.send(file, &mut target)?;
        target.sync_all().map_err(unwritable)
    }

    fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        fs::rename(from, to).map_err(|cause| refused(&format!("move {from} to {to}"), cause))
    }

    fn remove(&mut self, path: &str) -> Outcome<()> {
        fs::remove_file(path).map_err(|cause| refused(&format!("delete {path}"), cause))
    }

    fn make_folder(&mut self, path: &str) {
        let _ = fs::create_dir(path);
    }
}
