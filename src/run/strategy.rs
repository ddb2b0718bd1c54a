//! The options that say which entity a row is about, and whether the row may create or change it.

use std::fmt;

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum MatchBy {
    ProductNumber,
    Id,
    Ean,
    CustomField(String),
}

impl TryFrom<String> for MatchBy {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match (&*name, name.strip_prefix("custom.").map(str::trim)) {
            ("product_number", _) => Ok(Self::ProductNumber),
            ("id", _) => Ok(Self::Id),
            ("ean", _) => Ok(Self::Ean),
            (_, Some(field)) if !field.is_empty() => Ok(Self::CustomField(field.into())),
            _ => Err(format!("{name:?} is not one of product_number, id, ean, custom.<name>")),
        }
    }
}

/// The name of the column that holds the key.
impl fmt::Display for MatchBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProductNumber => f.write_str("product_number"),
            Self::Id => f.write_str("id"),
            Self::Ean => f.write_str("ean"),
            Self::CustomField(name) => write!(f, "custom.{name}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Both,
    Create,
    Update,
}

impl Mode {
    pub fn passes_over(self, is_new: bool) -> bool {
        self == if is_new { Self::Update } else { Self::Create }
    }
}

/// Whose columns a file has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Auto,
    Fujin,
    Shopware,
}
