use std::ops::Deref;

use super::{Language, Parts};
use crate::catalog::{Entity, Id, PartId, Place, Slot, Value};

/// A product or category as the transaction will leave it, with the columns that its due parts use.
pub struct Member {
    pub entity: Entity,
    pub is_new: bool,
    pub due: Parts,
}

/// A product with the parent that it inherits from.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub own: &'a Member,
    pub parent: Option<&'a Member>,
}

impl Deref for Member {
    type Target = Entity;

    fn deref(&self) -> &Entity {
        &self.entity
    }
}

impl Member {
    /// `TranslationFieldResolver` joins the other languages to the system language's row, which a variant may lack.
    pub(super) fn translation(&self, slot: Slot, language: Id) -> &Value {
        if self.has(slot.part, Id::SYSTEM_LANGUAGE) { self.get(slot.at(language)) } else { &Value::Null }
    }
}

impl<'a> Product<'a> {
    pub(super) fn inherited(self, place: Place) -> &'a Value {
        first_set(self.lineage().map(|member| member.get(place)))
    }

    /// Whose rows of a table apply. One row of its own hides all of the parent's.
    pub(super) fn holder(self, rows: PartId) -> &'a Member {
        self.parent.filter(|_| self.own.rows(rows).is_empty()).unwrap_or(self.own)
    }

    /// The parent's text in a language comes before the product's own in the next, as in `buildTranslationChain`.
    pub(super) fn translated(self, slot: Slot, language: Language) -> &'a Value {
        first_set(language.chain().flat_map(|id| self.lineage().map(move |member| member.translation(slot, id))))
    }

    pub(super) fn lineage(self) -> impl Iterator<Item = &'a Member> {
        [self.own].into_iter().chain(self.parent)
    }
}

/// SQL's `COALESCE`.
pub fn first_set<'a>(mut values: impl Iterator<Item = &'a Value>) -> &'a Value {
    values.find(|value| !value.is_null()).unwrap_or(&Value::Null)
}
