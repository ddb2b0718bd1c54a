//! A product that cleanup has deactivated is as before once a feed's row for it is accepted.

use crate::catalog::{Entity, Place, Shape, Slot, tables};
use crate::deputy::{Accepted, Blueprint};
use crate::preview::{Action, Entry};

pub struct Revival {
    number: Place,
    active: Place,
    former_active: Slot,
    is_dry: bool,
}

impl Revival {
    /// `None` for a run without a feed.
    pub fn new(blueprint: &Blueprint, shape: &mut Shape) -> Option<Self> {
        let options = &blueprint.scene.options;
        let deactivation = options.feed.as_ref().map(|_| shape.part(&tables::DEACTIVATION))?;
        let [number, active] = ["product_number", "active"].map(|name| shape.place(name));
        Some(Self { number, active, former_active: shape.slot(deactivation, "former_active"), is_dry: options.dry_run })
    }

    /// Whether cleanup has deactivated it.
    pub fn awaits(&self, product: &Entity) -> bool {
        product.has(self.former_active.part, product.id())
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
