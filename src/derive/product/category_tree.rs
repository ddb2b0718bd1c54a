//! `ProductCategoryDenormalizer`: a product's categories with all those above them.

use super::prelude::*;
use crate::catalog::{Action, Id, Work};
use crate::derive::references::lineage;

pub struct CategoryTree {
    assigned: Link,
    list: Output,
    rows: PartId,
}

impl CategoryTree {
    pub fn new(layout: &mut Layout) -> Self {
        let assigned = Link::InheritedRows(layout.rows(&tables::PRODUCT_CATEGORY));
        Self {
            assigned: layout.look_up(assigned, Referent::CategoryParent),
            list: layout.output("category_tree"),
            rows: layout.output_cell(&tables::PRODUCT_CATEGORY_TREE, "category_id").part,
        }
    }
}

impl Derivation for CategoryTree {
    fn derive(&self, Scope { product, references, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let (own, assigned) = (product.own, self.assigned.ids(product));
        let mut ancestors = Vec::new();
        for &category in &assigned {
            let above = lineage(category, |id| references.id(Referent::CategoryParent, id));
            ancestors.extend(above.ok_or("a category is its own ancestor")?.into_iter().filter(|id| *id != category));
        }
        let mut tree: Vec<Id> = Vec::new();
        for category in ancestors.into_iter().chain(assigned) {
            if !tree.contains(&category) {
                tree.push(category);
            }
        }
        findings.set_ids(own, self.list, &tree);

        let table = tables::PRODUCT_CATEGORY_TREE.name;
        let row = |category: Id| [("product_id", own.id().into()), ("category_id", category.into())];
        for left in own.keys(self.rows).filter(|category| !tree.contains(category)) {
            findings.write(Action::Delete, table, 2, row(left));
            // Shopware finds the listings to invalidate through these rows.
            findings.owed.add(Work::CategoryListings, left);
        }
        tree.sort_unstable();
        for joined in tree.into_iter().filter(|&category| !own.has(self.rows, category)) {
            findings.write(Action::Insert, table, 0, row(joined));
        }
        Ok(())
    }
}
