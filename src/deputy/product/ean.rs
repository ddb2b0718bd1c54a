use std::hash::BuildHasher;

use crate::catalog::{Entity, Id, Place, Shape, Value, tables};
use crate::channel::{Backend, Condition, Select};
use crate::error::Result;

/// Finds products by their own EAN. Shopware has no index on it, so the column is read once a run.
pub struct EanIndex {
    /// Sorted digests of the EANs.
    products: Vec<(u64, Id)>,
    place: Place,
}

impl EanIndex {
    pub fn load(shape: &mut Shape, backend: &mut dyn Backend) -> Result<Self> {
        const PAGE: usize = 20_000;
        let (mut products, mut after) = (Vec::new(), Value::from(Id::NONE));
        loop {
            let select = Select::new(tables::PRODUCT.name, ["id", "ean"]).page("id", after, PAGE);
            let rows = backend.select(select.meeting([Condition::Present("ean".into())]))?;
            products.extend(rows.iter().filter_map(|row| row[1].text().map(digest).zip(row[0].id())));
            let Some(last) = rows.iter().last() else { break };
            after = last[0].clone();
        }
        products.sort_unstable();
        Ok(Self { products, place: shape.place("ean") })
    }

    /// Those that had this EAN when the run began.
    pub fn candidates(&self, ean: &str) -> impl Iterator<Item = Id> + use<'_> {
        let wanted = digest(ean);
        let from = self.products.partition_point(|(digest, _)| *digest < wanted);
        self.products[from..].iter().take_while(move |(digest, _)| *digest == wanted).map(|(_, id)| *id)
    }

    pub fn has(&self, product: &Entity, ean: &str) -> bool {
        product.get(self.place).text().is_some_and(|own| own.trim() == ean)
    }
}

fn digest(ean: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(ean.trim())
}
