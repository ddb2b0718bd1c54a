//! The two-pass driver, and a deputy for each data type that tells it what rows mean.

mod agent;
mod blueprint;
mod category;
pub mod driver;
mod edit;
pub mod export;
mod extra;
mod facet;
mod inquiry;
mod media;
mod metadata;
mod plugin;
mod portrait;
mod product;
mod register;
mod rule;
mod shopware;
mod strategy;
mod workset;

pub use agent::Agent;
pub use blueprint::Blueprint;
use export::{Filter, Sheet};
use inquiry::Inquiry;
use media::MediaColumns;
pub use metadata::owe_products;
pub use plugin::PluginType;
use serde::{Deserialize, Serialize};
use strategy::Strategy;

use crate::catalog::{Action, Changes, Id, Owed, Reference, Shop, Work, tables};
use crate::channel::{Backend, Lock};
use crate::error::{Error, Result};
use crate::feed::Roll;
use crate::limit::Stake;
use crate::mapping::{ListSyntax, RowError, Style, quote};
use crate::preview::Entry;
use crate::resolver::{Collation, Lookup, Needs, Resolver, load_shop, walk_path};
use crate::run::{HostSettings, Options, Request, ShopSettings};
use crate::source::Record;

pub trait Deputy: Sync {
    /// The key of the row's entity, and that of its parent if the row names one.
    /// Rows without a key stay in the file's order.
    fn keys<'a>(&self, _record: &'a Record) -> (&'a str, Option<&'a str>) {
        ("", None)
    }

    /// One for each row of the file, where `keys` may differ for one entity. Otherwise none.
    fn kinships(&self, _batches: Batches, _scene: &Scene, _backend: &mut dyn Backend) -> Result<Vec<Kinship>> {
        Ok(Vec::new())
    }

    fn pace(&self) -> Pace;

    /// Whether its comparisons tell the limits anything.
    fn has_stakes(&self) -> bool {
        false
    }

    fn media(&self) -> Option<&MediaColumns> {
        None
    }

    /// The products that the rows name, for a feed.
    fn roll(&self, _: &[Record], _: &Scene, _: &mut dyn Backend) -> Result<Roll> {
        Err(Error::Option("--feed does not apply to this type".into()))
    }

    /// Loads what the rows are about, applies them in order, and tells the difference. Writes nothing.
    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison>;

    /// Writes a row for each entity that passes the filter, in an order that does not depend on ids.
    fn export(&self, _: &Filter, _: Context, _: &mut dyn Backend, _: &mut Sheet) -> Result<()> {
        Err(Error::Option("this type is only imported".into()))
    }
}

pub type Batches<'a> = &'a mut dyn Iterator<Item = Result<Vec<Record>>>;

/// The digests that stand for a row's entity and for its parent.
pub struct Kinship {
    pub key: u64,
    pub parent: Option<u64>,
}

/// How a file's rows are batched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Parallel,
    /// One batch at a time, where batches would lock each other's rows.
    Serial,
    /// As one batch, where rows depend on each other through names and order.
    Whole,
}

/// What holds for the whole run.
pub struct Scene {
    pub options: Options,
    pub shop: Shop,
    pub syntax: ListSyntax,
    pub collation: Collation,
    pub host: HostSettings,
    pub strategy: Strategy,
    /// Below which the shop serves its media.
    pub media_url: String,
    /// Whether the run computes derived data.
    pub derives: bool,
}

impl Scene {
    pub fn load(request: &Request, backend: &mut dyn Backend) -> Result<Self> {
        let scene = Self::new(request.options.clone(), &request.shop, request.host, backend)?;
        Ok(Self { derives: request.derive.is_some(), ..scene })
    }

    pub fn new(options: Options, shop: &ShopSettings, host: HostSettings, backend: &mut dyn Backend) -> Result<Self> {
        Ok(Self {
            syntax: options.syntax()?,
            shop: load_shop(options.parent_category()?, shop.category_layout, backend)?,
            collation: Collation::load(backend)?,
            host,
            strategy: Strategy::default(),
            media_url: shop.media_url.clone().unwrap_or_else(|| "http://localhost".into()),
            derives: false,
            options,
        })
    }

    /// What category paths are read and written by.
    pub fn paths(&self) -> (&ListSyntax, &Shop) {
        (&self.syntax, &self.shop)
    }

    /// What an option names by its id, name or path, and the others of its kind.
    pub fn find(
        &self,
        option: &str,
        given: &str,
        reference: Reference,
        backend: &mut dyn Backend,
    ) -> Result<(Id, Resolver)> {
        let resolver = Resolver::load([reference].into(), &[], &self.options, backend)?;
        let unknown = || format!("names no {} of this shop", reference.noun());
        let named = |lookup: Lookup, _| resolver.find(lookup)?.ok_or_else(unknown);
        let id = match given.parse() {
            Ok(id) if resolver.entry(id).is_some() => Ok(id),
            _ if reference == Reference::Category => walk_path(given, self.paths(), named).map(|(_, id)| id),
            _ => named(Lookup::new(reference, given), true),
        };
        Ok((id.map_err(|reason| Error::Option(format!("{option}: {} {reason}", quote(given))))?, resolver))
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub resolver: &'a Resolver,
    pub inquiry: &'a Inquiry<'a>,
    /// By column.
    pub styles: &'a [Style],
    pub lock: Lock,
    /// Whether all that counts of a new entity is that it is accepted, since the next pass will work it out again.
    pub rough: bool,
}

#[derive(Default)]
pub struct Comparison {
    /// One for each row.
    pub outcomes: Vec<Result<Accepted, RowError>>,
    pub changes: Changes,
    pub owed: Owed,
    /// The table and id of each entity that the changes are to.
    pub touched: Vec<(&'static str, Id)>,
    /// For the limits, and so only without a lock.
    pub stakes: Vec<Stake>,
}

impl Comparison {
    /// For a change to what belongs to a product. It sets the product's `updated_at`, which `--changed-since` goes by.
    pub fn owe_product(&mut self, work: Work, product: Id) {
        self.owed.add(work, product);
        self.changes.cells(tables::PRODUCT.name, Action::Update, 1, &["id"]).push(product.into());
    }
}

#[derive(Debug, Default)]
pub struct Accepted {
    pub effect: Effect,
    /// What the row is about.
    pub entity: Id,
    pub warnings: Vec<String>,
    /// Warnings that are given once a run, not for each row.
    pub notices: Vec<&'static str>,
    pub needs: Needs,
    /// The digest of the parent's key, for a variant.
    pub parent: Option<u64>,
    /// How many products it takes back from cleanup: its own, and its parent.
    pub reactivated: usize,
    /// Only in a dry run.
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Created,
    Updated,
    #[default]
    Unchanged,
    /// Passed over, as the run only creates or only updates.
    Skipped,
}

impl Accepted {
    pub fn skipped() -> Self {
        Self { effect: Effect::Skipped, ..Self::default() }
    }
}
