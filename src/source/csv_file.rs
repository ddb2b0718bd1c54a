use std::io::{BufReader, Cursor, Read, Take};

use super::head::{HEAD_ROWS, find_header};
use super::limits::{self, MAX_ROW_BYTES, TOO_LONG};
use super::php_quotes::PhpQuotes;
use super::unspaced::Unspaced;
use super::{Flaw, Header, Record, Settings};
use crate::mapping::{ERROR_COLUMN, is_digits};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A line that follows the file. It comes out as a row of its own unless the file ends inside quotes, which the
/// `csv` crate would accept.
const END_MARK: &str = "\0end of file\0";
/// Programs from the days of DOS end a file with it.
const DOS_END: &str = "\u{1a}";

/// Reads the rows of a CSV file.
pub struct CsvFile {
    pub delimiter: u8,
    /// The rows above the header.
    pub title_rows: usize,
    pub first_rows: Vec<Record>,
    reader: csv::Reader<Take<Box<dyn Read>>>,
    fields: csv::StringRecord,
    row: u32,
    /// The reader leaves the LF of a CRLF for the next row.
    crlf: bool,
    line_breaks_in_cells: u64,
}

impl CsvFile {
    /// The delimiter is the one under which a row of the head looks most like a header.
    pub fn new(mut head: Vec<u8>, rest: impl Read + 'static, settings: &Settings) -> Self {
        let declared = take_sep_line(&mut head);
        let stated = settings.delimiter.filter(|_| !is_error_file(&head)).map(|it| it as u8).or(declared);
        let judged = |delimiter| {
            let rows = reader(delimiter, &head[..head.len().min(1 << 18)]).into_records().take(HEAD_ROWS).flatten();
            let rows = Vec::from_iter(rows.map(|row| Record::new(0, row.iter().take(limits::MAX_COLUMNS))));
            let (likeness, title_rows) = find_header(&rows, settings.role_of);
            (likeness, title_rows, delimiter, rows)
        };
        let candidates = stated.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
        let best = candidates.iter().copied().map(judged).rev().max_by_key(|(likeness, ..)| *likeness);
        let (_, title_rows, delimiter, rows) = best.unwrap_or_default();
        let mut rows = rows.into_iter().skip(title_rows);
        let names = rows.next().unwrap_or_default();
        let is_spaced = names.width() > 1 && names.cells().skip(1).all(|it| it.starts_with(' '));
        let header = Header { names, first_rows: rows.collect(), delimiter: Some(delimiter), ..Header::default() };
        let has_php_quotes = !is_error_file(&head) && (settings.has_php_quotes)(&header);
        let crlf = memchr::memchr(b'\n', &head).is_some_and(|end| head[..end].ends_with(b"\r"));

        let end = format!("{}\n{END_MARK}\n", if crlf { "\r" } else { "" });
        let text = Cursor::new(head).chain(rest).chain(Cursor::new(end));
        let marked: Box<dyn Read> = match () {
            () if is_spaced => Box::new(Unspaced::new(text, delimiter)),
            () if has_php_quotes => Box::new(PhpQuotes::new(BufReader::new(text), delimiter)),
            () => Box::new(text),
        };
        let reader = reader(delimiter, marked.take(MAX_ROW_BYTES as u64));
        Self {
            delimiter,
            title_rows,
            first_rows: header.first_rows,
            reader,
            fields: csv::StringRecord::new(),
            row: 0,
            crlf,
            line_breaks_in_cells: 0,
        }
    }

    /// False at the end of the file. A flaw comes with its row.
    pub fn read(&mut self, record: &mut Record) -> Result<bool, (u32, Flaw)> {
        self.reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
        let result = self.reader.read_record(&mut self.fields);
        if self.reader.get_ref().limit() == 0 {
            return Err((self.row + 1, format!("{TOO_LONG}; look for a quote that is never closed").into()));
        }
        match result.map_err(|cause| (self.row + 1, cause.into()))? {
            false => return Err((self.row, "a quote is never closed, so the file looks cut off".into())),
            true if self.fields.as_slice() == END_MARK => return Ok(false),
            true if self.fields.as_slice() == DOS_END => self.fields.clear(),
            true => {}
        }
        // The reader skips empty lines, which a spreadsheet counts.
        self.line_breaks_in_cells += memchr::memchr_iter(b'\n', self.fields.as_slice().as_bytes()).count() as u64;
        let line = self.reader.position().line() - u64::from(!self.crlf);
        self.row = (self.row + 1).max(line.saturating_sub(self.line_breaks_in_cells) as u32);
        limits::check_columns(self.fields.len()).map_err(|flaw| (self.row, flaw))?;
        record.clear();
        record.row = self.row;
        self.fields.iter().for_each(|cell| record.push(unwrapped(cell)));
        Ok(true)
    }
}

/// It is CSV with a delimiter of its own, and yet imports with the options of its source.
pub fn is_error_file(head: &[u8]) -> bool {
    head.strip_prefix(b"\"").unwrap_or(head).starts_with(ERROR_COLUMN.as_bytes())
}

fn reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .buffer_capacity(1 << 16)
        .from_reader(source)
}

/// Excel takes the delimiter from a first line `sep=;`, and does not count that line.
fn take_sep_line(head: &mut Vec<u8>) -> Option<u8> {
    let (delimiter, rest) = match head.strip_prefix(b"sep=")? {
        [delimiter, b'\r', b'\n', rest @ ..] | [delimiter, b'\r' | b'\n', rest @ ..] => (*delimiter, rest.len()),
        _ => return None,
    };
    head.drain(..head.len() - rest);
    Some(delimiter)
}

/// `="007"` is how exporters keep a spreadsheet from dropping zeros.
fn unwrapped(cell: &str) -> &str {
    let digits = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    digits.filter(|digits| digits.is_empty() || is_digits(digits)).unwrap_or(cell)
}
