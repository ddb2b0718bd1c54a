//! The tables that make up each entity.

use super::Table;

const fn entity(name: &'static str) -> Table {
    Table { name, owner: "id", key: "id" }
}

const fn part(name: &'static str, owner: &'static str, key: &'static str) -> Table {
    Table { name, owner, key }
}

const fn of_product(name: &'static str, key: &'static str) -> Table {
    part(name, "product_id", key)
}

const fn translation(name: &'static str, owner: &'static str) -> Table {
    part(name, owner, "language_id")
}

pub static PRODUCT: Table = entity("product");
pub static PRODUCT_TRANSLATION: Table = of_product("product_translation", "language_id");
pub static PRODUCT_CATEGORY: Table = of_product("product_category", "category_id");
pub static PRODUCT_PROPERTY: Table = of_product("product_property", "property_group_option_id");
pub static PRODUCT_TAG: Table = of_product("product_tag", "tag_id");
pub static PRODUCT_VISIBILITY: Table = of_product("product_visibility", "id");
pub static PRODUCT_PRICE: Table = of_product("product_price", "id");
pub static PRODUCT_OPTION: Table = of_product("product_option", "property_group_option_id");
pub static PRODUCT_CONFIGURATOR_SETTING: Table = of_product("product_configurator_setting", "id");
pub static PRODUCT_CROSS_SELLING: Table = of_product("product_cross_selling", "id");
pub static PRODUCT_CUSTOM_FIELD_SET: Table = of_product("product_custom_field_set", "custom_field_set_id");
pub static PRODUCT_DOWNLOAD: Table = of_product("product_download", "id");
pub static PRODUCT_MEDIA: Table = of_product("product_media", "id");
pub static PRODUCT_REVIEW: Table = of_product("product_review", "id");
pub static MAIN_CATEGORY: Table = of_product("main_category", "id");
pub static PRODUCT_CATEGORY_TREE: Table = of_product("product_category_tree", "category_id");
pub static PRODUCT_SEARCH_KEYWORD: Table = of_product("product_search_keyword", "id");
pub static DEACTIVATION: Table = of_product("fujin_deactivation", "product_id");
pub static SEO_URL: Table = part("seo_url", "foreign_key", "id");

pub static TIER: Table = entity("product_price");

pub static CROSS_SELLING: Table = entity("product_cross_selling");
pub static CROSS_SELLING_TRANSLATION: Table =
    translation("product_cross_selling_translation", "product_cross_selling_id");
pub static CROSS_SELLING_PRODUCT: Table = part("product_cross_selling_assigned_products", "cross_selling_id", "id");

pub static CATEGORY: Table = entity("category");
pub static CATEGORY_TRANSLATION: Table = translation("category_translation", "category_id");

pub static MEDIA: Table = entity("media");
pub static MEDIA_TRANSLATION: Table = translation("media_translation", "media_id");
pub static MEDIA_SOURCE: Table = part("fujin_media_source", "media_id", "id");

pub static MANUFACTURER: Table = entity("product_manufacturer");
pub static MANUFACTURER_TRANSLATION: Table = translation("product_manufacturer_translation", "product_manufacturer_id");
pub static PROPERTY_GROUP: Table = entity("property_group");
pub static PROPERTY_GROUP_TRANSLATION: Table = translation("property_group_translation", "property_group_id");
pub static PROPERTY_OPTION: Table = entity("property_group_option");
pub static PROPERTY_OPTION_TRANSLATION: Table =
    translation("property_group_option_translation", "property_group_option_id");
pub static CUSTOM_FIELD: Table = entity("custom_field");
pub static CUSTOM_FIELD_SET: Table = entity("custom_field_set");
pub static CUSTOM_FIELD_SET_RELATION: Table = part("custom_field_set_relation", "set_id", "id");

pub static RULE: Table = entity("rule");
pub static RULE_CONDITION: Table = part("rule_condition", "rule_id", "id");

/// The entities that have tables beside their own, with those that an import writes.
pub static PARTS: [(&Table, &[&Table]); 9] = [
    (
        &PRODUCT,
        &[
            &PRODUCT_TRANSLATION,
            &PRODUCT_CATEGORY,
            &PRODUCT_PROPERTY,
            &PRODUCT_TAG,
            &PRODUCT_VISIBILITY,
            &PRODUCT_PRICE,
            &PRODUCT_OPTION,
            &PRODUCT_CONFIGURATOR_SETTING,
            &PRODUCT_MEDIA,
            &DEACTIVATION,
        ],
    ),
    (&CROSS_SELLING, &[&CROSS_SELLING_TRANSLATION, &CROSS_SELLING_PRODUCT]),
    (&CATEGORY, &[&CATEGORY_TRANSLATION]),
    (&MEDIA, &[&MEDIA_TRANSLATION]),
    (&MANUFACTURER, &[&MANUFACTURER_TRANSLATION]),
    (&PROPERTY_GROUP, &[&PROPERTY_GROUP_TRANSLATION]),
    (&PROPERTY_OPTION, &[&PROPERTY_OPTION_TRANSLATION]),
    (&CUSTOM_FIELD_SET, &[&CUSTOM_FIELD_SET_RELATION]),
    (&RULE, &[&RULE_CONDITION]),
];

/// For the name of such a table: the entity's table, and the part.
pub fn as_part(name: &str) -> Option<(&'static Table, &'static Table)> {
    PARTS.iter().find_map(|(entity, parts)| Some((*entity, *parts.iter().find(|part| part.name == name)?)))
}
