//! Products and their variants, found by their number.

mod agents;
mod batch;
mod ean;
mod export;
mod family;
mod fields;
mod founding;
mod ownership;
mod roster;
mod stock;

pub use agents::{INVENTORY, PRODUCT, VARIANTS};
use batch::Batch;
use ean::EanIndex;
use family::Family;
use founding::Founding;
use stock::Stock;

use super::blueprint::Layout;
use super::export::{Filter, Sheet};
use super::facet::{Facets, Taxation};
use super::{Blueprint, Comparison, Context, Deputy, Pace};
use crate::catalog::{PartId, Place, Shape, Slot, tables};
use crate::channel::Backend;
use crate::error::Result;
use crate::mapping::{Column, Kind};
use crate::run::MatchBy;
use crate::source::Record;

/// What the rows of a type may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Roots and variants alike. An export holds the roots.
    Products,
    Variants,
    /// Any product that exists.
    Inventory,
}

pub struct ProductDeputy {
    role: Role,
    columns: Vec<Column>,
    /// The number, or the EAN with `eans`.
    key: Column,
    eans: Option<EanIndex>,
    shape: Shape,
    pub number: Place,
    parent: Place,
    /// `None` for a file without parents and options.
    family: Option<Family>,
    stock: Option<Stock>,
    tier_rule: Option<Slot>,
    translations: Option<PartId>,
    taxation: Option<Taxation>,
    pub facets: Facets,
    /// `None` if the file lacks what a new product needs.
    founding: Option<Founding>,
    /// An export's columns that only name the product.
    labels: Vec<(Column, Place)>,
}

impl ProductDeputy {
    pub fn layout() -> Layout {
        Layout::new(&tables::PRODUCT, &tables::PRODUCT_TRANSLATION)
    }

    fn new(blueprint: &mut Blueprint, role: Role) -> Result<Self> {
        Self::with_layout(blueprint, role, Self::layout())
    }

    pub fn with_layout(blueprint: &mut Blueprint, role: Role, mut layout: Layout) -> Result<Self> {
        let by_ean = blueprint.scene.options.match_by == MatchBy::Ean;
        let key = blueprint.required_column(if by_ean { "ean" } else { "product_number" })?;
        let facets = Facets::new(blueprint, &mut layout)?;
        let taxation = Taxation::new(blueprint, &mut layout);
        let founding = Founding::new(&key, blueprint, &mut layout)?;
        let is_label =
            |column: &&Column| column.field.kind == Kind::Key && ["product_number", "ean"].contains(&column.field.name);
        let labels =
            blueprint.columns.iter().filter(is_label).map(|column| (column.clone(), layout.place(column))).collect();
        let mut shape = layout.shape;
        let tier_rule = blueprint.columns_of(|kind| kind == Kind::Tiers).next().map(|_| {
            let tiers = shape.part(&tables::PRODUCT_PRICE);
            shape.slot(tiers, "rule_id")
        });
        let translations = shape.parts().find(|(_, part)| *part.table == tables::PRODUCT_TRANSLATION).map(|(id, _)| id);
        Ok(Self {
            role,
            columns: blueprint.columns.to_vec(),
            key,
            eans: by_ean.then(|| EanIndex::load(&mut shape, blueprint.backend)).transpose()?,
            number: shape.place("product_number"),
            parent: shape.place("parent_id"),
            family: Family::new(blueprint, &mut shape),
            stock: (founding.is_some() || blueprint.column("stock").is_some())
                .then(|| Stock::new(blueprint, role, &mut shape)),
            tier_rule,
            translations,
            shape,
            taxation,
            facets,
            founding,
            labels,
        })
    }
}

impl Deputy for ProductDeputy {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        let parent = self.family.as_ref().and_then(|family| family.parent_number(record));
        (self.key.cell(record).text().unwrap_or_default().trim(), parent.map(str::trim))
    }

    fn pace(&self) -> Pace {
        Pace::Parallel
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

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        self.export_products(filter, context, backend, sheet)
    }
}
