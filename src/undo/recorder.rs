//! Adds to a transaction what it takes to undo it. It goes by the writes alone, so it serves every data type.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::journal::{self, Cell, Kind, Section};
use super::layout::identity;
use super::likeness::{abridged, as_key};
use crate::catalog::{Action, Changes, Id, Rows, Value, Write};
use crate::channel::{Backend, Lock, Pointer, Select};
use crate::error::Result;

pub struct Recorder {
    job: Id,
    /// Slow to read, and only deletions need them.
    pointers: OnceLock<Vec<Pointer>>,
}

struct Recording<'a, 'w> {
    pointers: &'a OnceLock<Vec<Pointer>>,
    lock: Lock,
    backend: &'a mut dyn Backend,
    sections: Vec<Section<'w>>,
    /// Ends a cascade that runs in a circle.
    deleted: HashSet<(String, Value)>,
}

impl Recorder {
    pub fn new(job: Id) -> Self {
        Self { job, pointers: OnceLock::new() }
    }

    /// Before derived data join the writes: undo derives them anew.
    pub fn record(&self, changes: &mut Changes, lock: Lock, backend: &mut dyn Backend) -> Result<()> {
        let (sections, deleted) = Default::default();
        let mut recording = Recording { pointers: &self.pointers, lock, backend, sections, deleted };
        let mut writes = Vec::from_iter(&changes.writes);
        writes.sort_by_key(|write| write.action);
        for write in writes {
            match write.action {
                Action::Insert => recording.insert(write, write.rows.iter())?,
                Action::Update => drop(recording.update(write)?),
                Action::Delete => recording.delete(write)?,
                Action::Upsert => {
                    let unmatched = recording.update(write)?;
                    recording.insert(write, unmatched.into_iter())?
                }
            }
        }
        if !recording.sections.is_empty() {
            let step = journal::store(self.job, &recording.sections)?;
            changes.append(step);
        }
        Ok(())
    }
}

impl<'w> Recording<'_, 'w> {
    fn insert(&mut self, write: &'w Write, rows: impl Iterator<Item = &'w [Value]>) -> Result<()> {
        let schema = self.backend.describe(write.table.clone())?;
        let all = 0..write.columns.len();
        // Where the database numbers the rows, only their content tells them apart.
        let key = identity(&schema).into_iter().map(|name| write.position(name)).collect::<Option<Vec<_>>>();
        let key = key.unwrap_or_else(|| all.clone().collect());
        let others = Vec::from_iter(all.filter(|position| !key.contains(position)));
        let mut cells = Vec::with_capacity(write.rows.cells.len());
        for row in rows {
            cells.extend(key.iter().map(|&at| Cell::of(Cow::Borrowed(&row[at]))));
            cells.extend(others.iter().map(|&at| Cell::of(abridged(&row[at]))));
        }
        let columns = key.iter().chain(&others).map(|&at| Cow::Borrowed(&*write.columns[at])).collect();
        self.sections.push(Section {
            kind: Kind::Inserted,
            table: write.table.clone(),
            columns,
            keys: key.len(),
            cells,
        });
        Ok(())
    }

    /// Returns the rows of the write that meet no stored one.
    fn update<'r>(&mut self, write: &'r Write) -> Result<Vec<&'r [Value]>> {
        let schema = self.backend.describe(write.table.clone())?;
        let key = identity(&schema);
        let written = (write.keys..write.columns.len()).filter(|&at| !key.contains(&&*write.columns[at]));
        let written = Vec::from_iter(written);
        let columns = Vec::from_iter(key.iter().copied().chain(written.iter().map(|&at| &*write.columns[at])));
        let (mut former, mut updated, mut unmatched) = (Vec::new(), Vec::new(), Vec::new());
        let mut stored = self.stored(write, &columns)?;
        for row in write.rows.iter() {
            let after = || written.iter().map(|&at| abridged(&row[at]).into_owned());
            let Some(matches) = stored.get_mut(&as_key(&row[..write.keys])) else {
                // The same transaction may be inserting it.
                let own_key: Option<Vec<_>> = key.iter().map(|name| Some(row[write.position(name)?].clone())).collect();
                updated.extend(own_key.into_iter().flat_map(|own_key| own_key.into_iter().chain(after())));
                unmatched.push(row);
                continue;
            };
            for before in matches {
                updated.extend(before[..key.len()].iter().cloned().chain(after()));
                former.extend(before.iter().cloned());
            }
        }
        self.add(Kind::Former, write, (&columns, key.len()), former);
        self.add(Kind::Updated, write, (&columns, key.len()), updated);
        Ok(unmatched)
    }

    fn delete(&mut self, write: &Write) -> Result<()> {
        let schema = self.backend.describe(write.table.clone())?;
        let key = identity(&schema);
        let others = schema.columns.iter().filter(|column| !column.is_generated && !key.contains(&&*column.name));
        let columns = Vec::from_iter(key.iter().copied().chain(others.map(|column| &*column.name)));
        let mut rows = Vec::from_iter(self.stored(write, &columns)?.into_values().flatten());
        rows.sort_unstable();
        let ids = columns.iter().position(|name| *name == "id").into_iter();
        let ids = ids.flat_map(|at| rows.iter().map(move |row| row[at].clone()));
        let ids = Vec::from_iter(ids.filter(|id| self.deleted.insert((schema.name.clone(), id.clone()))));
        self.add(Kind::Deleted, write, (&columns, key.len()), rows.concat());
        if ids.is_empty() { Ok(()) } else { self.follow_deletion(&schema.name, &ids) }
    }

    /// Records what the foreign keys will do, as if it were written.
    fn follow_deletion(&mut self, table: &str, ids: &[Value]) -> Result<()> {
        if self.pointers.get().is_none() {
            let _ = self.pointers.set(self.backend.pointers()?);
        }
        for pointer in self.pointers.get().into_iter().flatten().filter(|pointer| pointer.target == table) {
            let write = |action, width, cells| Write {
                table: pointer.table.clone().into(),
                action,
                columns: vec![pointer.column.clone().into(); width],
                keys: 1,
                rows: Rows { width, cells },
            };
            match &*pointer.on_delete {
                "CASCADE" => self.delete(&write(Action::Delete, 1, ids.to_vec()))?,
                "SET NULL" => {
                    let cells = ids.iter().flat_map(|id| [id.clone(), Value::Null]).collect();
                    self.update(&write(Action::Update, 2, cells))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// These columns of the rows that the write will meet, by its keys.
    fn stored(&mut self, write: &Write, columns: &[&str]) -> Result<HashMap<Vec<Value>, Vec<Vec<Value>>>> {
        let names =
            write.columns[..write.keys].iter().cloned().chain(columns.iter().map(|&name| name.to_owned().into()));
        let select = Select::new(write.table.clone(), names).lock(self.lock);
        let rows = select.among(write.columns[0].clone(), write.rows.iter().map(|row| row[0].clone()));
        let mut stored: HashMap<_, Vec<_>> =
            write.rows.iter().map(|row| (as_key(&row[..write.keys]), vec![])).collect();
        for row in self.backend.select(rows)?.iter() {
            stored.entry(as_key(&row[..write.keys])).and_modify(|matches| matches.push(row[write.keys..].to_vec()));
        }
        stored.retain(|_, matches| !matches.is_empty());
        Ok(stored)
    }

    fn add(&mut self, kind: Kind, write: &Write, (columns, keys): (&[&str], usize), cells: Vec<Value>) {
        let columns = columns.iter().map(|&name| name.to_owned().into()).collect();
        let cells = cells.into_iter().map(|value| Cell::of(Cow::Owned(value))).collect();
        self.sections.push(Section { kind, table: write.table.clone(), columns, keys, cells });
    }
}
