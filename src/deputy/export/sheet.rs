use std::fmt::{Display, Write as _};
use std::fs::{File, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::TempPath;

use crate::error::{Error, Result};
use crate::mapping::{Cell, Column, ListSyntax};
use crate::run::{Level, Monitor};
use crate::source::formula;

/// The file of an export, and the row that is being filled.
pub struct Sheet<'a> {
    csv: csv::Writer<Box<dyn Write + Send>>,
    path: &'a Path,
    /// The file under its temporary name, and the path that it gets once it is complete.
    draft: Option<(File, TempPath, PathBuf)>,
    columns: &'a [Column],
    cells: Vec<String>,
    rows: usize,
    warnings: Vec<&'static str>,
    monitor: &'a Monitor,
}

impl<'a> Sheet<'a> {
    /// `-` is the standard output.
    pub fn create(path: &'a Path, columns: &'a [Column], monitor: &'a Monitor) -> Result<Self> {
        let (output, draft): (Box<dyn Write + Send>, _) = if path == Path::new("-") {
            (Box::new(std::io::stdout()), None)
        } else if path.exists() && !path.is_file() {
            // A pipe or a device must not be replaced.
            (Box::new(File::create(path).map_err(Error::file("write", path))?), None)
        } else {
            let draft = draft_for(path).map_err(Error::file("write", path))?;
            (Box::new(draft.0.try_clone().map_err(Error::file("write", path))?), Some(draft))
        };
        let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(output);
        csv.write_record(columns.iter().map(|column| formula::guarded(&column.header).into_owned()))
            .map_err(Error::file("write", path))?;
        let cells = vec![String::new(); columns.last().map_or(0, |last| last.index + 1)];
        Ok(Self { csv, path, draft, columns, cells, rows: 0, warnings: Vec::new(), monitor })
    }

    pub fn put(&mut self, column: &Column, text: &str) {
        self.cells[column.index].push_str(text);
    }

    pub fn put_number(&mut self, column: &Column, number: impl Display) {
        let _ = write!(self.cells[column.index], "{number}");
    }

    /// With sorted keys, since MySQL does not keep their order.
    pub fn put_json(&mut self, column: &Column, mut json: Json) {
        json.sort_all_objects();
        if !json.is_null() {
            self.put(column, &json.to_string());
        }
    }

    /// Adds an escaped entry to a list.
    pub fn append(&mut self, column: &Column, item: &str, syntax: &ListSyntax) {
        if !item.is_empty() && !self.cells[column.index].is_empty() {
            self.put(column, syntax.delimiter());
        }
        self.put(column, item);
    }

    /// Once a run.
    pub fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
            self.monitor.log(Level::Warning, 0, warning.into());
        }
    }

    pub fn end_row(&mut self) -> Result<()> {
        if self.monitor.is_stopping() {
            return Err(Error::Stopped);
        }
        self.cells
            .iter_mut()
            .filter(|cell| !cell.is_empty() && Cell::needs_guard(cell))
            .for_each(|cell| cell.insert(0, '\''));
        let cells = self.columns.iter().map(|column| &self.cells[column.index]);
        self.csv.write_record(cells).map_err(Error::file("write", self.path))?;
        self.cells.iter_mut().for_each(String::clear);
        self.rows += 1;
        self.monitor.count_exported(self.rows);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.csv.flush().map_err(Error::file("write", self.path))?;
        if let Some((file, temporary, target)) = self.draft {
            file.sync_data().and_then(|()| Ok(temporary.persist(target)?)).map_err(Error::file("write", self.path))?;
        }
        self.monitor.count_rows(self.rows, 0);
        Ok(())
    }
}

/// Beside the target, so that renaming is atomic. A file that is replaced passes on its permissions.
fn draft_for(path: &Path) -> std::io::Result<(File, TempPath, PathBuf)> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let directory = target.parent().unwrap_or(&target);
    std::fs::create_dir_all(directory)?;
    let permissions = target.metadata().map_or(Permissions::from_mode(0o666), |former| former.permissions());
    let (file, temporary) =
        tempfile::Builder::new().prefix(".fujin-").permissions(permissions).tempfile_in(directory)?.into_parts();
    Ok((file, temporary, target))
}
