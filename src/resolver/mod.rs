//! Names and paths to ids. A missing name becomes a draft, which is written with the first row that is accepted.

mod collation;
mod creation;
mod directory;
mod loading;
mod path;
mod renames;
mod shop;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub use collation::{Collation, Key};
use directory::Directory;
pub use directory::{Detail, Entry};
pub use renames::Renames;

use parking_lot::RwLock;
pub use path::walk_path;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
pub use shop::load_shop;

use crate::catalog::category::Forest;
use crate::catalog::custom_field::{self, FieldType};
use crate::catalog::{Id, Reference, text};
use crate::channel::ColumnType;
use crate::mapping::{CLEAR, scalar};
use crate::run::Options;

/// Held while references are created, so that two runs do not both create one.
pub const CREATION_LOCK: &str = "references";

/// The drafts that a row depends on.
pub type Needs = Vec<Id>;

pub struct Resolver {
    known: Directory,
    drafts: RwLock<Directory>,
    forest: Forest,
    references: BTreeSet<Reference>,
    /// What the file is about, and so creates whatever the settings say.
    own: &'static [Reference],
    options: Options,
}

/// A name to look up. Errors are reasons that follow the name in a message.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub reference: Reference,
    /// The parent category or the option's group; else [`Id::NONE`].
    pub scope: Id,
    pub name: &'a str,
    /// Of several targets with this name, the one that the entity already has stays.
    pub is_current: &'a dyn Fn(Id) -> bool,
}

impl<'a> Lookup<'a> {
    pub fn new(reference: Reference, name: &'a str) -> Self {
        Self { reference, scope: Id::NONE, name: name.trim(), is_current: &|_| false }
    }

    pub fn within(self, scope: Id) -> Self {
        Self { scope, ..self }
    }

    pub fn preferring(self, is_current: &'a dyn Fn(Id) -> bool) -> Self {
        Self { is_current, ..self }
    }
}

impl Resolver {
    /// Among what the shop has.
    pub fn find(&self, lookup: Lookup) -> Result<Option<Id>, String> {
        match self.known.find(lookup)? {
            None if lookup.scope == Id::NONE => self.known.find(lookup.within(loading::OTHER_NAMES)),
            found => Ok(found),
        }
    }

    /// Among what the shop has, and what earlier rows have drafted.
    pub fn find_or_drafted(&self, lookup: Lookup) -> Result<Option<Id>, String> {
        Ok(self.find(lookup)?.or_else(|| self.drafts.read().find_alike(lookup, Detail::None)))
    }

    /// Finds the name, or drafts it where that is allowed.
    pub fn resolve(&self, lookup: Lookup, needs: &mut Needs) -> Result<Id, String> {
        if let Some(id) = self.find(lookup)? {
            return Ok(id);
        }
        let name = text::plain(lookup.name)?.text;
        if name != lookup.name {
            return self.resolve(Lookup { name: name.trim(), ..lookup }, needs);
        }
        self.draft(lookup, Detail::None, needs)
    }

    /// The stored spelling and the type of a custom field.
    pub fn custom_field(&self, name: &str) -> Option<(&str, FieldType)> {
        let entry = self.known.get(self.known.find(Lookup::new(Reference::CustomField, name)).ok()??)?;
        if let Detail::CustomField(kind) = entry.detail { Some((&entry.name, kind)) } else { None }
    }

    /// Drafts a custom field in the import's own set, bound to the entity. Returns the spelling to store it under.
    pub fn draft_custom_field(
        &self,
        entity: &str,
        name: &str,
        kind: FieldType,
        needs: &mut Needs,
    ) -> Result<String, String> {
        self.check_creatable(Lookup::new(Reference::CustomField, name), Detail::None)?;
        let set = self.resolve(Lookup::new(Reference::CustomFieldSet, custom_field::IMPORT_SET), needs)?;
        self.resolve(Lookup::new(Reference::CustomFieldSetRelation, entity).within(set), needs)?;
        let id = self.draft(Lookup::new(Reference::CustomField, name).within(set), Detail::CustomField(kind), needs)?;
        Ok(self.drafts.read().get(id).map_or(name, |entry| &entry.name).into())
    }

    /// The parent of a category or the group of an option.
    pub fn scope_of(&self, id: Id) -> Option<Id> {
        let scope = self.known.get(id).map(|entry| entry.scope);
        scope.or_else(|| self.drafts.read().get(id).map(|entry| entry.scope)).filter(|scope| *scope != Id::NONE)
    }

    /// The category, its parent, and so on. Bounded, as Shopware does not rule out cycles.
    pub fn lineage(&self, category: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(category), |&id| self.scope_of(id)).take(256)
    }

    pub fn forest(&self) -> &Forest {
        &self.forest
    }

    pub fn tax_rate(&self, tax: Id) -> Option<f64> {
        self.exact_tax_rate(tax)?.to_f64()
    }

    pub fn exact_tax_rate(&self, tax: Id) -> Option<Decimal> {
        let drafted = || if let Detail::Tax(rate) = self.drafted(tax)?.detail { Some(rate) } else { None };
        self.taxes().find(|(id, _)| *id == tax).map(|(_, rate)| rate).or_else(drafted)
    }

    pub fn has(&self, reference: Reference, id: Id) -> bool {
        self.entry(id).is_some_and(|entry| entry.reference == reference)
    }

    pub fn taxes(&self) -> impl Iterator<Item = (Id, Decimal)> {
        self.known.taxes.iter().copied()
    }

    pub fn entry(&self, id: Id) -> Option<&Entry> {
        self.known.get(id)
    }

    /// Empty for an id that the shop does not have.
    pub fn name_of(&self, id: Id) -> &str {
        self.entry(id).map_or("", |entry| entry.name.trim())
    }

    /// For what a row may have drafted.
    pub fn name_or_drafted(&self, id: Id) -> Cow<'_, str> {
        let drafted = || self.drafts.read().get(id).map(|entry| entry.name.to_string().into());
        self.entry(id).map(|entry| entry.name.trim().into()).or_else(drafted).unwrap_or_default()
    }

    /// All of a kind that have a name, in its order.
    pub fn all(&self, reference: Reference) -> Vec<(Id, &Entry)> {
        let mut all: Vec<_> = self.known.all(reference).filter(|(_, entry)| !entry.name.trim().is_empty()).collect();
        all.sort_unstable_by_key(|&(id, entry)| (entry.name.trim(), id));
        all
    }

    pub fn drafted(&self, id: Id) -> Option<Entry> {
        self.drafts.read().get(id).cloned()
    }

    pub fn draft(&self, lookup: Lookup, detail: Detail, needs: &mut Needs) -> Result<Id, String> {
        let drafted = self.drafts.read().find_alike(lookup, detail);
        let id = match drafted {
            Some(id) => id,
            None => {
                self.check_creatable(lookup, detail)?;
                let mut drafts = self.drafts.write();
                drafts.find_alike(lookup, detail).unwrap_or_else(|| {
                    let Lookup { reference, scope, name, .. } = lookup;
                    let id = Id::generate();
                    drafts.add(id, Entry { reference, scope, name: name.into(), detail });
                    id
                })
            }
        };
        needs.push(id);
        Ok(id)
    }

    /// Drafts what the shop lacks under the id that a file gives it. The first name for that id stays.
    pub fn draft_as(&self, id: Id, lookup: Lookup, detail: Detail, needs: &mut Needs) -> Result<(), String> {
        if self.drafts.read().get(id).is_none() {
            let name = text::plain(lookup.name)?.text;
            self.check_creatable(Lookup { name: name.trim(), ..lookup }, detail)?;
            let Lookup { reference, scope, .. } = lookup;
            self.drafts.write().add(id, Entry { reference, scope, name: name.trim().into(), detail });
        }
        let mut taken = self.entry(id).cloned().or_else(|| self.drafted(id)).into_iter().map(|entry| entry.reference);
        if let Some(other) = taken.find(|other| *other != lookup.reference) {
            return Err(format!("cannot be created under an id that a {} has", other.noun()));
        }
        needs.push(id);
        Ok(())
    }

    fn check_creatable(&self, Lookup { reference, name, .. }: Lookup, detail: Detail) -> Result<(), String> {
        let noun = reference.noun();
        let (allowed, setting) = match reference {
            _ if self.own.contains(&reference) || matches!(detail, Detail::Tax(_)) => (true, ""),
            Reference::Category => (self.options.auto_create_categories, "autoCreateCategories"),
            Reference::Manufacturer => (self.options.auto_create_manufacturers, "autoCreateManufacturers"),
            Reference::PropertyGroup | Reference::PropertyOption => {
                (self.options.auto_create_property_options, "autoCreatePropertyOptions")
            }
            Reference::CustomField => (self.options.auto_create_custom_fields, "autoCreateCustomFields"),
            Reference::Tag | Reference::CustomFieldSet | Reference::CustomFieldSetRelation => (true, ""),
            _ => return Err(format!("names no {noun} of this shop{}", self.known.choices(reference))),
        };
        match () {
            () if !allowed => Err(format!("names no {noun} of this shop, and the setting {setting} is off")),
            () if name.is_empty() => Err(format!("lacks the name of a {noun}")),
            () if name == CLEAR => Err(format!("cannot name a {noun}; {CLEAR} must be alone in its cell")),
            () if matches!(reference, Reference::CustomField | Reference::CustomFieldSet)
                && !custom_field::is_valid_name(name) =>
            {
                Err(format!("needs a new {noun}, whose name may have only letters, digits and _, and no digit first"))
            }
            () => {
                scalar::check_length(name, ColumnType::Characters(if reference == Reference::Rule { 500 } else { 255 }))
            }
        }
    }
}
