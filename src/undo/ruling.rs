//! Decides for one entity what goes back, and what stays because it has changed since. No I/O.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::case::{Case, Cells, Trace};
use super::layout::{COUPLED_COLUMNS, LIST_TABLES, is_derived, noun};
use super::likeness::{is_alike, taken_back_by_key};
use super::present::Present;
use crate::catalog::{Value, Work, tables};

/// What becomes of a row.
pub enum Move {
    Stay,
    Restore(Cells),
    Reinsert,
    /// Unless it turns out to be in use.
    Remove,
}

/// Why something stays. The first reason is the one that matters most.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Ordered,
    Deleted,
    /// Each names a part or a column.
    Changed(String),
    TargetGone(String),
    UsedBy(String),
    ParentStays,
    Refused(String),
}

pub struct Ruling<'a> {
    pub case: &'a Case,
    /// One for each trace.
    pub moves: Vec<Move>,
    pub reasons: BTreeSet<Reason>,
    /// The entity's own row, if the job wrote to it and it still exists.
    pub row: Option<&'a Cells>,
    pub is_deactivated: bool,
}

impl<'a> Ruling<'a> {
    /// `since` is when the job began.
    pub fn new(case: &'a Case, present: &'a Present, since: &Value) -> Self {
        let row = present.row(&case.table, &case.key);
        let mut ruling = Self { case, moves: Vec::new(), reasons: BTreeSet::new(), row, is_deactivated: false };
        let own = case.traces.iter().find(|trace| trace.table == case.table && trace.after.is_some());
        if own.is_some() && row.is_none() {
            ruling.reasons.extend((case.creation().is_none() && case.counts()).then_some(Reason::Deleted));
            return ruling;
        }
        let mut disturbed: BTreeSet<&Rc<str>> = BTreeSet::new();
        for trace in &case.traces {
            let (stored, mut reasons) = (present.row(&trace.table, &trace.key), BTreeSet::new());
            ruling.moves.push(judge(trace, stored, present, &mut reasons));
            if !reasons.is_empty() || trace.before.is_none() && stored.is_none() {
                disturbed.insert(&trace.table);
            }
            ruling.reasons.append(&mut reasons);
        }
        match case.creation() {
            None => ruling.keep_lists_whole(present, since, &disturbed),
            // It goes or stays as a whole.
            Some(_) => ruling.moves.iter_mut().filter(|it| !matches!(it, Move::Remove)).for_each(|it| *it = Move::Stay),
        }
        ruling
    }

    pub fn pending(&self) -> impl Iterator<Item = (&'a Trace, &Move)> {
        self.case.traces.iter().zip(&self.moves).filter(|(_, it)| !matches!(it, Move::Stay))
    }

    pub fn is_removed(&self) -> bool {
        self.pending().any(|(trace, it)| trace.table == self.case.table && matches!(it, Move::Remove))
    }

    /// The work for a product that only gets cells back, as after a wrong price. It is derived as in an import; any
    /// other is derived whole, once it is known what stays.
    pub fn plain_work(&self) -> Option<Work> {
        let mut work = None;
        for (trace, it) in self.pending() {
            let Move::Restore(cells) = it else { return None };
            if *self.case.table != *tables::PRODUCT.name || cells.get("parent_id").is_some() {
                return None;
            }
            work = work.max(cells.names().map(|column| Work::for_product((&trace.table, column))).max());
        }
        work
    }

    /// Half of the former tiers beside half of the edited ones would be prices that nobody has set.
    fn keep_lists_whole(&mut self, present: &Present, since: &Value, disturbed: &BTreeSet<&Rc<str>>) {
        let traces = &self.case.traces;
        let lists = self.pending().map(|(trace, _)| &trace.table).filter(|table| LIST_TABLES.contains(&&***table));
        for table in BTreeSet::from_iter(lists) {
            let is_added = |(key, row): (&Vec<Value>, &Cells)| {
                row.get("created_at") > Some(since)
                    && !traces.iter().any(|it| it.table == *table && it.key.as_key() == *key)
            };
            if disturbed.contains(table) || present.rows_of(table, self.case).any(is_added) {
                self.reasons.insert(Reason::Changed(noun(table)));
                let own = traces.iter().zip(&mut self.moves).filter(|(trace, _)| trace.table == *table);
                own.for_each(|(_, it)| *it = Move::Stay);
            }
        }
    }
}

fn judge(trace: &Trace, stored: Option<&Cells>, present: &Present, reasons: &mut BTreeSet<Reason>) -> Move {
    match (&trace.before, &trace.after, stored) {
        (None, Some(written), Some(stored)) => {
            let edited = edited_columns(trace, written, stored, present);
            reasons.extend(edited.iter().map(|column| Reason::Changed(place(trace, column))));
            if edited.is_empty() { Move::Remove } else { Move::Stay }
        }
        (Some(before), None, None) => {
            if !trace.key.0.iter().chain(&before.0).any(|(_, value)| present.is_gone(value)) {
                return Move::Reinsert;
            }
            reasons.insert(Reason::TargetGone(noun(&trace.table)));
            Move::Stay
        }
        (Some(before), Some(written), Some(stored)) => restore(trace, [before, written, stored], present, reasons),
        (Some(_), Some(_), None) => {
            reasons.insert(Reason::Changed(noun(&trace.table)));
            Move::Stay
        }
        _ => Move::Stay,
    }
}

/// Of a row that the job inserted. Where it gave no value, the column's default counts as written.
fn edited_columns<'a>(trace: &Trace, written: &Cells, stored: &Cells, present: &'a Present) -> Vec<&'a str> {
    let columns = present.schemas[&trace.table].columns.iter();
    let columns = columns.filter(|column| !is_derived(&trace.table, column) && trace.key.get(&column.name).is_none());
    let edited = columns.filter(|column| {
        let (default, stored) = (column.default.as_deref().into(), stored.get(&column.name).unwrap_or(&Value::Null));
        !is_alike(written.get(&column.name).unwrap_or(&default), stored)
    });
    edited.map(|column| &*column.name).collect()
}

fn restore(
    trace: &Trace,
    [before, written, stored]: [&Cells; 3],
    present: &Present,
    reasons: &mut BTreeSet<Reason>,
) -> Move {
    let (mut cells, mut left) = (Vec::new(), Vec::new());
    for (column, written) in &written.0 {
        let Some((former, stored)) = before.get(column).zip(stored.get(column)) else { continue };

        // Shopware builds a missing one from whichever conditions the rule then has.
        if (&*trace.table, &**column) == ("rule", "payload") {
            cells.extend((!stored.is_null()).then(|| (column.clone(), Value::Null)));
            continue;
        }
        if is_alike(former, stored) {
            continue;
        }
        let (value, reason) = match is_alike(written, stored) {
            true if present.is_gone(former) => (None, Some(Reason::TargetGone(place(trace, column)))),
            true => (Some(former.clone()), None),
            false => {
                let (value, has_left) = taken_back_by_key(former, written, stored).unzip();
                let value = value.filter(|value| !is_alike(value, stored));
                (value, has_left.unwrap_or(true).then(|| Reason::Changed(place(trace, column))))
            }
        };
        cells.extend(value.map(|value| (column.clone(), value)));
        left.extend(reason.map(|reason| (&**column, reason)));
    }
    for pair in COUPLED_COLUMNS {
        for (staying, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            cells.retain(|(column, _)| **column != *other || left.iter().all(|(column, _)| *column != staying));
        }
    }
    // It mirrors the stock.
    let is_worth_telling = |column: &str| column != "available_stock" || written.get("stock").is_none();
    reasons.extend(left.into_iter().filter(|(column, _)| is_worth_telling(column)).map(|(_, reason)| reason));
    if cells.is_empty() { Move::Stay } else { Move::Restore(Cells(cells)) }
}

fn place(trace: &Trace, column: &str) -> String {
    let column = column.trim_end_matches("_id").trim_start_matches("product_").replace('_', " ");
    if trace.is_part() && !trace.table.ends_with("_translation") { noun(&trace.table) } else { column }
}
