use rust_xlsxwriter::{Format, XlsxError};

use super::{Flaw, Output, Value, Writer, literal};
use crate::mapping::{Column, Kind};
use crate::source::number_text;

/// One sheet, which is packed and written row by row.
pub struct Workbook<'a> {
    book: rust_xlsxwriter::Workbook,
    columns: &'a [Column],
    row: u32,
}

impl<'a> Workbook<'a> {
    pub fn new(output: Output, columns: &'a [Column]) -> Result<Self, Flaw> {
        let mut book = rust_xlsxwriter::Workbook::new();
        book.set_zip_compression_level(2).save_to_writer_start(output)?;
        let sheet = book.add_worksheet_with_streaming()?.set_freeze_panes(1, 0)?;
        for (place, column) in (0..).zip(columns) {
            sheet.set_column_width(place, 18)?;
            // As text, an identifier keeps its zeros and digits when someone types it.
            if matches!(column.field.kind, Kind::Key | Kind::Identifier) {
                sheet.set_column_format(place, &Format::new().set_num_format("@"))?;
            }
        }
        sheet.write_row_with_format(0, 0, columns.iter().map(|column| &column.header), &Format::new().set_bold())?;
        Ok(Self { book, columns, row: 0 })
    }
}

impl Writer for Workbook<'_> {
    fn row(&mut self, values: &[Value]) -> Result<(), Flaw> {
        let sheet = self.book.worksheet_from_index(0)?;
        self.row += 1;
        for (place, column) in (0..).zip(self.columns) {
            let Value { text, is_number } = &values[column.index];
            let comes_back = |number: &f64| text.len() <= 15 || number_text(*number) == *text;
            let written = match is_number.then(|| text.parse().ok()).flatten().filter(comes_back) {
                Some(number) => sheet.write_number(self.row, place, number),
                None if text.is_empty() => continue,
                None => sheet.write_string(self.row, place, literal(text)),
            };
            written.map_err(|cause| match cause {
                XlsxError::MaxStringLengthExceeded => {
                    column.about(text, "has more than the 32767 characters that an XLSX cell holds; export as CSV")
                }
                XlsxError::RowColumnLimitError => "an XLSX sheet holds only 1048576 rows; export as CSV".into(),
                cause => cause.to_string(),
            })?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Flaw> {
        Ok(self.book.save_to_writer_finish()?)
    }
}
