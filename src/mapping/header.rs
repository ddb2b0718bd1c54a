//! Finds the field of each header, whatever its case and spacing.

use super::names::{self, position};
use super::rewrite::{Computed, Rewrite, label};
use super::rules::{Origin, OtherColumns, about, refusal};
use super::{Aliases, Column, Field, Kind, Rules, quote};
use crate::catalog::{Id, Shop};
use crate::error::{Error, Result};
use crate::source::Record;

/// The column in which an error file gives the reason. Import passes over it.
pub const ERROR_COLUMN: &str = "_error";
const ROW_TYPE_COLUMN: &str = "_row_type";

#[derive(Default)]
pub struct Mapping {
    /// First those of the rules, in their order.
    pub columns: Vec<Column>,
    /// Each header that fits no field and that no rule reads, with a hint.
    pub unknown: Vec<String>,
    /// For each rule, the headers that it reads.
    pub sources: Vec<Vec<usize>>,
    /// `None` if the file's records serve as they are.
    pub rewrite: Option<Rewrite>,
}

impl Mapping {
    /// An alias renames like a rule, but its header may be missing and its column unknown.
    pub fn new(
        headers: &Record,
        (rules, aliases): (&Rules, &Aliases),
        fields: &'static [Field],
        shop: &Shop,
    ) -> Result<Self> {
        let (mut mapping, mut computed) = (Self::default(), Vec::new());
        for (name, rule) in &rules.columns {
            let refuse = |reason| refusal(about(name, reason));
            let column = identify(name.trim(), fields, shop).map_err(|hint| {
                let is_reversed = rule.only_renames() && field_of(&rule.origin.headers()[0], fields).is_some();
                let hint = hint.or_else(|| is_reversed.then(|| "our column comes first, then the file's".into()));
                refuse(format!("this data type has no such column{}", bracketed(hint)))
            })?;
            if let Some(twin) = mapping.columns.iter().position(|other| other.means(&column)) {
                return Err(refuse(format!("the rule for {} fills it already", quote(&rules.columns[twin].0))));
            }
            let sources = positions(rule.origin.headers(), headers).map_err(refuse)?;
            let names = Vec::from_iter(sources.iter().map(|&index| headers.get(index).trim().to_owned()));
            // Deputies tell columns apart by their index, so a header's second column gets a copy.
            let is_direct = rule.only_renames()
                && aliases.column_of(&names[0]) == names[0]
                && mapping.columns.iter().all(|other| other.index != sources[0]);
            let column = match is_direct {
                true => Column { index: sources[0], header: names.concat(), ..column },
                false => Column { index: headers.width() + computed.len(), header: label(name, &names), ..column },
            };
            if !is_direct {
                let (column, rule, sources) = (column.clone(), rule.clone(), sources.clone());
                computed.push(Computed { column, rule, sources, tree: Default::default() });
            }
            mapping.columns.push(column);
            mapping.sources.push(sources);
        }
        let filter = rules.filter.as_ref().map(|it| positions(it.headers(), headers).map(|at| (it.clone(), at)));
        let filter = filter.transpose().map_err(|reason| refusal(format!("filter: {reason}")))?;
        mapping.add_others(headers, (rules, aliases), fields, shop)?;

        if filter.is_some() || !computed.is_empty() {
            let is_kept = |index| mapping.columns.iter().any(|column| column.index == index);
            mapping.rewrite = Some(Rewrite { kept: (0..headers.width()).map(is_kept).collect(), computed, filter });
        }
        Ok(mapping)
    }

    /// The headers that no rule renames.
    fn add_others(
        &mut self,
        headers: &Record,
        (rules, aliases): (&Rules, &Aliases),
        fields: &'static [Field],
        shop: &Shop,
    ) -> Result<()> {
        let ignored = positions(&rules.ignore, headers).map_err(|reason| refusal(format!("ignore: {reason}")))?;
        let renames =
            rules.columns.iter().zip(&self.sources).filter(|((_, it), _)| matches!(it.origin, Origin::Header(_)));
        let renamed: Vec<usize> = renames.map(|(_, sources)| sources[0]).collect();
        for (index, header) in headers.cells().map(str::trim).enumerate() {
            let name = aliases.column_of(header);
            let loses_its_name = renamed.contains(&index) || rules.other_columns == OtherColumns::Ignore;
            if name.is_empty() || name == ERROR_COLUMN || ignored.contains(&index) || (name == header && loses_its_name)
            {
                continue;
            }
            match identify(name, fields, shop) {
                Ok(column) if self.columns[..self.sources.len()].iter().any(|ruled| ruled.means(&column)) => {}
                Ok(column) => self.add(Column { index, header: header.into(), ..column })?,
                Err(_) if rules.reads(header) => {}
                // As a product file, its `custom_field_name` would create the custom field `field_name`.
                Err(_) if name == ROW_TYPE_COLUMN => {
                    return Err(Error::File(format!(
                        "the column {header} belongs to entities_metadata and product_extra; name the file's --type"
                    )));
                }
                Err(hint) if name != header => {
                    self.unknown.push(format!("{} as {}{}", quote(header), quote(name), bracketed(hint)))
                }
                Err(hint) => self.unknown.push(quote(header) + &bracketed(hint)),
            }
        }
        Ok(())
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

fn positions(names: &[String], headers: &Record) -> Result<Vec<usize>, String> {
    names.iter().map(|name| position(name, headers)).collect()
}

fn bracketed(hint: Option<String>) -> String {
    hint.map(|hint| format!(" ({hint})")).unwrap_or_default()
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
    Some(format!("nearest: {}", names::nearest(header.split('.').next()?, fields.iter().flat_map(names))?))
}
