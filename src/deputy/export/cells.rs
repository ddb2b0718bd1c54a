use std::fmt::{Display, Write as _};

use serde_json::Value as Json;

use super::writer::{Dialect, Value};
use crate::mapping::{Column, ListSyntax};

/// An entity as a row: for an export, or for a dry run to compare.
#[derive(Default)]
pub struct Cells {
    pub(super) dialect: Option<Dialect>,
    pub(super) values: Vec<Value>,
    pub(super) warnings: Vec<&'static str>,
    /// What a dry run's row is about within its entity, where no header says so.
    pub topic: Option<String>,
}

impl Cells {
    pub fn get(&self, column: &Column) -> &str {
        self.values.get(column.index).map_or("", |value| &value.text)
    }

    pub fn put(&mut self, column: &Column, text: &str) {
        self.value(column).text.push_str(text);
    }

    pub fn put_number(&mut self, column: &Column, number: impl Display) {
        let value = self.value(column);
        let _ = write!(value.text, "{number}");
        value.is_number = true;
    }

    /// For a number inside a text.
    pub fn spell(&self, number: f64) -> String {
        self.dialect.map_or_else(|| number.to_string(), |dialect| dialect.spell(&number.to_string()))
    }

    /// With sorted keys, since MySQL does not keep their order.
    pub fn put_json(&mut self, column: &Column, mut json: Json) {
        json.sort_all_objects();
        if !json.is_null() {
            self.put(column, &json.to_string());
        }
    }

    /// Adds an escaped entry to a list.
    pub fn append(&mut self, column: &Column, item: &str, syntax: &ListSyntax) {
        if !item.is_empty() && !self.get(column).is_empty() {
            self.put(column, syntax.delimiter());
        }
        self.put(column, item);
    }

    /// Once an export.
    pub fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn value(&mut self, column: &Column) -> &mut Value {
        if self.values.len() <= column.index {
            self.values.resize_with(column.index + 1, Value::default);
        }
        &mut self.values[column.index]
    }
}
