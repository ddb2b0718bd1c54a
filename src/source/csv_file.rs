use std::fs::File;
use std::io::{BufReader, Cursor, Read, Take};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::Record;
use super::decoder::Decoder;
use crate::error::{Error, Result};

const MAX_ROW_BYTES: u64 = 16 << 20;
const MAX_COLUMNS: usize = 10_000;
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header is looked for in this many rows, within this many bytes.
const HEAD_ROWS: usize = 20;
const HEAD_BYTES: u64 = 1 << 16;
/// A line that follows the file. It comes out as a row of its own unless the file ends inside quotes, which the
/// `csv` crate would accept.
const END_MARK: &str = "\0end of file\0";

#[derive(Debug, Clone)]
pub struct Header {
    pub names: Record,
    pub delimiter: u8,
}

/// Reads the rows below a CSV file's header.
pub struct CsvFile {
    path: PathBuf,
    reader: csv::Reader<Take<Box<dyn Read>>>,
    fields: csv::StringRecord,
    row: u32,
    /// The reader leaves the LF of a CRLF for the next row.
    crlf: bool,
    line_breaks_in_cells: u64,
}

impl CsvFile {
    /// The header is the row near the top, under the delimiter, in which `is_column` knows most names.
    pub fn open(path: &Path, encoding: &'static Encoding, is_column: impl Fn(&str) -> bool) -> Result<(Self, Header)> {
        let file = File::open(path).map_err(Error::file("read", path))?;
        let mut text = Decoder::new(BufReader::with_capacity(1 << 16, file), encoding);
        let mut head = Vec::new();
        // An error comes again when its row is read, which can then be named.
        let _ = text.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        let (delimiter, title_rows) = find_header(&head, is_column);
        let crlf = memchr::memchr(b'\n', &head).is_some_and(|end| head[..end].ends_with(b"\r"));

        let end = format!("{}\n{END_MARK}\n", if crlf { "\r" } else { "" });
        let marked: Box<dyn Read> = Box::new(Cursor::new(head).chain(text).chain(Cursor::new(end)));
        let reader = reader(delimiter, marked.take(MAX_ROW_BYTES));
        let mut file =
            Self { path: path.into(), reader, fields: csv::StringRecord::new(), row: 0, crlf, line_breaks_in_cells: 0 };
        let mut names = Record::default();
        for _ in 0..=title_rows {
            if !file.read(&mut names)? {
                return Err(Error::File(format!("{} is empty: it needs a header row", path.display())));
            }
        }
        Ok((file, Header { names, delimiter }))
    }

    /// False at the end of the file.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        self.reader.get_mut().set_limit(MAX_ROW_BYTES);
        let result = self.reader.read_record(&mut self.fields);
        if self.reader.get_ref().limit() == 0 {
            return Err(self.error(self.row + 1, "it is longer than 16 MB; look for a quote that is never closed"));
        }
        match result.map_err(|cause| self.error(self.row + 1, cause))? {
            false => return Err(self.error(self.row, "a quote is never closed, so the file looks cut off")),
            true if self.fields.as_slice() == END_MARK => return Ok(false),
            true => {}
        }
        // The reader skips empty lines, which a spreadsheet counts.
        self.line_breaks_in_cells += memchr::memchr_iter(b'\n', self.fields.as_slice().as_bytes()).count() as u64;
        let line = self.reader.position().line() - u64::from(!self.crlf);
        self.row = (self.row + 1).max(line.saturating_sub(self.line_breaks_in_cells) as u32);
        if self.fields.len() > MAX_COLUMNS {
            return Err(self.error(self.row, format!("it has more than {MAX_COLUMNS} columns")));
        }
        record.clear();
        record.row = self.row;
        self.fields.iter().for_each(|cell| record.push(cell));
        Ok(true)
    }

    pub fn error(&self, row: u32, cause: impl std::fmt::Display) -> Error {
        Error::File(format!("cannot read {}, row {row}: {cause}", self.path.display()))
    }
}

fn reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .buffer_capacity(1 << 16)
        .from_reader(source)
}

/// The delimiter, and how many records precede the header.
fn find_header(head: &[u8], is_column: impl Fn(&str) -> bool) -> (u8, usize) {
    let mut best = (0, DELIMITERS[0], 0);
    for delimiter in DELIMITERS {
        for (index, record) in reader(delimiter, head).records().take(HEAD_ROWS).flatten().enumerate() {
            let known = record.iter().filter(|name| is_column(name)).count();
            if known > best.0 {
                best = (known, delimiter, index);
            }
        }
    }
    (best.1, best.2)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn rows(content: &[u8]) -> Result<Vec<String>> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(content).unwrap();
        let (mut csv, _) = CsvFile::open(file.path(), encoding_rs::UTF_8, |name| ["a", "b"].contains(&name))?;
        let (mut record, mut rows) = (Record::default(), Vec::new());
        while csv.read(&mut record)? {
            rows.push(format!("{}:{}", record.row, record.cells().collect::<Vec<_>>().join("/")));
        }
        Ok(rows)
    }

    #[test]
    fn rows_are_numbered_as_in_a_spreadsheet() {
        for (content, expected) in [
            ("a,b\n1,2\n3,4", ["2:1/2", "3:3/4"]),
            ("a,b\r1,2\r3,4\r", ["2:1/2", "3:3/4"]),
            ("a,b\r\n\r\n1,2\r\n3,4\r\n", ["3:1/2", "4:3/4"]),
            ("a,b\r\n1,2\r\n3,4", ["2:1/2", "3:3/4"]),
            ("a,b\n\"x\ny\",2\n\n3,4\n", ["2:x\ny/2", "4:3/4"]),
            ("\u{feff}Price list, May\n\na;b\n1,5;2\n3;4\n", ["4:1,5/2", "5:3/4"]),
        ] {
            assert_eq!(rows(content.as_bytes()).unwrap(), expected, "{content:?}");
        }
    }

    #[test]
    fn an_unreadable_file_names_row_and_cause() {
        for (content, expected) in [
            (&b"a,b\n1,2\n3,\"four"[..], "row 3: a quote is never closed"),
            (b"a,b\n1,2\nGr\xf6\xdfe,4\n", "row 3: the text is not UTF-8"),
            (b"", "is empty"),
        ] {
            let message = rows(content).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
