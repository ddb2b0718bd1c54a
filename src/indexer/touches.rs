//! Tells from a transaction's writes which parts are due for which products.

use std::collections::BTreeMap;

use super::Job;
use crate::catalog::{Action, Id, Owed, Work, tables};
use crate::derive::{Part, Parts};
use crate::error::Result;

#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// Both ours and Shopware's.
    pub due: Parts,
    /// False if nothing but the stock has changed, which variants do not inherit.
    pub reaches_variants: bool,
}

pub type Touches = BTreeMap<Id, Touch>;

impl Touch {
    pub const EVERYTHING: Self = Self { due: Parts::OF_PRODUCTS, reaches_variants: true };
}

/// Of a part that Shopware computes we cannot tell what it reads, so it is due for all but the lightest changes.
const FOREIGN_PARTS: [(Work, Parts); 3] = [
    (Work::Products, Parts::OF_PRODUCTS),
    (Work::ProductPrices, Parts::of(&[Part::Inheritance, Part::Availability, Part::CheapestPrice])),
    (Work::ProductStock, Parts::of(&[Part::Availability])),
];

impl Job<'_> {
    /// Takes the written products out of `owed`. Those that are owed for the sake of another entity stay.
    pub(super) fn touches(&mut self, owed: &mut Owed) -> Result<Touches> {
        let plan = &self.indexer.plan;
        let (mut touches, mut moved) = (Touches::new(), Vec::new());
        for write in &self.changes.writes {
            let Some((_, part)) = plan.products.shape.parts().find(|(_, part)| part.table.name == write.table) else {
                continue;
            };
            let dependents =
                |name: &str| plan.products.column(part.table.name, name).map_or(Parts::NONE, |it| it.dependents);
            let is_product = *part.table == tables::PRODUCT;
            let due = match write.action {
                Action::Update => write.columns[write.keys..].iter().map(|name| dependents(name)).collect(),
                _ if is_product => Parts::OF_PRODUCTS,
                _ => dependents(part.table.key),
            };
            if !is_product && due.is_empty() {
                continue;
            }
            let ids = self.owners(write, part.table)?.into_iter().flatten();
            if is_product && write.action == Action::Update && write.position("parent_id").is_some() {
                moved.extend(ids);
            } else {
                ids.for_each(|id| touches.entry(id).or_default().due |= due);
            }
        }
        // A plugin's type may do this. The new family can be read only after the commit.
        for id in moved {
            touches.remove(&id);
            owed.add(Work::Products, id);
        }
        for (&id, touch) in &mut touches {
            let owing: Vec<_> = FOREIGN_PARTS.iter().filter(|(work, _)| owed.remove(*work, id)).collect();
            let &(work, parts) = owing.first().copied().unwrap_or(&FOREIGN_PARTS[0]);
            touch.due |= parts & plan.foreign();
            touch.reaches_variants = work != Work::ProductStock;
        }
        Ok(touches)
    }
}
