//! Keeps the category tree sound where only a part of a job goes back.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::ruling::Ruling;
use crate::catalog::category::Forest;
use crate::catalog::{Action, Changes, Id, Owed, Value, Work, tables};
use crate::channel::{Backend, Select};
use crate::error::{Error, Result, Setback};

/// After the former values are back, and before any category is deleted.
pub fn settle(rulings: &[Ruling], changes: &mut Changes, owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
    let own = rulings.iter().filter(|ruling| *ruling.case.table == *tables::CATEGORY.name && ruling.row.is_some());
    let own = Vec::from_iter(own.filter_map(|ruling| Some((ruling.case.id()?, ruling))));
    if own.is_empty() {
        return Ok(());
    }
    let rows = backend.select(Select::new(tables::CATEGORY.name, ["parent_id", "id", "after_category_id"]))?;
    let links =
        rows.iter().map(|row| (row[0].id().unwrap_or_default(), (row[1].id().unwrap_or_default(), row[2].id())));
    let parents: foldhash::HashMap<Id, Id> = links.clone().map(|(parent, (id, _))| (id, parent)).collect();
    let forest = Forest::new(links);

    let (mut removed, mut restored, mut disturbed) = (HashSet::default(), Vec::new(), HashSet::default());
    for &(id, ruling) in &own {
        disturbed.extend((!ruling.reasons.is_empty()).then_some(parents[&id]));
        if ruling.pending().next().is_none() {
            continue;
        }
        let both_parents = ruling.row.and_then(|row| row.id("parent_id")).into_iter().chain([parents[&id]]);
        both_parents.filter(|parent| *parent != Id::NONE).for_each(|parent| owed.add(Work::Categories, parent));
        if ruling.is_removed() {
            removed.insert(id);
            continue;
        }
        let below = forest.below(id);
        if below.contains(&parents[&id]) {
            return Err(Error::Database(Setback::Refused, "its former parent is now below it".into()));
        }
        restored.extend(below.into_iter().chain([id]));
    }
    for parent in BTreeSet::from_iter(own.iter().map(|(id, _)| parents[id])) {
        let remaining = Vec::from_iter(forest.children(parent).iter().filter(|(id, _)| !removed.contains(id)));
        if disturbed.contains(&parent)
            || remaining.iter().any(|(_, before)| before.is_some_and(|it| removed.contains(&it)))
        {
            let wanted = [None].into_iter().chain(remaining.iter().map(|(id, _)| Some(*id)));
            for (&&(id, _), before) in remaining.iter().zip(wanted).filter(|((_, stored), wanted)| stored != wanted) {
                let columns = ["id", "after_category_id", "after_category_version_id"];
                let cells = changes.cells(tables::CATEGORY.name, Action::Update, 1, &columns);
                cells.extend([id.into(), before.into(), Id::LIVE_VERSION.into()]);
            }
        }
    }
    // Breadcrumbs, URLs and keywords hold the names of all ancestors.
    restored.iter().for_each(|&id| owed.add(Work::Categories, id));
    let products =
        backend.select(Select::new(tables::PRODUCT_CATEGORY.name, ["product_id"]).among("category_id", restored))?;
    products.cells.iter().filter_map(Value::id).for_each(|product| owed.add(Work::Products, product));
    Ok(())
}
