//! The shop's settings that derived data depend on.

use super::Edition;
use crate::catalog::Id;

#[derive(Debug, Default)]
pub struct Facts {
    pub product_columns: Vec<String>,
    pub has_teasers: bool,
    pub languages: Vec<Language>,
    pub search_configs: Vec<SearchConfig>,
    pub storefronts: Vec<Storefront>,
    /// The route, the sales channel unless it is the default, and the template.
    pub url_templates: Vec<(String, Option<Id>, Option<String>)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Language {
    pub id: Id,
    pub parent: Option<Id>,
    pub is_active: bool,
    /// Whether a sales channel offers it.
    pub is_offered: bool,
}

#[derive(Debug)]
pub struct SearchConfig {
    pub language: Id,
    pub minimum_length: usize,
    /// A JSON list.
    pub excluded_terms: Option<String>,
    /// Only the searchable ones.
    pub fields: Vec<SearchField>,
}

#[derive(Debug)]
pub struct SearchField {
    pub accessor: String,
    pub is_tokenized: bool,
    pub ranking: i64,
}

/// An active sales channel that is not headless.
#[derive(Debug)]
pub struct Storefront {
    pub id: Id,
    /// Those of its domains.
    pub languages: Vec<Language>,
    /// The categories of its navigation, footer and service menu.
    pub entry_points: Vec<Id>,
}

impl Facts {
    pub fn product_has(&self, column: &str) -> bool {
        self.product_columns.iter().any(|name| name == column)
    }

    /// A guess, for where no probe has told.
    pub fn edition(&self) -> Edition {
        match (self.has_teasers, self.product_has("type")) {
            (true, true) => Edition::V6_7_13,
            (false, true) => Edition::V6_7,
            (_, false) => Edition::V6_6,
        }
    }
}

impl Language {
    /// Where a translation is looked for, in order.
    pub fn chain(self) -> impl Iterator<Item = Id> {
        [self.id].into_iter().chain(self.parent).chain([Id::SYSTEM_LANGUAGE])
    }
}
