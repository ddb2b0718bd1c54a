//! The full list, with a line for each cell. Entries wait on disk, so that they can be written in the file's order.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Entry;
use crate::deputy::export::Target;
use crate::error::{Error, Result};
use crate::run::Request;
use crate::source::{Record, Span, SpoolWriter, formula};

const ENTRIES_AT_ONCE: usize = 64;
const HEADER: [&str; 7] = ["row", "action", "entity", "key", "column", "old", "new"];

pub struct List {
    path: PathBuf,
    format: Format,
    output: (File, Target),
    spool: SpoolWriter,
    entries: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Csv,
    Json,
    JsonLines,
}

#[derive(Serialize)]
struct Line<'a> {
    row: Option<u32>,
    action: &'a str,
    entity: &'a str,
    key: &'a str,
    column: &'a str,
    old: &'a str,
    new: &'a str,
}

enum Writer {
    Csv(Box<csv::Writer<File>>),
    /// With what goes before the next line, between two, and behind the last.
    Json(BufWriter<File>, [&'static str; 3]),
}

impl List {
    pub fn create(path: &Path, request: &Request) -> Result<Self> {
        let refuse = |reason: &str| Err(Error::Option(format!("--changes: {} {reason}", path.display())));
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let format = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if !request.options.dry_run => return refuse("is written only with --dry-run"),
            _ if request.error_file.iter().chain([&request.file]).any(|other| real(other) == real(path)) => {
                return refuse("is the file to import or the error file; choose another");
            }
            "csv" => Format::Csv,
            "json" => Format::Json,
            "jsonl" | "ndjson" => Format::JsonLines,
            _ => return refuse("must end in .csv, .json or .jsonl"),
        };
        let spool = SpoolWriter::new(&request.work_directory)?;
        Ok(Self { path: path.into(), format, output: Target::open(path)?, spool, entries: Vec::new() })
    }

    pub fn add(&mut self, row: u32, Entry { action, entity, key, changes }: &Entry) -> Result<()> {
        let changes = changes.iter().flat_map(|change| [&*change.column, &change.old, &change.new]);
        let record = Record::new(row, [action.name(), entity, key].into_iter().chain(changes));
        self.entries.push(self.spool.append(&record)?);
        Ok(())
    }

    pub fn finish(mut self, goes_on: impl Fn() -> bool) -> Result<()> {
        let (spool, (file, target), path) = (self.spool.finish()?, self.output, &self.path);
        let mut writer = Writer::new(file, self.format).map_err(Error::file("write", path))?;
        self.entries.sort_by_key(|span| span.row);
        for spans in self.entries.chunks(ENTRIES_AT_ONCE) {
            if !goes_on() {
                return Err(Error::Stopped);
            }
            let records = spool.read(spans)?;
            records.iter().flat_map(lines).try_for_each(|it| writer.write(it)).map_err(Error::file("write", path))?;
        }
        writer.finish().map_err(Error::file("write", path))?;
        target.commit().map_err(Error::file("write", path))
    }
}

/// An entry without changes has one too.
fn lines(record: &Record) -> impl Iterator<Item = Line<'_>> {
    let (row, [action, entity, key]) = (Some(record.row).filter(|row| *row > 0), [0, 1, 2].map(|at| record.get(at)));
    (3..record.width().max(4)).step_by(3).map(move |start| {
        let [column, old, new] = [0, 1, 2].map(|at| record.get(start + at));
        Line { row, action, entity, key, column, old, new }
    })
}

impl Writer {
    fn new(mut file: File, format: Format) -> std::io::Result<Self> {
        match format {
            Format::Csv => {
                // Without a BOM, Excel misreads UTF-8.
                file.write_all("\u{feff}".as_bytes())?;
                let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
                csv.write_record(HEADER)?;
                Ok(Self::Csv(Box::new(csv)))
            }
            Format::Json => file.write_all(b"[").map(|()| Self::Json(BufWriter::new(file), ["\n", ",\n", "\n]\n"])),
            Format::JsonLines => Ok(Self::Json(BufWriter::new(file), ["", "\n", "\n"])),
        }
    }

    fn write(&mut self, line: Line) -> std::io::Result<()> {
        match self {
            Self::Csv(csv) => {
                csv.write_field(line.row.map(|row| row.to_string()).unwrap_or_default())?;
                for cell in [line.action, line.entity, line.key, line.column, line.old, line.new] {
                    csv.write_field(formula::guarded(cell).as_bytes())?;
                }
                Ok(csv.write_record(None::<&[u8]>)?)
            }
            Self::Json(output, [next, between, _]) => {
                output.write_all(std::mem::replace(next, between).as_bytes())?;
                Ok(serde_json::to_writer(output, &line)?)
            }
        }
    }

    fn finish(self) -> std::io::Result<()> {
        match self {
            Self::Csv(mut csv) => csv.flush(),
            Self::Json(_, ["", ..]) => Ok(()),
            Self::Json(mut output, [.., end]) => output.write_all(end.as_bytes()).and_then(|()| output.flush()),
        }
    }
}
