//! Folders of files, whatever the protocol.

mod disk;
mod ftp;
mod ftp_tls;
mod s3;
mod sftp;

use std::path::Path;

use jiff::Timestamp;

use super::Outcome;
use super::place::Address;
use super::session::Session;
use crate::outbound::Failure;

const MAX_ENTRIES: usize = 200_000;

pub struct Entry {
    pub name: String,
    pub size: u64,
    pub modified: Timestamp,
    /// Where the store tells contents apart.
    pub tag: String,
}

impl Entry {
    pub fn version(&self) -> String {
        format!("{} {} {}", self.size, self.modified, self.tag).trim_end().into()
    }
}

/// Which names a listing is for.
pub struct Wanted<'a> {
    /// A store may pass over names that start otherwise.
    pub prefix: &'a str,
    pub test: &'a dyn Fn(&str) -> bool,
}

pub trait Store {
    /// The files that lie directly in the folder.
    fn list(&mut self, folder: &str, wanted: &Wanted) -> Outcome<Vec<Entry>>;

    fn get(&mut self, path: &str, size: u64, file: &Path) -> Outcome<()>;

    fn put(&mut self, file: &Path, path: &str) -> Outcome<()>;

    /// May fail if the new name is in use.
    fn rename(&mut self, from: &str, to: &str) -> Outcome<()>;

    fn remove(&mut self, path: &str) -> Outcome<()>;

    /// Tells nothing, since servers answer alike to a folder that exists and to one that may not. The next step does.
    fn make_folder(&mut self, path: &str);

    fn shows_only_whole_files(&self) -> bool {
        false
    }
}

pub fn open<'a>(address: &Address, session: &'a Session) -> Outcome<Box<dyn Store + 'a>> {
    Ok(match address.scheme.as_str() {
        "" => Box::new(disk::Disk(session)),
        "sftp" => Box::new(sftp::Sftp::open(address, session)?),
        "ftp" | "ftps" => Box::new(ftp::Ftp::open(address, session)?),
        "s3" => Box::new(s3::S3::open(address, session)?),
        _ => return Err(Failure::Final("is not a URL of http, https, sftp, ftp, ftps or s3".into())),
    })
}

pub fn make_folders(store: &mut dyn Store, folder: &str) {
    folder.match_indices('/').filter(|&(at, _)| at > 0).for_each(|(at, _)| store.make_folder(&folder[..at]));
}

fn unless_too_many(entries: usize) -> Outcome<()> {
    let too_many = || Failure::Final(format!("is in a folder of more than {MAX_ENTRIES} entries"));
    if entries > MAX_ENTRIES { Err(too_many()) } else { Ok(()) }
}

fn refused(action: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::Final(format!("failed: cannot {action}: {cause}"))
}

/// The profile's name for the user wins over the URL's.
fn user<'a>(address: &'a Address, session: &'a Session) -> Option<&'a str> {
    session.secrets.of(&session.place.user).or(address.user.as_deref())
}

/// Why a server with this fingerprint is not talked to.
fn stranger(what: &str, fingerprint: &str, expected: Option<&str>) -> String {
    match expected {
        Some(expected) => format!("is refused: its {what} has the fingerprint {fingerprint}, not {expected}"),
        None => format!("is refused: its {what} is unknown; if {fingerprint} is right, give that as the fingerprint"),
    }
}
