//! What parts need to know of the entities that products refer to.

use foldhash::HashMap;

use super::member::first_set;
use super::{Language, Product};
use crate::catalog::{Entity, Id, PartId, Place, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Referent {
    CategoryParent,
    OptionGroup,
    CategoryName,
    ManufacturerName,
    OptionName,
    TagName,
}

/// How a product refers to other entities.
#[derive(Clone, Copy)]
pub enum Link {
    Column(Place),
    InheritedRows(PartId),
    OwnRows(PartId),
}

impl Link {
    pub fn own_ids(self, product: &Entity) -> Vec<Id> {
        match self {
            Self::Column(place) => product.get(place).id().into_iter().collect(),
            Self::InheritedRows(rows) | Self::OwnRows(rows) => product.keys(rows).collect(),
        }
    }

    /// In the order of a primary key.
    pub(super) fn ids(self, product: Product) -> Vec<Id> {
        let mut ids = self.own_ids(product.own);
        if let Some(parent) = product.parent.filter(|_| ids.is_empty() && !matches!(self, Self::OwnRows(_))) {
            ids = self.own_ids(parent);
        }
        ids.sort_unstable();
        ids
    }
}

/// A value for each entity and language. One that is not translated counts as the system language's.
#[derive(Default)]
pub struct References(HashMap<(Referent, Id, Id), Value>);

impl References {
    pub fn add(&mut self, referent: Referent, id: Id, language: Id, value: Value) {
        self.0.insert((referent, id, language), value);
    }

    pub fn get(&self, referent: Referent, id: Id, language: Id) -> Option<&Value> {
        self.0.get(&(referent, id, language))
    }

    pub(super) fn id(&self, referent: Referent, id: Id) -> Option<Id> {
        self.get(referent, id, Id::SYSTEM_LANGUAGE)?.id()
    }

    pub(super) fn translated(&self, referent: Referent, id: Id, language: Language) -> &Value {
        first_set(language.chain().filter_map(|language| self.get(referent, id, language)))
    }
}

/// A category and those above it, the root first. `None` if they form a cycle.
pub fn lineage(category: Id, parent_of: impl Fn(Id) -> Option<Id>) -> Option<Vec<Id>> {
    let mut lineage = vec![category];
    while let Some(parent) = parent_of(lineage[0]) {
        if lineage.contains(&parent) {
            return None;
        }
        lineage.insert(0, parent);
    }
    Some(lineage)
}
