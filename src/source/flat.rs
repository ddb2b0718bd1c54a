//! Turns the nested values of JSON and XML records into columns and cells.

use foldhash::HashMap;

use super::limits::{self, MAX_COLUMNS};
use super::table::{Table, TableWriter};
use super::{CellType, Flaw, Record, Role, Settings};

const MAX_NAME_BYTES: usize = 1000;

pub struct Flat<'a> {
    pub table: TableWriter<'a>,
    /// Of the value at hand: its keys, joined by dots.
    name: String,
    settings: &'a Settings<'a>,
    names: Record,
    columns: HashMap<String, usize>,
    roles: HashMap<String, Role>,
    cells: Vec<Slot>,
    record: Record,
}

#[derive(Default)]
struct Slot {
    text: String,
    cell_type: CellType,
    entries: usize,
}

impl<'a> Flat<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self, Flaw> {
        let (name, names, columns, roles, cells, record) = Default::default();
        Ok(Self { table: TableWriter::new(settings)?, name, settings, names, columns, roles, cells, record })
    }

    /// Runs `fill` for the values below a key.
    pub fn below(&mut self, key: &str, fill: impl FnOnce(&mut Self) -> Result<(), Flaw>) -> Result<(), Flaw> {
        let length = self.name.len();
        self.name.extend((length > 0).then_some('.'));
        self.name.push_str(key);
        if self.name.len() > MAX_NAME_BYTES {
            return Err(format!("it has a name of more than {MAX_NAME_BYTES} bytes").into());
        }
        fill(self)?;
        self.name.truncate(length);
        Ok(())
    }

    pub fn role(&mut self) -> Role {
        self.roles.get(&self.name).copied().unwrap_or_else(|| {
            let role = (self.settings.role_of)(&self.name);
            if self.roles.len() < MAX_COLUMNS {
                self.roles.insert(self.name.clone(), role);
            }
            role
        })
    }

    /// A value from a list keeps its position there, so that the cells of a list of objects line up.
    pub fn put(&mut self, text: &str, cell_type: CellType, position: Option<usize>) -> Result<(), Flaw> {
        let (column, delimiter) = (self.column()?, self.settings.list_delimiter);
        let slot = &mut self.cells[column];
        if text.is_empty() {
            return Ok(());
        }
        let entries = (slot.entries + 1).max(position.unwrap_or(0) + 1);
        slot.text.extend(std::iter::repeat_n(delimiter, entries - slot.entries.max(1)));
        (slot.entries, slot.cell_type) = (entries, if entries > 1 { CellType::List } else { cell_type });
        match position {
            None if entries == 1 => slot.text.push_str(text),
            _ => push_entry(&mut slot.text, text, delimiter),
        }
        if slot.text.len() > limits::MAX_ROW_BYTES { Err(limits::TOO_LONG.into()) } else { Ok(()) }
    }

    pub fn end_record(&mut self, row: usize) -> Result<(), Flaw> {
        self.record.clear();
        self.record.row = row as u32;
        for slot in &mut self.cells {
            self.record.push_as(&slot.text, slot.cell_type);
            slot.text.clear();
            slot.text.shrink_to(1 << 12);
            (slot.entries, slot.cell_type) = (0, CellType::Text);
        }
        self.table.append(&self.record)
    }

    pub fn finish(self, note: Option<String>) -> Result<Table, Flaw> {
        Ok(self.table.finish(self.names, note)?)
    }

    fn column(&mut self) -> Result<usize, Flaw> {
        if let Some(&column) = self.columns.get(&self.name) {
            return Ok(column);
        }
        limits::check_columns(self.cells.len() + 1)?;
        self.columns.insert(self.name.clone(), self.cells.len());
        self.names.push(&self.name);
        self.cells.push(Slot::default());
        Ok(self.cells.len() - 1)
    }
}

/// The entry's own backslashes, as in `3\:1`, keep their meaning. None of them may take away a delimiter's.
fn push_entry(cell: &mut String, entry: &str, delimiter: &str) {
    let ends_in_escape = |cell: &str| cell.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    for (index, part) in entry.split(delimiter).enumerate() {
        if index > 0 {
            cell.extend((!ends_in_escape(cell)).then_some('\\'));
            cell.push_str(delimiter);
        }
        cell.push_str(part);
    }
    cell.extend(ends_in_escape(cell).then_some('\\'));
}
