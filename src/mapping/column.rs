use std::fmt;

use super::Field;
use crate::catalog::Id;
use crate::source::{Record, formula};

/// The cell that removes a value, where a blank one keeps it.
pub const CLEAR: &str = "__CLEAR__";

/// A column of the file at hand.
#[derive(Debug, Clone)]
pub struct Column {
    pub index: usize,
    /// As the file spells it.
    pub header: String,
    pub field: &'static Field,
    /// Of the property group or custom field.
    pub name: String,
    pub language: Id,
    pub currency: Id,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell<'a> {
    Blank,
    Clear,
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub fn of(raw: &'a str) -> Self {
        match raw.trim() {
            "" => Self::Blank,
            CLEAR => Self::Clear,
            _ if raw.starts_with('\'') && Self::needs_guard(raw) => Self::Text(&raw[1..]),
            _ => Self::Text(raw),
        }
    }

    /// Whether the text must be written behind a `'` to be read back as it is.
    pub fn needs_guard(text: &str) -> bool {
        let bare = text.trim_start_matches('\'');
        formula::looks_like_formula(bare) || bare.trim() == CLEAR
    }

    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Column {
    pub fn cell<'a>(&self, record: &'a Record) -> Cell<'a> {
        Cell::of(record.get(self.index))
    }

    pub fn means(&self, other: &Self) -> bool {
        (self.field.name, self.language, self.currency) == (other.field.name, other.language, other.currency)
            && self.name.to_lowercase() == other.name.to_lowercase()
    }

    /// The trimmed text of a cell that must name something.
    pub fn key<'a>(&self, record: &'a Record) -> Result<&'a str, RowError> {
        let name = self.cell(record).text().map(str::trim);
        name.ok_or_else(|| self.error(record.get(self.index), "names nothing, and this row needs a name here"))
    }

    /// `stock: "abc" is not a whole number`
    pub fn about(&self, value: &str, reason: impl fmt::Display) -> String {
        format!("{}: {} {reason}", self.header, quote(value))
    }

    pub fn error(&self, value: &str, reason: impl fmt::Display) -> RowError {
        RowError(self.about(value, reason))
    }
}

/// Why a row is not imported. The run puts the row's number before it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RowError(pub String);

/// A value for a message: in quotes, short and on one line.
pub fn quote(value: &str) -> String {
    const MAX_CHARACTERS: usize = 80;
    let mut quoted = String::from('"');
    for (count, character) in value.chars().enumerate().take(MAX_CHARACTERS + 1) {
        match character {
            _ if count == MAX_CHARACTERS => quoted.push('…'),
            _ if character.is_control() => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
