//! Reads the shop's languages, search settings, storefronts and URL templates.

use crate::catalog::{Id, Value};
use crate::channel::{Backend, Select};
use crate::derive::{Facts, Language, SearchConfig, SearchField, Storefront};
use crate::error::Result;

pub fn load(backend: &mut dyn Backend) -> Result<Facts> {
    let languages = languages(backend)?;
    let templates = backend.select(Select::new("seo_url_template", ["route_name", "sales_channel_id", "template"]))?;
    let template = |row: &[Value]| Some((row[0].text()?.into(), row[1].id(), row[2].text().map(String::from)));
    Ok(Facts {
        product_columns: backend.describe("product")?.columns.iter().map(|column| column.name.clone()).collect(),
        has_teasers: backend.describe("product_translation")?.column("description_teaser").is_some(),
        search_configs: search_configs(backend)?,
        storefronts: storefronts(&languages, backend)?,
        url_templates: templates.iter().filter_map(template).collect(),
        languages,
    })
}

fn languages(backend: &mut dyn Backend) -> Result<Vec<Language>> {
    let active = backend.describe("language")?.column("active").map(|_| "active");
    let rows = backend.select(Select::new("language", ["id", "parent_id"].into_iter().chain(active)))?;
    let offered = backend.select(Select::new("sales_channel_language", ["language_id"]))?;
    let language = |row: &[Value]| {
        let is_active = row.get(2).is_none_or(|active| active.int() == Some(1));
        Some(Language { id: row[0].id()?, parent: row[1].id(), is_active, is_offered: offered.cells.contains(&row[0]) })
    };
    let mut languages: Vec<_> = rows.iter().filter_map(language).collect();
    languages.sort_by_key(|language| language.id);
    Ok(languages)
}

fn search_configs(backend: &mut dyn Backend) -> Result<Vec<SearchConfig>> {
    let columns = ["id", "language_id", "min_search_length", "excluded_terms"];
    let configs = backend.select(Select::new("product_search_config", columns))?;
    let columns = ["id", "product_search_config_id", "field", "tokenize", "ranking"];
    let fields = backend.select(Select::new("product_search_config_field", columns).with("searchable", 1))?;
    let mut fields: Vec<&[Value]> = fields.iter().collect();
    fields.sort_unstable();
    let field = |row: &&[Value]| {
        Some(SearchField { accessor: row[2].text()?.into(), is_tokenized: row[3].int()? != 0, ranking: row[4].int()? })
    };
    let config = |row: &[Value]| {
        Some(SearchConfig {
            language: row[1].id()?,
            minimum_length: row[2].int()?.try_into().unwrap_or(0),
            excluded_terms: row[3].text().map(String::from),
            fields: fields.iter().filter(|field| field[1] == row[0]).filter_map(field).collect(),
        })
    };
    Ok(configs.iter().filter_map(config).collect())
}

fn storefronts(languages: &[Language], backend: &mut dyn Backend) -> Result<Vec<Storefront>> {
    let columns = ["id", "type_id", "navigation_category_id", "footer_category_id", "service_category_id"];
    let channels = backend.select(Select::new("sales_channel", columns).with("active", 1))?;
    let domains = backend.select(Select::new("sales_channel_domain", ["sales_channel_id", "language_id"]))?;
    let storefront = |row: &[Value]| {
        let has_domain =
            |language: &&Language| domains.iter().any(|it| it[0] == row[0] && it[1].id() == Some(language.id));
        Some(Storefront {
            id: row[0].id()?,
            languages: languages.iter().filter(has_domain).copied().collect(),
            entry_points: row[2..].iter().filter_map(Value::id).collect(),
        })
    };
    Ok(channels.iter().filter(|row| row[1].id() != Some(Id::HEADLESS_TYPE)).filter_map(storefront).collect())
}
