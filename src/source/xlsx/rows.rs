use quick_xml::events::{BytesStart, Event};

use super::part::{self, Part};
use super::strings::Strings;
use super::styles::Styles;
use super::{Sheet, Workbook};
use crate::source::{CellType, Flaw, Record, limits};

/// Reads the rows of a sheet that are not blank.
pub struct Rows<'a> {
    part: Part<'a>,
    strings: &'a mut Strings,
    styles: &'a Styles,
    row: u32,
    buffer: Vec<u8>,
    value: String,
}

/// The attributes of a cell.
#[derive(Default)]
struct Cell {
    column: Option<usize>,
    style: usize,
    stored_as: StoredAs,
}

#[derive(Default, PartialEq)]
enum StoredAs {
    #[default]
    Number,
    SharedText,
    Text,
    Flag,
    Error,
}

impl<'a> Rows<'a> {
    pub fn new(Workbook { archive, strings, styles }: &'a mut Workbook, sheet: &Sheet) -> Result<Self, Flaw> {
        let part = Part::open(archive, &sheet.part)?;
        Ok(Self { part, strings, styles, row: 0, buffer: Vec::new(), value: String::new() })
    }

    /// False at the end of the sheet.
    pub fn read(&mut self, record: &mut Record) -> Result<bool, Flaw> {
        self.read_row(record).map_err(|flaw| format!("row {}: {flaw}", self.row).into())
    }

    fn read_row(&mut self, record: &mut Record) -> Result<bool, Flaw> {
        let mut next_column = 0;
        record.clear();
        loop {
            match self.part.next(&mut self.buffer)? {
                Event::Start(element) if element.local_name().into_inner() == "c" => {
                    let cell = Cell::of(&element);
                    let column = cell.column.unwrap_or(next_column);
                    next_column = column + 1;
                    self.read_cell(&cell, column, record)?;
                }
                Event::Start(element) if element.local_name().into_inner() == "row" => {
                    self.part.ration.renew();
                    self.row = part::attribute(&element, "r")?.parse().unwrap_or(0).max(self.row.saturating_add(1));
                    (record.row, next_column) = (self.row, 0);
                }
                Event::End(element) if element.local_name().into_inner() == "row" && record.width() > 0 => {
                    return Ok(true);
                }
                Event::End(_) if record.width() == 0 => self.part.ration.renew(),
                Event::Eof => return Ok(false),
                _ => {}
            }
        }
    }

    fn read_cell(&mut self, cell: &Cell, column: usize, record: &mut Record) -> Result<(), Flaw> {
        let lacks_result = self.part.read_text(&mut self.buffer, &mut self.value)? && cell.stored_as != StoredAs::Text;
        let shown;
        let (text, cell_type) = match cell.stored_as {
            _ if lacks_result => ("#NOT CALCULATED", CellType::Fault),
            _ if self.value.is_empty() => return Ok(()),
            StoredAs::SharedText => (self.strings.get(self.value.trim().parse()?)?, CellType::Text),
            StoredAs::Text => (&*self.value, CellType::Text),
            StoredAs::Flag => (if self.value == "0" { "false" } else { "true" }, CellType::Text),
            StoredAs::Error => (&*self.value, CellType::Fault),
            StoredAs::Number => {
                shown = self.styles.show(self.value.trim(), cell.style)?;
                (&*shown.0, shown.1)
            }
        };
        if text.trim_start().is_empty() {
            return Ok(());
        }
        limits::check_columns(column + 1)?;
        if column < record.width() {
            return Err("its cells are out of order".into());
        }
        record.widen(column);
        record.push_as(text, cell_type);
        if record.text.len() > limits::MAX_ROW_BYTES { Err(limits::TOO_LONG.into()) } else { Ok(()) }
    }
}

impl Cell {
    fn of(element: &BytesStart) -> Self {
        let mut cell = Self::default();
        for attribute in element.attributes().with_checks(false).flatten() {
            match (attribute.key.0, &*attribute.value) {
                ("r", reference) => {
                    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
                    cell.column =
                        letters.fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A' + 1)).checked_sub(1);
                }
                ("s", style) => cell.style = style.parse().unwrap_or(0),
                ("t", "s") => cell.stored_as = StoredAs::SharedText,
                ("t", "str" | "inlineStr" | "d") => cell.stored_as = StoredAs::Text,
                ("t", "b") => cell.stored_as = StoredAs::Flag,
                ("t", "e") => cell.stored_as = StoredAs::Error,
                _ => {}
            }
        }
        cell
    }
}
