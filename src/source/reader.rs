//! The one way to read a file, whatever its format.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use super::csv_file::{CsvFile, is_error_file};
use super::decoder::Decoder;
use super::table::Table;
use super::unpack::{Content, unpack};
use super::{Flaw, Format, Original, Record, Role, Settings, json, xlsx, xml};
use crate::error::{Error, Result};

const STANDARD_INPUT: &str = "-";
/// The format, the header and the place of the records are told from this much text.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Default)]
pub struct Header {
    /// None at all for JSON or XML without records.
    pub names: Record,
    pub roles: Vec<Role>,
    /// `None` unless the file is CSV.
    pub delimiter: Option<u8>,
    /// A few of those below the header.
    pub first_rows: Vec<Record>,
    /// What the reader has chosen, where the file offered more.
    pub note: Option<String>,
}

/// Reads the records below a file's header.
pub struct Reader {
    path: PathBuf,
    rows: Rows,
    /// `None` unless it is a regular file.
    pub original: Option<Original>,
}

enum Rows {
    Csv(CsvFile),
    Table(Table),
}

impl Reader {
    pub fn open(path: &Path, settings: &Settings) -> Result<(Self, Header)> {
        let (original, rows) = open(path, settings).map_err(Error::file("read", path))?;
        let mut reader = Self { path: path.into(), rows, original };
        let mut header = Header::default();
        match &mut reader.rows {
            Rows::Table(table) => {
                (header.names, header.note) = (table.names.clone(), table.note.take());
                header.first_rows = table.first_rows()?;
            }
            Rows::Csv(csv) => {
                (header.delimiter, header.first_rows) = (Some(csv.delimiter), std::mem::take(&mut csv.first_rows));
                for _ in 0..=csv.title_rows {
                    if !reader.read(&mut header.names)? {
                        return Err(Error::File(format!("{} is empty: it needs a header row", path.display())));
                    }
                }
            }
        }
        header.roles = header.names.cells().map(settings.role_of).collect();
        Ok((reader, header))
    }

    /// False at the end of the file.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        let has_more = match &mut self.rows {
            Rows::Csv(csv) => csv.read(record).map_err(|(row, flaw)| self.error(row, flaw))?,
            Rows::Table(table) => table.read(record)?,
        };
        if let Some(original) = self.original.as_ref().filter(|_| !has_more) {
            original.check_unchanged()?;
        }
        Ok(has_more)
    }

    pub fn error(&self, row: u32, cause: impl std::fmt::Display) -> Error {
        Error::File(format!("cannot read {}, row {row}: {cause}", self.path.display()))
    }
}

fn open(path: &Path, settings: &Settings) -> Result<(Option<Original>, Rows), Flaw> {
    let (bytes, original): (Box<dyn Read>, _) = if path == Path::new(STANDARD_INPUT) {
        (Box::new(io::stdin()), None)
    } else {
        let file = File::open(path)?;
        let original = Original::of(&file, path)?;
        (Box::new(file), original)
    };
    let file = original.as_ref().map(|original| original.file.try_clone()).transpose()?;
    let rows = match unpack(bytes, file, settings.directory)? {
        Content::Workbook(archive) => Rows::Table(xlsx::read(archive, settings)?),
        Content::Text(bytes, name) => {
            text_rows(bytes, &name.unwrap_or_else(|| path.to_string_lossy().into()), settings)?
        }
    };
    Ok((original, rows))
}

fn text_rows(mut bytes: Box<dyn Read>, name: &str, settings: &Settings) -> Result<Rows, Flaw> {
    let mut start = Vec::new();
    bytes.by_ref().take(256).read_to_end(&mut start)?;
    let encoding = settings.encoding.or_else(|| xml::declared_encoding(&start)).unwrap_or(UTF_8);
    let mut text = Decoder::new(BufReader::with_capacity(1 << 16, Cursor::new(start).chain(bytes)), encoding);
    let mut head = Vec::new();
    // An error comes again when its row is read, which can then be named.
    let _ = text.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    let stated = settings.format.filter(|_| !is_error_file(&head));
    Ok(Rows::Table(match stated.unwrap_or_else(|| format_of(&head, name)) {
        Format::Csv => return Ok(Rows::Csv(CsvFile::new(head, text, settings))),
        Format::Xlsx => return Err("it is not an XLSX file, as --format says".into()),
        Format::Json => json::read_document(&head, text, settings)?,
        Format::Jsonl => json::read_lines(head.chain(text), settings)?,
        Format::Xml => xml::read(&head, text, settings)?,
    }))
}

/// By the content, as a pipe has no name and many a name is wrong. The name counts where the content leaves it open.
fn format_of(head: &[u8], name: &str) -> Format {
    let mut start = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let named = match name.to_lowercase().trim_end_matches(".gz").rsplit('.').next() {
        Some("json") => Format::Json,
        Some("jsonl" | "ndjson") => Format::Jsonl,
        Some("xml") => Format::Xml,
        _ => Format::Csv,
    };
    match (start.next(), start.next()) {
        (Some(b'{') | None, _) if named == Format::Jsonl || json::has_lines(head) => Format::Jsonl,
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b']') | None) => Format::Json,
        (Some(b'<'), Some(b'?' | b'!' | b'_' | b'a'..=b'z' | b'A'..=b'Z')) => Format::Xml,
        (Some(first), _) if first.is_ascii_punctuation() && !matches!(first, b'"' | b'_') => named,
        _ => Format::Csv,
    }
}
