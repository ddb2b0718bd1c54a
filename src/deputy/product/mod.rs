//! Products, found by their number.

mod batch;
mod fields;
mod founding;

use batch::Batch;
pub use fields::FIELDS;
use founding::Founding;

use super::blueprint::Layout;
use super::facet::{Facets, Taxation};
use super::{Blueprint, Comparison, Context, Deputy};
use crate::catalog::{Place, Shape, Slot, tables};
use crate::channel::Backend;
use crate::error::Result;
use crate::mapping::{Column, Kind};
use crate::source::Record;

struct ProductDeputy {
    key: Column,
    shape: Shape,
    number: Place,
    parent: Place,
    /// `stock`, and `available_stock` that mirrors it.
    stock: Option<(Place, Place)>,
    tier_rule: Option<Slot>,
    taxation: Option<Taxation>,
    facets: Facets,
    /// `None` if the file lacks what a new product needs.
    founding: Option<Founding>,
}

pub fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let key = blueprint.required_column("product_number")?;
    let mut layout = Layout { shape: Shape::new(&tables::PRODUCT), translation: &tables::PRODUCT_TRANSLATION };
    let facets = Facets::new(blueprint, &mut layout)?;
    let taxation = Taxation::new(blueprint, &mut layout);
    let founding = Founding::new(&key, blueprint, &mut layout)?;
    let mut shape = layout.shape;
    let has_stock = founding.is_some() || blueprint.column("stock").is_some();
    let tier_rule = blueprint.columns_of(|kind| kind == Kind::Tiers).next().map(|_| {
        let tiers = shape.part(&tables::PRODUCT_PRICE);
        shape.slot(tiers, "rule_id")
    });
    Ok(Box::new(ProductDeputy {
        key,
        number: shape.place("product_number"),
        parent: shape.place("parent_id"),
        stock: has_stock.then(|| (shape.place("stock"), shape.place("available_stock"))),
        tier_rule,
        shape,
        taxation,
        facets,
        founding,
    }))
}

impl Deputy for ProductDeputy {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        (self.key.cell(record).text().unwrap_or_default().trim(), None)
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let mut batch = Batch::load(self, records, context, None, backend)?;
        batch.apply(records);
        // A new tax rate reaches tier prices and variants, which are not worth loading for every batch.
        if let Some(retaxed) = batch.retaxed() {
            batch = Batch::load(self, records, context, Some(retaxed), backend)?;
            batch.apply(records);
        }
        Ok(batch.finish())
    }
}
