use std::io::Write;

use encoding_rs::UTF_8;

use super::{Dialect, Flaw, LineEnd, Output, Value, Writer};
use crate::mapping::{Cell, Column, quote};
use crate::source::formula;

pub struct CsvFile<'a> {
    csv: csv::Writer<Output>,
    columns: &'a [Column],
    dialect: Dialect,
}

impl<'a> CsvFile<'a> {
    pub fn new(mut output: Output, columns: &'a [Column], dialect: Dialect) -> Result<Self, Flaw> {
        if dialect.has_bom {
            output.write_all("\u{feff}".as_bytes())?;
        }
        let csv = csv::WriterBuilder::new()
            .delimiter(dialect.delimiter as u8)
            .terminator(if dialect.line_end == LineEnd::Lf {
                csv::Terminator::Any(b'\n')
            } else {
                csv::Terminator::CRLF
            })
            .buffer_capacity(1 << 16)
            .from_writer(output);
        let mut file = Self { csv, columns, dialect };
        columns.iter().try_for_each(|column| file.field(column, &formula::guarded(&column.header)))?;
        file.csv.write_record(None::<&[u8]>)?;
        Ok(file)
    }

    fn field(&mut self, column: &Column, text: &str) -> Result<(), Flaw> {
        let encoding = self.dialect.encoding;
        if encoding == UTF_8 {
            return Ok(self.csv.write_field(text)?);
        }
        match encoding.encode(text) {
            (bytes, _, false) => Ok(self.csv.write_field(bytes)?),
            _ => {
                let lacking = text.matches(|c: char| encoding.encode(c.encode_utf8(&mut [0; 4])).2).next();
                let (lacking, encoding) = (quote(lacking.unwrap_or_default()), encoding.name());
                Err(column
                    .about(text, format!("has {lacking}, which {encoding} lacks; use --encoding=utf-8-bom"))
                    .into())
            }
        }
    }
}

impl Writer for CsvFile<'_> {
    fn row(&mut self, values: &[Value]) -> Result<(), Flaw> {
        for column in self.columns {
            match &values[column.index] {
                Value { text, is_number: true } if text.contains('.') => {
                    self.field(column, &self.dialect.spell(text))?
                }
                Value { text, .. } if !text.is_empty() && Cell::needs_guard(text) => {
                    self.field(column, &format!("'{text}"))?
                }
                Value { text, .. } => self.field(column, text)?,
            }
        }
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }

    fn finish(mut self: Box<Self>) -> Result<(), Flaw> {
        Ok(self.csv.flush()?)
    }
}
