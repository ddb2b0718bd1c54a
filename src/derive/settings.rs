use std::collections::BTreeMap;

use serde::Deserialize;

use super::url::SlugSettings;
use super::{Edition, Part};
use crate::catalog::Id;
use crate::catalog::text::php_map;

/// `derive` of the request: what only Shopware's container knows. What is left out is as in a fresh shop.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// The parts that Shopware must compute, with the reason.
    #[serde(deserialize_with = "php_map")]
    pub off: BTreeMap<Part, String>,
    #[serde(deserialize_with = "php_map")]
    pub editions: BTreeMap<Part, Edition>,
    pub(super) inherited_associations: Vec<String>,
    pub(super) id_fields: Vec<String>,
    pub(super) php_version: u32,
    pub(super) search: SearchSettings,
    pub(super) slug: SlugSettings,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct SearchSettings {
    pub enabled: bool,
    pub preserved_chars: Vec<String>,
    /// Of a token, in 6.6.
    pub minimum_length: usize,
    /// What `SearchConfigLoader` answers for each language, from 6.7.
    #[serde(deserialize_with = "php_map")]
    pub filters: BTreeMap<Id, TokenFilter>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TokenFilter {
    pub minimum_length: usize,
    pub excluded_terms: Option<Vec<String>>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            preserved_chars: ["-", "_", "+", ".", "@"].map(String::from).into(),
            minimum_length: 3,
            filters: BTreeMap::new(),
        }
    }
}
