//! Products and their variants, found by their number or another key.

mod agents;
mod batch;
mod export;
mod family;
mod fields;
mod founding;
mod key_index;
mod landing;
mod matching;
mod ownership;
mod revival;
mod roll;
mod roster;
mod stock;
mod watch;

pub use agents::{INVENTORY, PRODUCT, VARIANTS};
use batch::Batch;
use family::Family;
use founding::Founding;
use landing::Landing;
use matching::Matching;
pub use matching::numbers_of;
pub use ownership::ask_guard;
use revival::Revival;
use stock::Stock;
use watch::Watch;

use super::blueprint::Layout;
use super::export::{Filter, Sheet};
use super::facet::{Facets, Taxation};
use super::{Batches, Blueprint, Comparison, Context, Deputy, Kinship, MediaColumns, Pace, Scene};
use crate::catalog::{PartId, Place, Shape, Slot, tables};
use crate::channel::Backend;
use crate::error::Result;
use crate::feed::Roll;
use crate::mapping::{Column, Kind, RowError};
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
    matching: Matching,
    shape: Shape,
    pub number: Place,
    parent: Place,
    /// `None` for a file without parents and options.
    family: Option<Family>,
    stock: Option<Stock>,
    watch: Option<Watch>,
    revival: Option<Revival>,
    tier_rule: Option<Slot>,
    translations: Option<PartId>,
    taxation: Option<Taxation>,
    pub facets: Facets,
    media: Option<MediaColumns>,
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
        let matching = Matching::new(blueprint, &mut layout)?;
        let mut facets = Facets::new(blueprint, &mut layout)?;
        Landing::new(blueprint, &mut layout)?.into_iter().for_each(|landing| facets.add(landing));
        let taxation = Taxation::new(blueprint, &mut layout);
        let founding = Founding::new(blueprint, &mut layout)?;
        let is_label = |column: &&Column| {
            column.field.kind == Kind::Key && ["id", "product_number", "ean"].contains(&column.field.name)
        };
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
            matching,
            number: shape.place("product_number"),
            parent: shape.place("parent_id"),
            family: Family::new(blueprint, &mut shape),
            stock: (founding.is_some() || blueprint.column("stock").is_some())
                .then(|| Stock::new(blueprint, role, &mut shape)),
            watch: Watch::new(blueprint, &mut shape),
            revival: Revival::new(blueprint, &mut shape)?,
            tier_rule,
            translations,
            shape,
            taxation,
            facets,
            media: MediaColumns::new(blueprint, &tables::PRODUCT),
            founding,
            labels,
        })
    }

    fn key_error(&self, record: &Record, reason: impl std::fmt::Display) -> RowError {
        self.matching.key_of(record).error(self.keys(record).0, reason)
    }

    /// For a row that would have to create its product.
    fn founding(&self, record: &Record) -> Result<&Founding, RowError> {
        self.founding.as_ref().ok_or_else(|| match (self.role, &self.matching.index) {
            (Role::Inventory, Some(index)) => {
                self.key_error(record, format_args!("is the {} of no product", index.noun()))
            }
            (Role::Inventory, None) => self.key_error(record, "is not in the shop"),
            _ => self.key_error(record, Founding::lacking(&["name", "price"])),
        })
    }
}

impl Deputy for ProductDeputy {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        let key = self.matching.key_of(record).cell(record).text();
        (key.unwrap_or_default().trim(), self.parent_number(record).map(str::trim))
    }

    fn kinships(&self, batches: Batches, scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<Kinship>> {
        let keys_suffice = self.matching.is_by_number() && self.columns.iter().all(|it| it.field.name != "parent_id");
        if keys_suffice || self.role == Role::Inventory { Ok(Vec::new()) } else { self.trace(batches, scene, backend) }
    }

    fn pace(&self) -> Pace {
        Pace::Parallel
    }

    fn has_stakes(&self) -> bool {
        self.watch.is_some()
    }

    fn media(&self) -> Option<&MediaColumns> {
        self.media.as_ref()
    }

    fn roll(&self, records: &[Record], _: &Scene, backend: &mut dyn Backend) -> Result<Roll> {
        self.roll_of(records, backend)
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
