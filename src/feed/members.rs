//! The rows of `fujin_feed_product`. They tell of files and not of the catalog, so undo's journal does not hold them.

use crate::catalog::{Action, Changes, Id, Value, tables};
use crate::channel::{Backend, Request};
use crate::error::Result;

pub(super) const TABLE: &str = "fujin_feed_product";

/// Stored as its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Listed = 1,
    /// From the last file that cleaned up.
    Missing = 2,
    /// Missing, and someone else has settled whether it is active.
    LeftAlone = 3,
}

impl Standing {
    pub(super) fn of(stored: &Value) -> Self {
        let is_stored = |standing: &Self| stored.int() == Some(*standing as i64);
        [Self::Listed, Self::Missing].into_iter().find(is_stored).unwrap_or(Self::LeftAlone)
    }

    pub(super) fn record(self, product: Id, feed: &str, changes: &mut Changes) {
        let cells = changes.cells(TABLE, Action::Update, 2, &["product_id", "feed", "standing"]);
        cells.extend([product.into(), feed.into(), (self as i64).into()]);
    }
}

/// A feed in one run.
pub struct Feed {
    pub name: String,
    job: Option<Id>,
}

impl Feed {
    pub fn new(name: &str, job: Option<Id>) -> Self {
        Self { name: name.to_lowercase(), job }
    }

    /// A member keeps the job that first listed it.
    pub fn enlist(&self, product: Id, number: &str, changes: &mut Changes) {
        const COLUMNS: [&str; 5] = ["product_id", "feed", "job_id", "standing", "product_number"];
        let row =
            [product.into(), (&*self.name).into(), self.job.into(), (Standing::Listed as i64).into(), number.into()];
        changes.cells(TABLE, Action::Upsert, 3, &COLUMNS).extend(row);
    }

    /// Of the products that these changes insert, all but the parents that have no row of their own.
    pub fn enlist_new(&self, with_row: impl Iterator<Item = Id>, changes: &mut Changes) {
        let (with_row, mut members) = (foldhash::HashSet::from_iter(with_row), Changes::default());
        for write in changes.writes.iter().filter(|it| it.action == Action::Insert && it.table == tables::PRODUCT.name)
        {
            let [Some(id), Some(number), Some(parent)] =
                ["id", "product_number", "parent_id"].map(|it| write.position(it))
            else {
                continue;
            };
            for row in write.rows.iter() {
                let id = row[id].id().filter(|id| with_row.contains(id) || !row[parent].is_null());
                id.zip(row[number].text()).into_iter().for_each(|(id, number)| self.enlist(id, number, &mut members));
            }
        }
        changes.append(members);
    }

    pub(super) fn miss(&self, product: Id, changes: &mut Changes) {
        let row = [product.into(), (&*self.name).into(), (Standing::Missing as i64).into(), self.job.into()];
        changes.cells(TABLE, Action::Update, 2, &["product_id", "feed", "standing", "dropped_by"]).extend(row);
    }

    pub fn forget(&self, product: Id, changes: &mut Changes) {
        changes.cells(TABLE, Action::Delete, 2, &["product_id", "feed"]).extend([product.into(), (&*self.name).into()]);
    }
}

/// For an undo: what a wrong file has listed first must not go with the next right one, and what it has dropped is listed again.
pub fn take_back(job: Id, backend: &mut dyn Backend) -> Result<()> {
    let (mut changes, [missing, listed]) =
        (Changes::default(), [Standing::Missing, Standing::Listed].map(|it| Value::from(it as i64)));
    changes.cells(TABLE, Action::Update, 2, &["dropped_by", "standing", "standing"]).extend([
        job.into(),
        missing,
        listed,
    ]);
    changes.cells(TABLE, Action::Delete, 1, &["job_id"]).push(job.into());
    backend.send(Request::Write(changes))
}
