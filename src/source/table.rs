//! The records of a format whose columns are known only at its end. They wait on disk.

use std::vec;

use super::head::HEAD_ROWS;
use super::limits::{MAX_ROW_BYTES, TOO_LONG};
use super::{Flaw, Record, Settings, Span, Spool, SpoolWriter};
use crate::error::Result;

pub struct TableWriter<'a> {
    spool: SpoolWriter,
    spans: Vec<Span>,
    goes_on: &'a dyn Fn(usize) -> bool,
}

pub struct Table {
    pub names: Record,
    /// What the reader has chosen, where the file offered more.
    pub note: Option<String>,
    spool: Spool,
    spans: vec::IntoIter<Span>,
    loaded: vec::IntoIter<Record>,
}

impl<'a> TableWriter<'a> {
    pub fn new(settings: &Settings<'a>) -> Result<Self> {
        Ok(Self { spool: SpoolWriter::new(settings.directory)?, spans: Vec::new(), goes_on: settings.goes_on })
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Flaw> {
        if record.text.len() > MAX_ROW_BYTES {
            return Err(TOO_LONG.into());
        }
        self.spans.push(self.spool.append(record)?);
        Ok(())
    }

    pub fn rows(&self) -> usize {
        self.spans.len()
    }

    pub fn has_enough(&self) -> bool {
        !(self.goes_on)(self.rows())
    }

    pub fn finish(self, names: Record, note: Option<String>) -> Result<Table> {
        let (spool, spans) = (self.spool.finish()?, self.spans.into_iter());
        Ok(Table { names, note, spool, spans, loaded: Vec::new().into_iter() })
    }
}

impl Table {
    /// Those that `read` gives next.
    pub fn first_rows(&self) -> Result<Vec<Record>> {
        let spans = self.spans.as_slice();
        self.spool.read(&spans[..spans.len().min(HEAD_ROWS)])
    }

    /// False at the end.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        if self.loaded.len() == 0 {
            self.loaded = self.spool.read(&Vec::from_iter(self.spans.by_ref().take(32)))?.into_iter();
        }
        let Some(next) = self.loaded.next() else { return Ok(false) };
        *record = next;
        record.widen(self.names.width());
        Ok(true)
    }
}
