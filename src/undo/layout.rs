//! What undo knows of tables beyond their schema.

use crate::catalog::{Reference, tables};
use crate::channel::{ColumnSchema, ColumnType, TableSchema, is_version_column};

/// Indexers fill them, and refill them for what remains.
pub const DERIVED_TABLES: [&str; 3] = ["product_category_tree", "product_search_keyword", "product_stream_mapping"];

/// One entity's rows there make sense only together.
pub const LIST_TABLES: [&str; 3] = ["product_price", "product_option", "rule_condition"];

/// If one of them stays, the other stays too.
pub const COUPLED_COLUMNS: [[&str; 2]; 3] =
    [["price", "tax_id"], ["stock", "available_stock"], ["after_category_id", "after_category_version_id"]];

/// Where Shopware keeps ids inside JSON or text, so that no foreign key tells of them.
pub const MENTIONING_COLUMNS: [(&str, &str); 8] = [
    ("rule_condition", "value"),
    ("product_stream_filter", "value"),
    ("cms_slot_translation", "config"),
    ("category_translation", "slot_config"),
    ("category_translation", "internal_link"),
    ("landing_page_translation", "slot_config"),
    ("product_translation", "slot_config"),
    ("product", "variant_listing_config"),
];

/// The columns that tell a table's live rows apart. That of the entity which they belong to comes first.
pub fn identity(schema: &TableSchema) -> Vec<&str> {
    let owner = tables::as_part(&schema.name).map(|(_, part)| part.owner);
    let key: Vec<&str> = match schema.indexes.iter().find(|(name, _)| name == "PRIMARY") {
        Some((_, columns)) => columns.iter().map(String::as_str).collect(),
        None => schema.columns.iter().map(|column| &*column.name).collect(),
    };
    owner.into_iter().chain(key.into_iter().filter(|name| !is_version_column(name) && Some(*name) != owner)).collect()
}

/// Whether the column changes without anyone's edit.
pub fn is_derived(table: &str, column: &ColumnSchema) -> bool {
    let name = &*column.name;
    let own: &[&str] = match table {
        // Inheritance points from a column that is named after the association.
        "product" if column.kind == ColumnType::Id => {
            return name != "id" && !name.ends_with("_id") || is_version_column(name);
        }
        "product" => &[
            "available",
            "available_stock",
            "category_ids",
            "category_tree",
            "cheapest_price",
            "cheapest_price_accessor",
            "child_count",
            "display_group",
            "option_ids",
            "property_ids",
            "rating_average",
            "sales",
            "states",
            "stream_ids",
            "tag_ids",
        ],
        "product_translation" => &["description_teaser"],
        "category" => &["after_category_id", "child_count", "level", "path"],
        "category_translation" => &["breadcrumb"],
        "rule" => &["areas", "invalid", "payload"],
        _ => &[],
    };
    column.is_automatic || is_version_column(name) || matches!(name, "created_at" | "updated_at") || own.contains(&name)
}

/// For messages.
pub fn noun(table: &str) -> String {
    match (table, Reference::in_table(table)) {
        (_, Some(reference)) => reference.noun().into(),
        ("product_price", _) => "tier prices".into(),
        ("product_media", _) => "images".into(),
        ("seo_url", _) => "URL".into(),
        _ if tables::as_part(table).is_some() => table.trim_start_matches("product_").replace('_', " "),
        _ => table.replace('_', " "),
    }
}
