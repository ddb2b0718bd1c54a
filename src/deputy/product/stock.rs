use foldhash::HashMap;

use super::Role;
use crate::catalog::{Entity, Id, Place, Shape};
use crate::channel::{Backend, Request};
use crate::deputy::Blueprint;
use crate::deputy::edit::Edit;
use crate::deputy::workset::Workset;
use crate::error::Result;
use crate::mapping::Column;
use crate::run::StockMode;

/// What follows from a row's stock.
pub struct Stock {
    column: Option<Column>,
    stock: Place,
    available: Place,
    /// Whether the available stock is set even where the stock stays.
    heals: bool,
    subtracts_orders: bool,
}

pub type OpenQuantities = HashMap<Id, i64>;

impl Stock {
    pub fn new(blueprint: &Blueprint, role: Role, shape: &mut Shape) -> Self {
        Self {
            column: blueprint.column("stock").cloned(),
            stock: shape.place("stock"),
            available: shape.place("available_stock"),
            heals: role == Role::Inventory,
            subtracts_orders: blueprint.scene.options.stock == StockMode::MinusOpenOrders,
        }
    }

    pub fn open_quantities(&self, products: &Workset, backend: &mut dyn Backend) -> Result<OpenQuantities> {
        if !self.subtracts_orders {
            return Ok(HashMap::default());
        }
        let rows = backend.rows(Request::OpenQuantities(products.iter().map(Entity::id).collect()))?;
        Ok(rows.iter().filter_map(|row| row[0].id().zip(row[1].int())).collect())
    }

    /// After the cell is applied.
    pub fn complete(&self, edit: &mut Edit, before: Option<&Entity>, open: &OpenQuantities) {
        let is_given = self.column.as_ref().is_some_and(|column| edit.cell(column).text().is_some());
        let product = &mut edit.entity;
        if let Some((given, ordered)) = product.get(self.stock).int().zip(open.get(&product.id())).filter(|_| is_given)
        {
            product.set(self.stock, given - ordered);
        }
        // As `AvailableStockMirrorSubscriber` does.
        if is_given && self.heals || before.is_none_or(|before| before.get(self.stock) != product.get(self.stock)) {
            product.set(self.available, product.get(self.stock).clone());
        }
    }
}
