use std::ops::{Deref, DerefMut};
use std::path::Path;

use super::writer::{Dialect, Value, Writer};
use super::{Cells, Target};
use crate::error::{Error, Result};
use crate::mapping::Column;
use crate::run::{Level, Monitor, Options};

/// The file of an export, and the row that is being filled.
pub struct Sheet<'a> {
    writer: Box<dyn Writer + 'a>,
    path: &'a Path,
    target: Target,
    cells: Cells,
    rows: usize,
    monitor: &'a Monitor,
}

impl<'a> Sheet<'a> {
    pub fn create(path: &'a Path, columns: &'a [Column], options: &Options, monitor: &'a Monitor) -> Result<Self> {
        let dialect = Dialect::new(path, options)?;
        let (output, target) = Target::open(path)?;
        let writer = dialect.writer(output, columns, options).map_err(Error::file("write", path))?;
        let values = vec![Value::default(); columns.last().map_or(0, |last| last.index + 1)];
        let cells = Cells { dialect: Some(dialect), values, ..Cells::default() };
        Ok(Self { writer, path, target, cells, rows: 0, monitor })
    }

    pub fn end_row(&mut self) -> Result<()> {
        if self.monitor.is_stopping() {
            return Err(Error::Stopped);
        }
        self.writer.row(&self.cells.values).map_err(Error::file("write", self.path))?;
        for cell in &mut self.cells.values {
            cell.text.clear();
            cell.is_number = false;
        }
        self.rows += 1;
        self.monitor.count_exported(self.rows);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finish().map_err(Error::file("write", self.path))?;
        self.target.commit().map_err(Error::file("write", self.path))?;
        self.cells.warnings.iter().for_each(|&warning| self.monitor.log(Level::Warning, 0, warning.into()));
        self.monitor.count_rows(self.rows, 0);
        Ok(())
    }
}

impl Deref for Sheet<'_> {
    type Target = Cells;

    fn deref(&self) -> &Cells {
        &self.cells
    }
}

impl DerefMut for Sheet<'_> {
    fn deref_mut(&mut self) -> &mut Cells {
        &mut self.cells
    }
}
