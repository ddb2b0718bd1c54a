//! The three types whose rows are products.

use super::fields::{FIELDS, INVENTORY_FIELDS};
use super::{ProductDeputy, Role};
use crate::deputy::Agent;

pub static PRODUCT: Agent = Agent {
    data_type: "product",
    fields: FIELDS,
    keys: &["product_number"],
    leading: &[],
    omitted: &["parent_product_number", "variant_options", "advanced_prices_json", "id", "cover_alt", "cover_title"],
    creates: &[],
    example: &[
        ("product_number", &["SHIRT-100", "KETTLE-200"]),
        ("name", &["Linen shirt", "Gooseneck kettle"]),
        ("description", &["<p>Light, for <strong>warm days</strong>.</p>", "<p>A thin spout for a steady pour.</p>"]),
        ("price", &["49.90", "59.90"]),
        ("list_price", &["", "69.90"]),
        ("tax_rate", &["19", "19"]),
        ("stock", &["0", "42"]),
        ("manufacturer", &["Nordlicht", "Nordlicht"]),
        ("ean", &["", "2000000002002"]),
        ("weight", &["0.2", "0.85"]),
        ("active", &["1", "1"]),
        ("categories", &["Clothing > Shirts", "Kitchen|Sale"]),
        ("visibility", &["Storefront:visible", "Storefront:visible"]),
        ("properties", &["Material:Linen", "Material:Steel|Color:Black"]),
        ("tags", &["Summer", ""]),
    ],
    deputy: |blueprint| Ok(Box::new(ProductDeputy::new(blueprint, Role::Products)?)),
};

pub static VARIANTS: Agent = Agent {
    data_type: "product_variants",
    fields: FIELDS,
    keys: &["product_number", "parent_product_number"],
    leading: &[
        "product_number",
        "parent_product_number",
        "type",
        "variant_options",
        "name",
        "price",
        "price_net",
        "stock",
        "ean",
        "manufacturer_number",
        "weight",
        "width",
        "height",
        "length",
        "active",
        "media",
        "custom_fields",
    ],
    omitted: &["advanced_prices_json", "id", "cover_alt", "cover_title"],
    creates: &[],
    example: &[
        ("product_number", &["SHIRT-100-M", "SHIRT-100-L"]),
        ("parent_product_number", &["SHIRT-100", "SHIRT-100"]),
        ("variant_options", &["Size:M|Color:White", "Size:L|Color:White"]),
        ("price", &["", "54.90"]),
        ("stock", &["12", "7"]),
        ("ean", &["2000000001012", "2000000001029"]),
    ],
    deputy: |blueprint| Ok(Box::new(ProductDeputy::new(blueprint, Role::Variants)?)),
};

pub static INVENTORY: Agent = Agent {
    data_type: "inventory",
    fields: INVENTORY_FIELDS,
    keys: &["product_number"],
    leading: &[],
    omitted: &["ean", "price", "price_net", "id", "custom"],
    creates: &[],
    example: &[("product_number", &["KETTLE-200", "SHIRT-100"]), ("stock", &["40", "3"])],
    deputy: |blueprint| Ok(Box::new(ProductDeputy::new(blueprint, Role::Inventory)?)),
};
