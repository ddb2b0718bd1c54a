//! `id;parent_id;active;type;visible;name;…`

use std::sync::LazyLock;

use foldhash::HashMap;

use super::keyed::{Change, Keyed, Revised, Shelf, Species};
use crate::catalog::{Id, Place, Reference, Work, tables};
use crate::channel::Backend;
use crate::deputy::blueprint::Layout;
use crate::deputy::category::{self, EntryPoints, owe_changes};
use crate::deputy::edit::Edit;
use crate::deputy::{Accepted, Agent, Blueprint, Comparison, Context, Deputy, MediaColumns, Pace};
use crate::error::Result;
use crate::mapping::{Field, Kind, RowError};
use crate::source::Record;

/// Ends a walk in a circle. A tree that goes by ids may be deeper than a path.
const MAX_ANCESTORS: usize = 256;

static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let own = ["id", "parent_id", "cms_page_id"].map(|name| Field::new(name, Kind::Key));
    let shared =
        category::AGENT.fields.iter().filter(|field| field.name != "category_path" && field.kind != Kind::Media);
    own.into_iter().chain(shared.cloned()).chain(super::MEDIA.iter().cloned()).collect()
});

static CATEGORY: LazyLock<Species> = LazyLock::new(|| Species {
    noun: "category",
    fields: &FIELDS,
    links: &[("parent_id", "category", "category"), ("cms_page_id", "cms_page", "layout")],
    traits: &["parent_id", "name"],
    product: None,
});

pub static AGENT: LazyLock<Agent> = LazyLock::new(|| super::agent("categories", &FIELDS, deputy));

struct Categories {
    categories: Keyed,
    parent: Place,
    parent_version: Place,
    layout: Place,
    entry_points: EntryPoints,
    media: Option<MediaColumns>,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    blueprint.references.insert(Reference::Category);
    let mut layout = Layout::new(&tables::CATEGORY, &tables::CATEGORY_TRANSLATION);
    let [parent, parent_version, page] =
        ["parent_id", "parent_version_id", "cms_page_id"].map(|it| layout.shape.place(it));
    let entry_points = EntryPoints::load(blueprint, &mut layout)?;
    let categories = Keyed::new(&CATEGORY, blueprint, layout)?;
    let media = MediaColumns::new(blueprint, &tables::CATEGORY);
    Ok(Box::new(Categories { categories, parent, parent_version, layout: page, entry_points, media }))
}

impl Categories {
    /// Parents first. The repeats of an id keep their order.
    fn order(&self, records: &[Record]) -> Vec<usize> {
        let parent_of = |record| self.categories.linked("parent_id", record);
        let links = records.iter().rev().filter_map(|record| self.categories.id(record).zip(parent_of(record)));
        let parents: HashMap<Id, Id> = links.collect();
        let mut rows: Vec<usize> = (0..records.len()).collect();
        rows.sort_by_cached_key(|&row| {
            let first = self.categories.id(&records[row]).and_then(|id| parents.get(&id).copied());
            let ancestors = std::iter::successors(first.or(parent_of(&records[row])), |id| parents.get(id).copied());
            ancestors.take(MAX_ANCESTORS).count()
        });
        rows
    }

    fn apply(&self, record: &Record, shelf: &mut Shelf, context: Context) -> Result<Accepted, RowError> {
        let scene = context.scene;
        let begin = |edit: &mut Edit| {
            if edit.is_new && edit.entity.get(self.layout).is_null() {
                edit.entity.set(self.layout, scene.shop.category_layout);
            }
            Ok(())
        };
        let Some(Revised { mut edit, index }) = shelf.revise(record, |it| scene.options.mode.passes_over(it), begin)?
        else {
            return Ok(shelf.skipped(record));
        };
        let before = index.map(|index| shelf.entities.get(index));
        before.map_or(Ok(()), |before| self.entry_points.check(&edit, before))?;
        if before.is_none_or(|before| before.get(self.parent) != edit.entity.get(self.parent)) {
            self.check_lineage(&edit, shelf)?;
            edit.entity.set(self.parent_version, Id::LIVE_VERSION);
        }
        Ok(shelf.put_back(Revised { edit, index }))
    }

    fn check_lineage(&self, edit: &Edit, shelf: &Shelf) -> Result<(), RowError> {
        let parent_of = |&id: &Id| match shelf.entities.find(id) {
            Some(category) => category.get(self.parent).id(),
            None => edit.context.resolver.scope_of(id),
        };
        let ancestors: Vec<Id> =
            std::iter::successors(edit.entity.get(self.parent).id(), parent_of).take(MAX_ANCESTORS).collect();
        let Some(column) = self.categories.column("parent_id") else { return Ok(()) };
        let reason = match ancestors.len() {
            _ if ancestors.contains(&edit.entity.id()) => "is this category, or lies below it".into(),
            MAX_ANCESTORS => format!("would give the tree more than {MAX_ANCESTORS} levels"),
            _ => return Ok(()),
        };
        Err(column.error(edit.record.get(column.index), reason))
    }
}

impl Deputy for Categories {
    fn pace(&self) -> Pace {
        Pace::Whole
    }

    fn media(&self) -> Option<&MediaColumns> {
        self.media.as_ref()
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let mut shelf = self.categories.open(records.iter(), context, backend)?;
        let outcomes = records.iter().map(|_| Ok(Accepted::default())).collect();
        let mut comparison = Comparison { outcomes, ..Comparison::default() };
        for row in self.order(records) {
            let outcome = self.apply(&records[row], &mut shelf, context);
            comparison.outcomes[row] = outcome.inspect_err(|_| shelf.note_failure(&records[row]));
        }
        let mut changed = Vec::new();
        for Change { revision, differences } in shelf.finish(&mut comparison) {
            let [former, parent] = [revision.before, Some(revision.after)].map(|it| it?.get(self.parent).id());
            // Both count their children.
            for parent in [former, parent].into_iter().flatten().filter(|_| former != parent) {
                comparison.owed.add(Work::Categories, parent);
            }
            changed.push((revision.after.id(), if revision.before.is_some() { differences } else { Vec::new() }));
        }
        owe_changes(changed, context, &mut comparison.owed, backend)?;
        Ok(comparison)
    }
}
