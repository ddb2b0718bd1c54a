use std::collections::{BTreeMap, BTreeSet};

use super::{Changes, Id, Value};

pub const PENDING_WORK: &str = "fujin_pending_work";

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
    /// Shopware must hear of these, and run the parts in the mask.
    DerivedProducts(u16),
    DerivedCategories(u16),
    /// Derived in full, and without a cached page.
    NewProducts,
    ProductAvailability,
    CategoryListings,
    StreamListings,
    /// Of media whose file has been replaced.
    StaleThumbnails,
    QueuedThumbnails,
    Thumbnails,
    /// New ones, which the cached sales channel contexts lack.
    Taxes,
}

impl Work {
    /// For a change to this table and column of a product.
    pub fn for_product(changed: (&str, &str)) -> Self {
        match changed {
            ("product", "stock" | "available_stock") => Self::ProductStock,
            ("product", "price" | "purchase_prices") | ("product_price", _) => Self::ProductPrices,
            _ => Self::Products,
        }
    }

    pub fn kind(self) -> String {
        match self {
            Self::ProductPages => "product_pages".into(),
            Self::ProductStock => "product_stock".into(),
            Self::ProductPrices => "product_prices".into(),
            Self::Products => "products".into(),
            Self::Categories => "categories".into(),
            Self::Rules => "rules".into(),
            Self::DerivedProducts(mask) => format!("derived_products:{mask}"),
            Self::DerivedCategories(mask) => format!("derived_categories:{mask}"),
            Self::NewProducts => "new_products".into(),
            Self::ProductAvailability => "product_availability".into(),
            Self::CategoryListings => "category_listings".into(),
            Self::StreamListings => "stream_listings".into(),
            Self::StaleThumbnails => "stale_thumbnails".into(),
            Self::QueuedThumbnails => "queued_thumbnails".into(),
            Self::Thumbnails => "thumbnails".into(),
            Self::Taxes => "taxes".into(),
        }
    }
}

/// The work that a batch owes to Shopware. It commits with the batch: after a crash, a rerun finds nothing changed
/// and would otherwise leave the shop stale.
#[derive(Debug, Default)]
pub struct Owed(BTreeMap<Work, BTreeSet<Id>>);

impl Owed {
    pub fn add(&mut self, work: Work, id: Id) {
        self.0.entry(work).or_default().insert(id);
    }

    /// Tells whether it was owed.
    pub fn remove(&mut self, work: Work, id: Id) -> bool {
        self.0.get_mut(&work).is_some_and(|ids| ids.remove(&id))
    }

    pub fn take(&mut self, work: Work) -> BTreeSet<Id> {
        self.0.remove(&work).unwrap_or_default()
    }

    pub fn append(&mut self, more: Self) {
        more.0.into_iter().for_each(|(work, mut ids)| self.0.entry(work).or_default().append(&mut ids));
    }

    /// Reads the `ids` of a recorded row.
    pub fn ids(recorded: &Value) -> impl Iterator<Item = Id> {
        let bytes = if let Value::Bytes(bytes) = recorded { &bytes[..] } else { &[] };
        bytes.as_chunks().0.iter().copied().map(Id)
    }

    pub fn record(&self, owner: &str, changes: &mut Changes) {
        for (work, ids) in &self.0 {
            let kind = &*work.kind();
            for ids in Vec::from_iter(ids).chunks(MAX_IDS_A_ROW) {
                let ids = Value::Bytes(ids.iter().flat_map(|id| id.0).collect());
                let row = [("id", Id::generate().into()), ("owner", owner.into()), ("kind", kind.into()), ("ids", ids)];
                changes.insert(PENDING_WORK, row);
            }
        }
    }
}
