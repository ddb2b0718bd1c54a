//! The functions of PHP that shape derived values.

mod markup;
pub mod serialized;

pub use markup::{decode_entities, strip_tags};
use serde_json::Value as Json;

pub fn is_truthy(value: &Json) -> bool {
    match value {
        Json::Null => false,
        Json::Bool(flag) => *flag,
        Json::Number(number) => number.as_f64() != Some(0.0),
        Json::String(text) => is_filled(text),
        Json::Array(list) => !list.is_empty(),
        Json::Object(map) => !map.is_empty(),
    }
}

/// Whether `array_filter` keeps a text.
pub fn is_filled(text: &str) -> bool {
    !matches!(text, "" | "0")
}

/// `mb_strtolower` of one PHP version.
#[derive(Clone, Copy)]
pub struct Lowercase {
    knows_final_sigma: bool,
}

impl Lowercase {
    pub fn of_php(version: u32) -> Self {
        Self { knows_final_sigma: version >= 80300 }
    }

    pub fn apply(self, text: &str) -> String {
        match self.knows_final_sigma || text.is_ascii() {
            true => text.to_lowercase(),
            false => text.chars().flat_map(char::to_lowercase).collect(),
        }
    }
}
