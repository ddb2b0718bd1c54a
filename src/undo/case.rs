//! Sums up steps: what a job did to each row, and those rows by the entity that they belong to.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::journal::{Cell, Kind, Section};
use super::likeness::as_key;
use crate::catalog::{Id, Value, tables};

/// Some columns of a row.
#[derive(Clone, Default)]
pub struct Cells(pub Vec<(Rc<str>, Value)>);

impl Cells {
    pub fn get(&self, column: &str) -> Option<&Value> {
        self.0.iter().find(|(name, _)| **name == *column).map(|(_, value)| value)
    }

    pub fn id(&self, column: &str) -> Option<Id> {
        self.get(column)?.id()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    pub fn as_key(&self) -> Vec<Value> {
        as_key(self.0.iter().map(|(_, value)| value))
    }

    /// Keeps the values that it has.
    fn complete(&mut self, more: Self) {
        let more = Vec::from_iter(more.0.into_iter().filter(|(name, _)| self.get(name).is_none()));
        self.0.extend(more);
    }
}

/// The net effect on one row.
pub struct Trace {
    pub table: Rc<str>,
    pub key: Cells,
    /// `None` for a row that the job inserted.
    pub before: Option<Cells>,
    /// `None` for a row that the job deleted.
    pub after: Option<Cells>,
}

impl Trace {
    pub fn is_part(&self) -> bool {
        tables::as_part(&self.table).is_some()
    }
}

/// One product, category or the like. A row of a plugin's table is an entity of its own.
pub struct Case {
    pub table: Rc<str>,
    pub key: Cells,
    pub traces: Vec<Trace>,
}

impl Case {
    pub fn id(&self) -> Option<Id> {
        self.key.id("id")
    }

    pub fn digest(&self) -> u64 {
        digest(&self.table, &self.key.as_key())
    }

    /// What the job inserted as its own row.
    pub fn creation(&self) -> Option<&Cells> {
        self.traces.iter().find(|trace| trace.table == self.table && trace.before.is_none())?.after.as_ref()
    }

    /// The digest of a new variant's parent.
    pub fn parent(&self) -> Option<u64> {
        let parent = self.creation().filter(|_| *self.table == *tables::PRODUCT.name)?.id("parent_id")?;
        Some(digest(&self.table, &[parent.into()]))
    }

    /// False if the job only set its `updated_at`, for the sake of another entity.
    pub fn counts(&self) -> bool {
        let is_touch = |trace: &Trace| trace.before.is_some() && trace.after.as_ref().is_some_and(|it| it.0.is_empty());
        !self.traces.iter().all(is_touch)
    }
}

fn digest(table: &str, key: &[Value]) -> u64 {
    FixedState::default().hash_one((table, key))
}

/// In the order in which the sections first name them.
pub fn cases(sections: Vec<Section>) -> Vec<Case> {
    let (mut cases, mut positions) = (Vec::<Case>::new(), HashMap::default());
    let id: Rc<str> = "id".into();
    for trace in traces(sections) {
        let (table, key) = match tables::as_part(&trace.table) {
            Some((entity, _)) => (entity.name.into(), Cells(vec![(id.clone(), trace.key.0[0].1.clone())])),
            None => (trace.table.clone(), trace.key.clone()),
        };
        let position = *positions.entry((table.clone(), key.as_key())).or_insert(cases.len());
        cases.extend((position == cases.len()).then(|| Case { table, key, traces: Vec::new() }));
        cases[position].traces.push(trace);
    }
    cases
}

fn traces(sections: Vec<Section>) -> Vec<Trace> {
    let (mut traces, mut positions) = (Vec::<Trace>::new(), HashMap::default());
    for Section { kind, table, columns, keys, cells } in sections {
        let (table, columns): (Rc<str>, Vec<Rc<str>>) = (table.into(), columns.into_iter().map(Into::into).collect());
        let (count, mut values) = (cells.len() / columns.len(), cells.into_iter().map(Cell::into_value));
        for _ in 0..count {
            let mut take = |names: &[Rc<str>]| Cells(names.iter().cloned().zip(values.by_ref()).collect());
            let (key, mut cells) = (take(&columns[..keys]), take(&columns[keys..]));
            let position = match positions.get(&(table.clone(), key.as_key())) {
                Some(&position) => position,
                // An update that met no row.
                None if kind == Kind::Updated => continue,
                None => {
                    positions.insert((table.clone(), key.as_key()), traces.len());
                    let before = (kind != Kind::Inserted).then(Cells::default);
                    traces.push(Trace { table: table.clone(), key, before, after: Some(Cells::default()) });
                    traces.len() - 1
                }
            };
            let Trace { before, after, .. } = &mut traces[position];
            match (kind, before) {
                (Kind::Inserted | Kind::Updated, _) => {
                    cells.complete(after.take().unwrap_or_default());
                    *after = Some(cells);
                }
                (_, Some(before)) => before.complete(cells),
                (_, None) => {}
            }
            after.take_if(|_| kind == Kind::Deleted);
        }
    }
    traces.retain(|trace| trace.before.is_some() || trace.after.is_some());
    traces
}
