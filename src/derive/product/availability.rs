//! `StockStorage::index`.

use super::prelude::*;
use crate::catalog::Work;

pub struct Availability {
    stock: Place,
    closeout: Place,
    min_purchase: Place,
    available: Output,
    default_closeout: Option<i64>,
}

impl Availability {
    pub fn new(basis: Basis, layout: &mut Layout) -> Self {
        Self {
            stock: layout.input("stock"),
            closeout: layout.input("is_closeout"),
            min_purchase: layout.input("min_purchase"),
            available: layout.output("available"),
            default_closeout: (basis.edition >= Edition::V6_7).then_some(0),
        }
    }
}

impl Derivation for Availability {
    fn derive(&self, Scope { product, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let closeout = product.inherited(self.closeout).int().or(self.default_closeout);
        let available = match (closeout, product.own.get(self.stock).int(), product.inherited(self.min_purchase).int())
        {
            (Some(closeout), Some(stock), Some(minimum)) => i64::from(closeout == 0 || stock >= minimum),
            _ => 0,
        };
        if !product.own.is_new && product.own.get(self.available.place).int() != Some(available) {
            findings.owed.add(Work::ProductAvailability, product.own.id());
        }
        findings.set(product.own, self.available, available);
        Ok(())
    }
}
