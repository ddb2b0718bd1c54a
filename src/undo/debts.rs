//! What indexers and caches owe for the entities that go back.

use super::Shop;
use super::ruling::Ruling;
use crate::catalog::{Id, Owed, Reference, Value, Work, tables};
use crate::channel::{Backend, Select};
use crate::deputy::owe_products;
use crate::error::Result;
use crate::media;

/// Before the deletions, which take along the only trace of the listings that a product is in.
pub fn owe(rulings: &[Ruling], shop: &Shop, owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
    let (mut removed, mut media): (Vec<Id>, Vec<Id>) = Default::default();
    for ruling in rulings.iter().filter(|it| it.pending().next().is_some() || it.is_deactivated || !it.case.counts()) {
        let Some(id) = ruling.case.id() else { continue };
        match (&*ruling.case.table, ruling.is_removed()) {
            ("product", true) => {
                owed.add(Work::DerivedProducts(0), id);
                removed.push(id);
            }
            ("product", false) if ruling.plain_work().is_some() => {}
            ("product", false) => owed.add(Work::Products, id),
            ("category", true) => owed.add(Work::DerivedCategories(0), id),
            ("rule", _) => owed.add(Work::Rules, id),
            ("tax", _) => owed.add(Work::Taxes, id),
            ("media", _) => media.push(id),
            (table, false) => Reference::in_table(table)
                .map_or(Ok(()), |reference| owe_products(reference, vec![id.into()], Work::Products, owed, backend))?,
            _ => {}
        }
        let parent =
            ruling.row.filter(|_| *ruling.case.table == *tables::PRODUCT.name).and_then(|row| row.id("parent_id"));
        let parent = parent.filter(|_| ruling.plain_work().is_none());
        parent.into_iter().for_each(|parent| owed.add(Work::Products, parent));
        // A rule's areas tell whether a tier price uses it.
        let tiers = ruling.pending().filter(|(trace, _)| *trace.table == *tables::PRODUCT_PRICE.name);
        let rules =
            tiers.flat_map(|(trace, _)| trace.before.iter().chain(&trace.after)).filter_map(|it| it.id("rule_id"));
        rules.for_each(|rule| owed.add(Work::Rules, rule));
    }
    media::owe_pages(&media, owed, backend)?;
    for (table, column, work) in [
        (tables::PRODUCT_CATEGORY_TREE.name, "category_id", Work::CategoryListings),
        ("product_stream_mapping", "product_stream_id", Work::StreamListings),
    ] {
        if !removed.is_empty() && shop.has_column(table, column, backend)? {
            let listings = backend.select(Select::new(table, [column]).among("product_id", removed.iter().copied()))?;
            listings.cells.iter().filter_map(Value::id).for_each(|id| owed.add(work, id));
        }
    }
    Ok(())
}
