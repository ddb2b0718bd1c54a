//! The tables that make up each entity.

use super::Table;

const fn entity(name: &'static str) -> Table {
    Table { name, owner: "id", key: "id" }
}

const fn of_product(name: &'static str, key: &'static str) -> Table {
    Table { name, owner: "product_id", key }
}

pub static PRODUCT: Table = entity("product");
pub static PRODUCT_TRANSLATION: Table = of_product("product_translation", "language_id");
pub static PRODUCT_CATEGORY: Table = of_product("product_category", "category_id");
pub static PRODUCT_PROPERTY: Table = of_product("product_property", "property_group_option_id");
pub static PRODUCT_TAG: Table = of_product("product_tag", "tag_id");
pub static PRODUCT_VISIBILITY: Table = of_product("product_visibility", "id");
pub static PRODUCT_PRICE: Table = of_product("product_price", "id");
