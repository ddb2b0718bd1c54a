//! Turns drafts into rows, with what the DAL and the admin would fill in.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use serde_json::{Map, Value as Json, json};

use super::{Detail, Entry, Resolver};
use crate::catalog::custom_field::IMPORT_SET;
use crate::catalog::{Changes, Id, Owed, Reference, Shop, Value, Work};

/// Drafts in the order in which they were first named, so each comes after its parent.
pub struct Creation(Vec<(Id, Entry)>);

impl Creation {
    pub fn entities(&self) -> impl Iterator<Item = (&'static str, Id)> {
        self.0.iter().map(|(id, entry)| (entry.reference.table(), *id))
    }

    /// Those that no row is about.
    pub fn implied(&self, rows: impl Iterator<Item = Id>) -> Vec<&Entry> {
        let own: HashSet<Id> = rows.filter(|_| !self.0.is_empty()).collect();
        let is_implied =
            |(id, entry): &&(Id, Entry)| !own.contains(id) && entry.reference != Reference::CustomFieldSetRelation;
        self.0.iter().filter(is_implied).map(|(_, entry)| entry).collect()
    }
}

impl Resolver {
    pub fn creation(&self, needs: impl IntoIterator<Item = Id>) -> Creation {
        let drafts = self.drafts.read();
        let ordered: BTreeSet<Id> = needs.into_iter().collect();
        Creation(ordered.into_iter().filter_map(|id| Some((id, drafts.get(id)?.clone()))).collect())
    }

    pub fn write(&self, creation: &Creation, shop: &Shop, changes: &mut Changes, owed: &mut Owed) {
        let mut last_child = HashMap::default();
        let mut by_table: Vec<_> = creation.0.iter().collect();
        by_table.sort_by_key(|(_, entry)| entry.reference);
        for &(id, ref entry) in by_table {
            let name = || Value::from(&*entry.name);
            let scope = Some(entry.scope).filter(|scope| *scope != Id::NONE);
            let mut insert = |columns: &[(&'static str, Value)], translation: Option<(&'static str, &'static str)>| {
                changes.insert(entry.reference.table(), [("id", id.into())].into_iter().chain(columns.iter().cloned()));
                if let Some((table, owner)) = translation {
                    changes.insert(
                        table,
                        [(owner, id.into()), ("language_id", Id::SYSTEM_LANGUAGE.into()), ("name", name())],
                    );
                }
            };
            match (entry.reference, entry.detail) {
                (Reference::Category, _) => {
                    let after = last_child.insert(entry.scope, id).or_else(|| self.forest.last_child(entry.scope));
                    let columns = [
                        ("parent_id", scope.into()),
                        ("after_category_id", after.into()),
                        ("type", "page".into()),
                        ("cms_page_id", shop.category_layout.into()),
                    ];
                    insert(&columns, Some(("category_translation", "category_id")));
                    [id].into_iter().chain(scope).for_each(|category| owed.add(Work::Categories, category));
                }
                (Reference::Manufacturer, _) => {
                    insert(&[], Some(("product_manufacturer_translation", "product_manufacturer_id")));
                }
                (Reference::PropertyGroup, _) => insert(&[], Some(("property_group_translation", "property_group_id"))),
                (Reference::PropertyOption, _) => insert(
                    &[("property_group_id", scope.into())],
                    Some(("property_group_option_translation", "property_group_option_id")),
                ),
                (Reference::CustomFieldSet, _) => {
                    let label = if &*entry.name == IMPORT_SET { "Fujin Shuttle" } else { &entry.name };
                    let config = json!({"label": labels(shop, label), "translated": true});
                    insert(&[("name", name()), ("config", Value::from_json(&config))], None);
                }
                (Reference::CustomFieldSetRelation, _) => {
                    insert(&[("set_id", scope.into()), ("entity_name", name())], None)
                }
                (Reference::Rule, _) => {
                    insert(&[("name", name()), ("priority", 1.into())], None);
                    owed.add(Work::Rules, id);
                }
                (_, Detail::Tax(rate)) => {
                    insert(&[("name", name()), ("tax_rate", Value::Decimal(rate))], None);
                    owed.add(Work::Taxes, id);
                }
                (_, Detail::CustomField(kind)) => {
                    let (kind, mut config) = kind.definition();
                    config["label"] = labels(shop, &entry.name);
                    config["customFieldPosition"] = 1.into();
                    let config = Value::from_json(&config);
                    insert(
                        &[("name", name()), ("type", kind.into()), ("config", config), ("set_id", scope.into())],
                        None,
                    );
                }
                _ => insert(&[("name", name())], None),
            }
        }
    }

    /// Takes committed drafts as known. The others go, since only rows that failed have named them.
    pub fn adopt(&mut self, creation: Creation) {
        for (id, mut entry) in creation.0 {
            match entry.reference {
                Reference::Category => self.forest.append(entry.scope, id),
                // Their names are unique across sets.
                Reference::CustomField => entry.scope = Id::NONE,
                _ => {}
            }
            if let Detail::Tax(rate) = entry.detail {
                self.known.taxes.push((id, rate));
            }
            self.known.add(id, entry);
        }
        self.drafts = Default::default();
    }
}

/// The admin falls back to `en-GB`.
fn labels(shop: &Shop, label: &str) -> Json {
    let locales = shop.languages.iter().map(|(locale, _)| locale.as_str()).chain(["en-GB"]);
    locales.map(|locale| (locale.to_owned(), label.into())).collect::<Map<_, _>>().into()
}
