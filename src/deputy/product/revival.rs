//! Ends a deactivation by cleanup: a feed's row brings the product back, and any row that switches it off takes it over.

use crate::catalog::{Entity, Id, Place, Shape, Slot, tables};
use crate::channel::Select;
use crate::deputy::edit::Edit;
use crate::deputy::{Accepted, Blueprint};
use crate::error::Result;
use crate::mapping::Column;
use crate::preview::{Action, Entry};

pub struct Revival {
    number: Place,
    active: Place,
    former_active: Slot,
    /// The file's column for `active`.
    column: Option<Column>,
    has_feed: bool,
    is_dry: bool,
}

impl Revival {
    /// `None` for a run that can do neither.
    pub fn new(blueprint: &mut Blueprint, shape: &mut Shape) -> Result<Option<Self>> {
        let (options, column) = (&blueprint.scene.options, blueprint.column("active").cloned());
        let (has_feed, table) = (options.feed.is_some(), tables::DEACTIVATION.name);
        let any = Select::new(table, ["product_id"]).page("product_id", Id::NONE.into(), 1);
        // A run without a feed must also work before the plugin's migrations have added the table.
        let may_take_over = column.is_some() && blueprint.backend.describe(table).is_ok();
        if !has_feed && (!may_take_over || blueprint.backend.select(any)?.is_empty()) {
            return Ok(None);
        }
        let deactivation = shape.part(&tables::DEACTIVATION);
        let [number, active] = ["product_number", "active"].map(|name| shape.place(name));
        let former_active = shape.slot(deactivation, "former_active");
        Ok(Some(Self { number, active, former_active, column, has_feed, is_dry: options.dry_run }))
    }

    /// Whether a row brings it back.
    pub fn awaits(&self, product: &Entity) -> bool {
        self.has_feed && product.has(self.former_active.part, product.id())
    }

    /// After the row's cells.
    pub fn take_over(&self, edit: &mut Edit) {
        if self.is_off(&edit.entity) && self.column.as_ref().is_some_and(|it| edit.cell(it).text().is_some()) {
            edit.entity.clear(self.former_active.part);
        }
    }

    /// What a preview compares the row's result with, as the return has a line of its own.
    pub fn baseline(&self, before: &Entity, after: &Entity) -> Option<Entity> {
        let mut baseline = (self.is_dry && self.is_off(before)).then(|| self.revived(before)).flatten()?;
        baseline.set(self.active, after.get(self.active).clone());
        Some(baseline)
    }

    /// A variant that inherited does so again.
    pub fn revived(&self, product: &Entity) -> Option<Entity> {
        let mut revived = self.awaits(product).then(|| product.clone())?;
        if self.is_off(product) {
            revived.set(self.active, product.get(self.former_active.at(product.id())).clone());
        }
        revived.clear(self.former_active.part);
        Some(revived)
    }

    /// Once the row is applied, as its own `active` wins.
    pub fn count(&self, before: &Entity, after: &Entity, accepted: &mut Accepted) {
        if self.awaits(before) && self.is_off(before) && !self.is_off(after) {
            accepted.reactivated += 1;
            let active = after.get(self.active).int().map(|flag| flag.to_string()).unwrap_or_default();
            let number = after.get(self.number).text().unwrap_or_default();
            let entry = || Entry::new(Action::Reactivate, tables::PRODUCT.name, number).with("active", "0", active);
            accepted.entries.extend(self.is_dry.then(entry));
        }
    }

    fn is_off(&self, product: &Entity) -> bool {
        product.get(self.active).int() == Some(0)
    }
}
