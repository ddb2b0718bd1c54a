//! The columns of Shopware's product file.

use std::sync::LazyLock;

use crate::catalog::price::Role::{ListPrice, Price};
use crate::catalog::price::Side::{Gross, Net};
use crate::deputy::product::PRODUCT;
use crate::mapping::{Field, Kind};

/// Those that our own files lack, or mean otherwise.
static DISTINCT: &[Field] = &[
    Field::new("parent_id", Kind::Key),
    Field::new("price_gross", Kind::Price(Price, Gross)).stored_in("price"),
    Field::new("purchase_prices_net", Kind::Price(Price, Net)).stored_in("purchase_prices"),
    Field::new("purchase_prices_gross", Kind::Price(Price, Gross)).stored_in("purchase_prices"),
    Field::new("list_price_gross", Kind::Price(ListPrice, Gross)).stored_in("price"),
    Field::new("tax_rate", Kind::Tax),
    Field::new("tax_name", Kind::Tax),
    Field::new("tax_id", Kind::Tax),
    Field::new("cover_media_id", Kind::Media),
    Field::new("cover", Kind::Media).also(&["cover_media_url"]),
    Field::caption("cover_title", "title").also(&["cover_media_title"]),
    Field::caption("cover_alt", "alt").also(&["cover_media_alt"]),
    Field::new("manufacturer_id", Kind::Key),
    Field::new("manufacturer_name", Kind::Key),
    Field::new("categories", Kind::Key),
    Field::new("category_paths", Kind::Key),
    Field::new("sales_channel", Kind::Key),
    Field::new("propertyIds", Kind::Key).also(&["properties"]),
    Field::new("optionIds", Kind::Key),
    Field::new("variants", Kind::Key),
];

/// Those of Shopware's default profile that our own files have too.
pub const SHARED: [&str; 10] = [
    "id",
    "product_number",
    "active",
    "stock",
    "name",
    "description",
    "price_net",
    "price_gross",
    "tax_rate",
    "categories",
];

/// A profile of the shop's own often adds plain columns, which mean the same in both.
pub static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
    use Kind::*;
    let is_plain = |field: &&Field| match field.kind {
        Text | Identifier | Html | Flag | Integer { .. } | Decimal | Time | Choice(_) | CustomFields | CustomField => {
            true
        }
        _ => ["id", "product_number", "price_net", "list_price_net", "media"].contains(&field.name),
    };
    DISTINCT.iter().chain(PRODUCT.fields.iter().filter(is_plain)).cloned().collect()
});
