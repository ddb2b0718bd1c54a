use std::path::Path;

use super::shopware::{self, Profile};
use super::{Blueprint, Deputy, PluginType, Scene, category, extra, metadata, product, rule};
use crate::catalog::Reference;
use crate::error::{Error, Result};
use crate::mapping::{Field, Kind, Mapping, field_of, quote};
use crate::run::Options;
use crate::source::{Header, Reader, Record, Role, Settings};

/// The registry's entry for a data type.
pub struct Agent {
    pub data_type: &'static str,
    pub fields: &'static [Field],
    /// The columns that tell what a row is about. Each export has them.
    pub keys: &'static [&'static str],
    /// The columns that an export begins with. The others follow as they are declared.
    pub leading: &'static [&'static str],
    /// Exported only on request, or as translations.
    pub omitted: &'static [&'static str],
    /// What its rows create, whatever the `autoCreate` settings say.
    pub creates: &'static [Reference],
    /// The cells of some columns, row by row.
    pub example: &'static [(&'static str, &'static [&'static str])],
    pub deputy: fn(&mut Blueprint) -> Result<Box<dyn Deputy>>,
}

static AGENTS: [&Agent; 7] = [
    &product::PRODUCT,
    &product::VARIANTS,
    &category::AGENT,
    &product::INVENTORY,
    &metadata::AGENT,
    &extra::AGENT,
    &rule::AGENT,
];

impl Agent {
    pub fn all() -> &'static [&'static Self] {
        &AGENTS
    }

    pub fn names() -> Vec<&'static str> {
        AGENTS.iter().map(|agent| agent.data_type).collect()
    }

    pub fn of(data_type: &str, plugin: Option<&PluginType>) -> Result<&'static Self> {
        if let Some(plugin) = plugin {
            return plugin.agent(data_type);
        }
        let unknown =
            || Error::Option(format!("--type: {} is not one of {}", quote(data_type), Self::names().join(", ")));
        AGENTS.into_iter().find(|agent| agent.data_type == data_type).ok_or_else(unknown)
    }

    /// `goes_on` is asked with the number of records so far, where opening reads the whole file.
    /// A file of Shopware's comes with its profile, whose agent then takes this one's place.
    pub fn open(
        &self,
        file: &Path,
        options: &Options,
        directory: &Path,
        goes_on: &dyn Fn(usize) -> bool,
    ) -> Result<(Reader, Header, Option<Profile>)> {
        let settings = Settings {
            format: options.format,
            encoding: options.encoding()?,
            delimiter: options.delimiter,
            sheet: options.sheet.as_deref(),
            record_path: options.record_path.as_deref(),
            list_delimiter: options.list_delimiter.trim(),
            role_of: &|header| self.role_of(header, options),
            has_php_quotes: &|header| matches!(shopware::recognise(self, header, options), Ok(Some(_))),
            directory,
            goes_on,
        };
        let (reader, mut header) = Reader::open(file, &settings)?;
        let profile = shopware::recognise(self, &header, options)?;
        if let Some(Profile { agent, .. }) = &profile {
            header.roles = header.names.cells().map(|name| agent.role_of(name, options)).collect();
        }
        Ok((reader, header, profile))
    }

    fn role_of(&self, header: &str, options: &Options) -> Role {
        let Some(field) = self.field_of(header, options) else { return options.mapping.role_of(header) };
        match field.role() {
            _ if field.kind.takes_name() && header.eq_ignore_ascii_case(field.name) => Role::Unknown,
            _ if field.kind == Kind::Key && self.keys.contains(&field.name) => Role::Key,
            role => role,
        }
    }

    pub fn field_of(&self, header: &str, options: &Options) -> Option<&'static Field> {
        field_of(options.mapping.column_of(header, &options.aliases), self.fields)
    }

    pub fn mapping(&self, headers: &Record, Scene { options, shop, .. }: &Scene) -> Result<Mapping> {
        Mapping::new(headers, (&options.mapping, &options.aliases), self.fields, shop)
    }

    /// In the order of an export.
    pub fn ordered_fields(&self) -> Vec<&'static Field> {
        let mut fields: Vec<_> = self.fields.iter().collect();
        fields.sort_by_key(|field| self.leading.iter().position(|name| *name == field.name).unwrap_or(usize::MAX));
        fields
    }

    /// The header of a file to fill in, as CSV.
    pub fn template(&self, with_example: bool) -> Result<String> {
        let is_shown = |field: &&Field| !field.kind.takes_name() && !self.omitted.contains(&field.name);
        let header: Vec<&str> = self.ordered_fields().into_iter().filter(is_shown).map(|field| field.name).collect();
        let rows = self.example.iter().map(|(_, cells)| cells.len()).max().filter(|_| with_example).unwrap_or(0);
        let cell = |column: &str, row: usize| {
            let cells = self.example.iter().find(|(name, _)| *name == column);
            cells.and_then(|(_, cells)| cells.get(row).copied()).unwrap_or_default()
        };
        let write = || -> Result<_, Box<dyn std::error::Error>> {
            let mut csv = csv::Writer::from_writer(Vec::new());
            csv.write_record(&header)?;
            (0..rows).try_for_each(|row| csv.write_record(header.iter().map(|column| cell(column, row))))?;
            Ok(String::from_utf8(csv.into_inner()?)?)
        };
        write().map_err(|cause| Error::Engine(cause.to_string()))
    }
}
