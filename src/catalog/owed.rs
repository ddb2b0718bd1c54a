use std::collections::{BTreeMap, BTreeSet};

use super::{Changes, Id, Value};

/// What Shopware's indexers must do after a write, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    ProductStock,
    ProductPrices,
    Products,
    Categories,
    Rules,
}

/// The work that a batch owes to Shopware. It commits with the batch: after a crash, a rerun finds nothing changed
/// and would otherwise leave the shop stale.
#[derive(Debug, Default)]
pub struct Owed(BTreeMap<Work, BTreeSet<Id>>);

impl Owed {
    pub fn add(&mut self, work: Work, id: Id) {
        self.0.entry(work).or_default().insert(id);
    }

    pub fn record(&self, owner: &str, changes: &mut Changes) {
        for (work, ids) in &self.0 {
            let kind = match work {
                Work::ProductStock => "product_stock",
                Work::ProductPrices => "product_prices",
                Work::Products => "products",
                Work::Categories => "categories",
                Work::Rules => "rules",
            };
            let ids = Value::Bytes(ids.iter().flat_map(|id| id.0).collect());
            let row = [("id", Id::generate().into()), ("owner", owner.into()), ("kind", kind.into()), ("ids", ids)];
            changes.insert("fujin_pending_work", row);
        }
    }
}
