//! The formats of an export.

mod csv_file;
mod json_lines;
mod workbook;

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::mapping::{Cell, Column, DecimalMark, NumberStyle, quote};
use crate::run::Options;
use crate::source::Delimiter;

/// Without a buffer, so that no writer can leave anything behind.
pub type Output = std::fs::File;
pub type Flaw = Box<dyn std::error::Error>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Csv,
    Xlsx,
    Jsonl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineEnd {
    Lf,
    Crlf,
}

#[derive(Default, Clone)]
pub struct Value {
    pub text: String,
    /// Then the text has a decimal point, if any mark.
    pub is_number: bool,
}

pub trait Writer: Send {
    /// Takes the values by `Column::index`.
    fn row(&mut self, values: &[Value]) -> Result<(), Flaw>;

    fn finish(self: Box<Self>) -> Result<(), Flaw>;
}

/// How an export is written.
#[derive(Clone, Copy)]
pub struct Dialect {
    format: ExportFormat,
    delimiter: Delimiter,
    mark: DecimalMark,
    encoding: &'static Encoding,
    has_bom: bool,
    line_end: LineEnd,
}

impl Dialect {
    pub fn new(path: &Path, options: &Options) -> Result<Self> {
        let format = options.export_format.map_or_else(|| format_of(path), Ok)?;
        let unless_csv = Options::default();
        let options = if format == ExportFormat::Csv { options } else { &unless_csv };
        let label = options.export_encoding.as_deref().unwrap_or("utf-8").to_lowercase();
        let encoding = Encoding::for_label(label.replace("utf-8-bom", "utf-8").as_bytes());
        let encoding = encoding.filter(|it| *it == UTF_8 || it.is_single_byte()).ok_or_else(|| {
            Error::Option(format!("--encoding: {} is not utf-8, utf-8-bom or one such as windows-1252", quote(&label)))
        })?;
        Ok(Self {
            format,
            delimiter: options.export_delimiter.unwrap_or(Delimiter::Comma),
            mark: options.export_decimal_mark.unwrap_or(DecimalMark::Point),
            encoding,
            has_bom: label.ends_with("-bom"),
            line_end: options.export_line_end.unwrap_or(LineEnd::Lf),
        })
    }

    pub fn writer<'a>(
        self,
        output: Output,
        columns: &'a [Column],
        options: &Options,
    ) -> Result<Box<dyn Writer + 'a>, Flaw> {
        Ok(match self.format {
            ExportFormat::Csv => Box::new(csv_file::CsvFile::new(output, columns, self)?),
            ExportFormat::Xlsx => Box::new(workbook::Workbook::new(output, columns)?),
            ExportFormat::Jsonl => Box::new(json_lines::JsonLines::new(output, columns, options.syntax()?)),
        })
    }

    /// A number as text. `1.234` gets another zero wherever it might come back as a thousand.
    pub fn spell(self, number: &str) -> String {
        let is_customary =
            (self.format, self.delimiter, self.mark) == (ExportFormat::Csv, Delimiter::Comma, DecimalMark::Point);
        let zero = if !is_customary && NumberStyle::Unsettled.read(number).is_err() { "0" } else { "" };
        number.replace('.', if self.mark == DecimalMark::Point { "." } else { "," }) + zero
    }
}

fn format_of(path: &Path) -> Result<ExportFormat> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "xlsx" => Ok(ExportFormat::Xlsx),
        "jsonl" | "ndjson" => Ok(ExportFormat::Jsonl),
        other @ ("json" | "xml" | "xls" | "ods" | "gz" | "zip") => Err(Error::Option(format!(
            "an export is not written as .{other}; end its name in .csv, .xlsx or .jsonl, or pass --format"
        ))),
        _ => Ok(ExportFormat::Csv),
    }
}

/// For formats in which text never runs as a formula: a `'` only where reading would take the text for something else.
fn literal(text: &str) -> Cow<'_, str> {
    if matches!(Cell::of(text), Cell::Text(read) if read.len() == text.len()) || text.trim().is_empty() {
        text.into()
    } else {
        format!("'{text}").into()
    }
}
