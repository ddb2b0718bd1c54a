//! PHP's `fputcsv`, as Shopware calls it, does not double a quote that follows a backslash. This does.

use std::io::{self, BufRead, Read};

pub struct PhpQuotes<R> {
    source: R,
    delimiter: u8,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// At the start of a cell, or behind a quote that a second one may follow.
    MayOpen,
    Bare,
    Quoted,
    AfterBackslash,
    OwesQuote,
}

impl<R> PhpQuotes<R> {
    pub fn new(source: R, delimiter: u8) -> Self {
        Self { source, delimiter, state: State::MayOpen }
    }
}

impl<R: BufRead> Read for PhpQuotes<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        if let (State::OwesQuote, [first, ..]) = (self.state, &mut *target) {
            (*first, self.state) = (b'"', State::Quoted);
            return Ok(1);
        }
        let source = self.source.fill_buf()?;
        let mut length = 0;
        for &byte in source.iter().take(target.len()) {
            length += 1;
            self.state = match (self.state, byte) {
                (State::AfterBackslash, b'"') => State::OwesQuote,
                (State::Quoted, b'"') => State::MayOpen,
                (State::Quoted | State::AfterBackslash, b'\\') => State::AfterBackslash,
                (State::Quoted | State::AfterBackslash, _) | (State::MayOpen, b'"') => State::Quoted,
                _ if byte == self.delimiter || matches!(byte, b'\n' | b'\r') => State::MayOpen,
                _ => State::Bare,
            };
            if self.state == State::OwesQuote {
                break;
            }
        }
        target[..length].copy_from_slice(&source[..length]);
        self.source.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quote_behind_a_backslash_in_a_quoted_cell_is_doubled() {
        for (given, expected) in [
            (r#"a;"5\" disk; ""new""";b"#, r#"a;"5\"" disk; ""new""";b"#),
            (r#""{""a"":""\"""}""#, r#""{""a"":""\""""}""#),
            (r#"5\";"a\b";"#, r#"5\";"a\b";"#),
        ] {
            assert_eq!(io::read_to_string(PhpQuotes::new(given.as_bytes(), b';')).unwrap(), expected);
        }
    }
}
