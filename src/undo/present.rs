//! The rows that a job changed, as they are now.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::case::{Case, Cells, Trace};
use super::layout::is_derived;
use super::likeness::as_key;
use crate::catalog::{Id, Value, tables};
use crate::channel::{Backend, Lock, Pointer, Select, TableSchema};
use crate::error::Result;

#[derive(Default)]
pub struct Present {
    pub schemas: HashMap<Rc<str>, Arc<TableSchema>>,
    /// By table and key. Of a part, it has all rows of the entities.
    rows: BTreeMap<(Rc<str>, Vec<Value>), Cells>,
    /// Former values that name a row which has been deleted since, and which undo does not bring back.
    gone: HashSet<Id>,
}

impl Present {
    pub fn load(cases: &[&Case], pointers: &[Pointer], lock: Lock, backend: &mut dyn Backend) -> Result<Self> {
        let traces = Vec::from_iter(cases.iter().flat_map(|case| &case.traces));
        // Entities before their parts, in the order in which an import locks them.
        let mut by_table: BTreeMap<_, Vec<&Trace>> = BTreeMap::new();
        for &trace in &traces {
            by_table.entry((trace.is_part(), &trace.table, Vec::from_iter(trace.key.names()))).or_default().push(trace);
        }
        let mut present = Self::default();
        for ((_, table, key), traces) in by_table {
            present.read(table, &key, &traces, lock, backend)?;
        }
        present.find_gone(&traces, pointers, backend)?;
        Ok(present)
    }

    pub fn row(&self, table: &Rc<str>, key: &Cells) -> Option<&Cells> {
        self.rows.get(&(table.clone(), key.as_key()))
    }

    /// With their keys.
    pub fn rows_of(&self, part: &Rc<str>, case: &Case) -> impl Iterator<Item = (&Vec<Value>, &Cells)> {
        let start = (part.clone(), case.key.as_key());
        let rows = self.rows.range(start.clone()..);
        rows.take_while(move |((table, key), _)| *table == start.0 && key[0] == start.1[0])
            .map(|((_, key), row)| (key, row))
    }

    pub fn is_gone(&self, value: &Value) -> bool {
        value.id().is_some_and(|id| self.gone.contains(&id))
    }

    fn read(
        &mut self,
        table: &Rc<str>,
        key: &[&str],
        traces: &[&Trace],
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let schema = backend.describe(table.to_string())?;
        let written = traces.iter().filter_map(|trace| trace.after.as_ref()).flat_map(Cells::names);
        let written: HashSet<&str> = written.chain(["created_at"]).collect();
        let others =
            schema.columns.iter().filter(|column| written.contains(&*column.name) || !is_derived(table, column));
        let others = others.map(|column| &*column.name).filter(|name| !key.contains(name));
        let columns: Vec<Rc<str>> = key.iter().copied().chain(others).map(Into::into).collect();
        let select = Select::new(table.to_string(), columns.iter().map(ToString::to_string)).lock(lock);
        let rows = backend.select(select.among(key[0].to_owned(), traces.iter().map(|it| it.key.0[0].1.clone())))?;
        for row in rows.iter() {
            let cells = Cells(columns.iter().cloned().zip(row.iter().cloned()).collect());
            self.rows.insert((table.clone(), as_key(&row[..key.len()])), cells);
        }
        self.schemas.insert(table.clone(), schema);
        Ok(())
    }

    fn find_gone(&mut self, traces: &[&Trace], pointers: &[Pointer], backend: &mut dyn Backend) -> Result<()> {
        let mut targets: BTreeMap<&str, BTreeSet<Id>> = BTreeMap::new();
        for pointer in pointers.iter().filter(|pointer| self.schemas.contains_key(&*pointer.table)) {
            let former = |trace: &&Trace| trace.before.as_ref()?.id(&pointer.column).or(trace.key.id(&pointer.column));
            let ids = traces.iter().filter(|trace| *trace.table == *pointer.table).filter_map(former);
            targets.entry(&pointer.target).or_default().extend(ids);
        }
        for (table, mut ids) in targets.into_iter().filter(|(_, ids)| !ids.is_empty()) {
            // Waiting for a product could cost a checkout its transaction.
            let lock = if table == tables::PRODUCT.name { Lock::None } else { Lock::Share };
            let found =
                backend.select(Select::new(table.to_owned(), ["id"]).among("id", ids.iter().copied()).lock(lock))?;
            found.cells.iter().filter_map(Value::id).for_each(|id| _ = ids.remove(&id));
            self.gone.extend(ids);
        }
        // A row that the job deleted comes back once all that it names is there.
        loop {
            let returns = |trace: &&Trace| {
                let mut cells = trace.key.0.iter().chain(&trace.before.as_ref().filter(|_| trace.after.is_none())?.0);
                let is_whole = cells.all(|(name, value)| **name == *"id" || !self.is_gone(value));
                trace.key.id("id").filter(|id| is_whole && self.gone.contains(id))
            };
            let returning = Vec::from_iter(traces.iter().filter_map(returns));
            if returning.is_empty() {
                return Ok(());
            }
            returning.iter().for_each(|id| _ = self.gone.remove(id));
        }
    }
}
