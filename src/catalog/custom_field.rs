//! The types of custom fields, and how the admin edits each.

use serde_json::{Value as Json, json};

/// The set that takes new fields, as in Fujin.
pub const IMPORT_SET: &str = "fujin_import";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldType {
    Text,
    Html,
    Int,
    Float,
    Bool,
    /// Like `Bool`, but the DAL stores it as `true` or `false`, not as 1 or 0.
    Switch,
    DateTime,
    Price,
    Json,
    /// Several options or entities.
    List,
    /// One option, entity or colour, or a plugin's type. The DAL stores these unchecked.
    Other,
}

impl FieldType {
    pub fn stored(name: &str, config: &Json) -> Self {
        match name {
            "text" => Self::Text,
            "html" => Self::Html,
            "int" => Self::Int,
            "float" | "number" => Self::Float,
            "bool" => Self::Bool,
            "switch" | "checkbox" => Self::Switch,
            "datetime" => Self::DateTime,
            "price" => Self::Price,
            "json" => Self::Json,
            _ if config["componentName"].as_str().is_some_and(|component| component.contains("multi")) => Self::List,
            _ => Self::Other,
        }
    }

    /// The type for a new field. A whole number makes a float field too, since the next row may have a fraction.
    pub fn fitting(value: &Json) -> Self {
        match value {
            Json::Bool(_) => Self::Bool,
            Json::Number(_) => Self::Float,
            Json::Array(_) | Json::Object(_) => Self::Json,
            Json::String(_) | Json::Null => Self::Text,
        }
    }

    /// `custom_field.type`, and the `config` that the admin's `sw-custom-field-detail` would save.
    pub fn definition(self) -> (&'static str, Json) {
        let field =
            |kind: &str, input: &str| json!({"componentName": "sw-field", "customFieldType": kind, "type": input});
        let number = |kind: &str| {
            let mut config = field("number", "number");
            config["numberType"] = kind.into();
            config
        };
        match self {
            Self::Text | Self::Other => ("text", field("text", "text")),
            Self::Html => ("html", json!({"componentName": "sw-text-editor", "customFieldType": "textEditor"})),
            Self::Int => ("int", number("int")),
            Self::Float => ("float", number("float")),
            Self::Bool | Self::Switch => ("bool", field("switch", "switch")),
            Self::DateTime => {
                let mut config = field("date", "date");
                config["dateType"] = "datetime".into();
                ("datetime", config)
            }
            Self::Price => ("price", json!({"componentName": "sw-price-field", "customFieldType": "price"})),
            Self::Json | Self::List => ("json", json!({})),
        }
    }
}

/// Templates use the name as a Twig variable (`CustomFieldService::CUSTOM_FIELD_NAME_PATTERN`).
pub fn is_valid_name(name: &str) -> bool {
    let is_letter = |c: char| c == '_' || c.is_ascii_alphabetic() || !c.is_ascii();
    name.starts_with(is_letter) && name.chars().all(|c| is_letter(c) || c.is_ascii_digit())
}
