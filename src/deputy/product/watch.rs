//! Tells the limits what a batch would do to the prices and the active flag of existing products.

use crate::catalog::price::Role;
use crate::catalog::{Entity, Id, Place, Revision, Shape, Slot, Value, tables};
use crate::deputy::workset::Workset;
use crate::deputy::{Blueprint, Scene};
use crate::limit::{Fate, Jump, Stake};
use crate::mapping::Kind;

pub struct Watch {
    parent: Place,
    price: Option<Place>,
    tier_price: Option<Slot>,
    active: Option<Place>,
}

impl Watch {
    /// `None` for a file that can change neither.
    pub fn new(blueprint: &Blueprint, shape: &mut Shape) -> Option<Self> {
        let mut prices = blueprint.columns_of(|kind| matches!(kind, Kind::Price(Role::Price, _)));
        let price = prices.any(|column| column.field.column == "price").then(|| shape.place("price"));
        let tier_price = blueprint.columns_of(|kind| kind == Kind::Tiers).next().map(|_| {
            let tiers = shape.part(&tables::PRODUCT_PRICE);
            shape.slot(tiers, "price")
        });
        let active = blueprint.column("active").map(|_| shape.place("active"));
        let is_needed = price.is_some() || tier_price.is_some() || active.is_some();
        is_needed.then(|| Self { parent: shape.place("parent_id"), price, tier_price, active })
    }

    /// With the column of the price that jumps. `None` for a new product.
    pub fn stake(
        &self,
        products: &Workset,
        index: usize,
        scene: &Scene,
    ) -> Option<(Stake, Option<(Jump, &'static str)>)> {
        let Revision { before, after } = products.revision(index);
        let (before, parent) = (before?, after.get(self.parent).id());
        let parent = parent.and_then(|id| products.index_of(id)).map(|index| products.revision(index));
        let effective = |place| in_effect(place, [before, after], parent);
        let between = |[old, new]: [&Value; 2]| Jump::between(old, new, (&scene.options, &scene.shop));

        let prices = self.price.map(effective);
        let tier_jump = |slot: Slot| {
            after.keys(slot.part).find_map(|tier| between([before, after].map(|it| it.get(slot.at(tier)))))
        };
        let jump = prices.and_then(Result::ok).and_then(between).zip(Some("price"));
        let jump = jump.or_else(|| tier_jump(self.tier_price?).zip(Some("advanced_prices")));
        let price = match (jump, prices) {
            (Some(_), _) => Fate::Hit,
            (None, Some(Err(parent))) => Fate::Inherited(parent),
            _ => Fate::Spared,
        };
        let active = match self.active.map(effective) {
            Some(Ok([old, new])) if old.int() == Some(1) && new.int() != Some(1) => Fate::Hit,
            Some(Err(parent)) => Fate::Inherited(parent),
            _ => Fate::Spared,
        };
        Some((Stake { product: after.id(), price, active }, jump))
    }
}

/// The values that hold before and after, or else the parent from which a variant inherits both.
fn in_effect<'e>(place: Place, own: [&'e Entity; 2], parent: Option<Revision<'e>>) -> Result<[&'e Value; 2], Id> {
    let [old, new] = own.map(|product| product.get(place));
    let Some(Revision { before, after }) = parent else { return Ok([old, new]) };
    match (old, new) {
        (Value::Null, Value::Null) => Err(after.id()),
        (Value::Null, _) => Ok([before.unwrap_or(after).get(place), new]),
        (_, Value::Null) => Ok([old, after.get(place)]),
        _ => Ok([old, new]),
    }
}
