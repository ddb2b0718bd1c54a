//! The two-pass driver, and a deputy for each data type that tells it what rows mean.

mod agent;
mod blueprint;
pub mod driver;
mod edit;
mod facet;
mod product;
mod workset;

pub use agent::Agent;
pub use blueprint::Blueprint;

use crate::catalog::{Changes, Owed, Shop};
use crate::channel::{Backend, Lock};
use crate::error::Result;
use crate::mapping::{ListSyntax, NumberStyle, RowError};
use crate::resolver::{Collation, Needs, Resolver};
use crate::run::Options;
use crate::source::Record;

pub trait Deputy: Sync {
    /// The key of the row's entity, and that of its parent if the row names one.
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>);

    /// Loads what the rows are about, applies them in order, and tells the difference. Writes nothing.
    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison>;
}

/// What holds for the whole run.
pub struct Scene {
    pub options: Options,
    pub shop: Shop,
    pub syntax: ListSyntax,
    pub collation: Collation,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub resolver: &'a Resolver,
    /// By column.
    pub number_styles: &'a [NumberStyle],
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
    /// How many entities the changes are to.
    pub touched: usize,
}

#[derive(Debug, Default)]
pub struct Accepted {
    pub effect: Effect,
    pub warnings: Vec<String>,
    /// Warnings that are given once a run, not for each row.
    pub notices: Vec<&'static str>,
    pub needs: Needs,
    /// The digest of the parent's key, for a variant.
    pub parent: Option<u64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    Created,
    Updated,
    #[default]
    Unchanged,
}
