//! Categories, found by their path.

mod agent;
mod entry_points;
mod order;

pub use agent::AGENT;
pub use entry_points::EntryPoints;
use foldhash::HashSet;
use order::Mentions;

use super::blueprint::Layout;
use super::edit::Edit;
use super::export::{Filter, Sheet};
use super::register::{Changed, Register, Target, is_among};
use super::{Blueprint, Comparison, Context, Deputy, MediaColumns, Pace};
use crate::catalog::{Entity, Id, Owed, Place, Value, Work, tables};
use crate::channel::{Backend, Lock, Select};
use crate::error::Result;
use crate::mapping::{Column, RowError};
use crate::resolver::{Renames, walk_path};
use crate::source::Record;

struct CategoryDeputy {
    path: Column,
    /// `external_link` and `link_type`, in each language.
    links: Vec<(Place, Place)>,
    entry_points: EntryPoints,
    media: Option<MediaColumns>,
    register: Register,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let mut layout = Layout::new(&tables::CATEGORY, &tables::CATEGORY_TRANSLATION);
    let link = |column: &Column| {
        let part = layout.shape.part(&tables::CATEGORY_TRANSLATION);
        (layout.place(column), layout.shape.slot(part, "link_type").at(column.language))
    };
    let links = blueprint.columns.iter().filter(|column| column.field.name == "external_link").map(link).collect();
    Ok(Box::new(CategoryDeputy {
        path: blueprint.required_column("category_path")?,
        links,
        entry_points: EntryPoints::load(blueprint, &mut layout)?,
        media: MediaColumns::new(blueprint, &tables::CATEGORY),
        register: Register::new(blueprint, layout)?,
    }))
}

/// What follows from the new and changed categories, each with its differences.
pub fn owe_changes(changed: Changed, context: Context, owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
    let mut renamed = Vec::new();
    for (category, differences) in changed {
        // Breadcrumbs and URLs hold the names of all ancestors.
        let reaches_down = is_among(&differences, &["name", "active", "type", "language_id", "parent_id"]);
        let below = if reaches_down { context.resolver.forest().below(category) } else { Vec::new() };
        below.iter().chain([&category]).for_each(|&id| owed.add(Work::Categories, id));
        renamed.extend(below.into_iter().chain([category]).filter(|_| reaches_down && context.lock != Lock::None));
    }
    let products =
        backend.select(Select::new(tables::PRODUCT_CATEGORY.name, ["product_id"]).among("category_id", renamed))?;
    // Their pages show the breadcrumb, and their keywords may hold the category's name.
    products.cells.iter().filter_map(Value::id).for_each(|product| owed.add(Work::Products, product));
    Ok(())
}

impl CategoryDeputy {
    fn target(&self, record: &Record, context: Context, renames: &mut Renames) -> Result<Target, RowError> {
        let (path, mut needs) = (self.path.key(record)?, Vec::new());
        let found = walk_path(path, context.scene.paths(), |level, is_last| {
            renames.resolve(context.resolver, level, self.register.new_name(record).filter(|_| is_last), &mut needs)
        });
        Ok(Target { id: found.map_err(|reason| self.path.error(path, reason))?.1, needs })
    }

    fn complete(&self, edit: &mut Edit, before: &Entity) -> Result<(), RowError> {
        for &(link, link_type) in &self.links {
            if !edit.entity.get(link).is_null() && edit.entity.get(link) != before.get(link) {
                edit.entity.set(link_type, "external");
            }
        }
        self.entry_points.check(edit, before)
    }
}

impl Deputy for CategoryDeputy {
    fn pace(&self) -> Pace {
        Pace::Whole
    }

    fn media(&self) -> Option<&MediaColumns> {
        self.media.as_ref()
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        // From the top down, so that a row knows how its ancestors are renamed.
        let depth = |record: &Record| context.scene.syntax.levels(record.get(self.path.index)).count();
        let mut rows: Vec<usize> = (0..records.len()).collect();
        rows.sort_by_cached_key(|&row| (depth(&records[row]), self.register.new_name(&records[row]).is_none()));
        let mut renames = Renames::default();
        let mut targets: Vec<_> =
            rows.into_iter().map(|row| (row, self.target(&records[row], context, &mut renames))).collect();
        targets.sort_by_key(|(row, _)| *row);

        let ids = targets.iter().filter_map(|(_, target)| Some(target.as_ref().ok()?.id));
        let mut categories = self.register.open(ids, context, backend)?;
        let mut comparison = Comparison::default();
        for (row, target) in targets {
            let apply = |target| categories.apply(&records[row], target, |edit, before| self.complete(edit, before));
            comparison.outcomes.push(target.and_then(apply));
        }
        owe_changes(categories.finish(&mut comparison), context, &mut comparison.owed, backend)?;
        Mentions::new(&comparison, context.resolver).reorder(&mut comparison);
        Ok(comparison)
    }

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        filter.allow_only(&["--sales-channel", "--category", "--changed-since"])?;
        let (resolver, top) = (context.resolver, context.scene.shop.parent_category);
        let mut ids = top.map_or_else(Vec::new, |top| resolver.forest().below(top));
        let others = resolver.forest().below(Id::NONE).into_iter();
        ids.extend(others.filter(|&id| resolver.lineage(id).all(|above| Some(above) != top)));

        if let Some(channel) = filter.sales_channel {
            ids.retain(|&id| resolver.lineage(id).any(|above| self.entry_points.starts.contains(&(channel, above))));
        }
        if let Some(wanted) = &filter.categories {
            let wanted: HashSet<&Id> = wanted.iter().collect();
            ids.retain(|id| wanted.contains(id));
        }
        let (all, path_of) = (ids.len(), |id| resolver.path_of(id, context.scene.paths()));
        ids.retain(|&id| path_of(id).is_some());
        if ids.len() < all {
            sheet.warn("categories without a name in the default language are left out, with all below them");
        }
        let media = self.media.as_ref().map(|media| media.page(ids.iter().copied(), backend)).transpose()?;
        self.register.export((&ids, filter.changed()), context, backend, sheet, |category, sheet| {
            sheet.put(&self.path, &path_of(category.id()).unwrap_or_default());
            media.iter().for_each(|page| page.export(category.id(), &context.scene.syntax, sheet));
        })
    }
}
