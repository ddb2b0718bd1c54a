//! The columns of a product file, in the order of an export.

use crate::catalog::Reference;
use crate::catalog::price::Role::{ListPrice, Price, RegulationPrice};
use crate::catalog::price::Side::{Gross, Net};
use crate::mapping::{Field, Kind, Preset};

pub const NUMBER: Field = Field::new("product_number", Kind::Key);
pub const ID: Field = Field::new("id", Kind::Key);
const CUSTOM: Field = Field::new("custom", Kind::CustomField).stored_in("custom_fields").translated();

pub static FIELDS: &[Field] = &[
    NUMBER,
    Field::new("parent_product_number", Kind::Key),
    Field::new("variant_options", Kind::VariantOptions),
    Field::new("type", Kind::Choice(&["physical", "digital"]))
        .preset(Preset::Text("physical"))
        .not_inherited()
        .immutable(),
    Field::new("name", Kind::Text).translated().required(),
    Field::new("description", Kind::Html).translated(),
    Field::new("meta_title", Kind::Text).translated(),
    Field::new("meta_description", Kind::Text).translated(),
    Field::new("keywords", Kind::Text).translated(),
    Field::new("pack_unit", Kind::Text).translated(),
    Field::new("pack_unit_plural", Kind::Text).translated(),
    Field::new("price", Kind::Price(Price, Gross)).also(&["price_gross"]),
    Field::new("price_net", Kind::Price(Price, Net)).stored_in("price"),
    Field::new("tax_rate", Kind::Tax).also(&["tax"]).stored_in("tax_id"),
    Field::new("stock", Kind::ANY_INTEGER).preset(Preset::Int(0)).required().not_inherited(),
    Field::new("manufacturer", Kind::Reference(Reference::Manufacturer)).stored_in("product_manufacturer_id"),
    Field::new("manufacturer_number", Kind::Identifier),
    Field::new("ean", Kind::Identifier),
    Field::new("delivery_time", Kind::Reference(Reference::DeliveryTime)).stored_in("delivery_time_id"),
    Field::new("unit", Kind::Reference(Reference::Unit)).stored_in("unit_id"),
    Field::new("weight", Kind::Decimal),
    Field::new("width", Kind::Decimal),
    Field::new("height", Kind::Decimal),
    Field::new("length", Kind::Decimal),
    Field::new("active", Kind::Flag).preset(Preset::Int(1)).required(),
    Field::new("mark_as_topseller", Kind::Flag).preset(Preset::Int(0)),
    Field::new("is_closeout", Kind::Flag).preset(Preset::Int(0)),
    Field::new("shipping_free", Kind::Flag).preset(Preset::Int(0)),
    Field::new("min_purchase", Kind::Integer { min: 1 }).preset(Preset::Int(1)),
    Field::new("max_purchase", Kind::ANY_INTEGER),
    Field::new("purchase_steps", Kind::Integer { min: 1 }).preset(Preset::Int(1)),
    Field::new("purchase_unit", Kind::Decimal),
    Field::new("reference_unit", Kind::Decimal),
    Field::new("restock_time", Kind::ANY_INTEGER),
    Field::new("release_date", Kind::Time),
    Field::new("categories", Kind::Categories),
    Field::new("visibility", Kind::Visibility),
    Field::new("properties", Kind::Properties),
    Field::new("advanced_prices", Kind::Tiers),
    Field::new("media", Kind::Media),
    Field::new("cover", Kind::Media),
    Field::new("custom_fields", Kind::CustomFields).translated(),
    Field::new("property", Kind::PropertyGroup),
    CUSTOM,
    Field::new("list_price", Kind::Price(ListPrice, Gross)).stored_in("price"),
    Field::new("list_price_net", Kind::Price(ListPrice, Net)).stored_in("price"),
    Field::new("regulation_price", Kind::Price(RegulationPrice, Gross)).stored_in("price"),
    Field::new("regulation_price_net", Kind::Price(RegulationPrice, Net)).stored_in("price"),
    Field::new("purchase_price", Kind::Price(Price, Gross)).stored_in("purchase_prices"),
    Field::new("purchase_price_net", Kind::Price(Price, Net)).stored_in("purchase_prices"),
    Field::new("advanced_prices_json", Kind::Tiers),
    Field::new("tags", Kind::Tags),
    Field::new("search_keywords", Kind::TextList)
        .also(&["custom_search_keywords"])
        .stored_in("custom_search_keywords")
        .translated(),
    ID,
    Field::caption("media_alt", "alt"),
    Field::caption("media_title", "title"),
    Field::caption("cover_alt", "alt"),
    Field::caption("cover_title", "title"),
];

pub static INVENTORY_FIELDS: &[Field] = &[
    NUMBER,
    Field::new("stock", Kind::ANY_INTEGER).required().not_inherited(),
    Field::new("ean", Kind::Key),
    Field::new("price", Kind::Price(Price, Gross)).also(&["price_gross"]),
    Field::new("price_net", Kind::Price(Price, Net)).stored_in("price"),
    ID,
    CUSTOM,
];
