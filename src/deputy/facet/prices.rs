use super::Facet;
use crate::catalog::price::{Given, PriceEdit, Prices, Side};
use crate::catalog::{Entity, Id, Place, Shop};
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, Kind, NumberStyle, RowError};
use crate::run::Origin;

/// All columns that are stored in one price JSON: gross and net, list and regulation prices, in each currency.
pub struct PriceColumns {
    /// By currency.
    columns: Vec<Column>,
    place: Place,
}

impl PriceColumns {
    pub fn all(blueprint: &Blueprint, layout: &mut Layout) -> Vec<Self> {
        let mut columns: Vec<Column> = blueprint.columns_of(|kind| matches!(kind, Kind::Price(..))).cloned().collect();
        columns.sort_by_key(|column| (column.field.column, column.currency != Id::DEFAULT_CURRENCY, column.currency));
        let facet = |columns: &[Column]| Self { columns: columns.to_vec(), place: layout.place(&columns[0]) };
        columns.chunk_by(|a, b| a.field.column == b.field.column).map(facet).collect()
    }

    fn warn_of_surprises(&self, prices: &Prices, edit: &mut Edit) {
        let mut before = None;
        for column in &self.columns {
            let (Kind::Price(role, side), Cell::Text(cell)) = (column.field.kind, edit.cell(column)) else { continue };
            if cell.trim_start().starts_with('-') && prices.amount(column.currency, role, side) < Some(0.0) {
                edit.warn(column, cell, "is negative, and the shop will sell at that price");
            }
            // The usual cause is an export in which someone has edited the gross and left the net.
            if side == Side::Net
                && prices.has_parted(
                    before.get_or_insert_with(|| Prices::read(edit.entity.get(self.place))),
                    column.currency,
                    role,
                )
            {
                edit.warn(
                    column,
                    cell,
                    "no longer fits the gross price, and both are stored as given; __CLEAR__ here derives it anew",
                );
            }
        }
    }
}

impl Facet for PriceColumns {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let record = edit.record;
        let is_filled = |column: &&Column| edit.cell(column) != Cell::Blank;
        let error = |column: &Column, reason: &dyn std::fmt::Display| column.error(record.get(column.index), reason);
        let Some(first) = self.columns.iter().find(is_filled) else { return Ok(()) };
        let mut prices = Prices::read(edit.entity.get(self.place));
        for columns in self.columns.chunk_by(|a, b| a.currency == b.currency) {
            let mut change = PriceEdit::default();
            change.never_links = edit.context.scene.options.origin == Origin::Shopware;
            for column in columns {
                note(&mut change, column, edit.cell(column), edit.numbers(column), &edit.context.scene.shop)
                    .map_err(|reason| error(column, &reason))?;
            }
            prices.apply(columns[0].currency, &change, edit.tax_rate).map_err(|problem| {
                let has_role =
                    |column: &&Column| matches!(column.field.kind, Kind::Price(role, _) if role == problem.role());
                error(columns.iter().filter(is_filled).find(has_role).unwrap_or(first), &problem)
            })?;
        }
        let Some(value) = prices.changed() else { return Ok(()) };
        let is_main_price = first.field.column == "price" && !edit.is_variant;
        if is_main_price && first.cell(record) == Cell::Clear && (prices.is_empty() || prices.lacks_default_currency())
        {
            return Err(Edit::refuse_clearing(first));
        }
        if prices.lacks_default_currency() {
            return Err(error(first, &WITHOUT_DEFAULT_CURRENCY));
        }
        self.warn_of_surprises(&prices, edit);
        edit.entity.set(self.place, value);
        Ok(())
    }

    fn export(&self, entity: &Entity, _: Context, cells: &mut Cells) {
        let prices = Prices::read(entity.get(self.place));
        for column in &self.columns {
            if let Kind::Price(role, side) = column.field.kind
                && let Some(amount) = prices.amount(column.currency, role, side)
            {
                cells.put_number(column, amount);
            }
        }
    }
}

pub(super) const WITHOUT_DEFAULT_CURRENCY: &str = "would leave a price without an amount in the default currency";

/// Enters a price cell into the change of its currency.
pub(super) fn note(
    change: &mut PriceEdit,
    column: &Column,
    cell: Cell,
    numbers: NumberStyle,
    shop: &Shop,
) -> Result<(), &'static str> {
    /// From here on, a float loses cents.
    const LIMIT: f64 = 1e12;
    let Kind::Price(role, side) = column.field.kind else { return Err("is not a price") };
    let amount = match cell {
        Cell::Blank => Given::Keep,
        Cell::Clear => Given::Clear,
        Cell::Text(text) => {
            let amount = numbers.read_amount(text, || shop.code_of(column.currency))?;
            Given::Set(Some(amount).filter(|it| it.abs() < LIMIT).ok_or("is too large")?)
        }
    };
    change.set(role, side, amount);
    Ok(())
}
