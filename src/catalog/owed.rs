use std::collections::{BTreeMap, BTreeSet};

use super::{Changes, Id, Value};

/// A renamed manufacturer may owe a million products.
const MAX_IDS_A_ROW: usize = 2000;

/// What Shopware's indexers must do after a write, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    ProductPages,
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
                Work::ProductPages => "product_pages",
                Work::ProductStock => "product_stock",
                Work::ProductPrices => "product_prices",
                Work::Products => "products",
                Work::Categories => "categories",
                Work::Rules => "rules",
            };
            for ids in Vec::from_iter(ids).chunks(MAX_IDS_A_ROW) {
                let ids = Value::Bytes(ids.iter().flat_map(|id| id.0).collect());
                let row = [("id", Id::generate().into()), ("owner", owner.into()), ("kind", kind.into()), ("ids", ids)];
                changes.insert("fujin_pending_work", row);
            }
        }
    }
}
