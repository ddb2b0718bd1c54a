//! Loads what the due parts need to know of categories, manufacturers, options and tags.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Job;
use crate::catalog::{Id, Table, tables};
use crate::channel::Lock;
use crate::derive::{Member, Parts, References, Referent};
use crate::error::Result;

impl Job<'_> {
    pub(super) fn references(&mut self, members: &HashMap<Id, Member>, due: Parts) -> Result<References> {
        let mut wanted: BTreeMap<Referent, HashSet<Id>> = BTreeMap::new();
        for (_, link, referent) in self.indexer.plan.products.lookups.iter().filter(|(part, ..)| due.has(*part)) {
            wanted.entry(*referent).or_default().extend(members.values().flat_map(|member| link.own_ids(member)));
        }
        let mut references = References::default();
        for (referent, ids) in wanted {
            let mut add = |id, value| references.add(referent, id, Id::SYSTEM_LANGUAGE, value);
            let (entity, translation): (&Table, &Table) = match referent {
                Referent::CategoryParent => {
                    self.category_parents(ids)?.into_iter().for_each(|(id, parent)| add(id, parent.into()));
                    continue;
                }
                Referent::OptionGroup | Referent::TagName => {
                    let (table, column) = match referent {
                        Referent::TagName => ("tag", "name"),
                        _ => (tables::PROPERTY_OPTION.name, "property_group_id"),
                    };
                    let rows = self.rows_with(table, ["id", column], &ids, Lock::None)?;
                    rows.into_iter().for_each(|[id, value]| add(id.id().unwrap_or_default(), value));
                    continue;
                }
                Referent::CategoryName => (&tables::CATEGORY, &tables::CATEGORY_TRANSLATION),
                Referent::ManufacturerName => (&tables::MANUFACTURER, &tables::MANUFACTURER_TRANSLATION),
                Referent::OptionName => (&tables::PROPERTY_OPTION, &tables::PROPERTY_OPTION_TRANSLATION),
            };
            // A run that renames one of them then either comes first, or finds our products.
            self.rows_with(entity.name, ["id"], &ids, self.share_lock())?;
            for [id, language, name] in
                self.rows_with(translation.name, [translation.owner, translation.key, "name"], &ids, Lock::None)?
            {
                references.add(referent, id.id().unwrap_or_default(), language.id().unwrap_or_default(), name);
            }
        }
        Ok(references)
    }

    /// The parent of each of these categories and of those above them. Stored paths may be stale.
    pub(super) fn category_parents(&mut self, mut categories: HashSet<Id>) -> Result<HashMap<Id, Id>> {
        let (mut parents, moved) = (HashMap::default(), self.moved_categories());
        while !categories.is_empty() {
            let mut rows = self.rows_with(tables::CATEGORY.name, ["id", "parent_id"], &categories, Lock::None)?;
            for [id, parent] in &mut rows {
                moved.get(id).into_iter().for_each(|new| *parent = new.clone());
            }
            parents.extend(rows.iter().filter_map(|[id, parent]| id.id().zip(parent.id())));
            categories =
                rows.iter().filter_map(|[_, parent]| parent.id()).filter(|id| !parents.contains_key(id)).collect();
        }
        Ok(parents)
    }
}
