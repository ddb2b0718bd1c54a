//! Does the work of the foreign-key checks once a batch, where the database would do it once a row.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Session;
use crate::catalog::{Id, Write};
use crate::channel::{Lock, Select, is_version_column};
use crate::error::{Error, Result, Setback};

impl Session {
    /// Locks each row that the inserts refer to against deletion. False if a foreign key is of a form that this
    /// cannot vouch for.
    pub(super) fn hold_targets(&mut self, inserts: &[Write]) -> Result<bool> {
        let mut inserted: HashMap<&str, HashSet<Id>> = HashMap::default();
        for write in inserts {
            inserted.entry(&write.table).or_default().extend(ids_in(write, "id"));
        }
        let mut targets: BTreeMap<String, HashSet<Id>> = BTreeMap::new();
        for write in inserts {
            for key in &self.schema(&write.table)?.foreign_keys {
                let (column, referenced) = &key.columns[0];
                if !write.columns.iter().any(|written| written == column) {
                    continue;
                }
                if referenced != "id" || !key.columns[1..].iter().all(|(own, _)| is_version_column(own)) {
                    return Ok(false);
                }
                let own = inserted.get(key.target.as_str());
                let foreign = ids_in(write, column).filter(|id| own.is_none_or(|own| !own.contains(id)));
                targets.entry(key.target.clone()).or_default().extend(foreign);
            }
        }
        for (table, ids) in targets.into_iter().filter(|(_, ids)| !ids.is_empty()) {
            let wanted = ids.len();
            if self.select(Select::new(table.clone(), ["id"]).among("id", ids).lock(Lock::Share))?.len() < wanted {
                return Err(Error::Database(
                    Setback::TargetGone,
                    format!("it refers to a row of {table} that does not exist"),
                ));
            }
        }
        Ok(true)
    }
}

fn ids_in<'a>(write: &'a Write, column: &str) -> impl Iterator<Item = Id> + use<'a> {
    let position = write.position(column);
    position.into_iter().flat_map(|position| write.rows.iter().filter_map(move |row| row[position].id()))
}
