//! Reads the shop's languages, currencies and defaults.

use rust_decimal::prelude::ToPrimitive;
use serde_json::Value as Json;

use crate::catalog::{Id, Shop, Value};
use crate::channel::{Backend, Select};
use crate::error::{Error, Result};

pub fn load_shop(parent_category: Option<Id>, category_layout: Option<Id>, backend: &mut dyn Backend) -> Result<Shop> {
    let currencies = backend.select(Select::new("currency", ["id", "iso_code", "factor"]))?;
    let parent_category =
        match parent_category {
            None => storefront_root(backend)?,
            Some(id) => Some(existing("category", Some(id), backend)?.ok_or_else(|| {
                Error::Option(format!("--parent-category: the shop has no category with the id {id}"))
            })?),
        };
    let factor = |row: &[Value]| Some((row[0].id()?, row[2].decimal()?.to_f64()?));
    let mut factors: Vec<(Id, f64)> = currencies.iter().filter_map(factor).collect();
    factors.sort_by_key(|(id, _)| (*id != Id::DEFAULT_CURRENCY, *id));
    let mut currencies: Vec<(String, Id)> =
        currencies.iter().filter_map(|row| Some((row[1].text()?.into(), row[0].id()?))).collect();
    currencies.sort_by_key(|(code, id)| (*id != Id::DEFAULT_CURRENCY, code.clone()));
    Ok(Shop {
        languages: languages(backend)?,
        currencies,
        factors,
        default_tax: existing("tax", configured_id("core.tax.defaultTaxRate", backend)?, backend)?,
        parent_category,
        category_layout: existing("cms_page", category_layout, backend)?,
    })
}

/// A language goes by its ISO code. One that inherits may lack that, and then goes by its locale if that is free.
fn languages(backend: &mut dyn Backend) -> Result<Vec<(String, Id)>> {
    let languages = backend.select(Select::new("language", ["id", "translation_code_id", "locale_id"]))?;
    let locale_of = |row: &[Value]| {
        let taken = languages.iter().any(|other| other[1] == row[2]);
        row[1].id().or(row[2].id().filter(|_| !taken))
    };
    let locales =
        backend.select(Select::new("locale", ["id", "code"]).among("id", languages.iter().filter_map(locale_of)))?;
    let code_of = |locale: Id| locales.iter().find(|row| row[0].id() == Some(locale)).and_then(|row| row[1].text());
    let mut languages: Vec<_> =
        languages.iter().filter_map(|row| Some((code_of(locale_of(row)?)?.into(), row[0].id()?))).collect();
    languages.sort();
    Ok(languages)
}

/// The navigation root of the oldest storefront, an active one if there is any.
fn storefront_root(backend: &mut dyn Backend) -> Result<Option<Id>> {
    let select = Select::new("sales_channel", ["active", "created_at", "id", "navigation_category_id"]);
    let storefronts = backend.select(select.with("type_id", Id::STOREFRONT_TYPE))?;
    Ok(storefronts.iter().min_by_key(|row| (row[0].int() != Some(1), &row[1], &row[2])).and_then(|row| row[3].id()))
}

fn configured_id(key: &str, backend: &mut dyn Backend) -> Result<Option<Id>> {
    let select = Select::new("system_config", ["configuration_value"]).with("configuration_key", key);
    let setting = backend.select(select.with("sales_channel_id", Value::Null))?;
    Ok(setting.cells.first().and_then(|value| value.json::<Json>()?["_value"].as_str()?.parse().ok()))
}

fn existing(table: &'static str, id: Option<Id>, backend: &mut dyn Backend) -> Result<Option<Id>> {
    let Some(id) = id else { return Ok(None) };
    Ok(backend.select(Select::new(table, ["id"]).with("id", id))?.cells.first().and_then(Value::id))
}
