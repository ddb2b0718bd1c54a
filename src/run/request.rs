use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Deserialize;

use crate::catalog::Id;
use crate::catalog::text::HtmlSettings;
use crate::depot::ConnectionSettings;
use crate::error::{Error, Result};
use crate::mapping::{DecimalMark, quote};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Request {
    pub data_type: String,
    pub file: PathBuf,
    pub error_file: Option<PathBuf>,
    pub work_directory: PathBuf,
    pub owner: Option<String>,
    pub connection: ConnectionSettings,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub shop: ShopSettings,
}

/// What only Shopware's container knows.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ShopSettings {
    pub category_layout: Option<Id>,
    pub html: HtmlSettings,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    pub dry_run: bool,
    pub batch_size: usize,
    pub concurrency: usize,
    parent_category: Option<String>,
    pub lists: ListMode,
    encoding: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    pub list_delimiter: String,
    pub category_path_delimiter: String,
    pub auto_create_categories: bool,
    pub auto_create_custom_fields: bool,
    pub auto_create_property_options: bool,
    pub auto_create_manufacturers: bool,
    pub auto_create_variant_parents: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListMode {
    Replace,
    Add,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            dry_run: false,
            batch_size: 500,
            concurrency: 8,
            parent_category: None,
            lists: ListMode::Replace,
            encoding: None,
            decimal_mark: None,
            list_delimiter: "|".into(),
            category_path_delimiter: ">".into(),
            auto_create_categories: true,
            auto_create_custom_fields: true,
            auto_create_property_options: true,
            auto_create_manufacturers: true,
            auto_create_variant_parents: false,
        }
    }
}

impl Request {
    pub fn from_json(json: &str) -> Result<Self> {
        const MAX_CONCURRENCY: usize = 64;
        let request: Self =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
                let (path, cause) = (error.path().to_string(), error.inner().to_string());
                // The cause quotes the value.
                let cause = if path.contains("password") {
                    "it must be text"
                } else {
                    cause.split(" at line ").next().unwrap_or_default()
                };
                Error::Option(format!("{} is not valid: {cause}", path.trim_start_matches("options.")))
            })?;
        if request.options.batch_size == 0 {
            return Err(Error::Option("--batch-size must be at least 1".into()));
        }
        if !(1..=MAX_CONCURRENCY).contains(&request.options.concurrency) {
            return Err(Error::Option(format!("--concurrency must be between 1 and {MAX_CONCURRENCY}")));
        }
        Ok(request)
    }
}

impl Options {
    pub fn parent_category(&self) -> Result<Option<Id>> {
        let parse = |hex: &String| {
            hex.parse().map_err(|reason| Error::Option(format!("--parent-category: {} {reason}", quote(hex))))
        };
        self.parent_category.as_ref().map(parse).transpose()
    }

    pub fn encoding(&self) -> Result<&'static Encoding> {
        let Some(label) = &self.encoding else { return Ok(encoding_rs::UTF_8) };
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::Option(format!(
                "--encoding: {} is not an encoding such as utf-8, windows-1252 or iso-8859-15",
                quote(label)
            ))
        })
    }
}
