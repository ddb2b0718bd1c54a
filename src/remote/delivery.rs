//! Puts a file into a folder so that no reader sees a part of it.

use std::path::Path;

use tempfile::NamedTempFile;

use super::place::{Address, Place};
use super::store::{Store, Wanted, make_folders};
use super::{Outcome, local};

pub fn deliver(store: &mut dyn Store, address: &Address, place: &Place, file: &Path, sender: &str) -> Outcome<()> {
    let (path, temporary) = (address.path_of(&address.name), temporary(address, sender, "part"));
    let marker = place.marker.as_ref().map(|marker| format!("{}{marker}", address.name));
    make_folders(store, &address.folder);
    let unmark = |store: &mut dyn Store| match &marker {
        Some(marker) if exists(store, address, marker)? => store.remove(&address.path_of(marker)),
        _ => Ok(()),
    };
    if store.shows_only_whole_files() {
        unmark(store)?;
        store.put(file, &path)?;
    } else {
        let result = store.put(file, &temporary).and_then(|()| unmark(store));
        result
            .and_then(|()| replace(store, address, &temporary, sender))
            .inspect_err(|_| drop(store.remove(&temporary)))?;
    }
    marker.map_or(Ok(()), |marker| put_empty(store, &address.path_of(&marker)))
}

/// Writes and deletes an empty file.
pub fn probe(store: &mut dyn Store, address: &Address, sender: &str) -> Outcome<()> {
    let path = temporary(address, sender, "test");
    make_folders(store, &address.folder);
    put_empty(store, &path)?;
    store.remove(&path)
}

/// Most SFTP servers, and FTP servers on Windows, rename only to a free name. The former file then steps aside.
fn replace(store: &mut dyn Store, address: &Address, new: &str, sender: &str) -> Outcome<()> {
    let (path, former) = (address.path_of(&address.name), temporary(address, sender, "old"));
    let Err(refusal) = store.rename(new, &path) else { return Ok(()) };
    if !exists(store, address, &address.name)? {
        return Err(refusal);
    }
    let _ = store.remove(&former);
    store.rename(&path, &former)?;
    store.rename(new, &path).inspect_err(|_| drop(store.rename(&former, &path)))?;
    store.remove(&former)
}

fn temporary(address: &Address, sender: &str, ending: &str) -> String {
    address.path_of(&format!(".{}.{sender}.{ending}", address.name))
}

fn exists(store: &mut dyn Store, address: &Address, name: &str) -> Outcome<bool> {
    Ok(!store.list(&address.folder, &Wanted { prefix: name, test: &|other| other == name })?.is_empty())
}

fn put_empty(store: &mut dyn Store, path: &str) -> Outcome<()> {
    store.put(NamedTempFile::new().map_err(local("write to", &std::env::temp_dir()))?.path(), path)
}
