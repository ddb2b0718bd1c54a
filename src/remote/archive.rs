//! Moves imported files out of their folder.

use std::collections::BTreeMap;

use jiff::Timestamp;
use uuid::Uuid;

use super::Outcome;
use super::inbox::{Inbox, State};
use super::place::{Address, Place};
use super::store::{Store, make_folders};
use crate::outbound::Failure;

/// The new path of each, by its name. A file that has changed since it was fetched is not taken, and stays.
pub fn move_taken(inbox: &Inbox, store: &mut dyn Store) -> Outcome<BTreeMap<String, String>> {
    let address = inbox.address;
    let Some(folder) = folder(address, inbox.session.place)? else { return Ok(BTreeMap::new()) };
    let mut moved = BTreeMap::new();
    for file in inbox.list(store)?.into_iter().filter(|file| file.state == State::Taken) {
        if moved.is_empty() {
            make_folders(store, &folder);
        }
        // First, as a marker that stayed would vouch for the next upload of this name.
        file.markers.iter().try_for_each(|marker| store.remove(&address.path_of(marker)))?;
        let (time, random) = (Timestamp::now().strftime("%Y%m%d-%H%M%S"), Uuid::now_v7().as_u128() as u32);
        let path = format!("{folder}{time}-{random:08x}-{}", file.name);
        store.rename(&address.path_of(&file.name), &path)?;
        moved.insert(file.name, path);
    }
    Ok(moved)
}

pub fn folder(address: &Address, place: &Place) -> Outcome<Option<String>> {
    let folder = place.archive.as_ref().map(|archive| resolve(&address.folder, archive));
    if folder == Some(resolve(&address.folder, "")) {
        return Err(Failure::Final("needs an archive folder other than its own".into()));
    }
    Ok(folder)
}

/// A folder as seen from another, in the form of [`Address::folder`]. S3 knows no `..`.
pub fn resolve(base: &str, path: &str) -> String {
    let whole = if path.starts_with('/') { path.into() } else { format!("{base}{path}") };
    let mut parts = Vec::new();
    for part in whole.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.iter().fold(if whole.starts_with('/') { "/" } else { "" }.into(), |path, part| format!("{path}{part}/"))
}
