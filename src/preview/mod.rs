//! What a dry run would do: a summary for the report, and the full list on request.

mod list;
mod summary;

use list::List;
use parking_lot::Mutex;
use serde::Serialize;
pub use summary::Group;
use summary::Summary;

use crate::catalog::price::Side;
use crate::catalog::{Id, Shop};
use crate::error::Result;
use crate::limit::{Jump, JumpKind};
use crate::run::Request;

/// In the order of the summary. Outliers and deactivations point out an update that stands in the list too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Outlier(JumpKind),
    Delete,
    /// Deactivated by cleanup.
    Missing,
    Deactivate,
    Reactivate,
    Create,
    Update,
}

/// What would happen to one entity.
#[derive(Debug)]
pub struct Entry {
    pub action: Action,
    /// Its table, or else the data type.
    pub entity: &'static str,
    /// What a person knows it by. If empty, the row's key.
    pub key: String,
    /// None if no column tells them.
    pub changes: Vec<Change>,
}

/// A cell as an export would have it before and after.
#[derive(Debug, Default)]
pub struct Change {
    pub column: String,
    pub old: String,
    pub new: String,
}

pub struct Preview(Mutex<(Summary, Option<List>)>);

impl Action {
    fn name(self) -> &'static str {
        match self {
            Self::Outlier(JumpKind::Zero) => "price_zero",
            Self::Outlier(JumpKind::Fall) => "price_fall",
            Self::Outlier(JumpKind::Rise) => "price_rise",
            Self::Delete => "delete",
            Self::Missing => "missing",
            Self::Deactivate => "deactivate",
            Self::Reactivate => "reactivate",
            Self::Create => "create",
            Self::Update => "update",
        }
    }
}

impl Serialize for Action {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Entry {
    pub fn new(action: Action, entity: &'static str, key: impl Into<String>) -> Self {
        Self { action, entity, key: key.into(), changes: Vec::new() }
    }

    pub fn with(mut self, column: impl Into<String>, old: impl Into<String>, new: impl Into<String>) -> Self {
        self.changes.push(Change { column: column.into(), old: old.into(), new: new.into() });
        self
    }

    /// With the amounts in effect, which may be inherited or converted.
    pub fn of_jump(jump: Jump, column: &str, product: &str, shop: &Shop) -> Self {
        let side = if jump.side == Side::Net { "_net" } else { "" };
        let column = match jump.currency {
            Id::DEFAULT_CURRENCY => format!("{column}{side}"),
            currency => format!("{column}{side}.{}", shop.code_of(currency)),
        };
        let spell = |amount: f64| ((amount * 1e4).round() / 1e4).to_string();
        let old = jump.old.map(spell).unwrap_or_default();
        Self::new(Action::Outlier(jump.kind), "product", product).with(column, old, spell(jump.new))
    }
}

impl Preview {
    /// `None` for a real run.
    pub fn new(request: &Request) -> Result<Option<Self>> {
        let list = request.options.changes_file.as_deref().map(|path| List::create(path, request)).transpose()?;
        Ok(request.options.dry_run.then(|| Self(Mutex::new((Summary::default(), list)))))
    }

    /// In any order. Row 0 stands for the whole file.
    pub fn add(&self, row: u32, entry: &Entry) -> Result<()> {
        let (summary, list) = &mut *self.0.lock();
        summary.add(row, entry);
        list.as_mut().map_or(Ok(()), |list| list.add(row, entry))
    }

    /// Writes the list.
    pub fn finish(self, goes_on: impl Fn() -> bool) -> Result<Vec<Group>> {
        let (summary, list) = self.0.into_inner();
        list.map_or(Ok(()), |list| list.finish(goes_on))?;
        Ok(summary.groups())
    }
}
