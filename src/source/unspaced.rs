use std::io::{self, Read};

/// CSV as it is typed, `A, "Oak, oiled", 12`, without the spaces before its cells. The `csv` crate would keep them, and
/// take the quotes behind them for text.
pub struct Unspaced<R> {
    source: R,
    delimiter: u8,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    BeforeCell,
    InText,
    InQuotes,
    /// Behind a quote that closes the cell, unless another follows.
    AfterQuote,
}

impl<R> Unspaced<R> {
    pub fn new(source: R, delimiter: u8) -> Self {
        Self { source, delimiter, place: Place::BeforeCell }
    }

    fn keeps(&mut self, byte: u8) -> bool {
        self.place = match (self.place, byte) {
            (Place::BeforeCell, b' ') => return false,
            (Place::InQuotes, b'"') => Place::AfterQuote,
            (Place::InQuotes, _) | (Place::BeforeCell | Place::AfterQuote, b'"') => Place::InQuotes,
            _ if byte == self.delimiter || matches!(byte, b'\r' | b'\n') => Place::BeforeCell,
            _ => Place::InText,
        };
        true
    }
}

impl<R: Read> Read for Unspaced<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.source.read(target)?, 0);
            for index in 0..count {
                target[kept] = target[index];
                kept += usize::from(self.keeps(target[index]));
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
