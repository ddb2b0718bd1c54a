use rust_decimal::Decimal;

use super::tax_by_id::TaxById;
use crate::catalog::price::Prices;
use crate::catalog::{Entity, Id, Place, Reference, Slot, tables};
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, Kind, RowError};
use crate::resolver::{Lookup, Resolver};

/// A product's tax, and the net amounts that follow it.
pub struct Taxation {
    tax: Place,
    change: Option<TaxChange>,
}

struct TaxChange {
    column: Column,
    by_id: Option<TaxById>,
    prices: [Place; 2],
    tier_price: Slot,
}

impl Taxation {
    /// `None` for a file without taxes and prices.
    pub fn new(blueprint: &Blueprint, layout: &mut Layout) -> Option<Self> {
        blueprint.references.get(&Reference::Tax)?;
        let shape = &mut layout.shape;
        let change =
            blueprint.column("tax_rate").or(blueprint.columns_of(|kind| kind == Kind::Tax).next()).map(|column| {
                let tiers = shape.part_on_demand(&tables::PRODUCT_PRICE);
                let prices = ["price", "purchase_prices"].map(|name| shape.place(name));
                TaxChange {
                    column: column.clone(),
                    by_id: TaxById::new(blueprint),
                    prices,
                    tier_price: shape.slot(tiers, "price"),
                }
            });
        Some(Self { tax: shape.place("tax_id"), change })
    }

    pub fn own_tax(&self, product: &Entity) -> Option<Id> {
        product.get(self.tax).id()
    }

    pub fn rate(&self, product: &Entity, parent: Option<&Entity>, resolver: &Resolver) -> Option<f64> {
        let tax = self.own_tax(product).or_else(|| self.own_tax(parent?))?;
        resolver.tax_rate(tax)
    }

    /// Sets the tax and the edit's rate. Tells whether the rate of an existing product has changed.
    pub fn apply(&self, edit: &mut Edit) -> Result<bool, RowError> {
        let former = self.rate(&edit.entity, edit.parent, edit.context.resolver);
        if let Some(TaxChange { column, by_id, .. }) = &self.change {
            let found = by_id.as_ref().map(|by_id| by_id.find(edit)).transpose()?.flatten();
            match edit.cell(column) {
                _ if found.is_some() => edit.entity.set(self.tax, found),
                Cell::Blank => {}
                Cell::Clear if edit.is_variant => edit.entity.set(self.tax, None::<Id>),
                Cell::Clear => return Err(Edit::refuse_clearing(column)),
                Cell::Text(cell) => {
                    let tax = self.find(column, cell, edit).map_err(|reason| column.error(cell, reason))?;
                    edit.entity.set(self.tax, tax);
                }
            }
        }
        if edit.is_new && !edit.is_variant && self.own_tax(&edit.entity).is_none() {
            edit.entity.set(self.tax, edit.context.scene.shop.default_tax);
            edit.accepted.notices.push("new products without a tax_rate get the shop's default tax");
        }
        edit.tax_rate = self.rate(&edit.entity, edit.parent, edit.context.resolver);
        let changed = edit.tax_rate.filter(|_| !edit.is_new && edit.tax_rate != former);
        Ok(changed.map(|rate| self.relink(&mut edit.entity, rate)).is_some())
    }

    /// The rate, or the name where several taxes have that rate.
    pub fn export(&self, product: &Entity, resolver: &Resolver, cells: &mut Cells) {
        let tax = self.own_tax(product).and_then(|tax| Some((tax, resolver.exact_tax_rate(tax)?)));
        let Some((TaxChange { column, by_id, .. }, (tax, rate))) = self.change.as_ref().zip(tax) else { return };
        if let Some(by_id) = by_id {
            return by_id.export([&tax.to_string(), &rate.to_string(), &resolver.name_or_drafted(tax)], cells);
        }
        match resolver.taxes().filter(|(_, other)| *other == rate).count() {
            2.. if resolver.name_of(tax).contains(char::is_alphabetic) => cells.put(column, resolver.name_of(tax)),
            _ => cells.put_number(column, rate),
        }
    }

    /// Needs the on-demand parts.
    pub fn relink(&self, product: &mut Entity, rate: f64) {
        let Some(change) = &self.change else { return };
        let tiers: Vec<Place> = product.keys(change.tier_price.part).map(|tier| change.tier_price.at(tier)).collect();
        for place in change.prices.into_iter().chain(tiers) {
            let mut prices = Prices::read(product.get(place));
            prices.relink(rate);
            if let Some(value) = prices.changed() {
                product.set(place, value);
            }
        }
    }

    /// By rate, or else by name.
    fn find(&self, column: &Column, cell: &str, edit: &Edit) -> Result<Id, String> {
        let resolver = edit.context.resolver;
        let current = self.own_tax(&edit.entity).or_else(|| self.own_tax(edit.parent?));
        let is_current = |tax| Some(tax) == current;
        let by_name = Lookup::new(Reference::Tax, cell).preferring(&is_current);
        let rate = match read_rate(column, cell, edit) {
            Ok(rate) => rate,
            Err(_) if cell.contains(char::is_alphabetic) => return resolver.resolve(by_name, &mut Vec::new()),
            Err(reason) => return Err(reason.into()),
        };
        let fitting: Vec<Id> = resolver.taxes().filter(|(_, it)| *it == rate).map(|(tax, _)| tax).collect();
        match fitting[..] {
            [] => {
                let rates: std::collections::BTreeSet<_> = resolver.taxes().map(|(_, rate)| rate).collect();
                let rates: Vec<String> = rates.iter().map(ToString::to_string).collect();
                Err(format!("is no tax rate of this shop, which has {}", rates.join(", ")))
            }
            [only] => Ok(only),
            _ => (current.filter(|tax| fitting.contains(tax)).or(resolver.find(by_name)?)).ok_or_else(|| {
                format!("is ambiguous: it is the rate of {} taxes; give the name of one", fitting.len())
            }),
        }
    }
}

pub(super) fn read_rate(column: &Column, cell: &str, edit: &Edit) -> Result<Decimal, &'static str> {
    edit.numbers(column).read(cell.trim().trim_end_matches('%')).and_then(|rate| rate.decimal())
}
