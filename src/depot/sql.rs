//! The pieces that statements are made of.

use std::fmt;

use crate::catalog::{Id, Name, Value};
use crate::channel::{TableSchema, is_version_column};

pub const NOW: &str = "UTC_TIMESTAMP(3)";

/// For text from JSON that meets one of Shopware's indexes. It is longer than any of them.
pub const TEXT_KEY: &str = "VARCHAR(750) CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci";

/// An identifier.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0.replace('`', "``"))
    }
}

pub fn join<T: fmt::Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub fn repeat(item: &str, times: usize) -> String {
    vec![item; times].join(",")
}

pub fn live_version() -> String {
    format!("0x{}", Id::LIVE_VERSION)
}

/// The conditions that leave out drafts and the copies that orders keep.
pub fn live_conditions(schema: &TableSchema) -> impl Iterator<Item = String> {
    let versioned = schema.column("version_id").is_some();
    (schema.columns.iter())
        .filter(move |column| {
            if versioned { column.name == "version_id" } else { is_version_column(&column.name) && !column.nullable }
        })
        .map(|column| format!("t.{} = {}", Quoted(&column.name), live_version()))
}

/// Pins the index for a look-up. Only columns whose value is `fixed` may come before the one that is looked up.
pub fn index_hint(schema: &TableSchema, column: &str, fixed: &[Name]) -> String {
    let fits = |columns: &[String]| {
        columns.iter().find(|name| fixed.iter().all(|it| it != *name)).is_some_and(|it| it == column)
    };
    let index = schema.indexes.iter().find(|(_, columns)| fits(columns));
    index.map(|(name, _)| format!(" FORCE INDEX ({})", Quoted(name))).unwrap_or_default()
}

pub fn parameter(value: Value) -> mysql::Value {
    match value {
        Value::Null => mysql::Value::NULL,
        Value::Int(int) => mysql::Value::Int(int),
        Value::Decimal(decimal) => decimal.to_string().into(),
        Value::Text(text) => text.into(),
        Value::Id(id) => id.0.to_vec().into(),
        Value::Bytes(bytes) => bytes.into(),
    }
}
