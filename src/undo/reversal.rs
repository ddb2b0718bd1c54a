//! Turns rulings into writes.

use std::rc::Rc;

use foldhash::HashSet;

use super::case::Trace;
use super::ruling::{Move, Reason, Ruling};
use crate::catalog::{Action, Changes, Id, Rows, Value, Write, tables};
use crate::channel::{Backend, Select};
use crate::error::Result;

/// The former cells and rows.
pub fn restorations<'a>(rulings: impl Iterator<Item = &'a Ruling<'a>>) -> Changes {
    let mut changes = Changes::default();
    for (trace, it) in rulings.flat_map(Ruling::pending) {
        match (it, &trace.before) {
            (Move::Restore(cells), _) => add(&mut changes, Action::Update, trace, &cells.0),
            (Move::Reinsert, Some(row)) => add(&mut changes, Action::Insert, trace, &row.0),
            _ => {}
        }
    }
    changes
}

/// The deletions, and a new `updated_at` for the entities that remain, which `--changed-since` goes by.
pub fn removals(rulings: &[Ruling], changes: &mut Changes) {
    let (removed, remaining): (Vec<_>, Vec<_>) = rulings.iter().partition(|ruling| ruling.is_removed());
    for ruling in remaining {
        let parts = Vec::from_iter(ruling.pending().filter(|(trace, _)| trace.is_part()));
        parts
            .iter()
            .filter(|(_, it)| matches!(it, Move::Remove))
            .for_each(|(it, _)| add(changes, Action::Delete, it, &[]));
        if let Some(own) = ruling.case.traces.iter().find(|trace| !trace.is_part()) {
            if ruling.is_deactivated {
                add(changes, Action::Update, own, &[("active".into(), 0.into())]);
            } else if !parts.is_empty() || !ruling.case.counts() {
                add(changes, Action::Update, own, &[]);
            }
        }
    }
    // Their parts go by cascade.
    for trace in removed.iter().flat_map(|ruling| &ruling.case.traces).filter(|trace| !trace.is_part()) {
        add(changes, Action::Delete, trace, &[]);
    }
    let has_urls = |ruling: &&&Ruling| [tables::PRODUCT.name, tables::CATEGORY.name].contains(&&*ruling.case.table);
    for id in removed.iter().filter(has_urls).filter_map(|ruling| ruling.case.id()) {
        changes.cells(tables::SEO_URL.name, Action::Delete, 1, &[tables::SEO_URL.owner]).push(id.into());
    }
}

/// A new product that orders keep is taken off sale, and so is its new parent once no variant is left to buy.
pub fn deactivate_ordered(rulings: &mut [Ruling], backend: &mut dyn Backend) -> Result<()> {
    let ordered = || rulings.iter().filter(|ruling| ruling.reasons.contains(&Reason::Ordered));
    let mut ending: HashSet<Id> = ordered().filter_map(|ruling| ruling.case.id()).collect();
    let mut parents: HashSet<Id> = ordered().filter_map(|ruling| ruling.row?.id("parent_id")).collect();
    ending.extend(rulings.iter().filter(|ruling| ruling.is_removed()).filter_map(|ruling| ruling.case.id()));
    let variants = Select::new(tables::PRODUCT.name, ["id", "parent_id", "active"]).among("parent_id", parents.clone());
    for row in backend.select(variants)?.iter() {
        if row[2].int() != Some(0) && row[0].id().is_some_and(|id| !ending.contains(&id)) {
            parents.remove(&row[1].id().unwrap_or_default());
        }
    }
    for ruling in rulings.iter_mut().filter(|ruling| ruling.case.creation().is_some()) {
        if ruling.case.id().is_some_and(|id| parents.contains(&id)) {
            ruling.reasons.insert(Reason::Ordered);
        }
        let is_active = ruling.row.is_some_and(|row| row.get("active") != Some(&Value::Int(0)));
        ruling.is_deactivated = is_active && ruling.reasons.contains(&Reason::Ordered);
    }
    Ok(())
}

fn add(changes: &mut Changes, action: Action, trace: &Trace, cells: &[(Rc<str>, Value)]) {
    let all = || trace.key.0.iter().chain(cells);
    let fits = |write: &Write| {
        write.action == action
            && *write.table == *trace.table
            && write.columns.iter().map(|it| &**it).eq(all().map(|it| &*it.0))
    };
    let index = changes.writes.iter().rposition(fits).unwrap_or_else(|| {
        let columns = Vec::from_iter(all().map(|(name, _)| name.to_string().into()));
        let (table, keys, rows) = (trace.table.to_string().into(), trace.key.0.len(), Rows::new(columns.len()));
        changes.writes.push(Write { table, action, columns, keys, rows });
        changes.writes.len() - 1
    });
    changes.writes[index].rows.cells.extend(all().map(|(_, value)| value.clone()));
}
