use std::fmt::{Display, Write as _};
use std::fs::{File, Permissions};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::TempPath;

use super::writer::{Dialect, Output, Value, Writer};
use crate::error::{Error, Result};
use crate::mapping::{Column, ListSyntax};
use crate::run::{Level, Monitor, Options};

/// The file of an export, and the row that is being filled.
pub struct Sheet<'a> {
    writer: Box<dyn Writer + 'a>,
    dialect: Dialect,
    path: &'a Path,
    /// The file under its temporary name, and the path that it gets once it is complete.
    draft: Option<(File, TempPath, PathBuf)>,
    cells: Vec<Value>,
    rows: usize,
    warnings: Vec<&'static str>,
    monitor: &'a Monitor,
}

impl<'a> Sheet<'a> {
    /// `-` is the standard output.
    pub fn create(path: &'a Path, columns: &'a [Column], options: &Options, monitor: &'a Monitor) -> Result<Self> {
        let dialect = Dialect::new(path, options)?;
        let (output, draft): (Output, _) = if path == Path::new("-") {
            (std::io::stdout().as_fd().try_clone_to_owned().map_err(Error::file("write", path))?.into(), None)
        } else if path.exists() && !path.is_file() {
            // A pipe or a device must not be replaced.
            (File::create(path).map_err(Error::file("write", path))?, None)
        } else {
            let draft = draft_for(path).map_err(Error::file("write", path))?;
            (draft.0.try_clone().map_err(Error::file("write", path))?, Some(draft))
        };
        let writer = dialect.writer(output, columns, options).map_err(Error::file("write", path))?;
        let cells = vec![Value::default(); columns.last().map_or(0, |last| last.index + 1)];
        Ok(Self { writer, dialect, path, draft, cells, rows: 0, warnings: Vec::new(), monitor })
    }

    pub fn put(&mut self, column: &Column, text: &str) {
        self.cells[column.index].text.push_str(text);
    }

    pub fn put_number(&mut self, column: &Column, number: impl Display) {
        let _ = write!(self.cells[column.index].text, "{number}");
        self.cells[column.index].is_number = true;
    }

    /// For a number inside a text.
    pub fn spell(&self, number: f64) -> String {
        self.dialect.spell(&number.to_string())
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
        if !item.is_empty() && !self.cells[column.index].text.is_empty() {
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
        self.writer.row(&self.cells).map_err(Error::file("write", self.path))?;
        for cell in &mut self.cells {
            cell.text.clear();
            cell.is_number = false;
        }
        self.rows += 1;
        self.monitor.count_exported(self.rows);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finish().map_err(Error::file("write", self.path))?;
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
