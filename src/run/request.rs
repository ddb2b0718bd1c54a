use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Deserialize;

use super::{MatchBy, Mode, Origin};
use crate::catalog::Id;
use crate::catalog::text::HtmlSettings;
use crate::depot::ConnectionSettings;
use crate::deputy::PluginType;
use crate::deputy::export::{ExportFormat, LineEnd};
use crate::derive;
use crate::error::{Error, Result};
use crate::feed::{self, Cleanup};
use crate::indexer::{Probe, Reindex};
use crate::limit;
use crate::mapping::time::DateOrder;
use crate::mapping::{Aliases, DecimalMark, ListSyntax, Rules, quote};
use crate::media::{self, MediaHost, Thumbnails};
use crate::outbound::Policy;
use crate::remote::Transfer;
use crate::source::{Delimiter, Format};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Request {
    #[serde(default)]
    pub data_type: String,
    #[serde(default)]
    pub file: PathBuf,
    pub error_file: Option<PathBuf>,
    pub work_directory: PathBuf,
    pub owner: Option<String>,
    pub connection: ConnectionSettings,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub shop: ShopSettings,
    #[serde(default)]
    pub host: HostSettings,
    /// Makes the run an export.
    pub export: Option<ExportOptions>,
    pub plugin_type: Option<PluginType>,
    /// `None` leaves all derived data to Shopware.
    pub derive: Option<derive::Settings>,
    pub reindex: Option<Reindex>,
    pub probe: Option<Probe>,
    /// Makes the run take back what this job did.
    pub undo: Option<Id>,
    pub transfer: Option<Transfer>,
    pub job: Option<Job>,
    pub slice: Option<Slice>,
    /// `None` ignores the columns for media.
    pub media: Option<MediaHost>,
}

/// The tracked job that a run writes for, as long as it holds the job's token.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Job {
    pub id: Id,
    pub lock_token: String,
    /// Whether each batch records what it takes to undo it.
    #[serde(default)]
    pub undoable: bool,
    /// Whether it goes on after an interruption, with batches in its ledger.
    #[serde(default)]
    pub resumes: bool,
}

/// A part of the file, for a host that has little time. It counts rows as they are arranged into families.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slice {
    pub start: usize,
    pub rows: usize,
    /// For how long downloads may begin.
    pub seconds: Option<u64>,
}

/// What the host wants to be asked or told.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct HostSettings {
    pub ownership: bool,
    pub rule_conditions: bool,
    pub changed_ids: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ExportOptions {
    pub columns: Vec<String>,
    pub locales: Vec<String>,
    pub sales_channel: Option<String>,
    pub category: Option<String>,
    pub manufacturer: Option<String>,
    pub changed_since: Option<String>,
}

/// What only Shopware's container knows.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ShopSettings {
    pub category_layout: Option<Id>,
    pub html: HtmlSettings,
    pub media_url: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    pub dry_run: bool,
    /// Takes a dry run's full list.
    pub changes_file: Option<PathBuf>,
    /// Goes on past the limits.
    pub force: bool,
    /// Goes on past a limit that is exceeded by no more than this count.
    #[serde(deserialize_with = "limit::counts_from_text")]
    pub confirmed: BTreeMap<String, usize>,
    pub limits_from: usize,
    /// These five are in percent.
    pub max_price_jumps: usize,
    pub max_deactivated: usize,
    pub max_failed: Option<usize>,
    pub price_fall: usize,
    pub price_rise: usize,
    pub batch_size: usize,
    pub concurrency: usize,
    parent_category: Option<String>,
    pub lists: ListMode,
    encoding: Option<String>,
    pub format: Option<Format>,
    pub delimiter: Option<Delimiter>,
    pub sheet: Option<String>,
    pub record_path: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    pub export_format: Option<ExportFormat>,
    pub export_delimiter: Option<Delimiter>,
    pub export_decimal_mark: Option<DecimalMark>,
    pub export_encoding: Option<String>,
    pub export_line_end: Option<LineEnd>,
    pub list_delimiter: String,
    pub category_path_delimiter: String,
    pub auto_create_categories: bool,
    pub auto_create_custom_fields: bool,
    pub auto_create_property_options: bool,
    pub auto_create_manufacturers: bool,
    pub auto_create_variant_parents: bool,
    /// `None` leaves it to the file's origin.
    pub match_by: Option<MatchBy>,
    pub mode: Mode,
    set_on_create: String,
    pub new_active: Option<bool>,
    pub new_category: Option<String>,
    pub new_sales_channel: Option<String>,
    pub origin: Origin,
    pub feed: Option<String>,
    pub cleanup: Option<Cleanup>,
    /// In percent.
    pub max_missing: usize,
    /// In days.
    pub delete_after: u16,
    pub stock: StockMode,
    pub aliases: Aliases,
    #[serde(deserialize_with = "Rules::from_text")]
    pub mapping: Rules,
    allowed_hosts: String,
    pub media_download: bool,
    pub media_recheck: bool,
    pub media_import_mode: media::Mode,
    pub media_thumbnails: Thumbnails,
    pub media_workers: usize,
    /// To one host.
    pub media_connections: usize,
    /// In seconds.
    pub media_timeout: usize,
    /// In megabytes.
    pub media_max_size: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StockMode {
    Absolute,
    MinusOpenOrders,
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
            changes_file: None,
            force: false,
            confirmed: BTreeMap::new(),
            limits_from: limit::FROM_PRODUCTS,
            max_price_jumps: limit::SHARE,
            max_deactivated: limit::SHARE,
            max_failed: None,
            price_fall: limit::FALL,
            price_rise: limit::RISE,
            batch_size: 500,
            concurrency: 8,
            parent_category: None,
            lists: ListMode::Replace,
            encoding: None,
            format: None,
            delimiter: None,
            sheet: None,
            record_path: None,
            decimal_mark: None,
            date_order: None,
            export_format: None,
            export_delimiter: None,
            export_decimal_mark: None,
            export_encoding: None,
            export_line_end: None,
            list_delimiter: "|".into(),
            category_path_delimiter: ">".into(),
            auto_create_categories: true,
            auto_create_custom_fields: true,
            auto_create_property_options: true,
            auto_create_manufacturers: true,
            auto_create_variant_parents: false,
            match_by: None,
            mode: Mode::Both,
            set_on_create: String::new(),
            new_active: None,
            new_category: None,
            new_sales_channel: None,
            origin: Origin::Auto,
            feed: None,
            cleanup: None,
            max_missing: 20,
            delete_after: 30,
            stock: StockMode::Absolute,
            aliases: Aliases::default(),
            mapping: Rules::default(),
            allowed_hosts: String::new(),
            media_download: true,
            media_recheck: false,
            media_import_mode: media::Mode::Native,
            media_thumbnails: Thumbnails::Queued,
            media_workers: 8,
            media_connections: 16,
            media_timeout: 20,
            media_max_size: 100,
        }
    }
}

/// Reads what the host passes in. An error names the key, and never a password.
pub fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        // The cause quotes the value.
        let cause = if path.contains("password") {
            "it must be text"
        } else {
            cause.split(" at line ").next().unwrap_or_default()
        };
        let cause = cause.replace("unknown variant", "unknown value");
        Error::Option(format!("{} is not valid: {cause}", path.trim_start_matches("options.")))
    })
}

impl Request {
    pub fn from_json(json: &str) -> Result<Self> {
        const MAX_CONCURRENCY: usize = 64;
        let request: Self = parse(json)?;
        if request.options.batch_size == 0 {
            return Err(Error::Option("--batch-size must be at least 1".into()));
        }
        if !(1..=MAX_CONCURRENCY).contains(&request.options.concurrency) {
            return Err(Error::Option(format!("--concurrency must be between 1 and {MAX_CONCURRENCY}")));
        }
        request.options.syntax()?;
        request.options.policy()?;
        limit::check_options(&request.options)?;
        media::check_limits(&request.options)?;
        feed::check_options(&request.options)?;
        request.options.parent_category()?;
        Ok(request)
    }
}

impl Options {
    pub fn syntax(&self) -> Result<ListSyntax> {
        ListSyntax::new(&self.list_delimiter, &self.category_path_delimiter)
    }

    pub fn match_by(&self) -> &MatchBy {
        self.match_by.as_ref().unwrap_or(&MatchBy::ProductNumber)
    }

    /// Split as a CSV header is, so that a quoted name can hold a comma.
    pub fn set_on_create(&self) -> Result<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(self.set_on_create.as_bytes());
        let names = reader.headers().map_err(|cause| Error::Option(format!("--set-on-create: {cause}")))?;
        Ok(names.iter().map(Into::into).collect())
    }

    pub fn policy(&self) -> Result<Policy> {
        Policy::allowing(&self.allowed_hosts)
    }

    pub fn parent_category(&self) -> Result<Option<Id>> {
        let parse = |hex: &String| {
            hex.parse().map_err(|reason| Error::Option(format!("--parent-category: {} {reason}", quote(hex))))
        };
        self.parent_category.as_ref().map(parse).transpose()
    }

    pub fn encoding(&self) -> Result<Option<&'static Encoding>> {
        let Some(label) = &self.encoding else { return Ok(None) };
        Encoding::for_label_no_replacement(label.as_bytes()).map(Some).ok_or_else(|| {
            Error::Option(format!(
                "--encoding: {} is not an encoding such as utf-8, windows-1252 or iso-8859-15",
                quote(label)
            ))
        })
    }
}
