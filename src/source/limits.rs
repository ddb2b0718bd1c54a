//! The limits that docs/files.md states.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::Flaw;

pub const MAX_ROW_BYTES: usize = 16 << 20;
pub const MAX_COLUMNS: usize = 10_000;
pub const MAX_DEPTH: usize = 64;
pub const TOO_LONG: &str = "it is longer than 16 MB";

pub fn check_columns(columns: usize) -> Result<(), Flaw> {
    if columns > MAX_COLUMNS { Err(format!("it has more than {MAX_COLUMNS} columns").into()) } else { Ok(()) }
}

pub fn check_depth(depth: usize) -> Result<(), Flaw> {
    if depth > MAX_DEPTH { Err(format!("it is nested more than {MAX_DEPTH} levels deep").into()) } else { Ok(()) }
}

/// Real catalogs pack to a tenth, and very uniform ones to a hundredth.
pub fn check_unpacked(unpacked: u64, packed: u64) -> io::Result<()> {
    match unpacked {
        _ if unpacked > 8 << 30 => Err(io::Error::other("it unpacks to more than 8 GB")),
        _ if unpacked > 64 << 20 && unpacked / 500 > packed => {
            Err(io::Error::other("it unpacks to more than 500 times its size; unpack it yourself if that is right"))
        }
        _ => Ok(()),
    }
}

/// The bytes that a parser may take for one record, so that it never holds more.
#[derive(Clone)]
pub struct Ration(Rc<Cell<u64>>);

pub struct Rationed<R>(R, Ration);

impl Default for Ration {
    fn default() -> Self {
        Self(Rc::new(Cell::new(MAX_ROW_BYTES as u64)))
    }
}

impl Ration {
    pub fn renew(&self) {
        self.0.set(MAX_ROW_BYTES as u64);
    }

    pub fn reader<R: Read>(&self, source: R) -> io::BufReader<Rationed<R>> {
        io::BufReader::with_capacity(1 << 16, Rationed(source, self.clone()))
    }
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let Self(source, Ration(left)) = self;
        if left.get() == 0 {
            return Err(io::Error::other(TOO_LONG));
        }
        source.read(target).inspect(|&count| left.set(left.get().saturating_sub(count as u64)))
    }
}
