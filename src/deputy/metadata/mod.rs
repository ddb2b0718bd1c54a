//! Property groups and their options, custom fields and their sets, and manufacturers.

mod fields;
mod section;
mod sets;

use fields::ROW_TYPES;
pub use fields::{AGENT, DISPLAY_TYPE, NAME, SORTING_TYPE};
use foldhash::HashSet;
use section::Section;

use super::export::{Cells, Filter, Sheet};
use super::register::{Changed, is_among};
use super::{Accepted, Blueprint, Comparison, Context, Deputy, Pace};
use crate::catalog::{Entity, Id, Owed, Reference, Value, Work, tables};
use crate::channel::{Backend, Condition, Lock, Select};
use crate::error::Result;
use crate::mapping::{Column, RowError};
use crate::resolver::{Lookup, Renames};
use crate::source::Record;

struct MetadataDeputy {
    row_type: Column,
    sections: Vec<Section>,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let row_type = blueprint.required_column("_row_type")?;
    let sections = ROW_TYPES.iter().filter_map(|it| Section::new(it, blueprint).transpose()).collect::<Result<_>>()?;
    Ok(Box::new(MetadataDeputy { row_type, sections }))
}

impl MetadataDeputy {
    fn is_of(&self, row_type: &str, record: &Record) -> bool {
        record.get(self.row_type.index).trim().eq_ignore_ascii_case(row_type)
    }

    /// For a row that no section takes.
    fn refusal(&self, record: &Record) -> RowError {
        let reason = match ROW_TYPES.iter().find(|it| self.is_of(it.name, record)) {
            Some(row_type) => format!("needs the column {}", row_type.key),
            None => format!("is not one of {}", ROW_TYPES.each_ref().map(|it| it.name).join(", ")),
        };
        self.row_type.error(record.get(self.row_type.index), reason)
    }
}

impl Deputy for MetadataDeputy {
    fn pace(&self) -> Pace {
        Pace::Whole
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let mut outcomes: Vec<Option<Result<Accepted, RowError>>> = records.iter().map(|_| None).collect();
        let (mut comparison, mut renames) = (Comparison::default(), Renames::default());
        for section in &self.sections {
            let rows = records.iter().enumerate().filter(|(_, record)| self.is_of(section.row_type.name, record));
            let targets: Vec<_> =
                rows.map(|(row, record)| (row, section.target(record, context, &mut renames))).collect();
            let ids = targets.iter().filter_map(|(_, target)| Some(target.as_ref().ok()?.0.id));
            let mut ledger = section.register.open(ids, context, backend)?;
            let further = |entity: &Entity, cells: &mut Cells| section.export_own(entity, context, cells);
            ledger.further = &further;
            for (row, target) in targets {
                let apply = |(target, set)| {
                    ledger.apply(&records[row], target, |edit, before| section.complete(edit, before, set))
                };
                outcomes[row] = Some(target.and_then(apply));
            }
            let changed = ledger.finish(&mut comparison);
            owe_changes(section.row_type.reference, &changed, context, &mut comparison.owed, backend)?;
        }
        comparison.outcomes = outcomes
            .into_iter()
            .zip(records)
            .map(|(it, record)| it.unwrap_or_else(|| Err(self.refusal(record))))
            .collect();
        bind_implied_sets(&mut comparison, context);
        Ok(comparison)
    }

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        filter.allow_only(&["--changed-since"])?;
        let (resolver, of_apps) = (context.resolver, owned_by_apps(backend)?);
        let group_of = |id| resolver.name_of(resolver.scope_of(id).unwrap_or_default());
        for section in &self.sections {
            let all = resolver.all(section.row_type.reference).into_iter().map(|(id, _)| id);
            let mut ids: Vec<Id> = all.filter(|id| !of_apps.contains(id)).collect();
            ids.sort_by_key(|&id| group_of(id));
            section.register.export((&ids, filter.changed()), context, backend, sheet, |entity, sheet| {
                sheet.put(&self.row_type, section.row_type.name);
                sheet.put(&section.key, resolver.name_of(entity.id()));
                section.export_own(entity, context, sheet);
            })?;
        }
        Ok(())
    }
}

/// A new set that only fields name would show nowhere in the admin.
fn bind_implied_sets(comparison: &mut Comparison, Context { resolver, .. }: Context) {
    let with_row: HashSet<Id> = comparison.outcomes.iter().flatten().map(|row| row.entity).collect();
    let is_implied = |id: &Id| {
        !with_row.contains(id) && resolver.drafted(*id).is_some_and(|it| it.reference == Reference::CustomFieldSet)
    };
    for row in comparison.outcomes.iter_mut().flatten() {
        for set in Vec::from_iter(row.needs.iter().copied().filter(is_implied)) {
            // Drafting a relation with this fixed name cannot fail.
            let _ = resolver.resolve(
                Lookup::new(Reference::CustomFieldSetRelation, sets::DEFAULT_ENTITY).within(set),
                &mut row.needs,
            );
        }
    }
}

pub fn owe_changes(
    reference: Reference,
    changed: &Changed,
    context: Context,
    owed: &mut Owed,
    backend: &mut dyn Backend,
) -> Result<()> {
    for (work, is_renamed) in
        [(Work::Products, true), (Work::ProductPages, false)].into_iter().filter(|_| context.lock != Lock::None)
    {
        let fits = |differences: &[_]| {
            !differences.is_empty() && is_among(differences, &["name", "language_id"]) == is_renamed
        };
        let ids = changed.iter().filter(|(_, differences)| fits(differences)).map(|(id, _)| (*id).into()).collect();
        owe_products(reference, ids, work, owed, backend)?;
    }
    Ok(())
}

/// Products show these names on their pages, and hold them in their search keywords and URLs.
pub fn owe_products(
    reference: Reference,
    mut ids: Vec<Value>,
    work: Work,
    owed: &mut Owed,
    backend: &mut dyn Backend,
) -> Result<()> {
    if reference == Reference::PropertyGroup {
        ids = backend.select(Select::new(tables::PROPERTY_OPTION.name, ["id"]).among("property_group_id", ids))?.cells;
    }
    let uses = match reference {
        Reference::Manufacturer => vec![(&tables::PRODUCT, "product_manufacturer_id")],
        Reference::PropertyGroup | Reference::PropertyOption => {
            [&tables::PRODUCT_PROPERTY, &tables::PRODUCT_OPTION].map(|it| (it, it.key)).into()
        }
        _ => Vec::new(),
    };
    for (table, column) in uses {
        let products = backend.select(Select::new(table.name, [table.owner]).among(column, ids.clone()))?;
        products.cells.iter().filter_map(Value::id).for_each(|product| owed.add(work, product));
    }
    Ok(())
}

/// The sets and fields that an app brings along when it is installed.
fn owned_by_apps(backend: &mut dyn Backend) -> Result<HashSet<Id>> {
    let sets = Select::new(tables::CUSTOM_FIELD_SET.name, ["id"]).meeting([Condition::Present("app_id".into())]);
    let sets = backend.select(sets)?.cells;
    let fields = backend.select(Select::new(tables::CUSTOM_FIELD.name, ["id"]).among("set_id", sets.clone()))?.cells;
    Ok(sets.iter().chain(&fields).filter_map(Value::id).collect())
}
