//! The columns of an export.

use foldhash::HashMap;

use crate::catalog::price::key_of;
use crate::catalog::{Id, Reference};
use crate::channel::{Backend, Request, Select};
use crate::deputy::{Agent, Scene};
use crate::error::{Error, Result};
use crate::mapping::{Aliases, Column, Field, Kind, Mapping, Rules, identify};
use crate::resolver::{Lookup, Resolver};
use crate::run::ExportOptions;
use crate::source::Record;

/// More groups or custom fields than this share the columns `properties` and `custom_fields`.
const MAX_NAMED_COLUMNS: usize = 1000;

pub fn columns(
    agent: &Agent,
    options: &ExportOptions,
    scene: &Scene,
    backend: &mut dyn Backend,
) -> Result<Vec<Column>> {
    let locales = locales(&options.locales, scene)?;
    let headers = match &options.columns[..] {
        [] => all_headers(agent, &locales, scene, backend)?,
        chosen => chosen_headers(chosen, agent, &locales, scene),
    };
    let mapping = Mapping::new(
        &Record::new(1, headers.iter().map(String::as_str)),
        (&Rules::default(), &Aliases::default()),
        agent.fields,
        &scene.shop,
    );
    let Mapping { mut columns, unknown, .. } = mapping.map_err(|error| Error::Option(format!("--columns: {error}")))?;
    if !unknown.is_empty() {
        return Err(Error::Option(format!("--columns: {} has no column {}", agent.data_type, unknown.join(", "))));
    }
    if !options.columns.is_empty() {
        use_stored_names(&mut columns, scene, backend)?;
    }
    for column in &mut columns {
        let is_column = |name: &str| identify(name, agent.fields, &scene.shop).is_ok_and(|it| it.means(column));
        if let Some(header) = scene.options.aliases.header_of(is_column) {
            column.header = header.into();
        }
    }
    Ok(columns)
}

/// Checks the property groups and custom fields that chosen columns name.
fn use_stored_names(columns: &mut [Column], scene: &Scene, backend: &mut dyn Backend) -> Result<()> {
    let reference_of = |column: &Column| column.field.kind.takes_name().then(|| column.field.kind.references()[0]);
    let resolver = Resolver::load(columns.iter().filter_map(reference_of).collect(), &[], &scene.options, backend)?;
    for column in columns {
        let Some(reference) = reference_of(column) else { continue };
        let found = resolver.find(Lookup::new(reference, &column.name)).ok().flatten();
        let unknown = || {
            Error::Option(format!("--columns: {} does not name one {} of this shop", column.header, reference.noun()))
        };
        column.name = resolver.name_of(found.ok_or_else(unknown)?).into();
    }
    Ok(())
}

/// The codes to add columns for. The default language has the columns without one.
fn locales(given: &[String], scene: &Scene) -> Result<Vec<String>> {
    let languages = &scene.shop.languages;
    let mut wanted = Vec::new();
    for code in given {
        match code.trim() {
            "all" => wanted.extend(languages.iter().filter_map(|(code, _)| scene.shop.language(code).ok())),
            code => {
                wanted.push(scene.shop.language(code).map_err(|reason| Error::Option(format!("--locales: {reason}")))?)
            }
        }
    }
    let others = languages.iter().filter(|(_, id)| wanted.contains(id) && *id != Id::SYSTEM_LANGUAGE);
    Ok(others.map(|(code, _)| code.clone()).collect())
}

fn chosen_headers(chosen: &[String], agent: &Agent, locales: &[String], scene: &Scene) -> Vec<String> {
    let column = |header: &str| identify(header.trim(), agent.fields, &scene.shop).ok();
    let is_chosen = |key: &str| {
        chosen.iter().filter_map(|it| column(it)).any(|it| it.field.name == key && it.language == Id::SYSTEM_LANGUAGE)
    };
    let mut headers: Vec<String> = agent.keys.iter().filter(|key| !is_chosen(key)).map(|&key| key.into()).collect();
    for header in chosen {
        headers.push(header.clone());
        if column(header).is_some_and(|it| it.field.translated && it.language == Id::SYSTEM_LANGUAGE) {
            let translations = locales.iter().map(|locale| format!("{}.{locale}", header.trim()));
            headers.extend(translations.filter(|it| !chosen.contains(it) && column(it).is_some()));
        }
    }
    headers
}

/// Translations and other currencies come last, so that Fujin's columns keep their positions.
fn all_headers(agent: &Agent, locales: &[String], scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<String>> {
    let (mut headers, mut later) = (Vec::new(), Vec::new());
    let mut currencies: HashMap<&str, Vec<String>> = HashMap::default();
    for field in agent.ordered_fields() {
        let is_omitted = agent.omitted.contains(&field.name);
        if is_omitted && field.kind.takes_name() {
            continue;
        }
        let names =
            if field.kind.takes_name() { named(field, agent, scene, backend)? } else { vec![field.name.into()] };
        let suffixes = match field.kind {
            Kind::Price(..) if !is_omitted => {
                if !currencies.contains_key(field.column) {
                    currencies.insert(field.column, currencies_in(field.column, scene, backend)?);
                }
                &currencies[field.column][..]
            }
            Kind::Media if is_omitted => &[],
            _ if field.translated => locales,
            _ => &[],
        };
        later.extend(names.iter().flat_map(|name| suffixes.iter().map(move |suffix| format!("{name}.{suffix}"))));
        headers.extend(names.into_iter().filter(|_| !is_omitted));
    }
    Ok([headers, later].concat())
}

/// A header for each property group or custom field that a header can name without doubt.
fn named(field: &Field, agent: &Agent, scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<String>> {
    let reference = field.kind.references()[0];
    let resolver = Resolver::load([reference].into(), &[], &scene.options, backend)?;
    let mut all = resolver.all(reference);
    let mut uses: HashMap<String, usize> = HashMap::default();
    all.iter().for_each(|(_, entry)| *uses.entry(entry.name.trim().to_lowercase()).or_default() += 1);
    if reference == Reference::CustomField {
        let entity = if agent.creates.contains(&Reference::Category) { "category" } else { "product" };
        let sets = backend.select(Select::new("custom_field_set_relation", ["set_id"]).with("entity_name", entity))?;
        let fields = backend.select(Select::new("custom_field", ["id"]).among("set_id", sets.cells))?;
        all.retain(|(id, _)| fields.cells.contains(&(*id).into()));
    }
    let header = |name: &str| {
        let header = format!("{}.{name}", field.name);
        let reads_back = identify(&header, agent.fields, &scene.shop).is_ok_and(|column| column.name == name);
        (reads_back && uses[&name.to_lowercase()] == 1).then_some(header)
    };
    Ok(all.iter().filter_map(|(_, entry)| header(entry.name.trim())).take(MAX_NAMED_COLUMNS).collect())
}

/// The codes of the other currencies that products have prices in.
fn currencies_in(column: &'static str, scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<String>> {
    let others: Vec<_> = scene.shop.currencies.iter().filter(|(_, id)| *id != Id::DEFAULT_CURRENCY).collect();
    if others.is_empty() {
        return Ok(Vec::new());
    }
    let lists = backend.rows(Request::PriceKeys(column.into()))?.cells;
    let is_used =
        |currency: Id| lists.iter().any(|keys| keys.text().is_some_and(|keys| keys.contains(&key_of(currency))));
    Ok(others.into_iter().filter(|(_, id)| is_used(*id)).map(|(code, _)| code.clone()).collect())
}
