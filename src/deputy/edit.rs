use super::{Accepted, Context};
use crate::catalog::{Entity, Id};
use crate::mapping::time::DateStyle;
use crate::mapping::{CLEAR, Cell, Column, ListSyntax, NumberStyle, RowError};
use crate::resolver::Lookup;
use crate::run::ListMode;
use crate::source::Record;

/// One row being applied to a copy of its entity, which is dropped if the row fails.
pub struct Edit<'a> {
    pub record: &'a Record,
    pub context: Context<'a>,
    pub entity: Entity,
    pub is_new: bool,
    pub is_variant: bool,
    /// Of a variant, where the file has a column that depends on it.
    pub parent: Option<&'a Entity>,
    /// Of the product's own tax or else its parent's, once the row's tax is applied.
    pub tax_rate: Option<f64>,
    pub accepted: Accepted,
}

impl<'a> Edit<'a> {
    pub fn new(record: &'a Record, context: Context<'a>, entity: Entity, is_new: bool) -> Self {
        let accepted = Accepted { entity: entity.id(), ..Accepted::default() };
        Self { record, context, entity, is_new, is_variant: false, parent: None, tax_rate: None, accepted }
    }

    pub fn cell(&self, column: &Column) -> Cell<'a> {
        let is_withheld = !self.is_new && self.context.scene.strategy.is_creation_only(column);
        if is_withheld { Cell::Blank } else { column.cell(self.record) }
    }

    pub fn numbers(&self, column: &Column) -> NumberStyle {
        self.context.styles[column.index].numbers(self.record, column.index)
    }

    pub fn dates(&self, column: &Column) -> DateStyle {
        self.context.styles[column.index].dates
    }

    pub fn syntax(&self) -> &'a ListSyntax {
        &self.context.scene.syntax
    }

    pub fn resolve(&mut self, lookup: Lookup) -> Result<Id, String> {
        self.context.resolver.resolve(lookup, &mut self.accepted.needs)
    }

    pub fn warn(&mut self, column: &Column, value: &str, reason: impl std::fmt::Display) {
        self.accepted.warnings.push(column.about(value, reason));
    }

    /// Whether a list cell replaces what it speaks of.
    pub fn replaces_lists(&self) -> bool {
        self.context.scene.options.lists == ListMode::Replace
    }

    /// Whether an entry that the row asks to remove from a list may go.
    pub fn may_remove(&mut self) -> bool {
        if !self.replaces_lists() {
            self.accepted.notices.push("--lists=add never removes, so __CLEAR__ and none have no effect on lists");
        }
        self.replaces_lists()
    }

    pub fn refuse_clearing(column: &Column) -> RowError {
        column.error(CLEAR, "is not allowed, as this value is required")
    }
}
