//! The texts that a workbook's cells refer to by number. They wait on disk.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use quick_xml::events::Event;

use super::part::Part;
use crate::source::Flaw;
use crate::source::spool::temporary_file;
use crate::source::unpack::Archive;

const WORD: usize = size_of::<u64>();

pub struct Strings {
    texts: Paged,
    /// Where each text starts, and where the last one ends.
    offsets: Paged,
}

/// A file with a few megabytes of its pages in memory. Cells ask for new texts in order, and for few old ones often.
struct Paged {
    file: File,
    length: u64,
    pages: Vec<(u64, Vec<u8>)>,
    joined: Vec<u8>,
}

impl Strings {
    pub fn read(archive: &mut Archive, name: Option<&str>, directory: &Path) -> Result<Self, Flaw> {
        let writer = || temporary_file(directory).map(|file| BufWriter::with_capacity(1 << 16, file));
        let (mut texts, mut offsets, mut length) = (writer()?, writer()?, 0_u64);
        offsets.write_all(&length.to_ne_bytes())?;
        if let Some(name) = name {
            let (mut part, mut buffer, mut text) = (Part::open(archive, name)?, Vec::new(), String::new());
            loop {
                match part.next(&mut buffer)? {
                    Event::Start(element) if element.local_name().into_inner() == "si" => {
                        part.ration.renew();
                        part.read_text(&mut buffer, &mut text).map_err(|flaw| format!("a cell: {flaw}"))?;
                        length += text.len() as u64;
                        texts.write_all(text.as_bytes())?;
                        offsets.write_all(&length.to_ne_bytes())?;
                    }
                    Event::Eof => break,
                    _ => {}
                }
            }
        }
        Ok(Self { texts: Paged::new(texts.into_inner()?)?, offsets: Paged::new(offsets.into_inner()?)? })
    }

    pub fn get(&mut self, index: u32) -> Result<&str, Flaw> {
        let offsets = self.offsets.get(u64::from(index) * WORD as u64, 2 * WORD)?.as_chunks::<WORD>().0;
        let [start, end] = [offsets[0], offsets[1]].map(u64::from_ne_bytes);
        Ok(str::from_utf8(self.texts.get(start, (end - start) as usize)?)?)
    }
}

impl Paged {
    const PAGE: u64 = 1 << 12;
    const PAGES: usize = 1 << 11;

    fn new(file: File) -> Result<Self, Flaw> {
        let pages = vec![(u64::MAX, Vec::new()); Self::PAGES];
        Ok(Self { length: file.metadata()?.len(), file, pages, joined: Vec::new() })
    }

    fn get(&mut self, offset: u64, length: usize) -> Result<&[u8], Flaw> {
        if offset + length as u64 > self.length {
            return Err("a cell refers to a text that the workbook lacks".into());
        }
        let (number, start) = (offset / Self::PAGE, (offset % Self::PAGE) as usize);
        if start + length > Self::PAGE as usize {
            self.joined.resize(length, 0);
            self.file.read_exact_at(&mut self.joined, offset)?;
            return Ok(&self.joined);
        }
        let (held, page) = &mut self.pages[number as usize % Self::PAGES];
        if *held != number {
            page.resize(Self::PAGE.min(self.length - number * Self::PAGE) as usize, 0);
            self.file.read_exact_at(page, number * Self::PAGE)?;
            *held = number;
        }
        Ok(&page[start..start + length])
    }
}
