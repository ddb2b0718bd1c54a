use std::path::Path;

use encoding_rs::Encoding;
use serde::Deserialize;

use super::Header;

/// What a reader is told. Whatever is `None`, it finds out from the file.
pub struct Settings<'a> {
    pub format: Option<Format>,
    pub encoding: Option<&'static Encoding>,
    pub delimiter: Option<Delimiter>,
    pub sheet: Option<&'a str>,
    pub record_path: Option<&'a str>,
    pub list_delimiter: &'a str,
    pub role_of: &'a dyn Fn(&str) -> Role,
    /// Whether a CSV file with this header follows PHP in not doubling a quote behind a backslash.
    pub has_php_quotes: &'a dyn Fn(&Header) -> bool,
    /// For temporary files.
    pub directory: &'a Path,
    /// Asked with the number of records so far, in the formats that are parsed whole when they are opened.
    pub goes_on: &'a dyn Fn(usize) -> bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Xlsx,
    Json,
    Jsonl,
    Xml,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[repr(u8)]
pub enum Delimiter {
    #[serde(rename = ",")]
    Comma = b',',
    #[serde(rename = ";")]
    Semicolon = b';',
    #[serde(rename = "tab", alias = "\t", alias = "\\t")]
    Tab = b'\t',
    #[serde(rename = "|")]
    Bar = b'|',
}

/// What a column's name means to the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Unknown,
    /// Tells which entity a row is about.
    Key,
    /// One number, which may have decimals.
    Amount,
    /// Any other single value.
    Single,
    List,
    /// A list, or JSON.
    Json,
    /// In use, by someone who takes the cell as it comes.
    Other,
}

impl Role {
    pub fn is_known(self) -> bool {
        self != Self::Unknown
    }

    pub fn takes_one_value(self) -> bool {
        matches!(self, Self::Key | Self::Amount | Self::Single)
    }
}
