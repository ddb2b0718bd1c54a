//! An unnamed copy of the records. Both passes read it, in any order and from any thread, so they see the same rows
//! whatever happens to the source.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::Record;
use crate::error::{Error, Result};

/// Where a record lies in the spool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    offset: u64,
    pub bytes: u32,
    pub row: u32,
}

pub struct SpoolWriter {
    file: BufWriter<File>,
    length: u64,
    directory: PathBuf,
}

pub struct Spool {
    file: File,
    directory: PathBuf,
}

const WRITE: &str = "write a temporary file in";
const WORD: usize = size_of::<u32>();

pub(super) fn temporary_file(directory: &Path) -> Result<File> {
    let file = std::fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory));
    file.map_err(Error::file(WRITE, directory))
}

impl SpoolWriter {
    pub fn new(directory: &Path) -> Result<Self> {
        let file = BufWriter::with_capacity(1 << 18, temporary_file(directory)?);
        Ok(Self { file, length: 0, directory: directory.into() })
    }

    /// Stores the number of cells, the end of each, and their text.
    pub fn append(&mut self, record: &Record) -> Result<Span> {
        let mut words = std::iter::once(record.ends.len() as u32).chain(record.ends.iter().copied());
        (words.try_for_each(|word| self.file.write_all(&word.to_ne_bytes())))
            .and_then(|()| self.file.write_all(record.text.as_bytes()))
            .map_err(Error::file(WRITE, &self.directory))?;
        let bytes = (WORD * (1 + record.ends.len()) + record.text.len()) as u32;
        let span = Span { offset: self.length, bytes, row: record.row };
        self.length += u64::from(bytes);
        Ok(span)
    }

    pub fn finish(self) -> Result<Spool> {
        let file = self.file.into_inner().map_err(Error::file(WRITE, &self.directory))?;
        Ok(Spool { file, directory: self.directory })
    }
}

impl Spool {
    pub fn read(&self, spans: &[Span]) -> Result<Vec<Record>> {
        let mut records = Vec::with_capacity(spans.len());
        let mut buffer = Vec::new();
        let mut read_adjacent = |spans: &[Span]| {
            buffer.resize(spans.iter().map(|span| span.bytes as usize).sum(), 0);
            self.file.read_exact_at(&mut buffer, spans[0].offset)?;
            for span in spans {
                records.push(decode(
                    span.row,
                    &buffer[(span.offset - spans[0].offset) as usize..][..span.bytes as usize],
                )?);
            }
            io::Result::Ok(())
        };
        (spans.chunk_by(|a, b| a.offset + u64::from(a.bytes) == b.offset).try_for_each(&mut read_adjacent))
            .map_err(Error::file("read a temporary file in", &self.directory))?;
        Ok(records)
    }
}

fn decode(row: u32, bytes: &[u8]) -> io::Result<Record> {
    let mut words = bytes.as_chunks::<WORD>().0.iter().map(|word| u32::from_ne_bytes(*word));
    let width = words.next().unwrap_or(0) as usize;
    let text = String::from_utf8(bytes[WORD * (1 + width)..].to_vec()).map_err(io::Error::other)?;
    Ok(Record { row, text, ends: words.take(width).collect() })
}
