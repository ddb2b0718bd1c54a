//! Where only new entities take images, one counts as new until it has them. Otherwise a kill or a dead link would
//! leave it without for good.

use foldhash::HashSet;

use super::MediaColumns;
use crate::catalog::{Action, Changes, Id, Value};
use crate::channel::{Backend, Select};
use crate::deputy::{Comparison, Effect, Scene};
use crate::error::Result;
use crate::source::Record;

const TABLE: &str = "fujin_media_due";

/// The indexes of the columns that only a new entity takes.
pub struct Due(Vec<usize>);

impl Due {
    pub fn new(columns: &MediaColumns, scene: &Scene) -> Option<Self> {
        let only_creates = scene.options.mode.passes_over(false);
        let kept = columns.all().filter(|column| only_creates || scene.strategy.is_creation_only(column));
        Some(Self(kept.map(|column| column.index).collect())).filter(|due| !due.0.is_empty())
    }

    /// In the transaction that creates the entities.
    pub fn record(&self, comparison: &Comparison, changes: &mut Changes) {
        for row in comparison.outcomes.iter().flatten().filter(|row| row.effect == Effect::Created) {
            changes.cells(TABLE, Action::Upsert, 0, &["id"]).push(row.entity.into());
        }
    }

    pub fn among(&self, entities: impl Iterator<Item = Id>, backend: &mut dyn Backend) -> Result<HashSet<Id>> {
        Ok(backend
            .select(Select::new(TABLE, ["id"]).among("id", entities))?
            .cells
            .iter()
            .filter_map(Value::id)
            .collect())
    }

    pub fn settle(&self, entity: Id, changes: &mut Changes) {
        changes.cells(TABLE, Action::Delete, 1, &["id"]).push(entity.into());
    }

    /// The row as an entity that is not new takes it.
    pub fn blanked(&self, record: &Record) -> Record {
        let cells = record.cells().enumerate().map(|(index, cell)| if self.0.contains(&index) { "" } else { cell });
        Record::new(record.row, cells)
    }
}
