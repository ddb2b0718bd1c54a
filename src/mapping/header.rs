//! Finds the field of each header, whatever its case and spacing.

use super::{Aliases, Column, Field, Kind, quote};
use crate::catalog::{Id, Shop};
use crate::error::{Error, Result};
use crate::source::Record;

/// The column in which an error file gives the reason. Import passes over it.
pub const ERROR_COLUMN: &str = "_error";
const ROW_TYPE_COLUMN: &str = "_row_type";

pub struct Mapping {
    pub columns: Vec<Column>,
    /// Each header that fits no field, with a hint.
    pub unknown: Vec<String>,
}

impl Mapping {
    pub fn new(headers: &Record, aliases: &Aliases, fields: &'static [Field], shop: &Shop) -> Result<Self> {
        let mut mapping = Self { columns: Vec::new(), unknown: Vec::new() };
        for (index, header) in headers.cells().map(str::trim).enumerate() {
            let name = aliases.column_of(header);
            if name.is_empty() || name == ERROR_COLUMN {
                continue;
            }
            match identify(name, fields, shop) {
                Ok(column) => mapping.add(Column { index, header: header.into(), ..column })?,
                // As a product file, its `custom_field_name` would create the custom field `field_name`.
                Err(_) if name == ROW_TYPE_COLUMN => {
                    return Err(Error::File(format!(
                        "the column {header} belongs to entities_metadata and product_extra; name the file's --type"
                    )));
                }
                Err(Some(hint)) => mapping.unknown.push(format!("{} ({hint})", quote(header))),
                Err(None) => mapping.unknown.push(quote(header)),
            }
        }
        Ok(mapping)
    }

    fn add(&mut self, column: Column) -> Result<()> {
        if let Some(twin) = self.columns.iter().find(|other| other.means(&column)) {
            let (first, second) = (quote(&twin.header), quote(&column.header));
            return Err(Error::File(format!("the columns {first} and {second} mean the same; remove one of them")));
        }
        self.columns.push(column);
        Ok(())
    }
}

pub fn field_of(name: &str, fields: &'static [Field]) -> Option<&'static Field> {
    split(name, fields).map(|(field, _)| field)
}

/// The column that a header stands for, or else a hint for its author.
pub fn identify(header: &str, fields: &'static [Field], shop: &Shop) -> Result<Column, Option<String>> {
    let (field, suffix) = split(header, fields).ok_or_else(|| nearest(header, fields))?;
    let mut column = Column {
        index: 0,
        header: header.into(),
        field,
        name: String::new(),
        language: Id::SYSTEM_LANGUAGE,
        currency: Id::DEFAULT_CURRENCY,
    };
    match (field.kind, suffix) {
        (Kind::PropertyGroup | Kind::CustomField, "") => {
            return Err(Some(format!("add a name: {}.<name>", field.name)));
        }
        (Kind::PropertyGroup, name) => column.name = name.into(),
        (Kind::CustomField, _) => match suffix.rsplit_once('.').filter(|(_, locale)| locale.contains('-')) {
            Some((name, locale)) => (column.name, column.language) = (name.into(), shop.language(locale)?),
            None => column.name = suffix.into(),
        },
        (_, "") => {}
        (Kind::Price(..), code) => column.currency = shop.currency(code)?,
        (_, locale) if field.translated => column.language = shop.language(locale)?,
        _ => return Err(Some(format!("{} takes no suffix", field.name))),
    }
    Ok(column)
}

/// The field, and what follows its name.
fn split<'a>(header: &'a str, fields: &'static [Field]) -> Option<(&'static Field, &'a str)> {
    const CUSTOM: &str = "custom_";
    let (name, suffix) = header.split_once('.').unwrap_or((header, ""));
    let field = fields.iter().find(|field| names(field).any(|known| letters(known).eq(letters(name))));
    field.map(|field| (field, suffix.trim())).or_else(|| {
        let (prefix, name) = header.split_at_checked(CUSTOM.len())?;
        let field = fields.iter().find(|field| field.kind == Kind::CustomField)?;
        prefix.eq_ignore_ascii_case(CUSTOM).then_some((field, name))
    })
}

fn names(field: &Field) -> impl Iterator<Item = &'static str> {
    std::iter::once(field.name).chain(field.aliases.iter().copied())
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !c.is_whitespace() && !matches!(c, '_' | '-')).map(|c| c.to_ascii_lowercase())
}

fn nearest(header: &str, fields: &'static [Field]) -> Option<String> {
    let name: String = header.split('.').next()?.to_lowercase().chars().take(64).collect();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&name, known);
    let known = fields.iter().flat_map(names).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    Some(format!("nearest: {known}"))
}
