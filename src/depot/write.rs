//! The writes of a transaction, and its inserts: by MariaDB's bulk protocol, or else as parameters of one statement.

use mysql::prelude::Queryable;

use super::Session;
use super::sql::{self, NOW, Quoted};
use crate::catalog::{Action, Changes, Value, Write};
use crate::channel::{TableSchema, is_version_column};
use crate::error::{Error, Result, Setback};

/// A default batch fills whole statements.
const MAX_ROWS_SPELLED_OUT: usize = 500;
const MAX_PARAMETERS: usize = 65_535;

impl Session {
    pub(super) fn write(&mut self, changes: Changes) -> Result<()> {
        let (inserts, mut others): (Vec<_>, Vec<_>) =
            changes.writes.into_iter().partition(|write| write.action == Action::Insert);
        // Without the checks, rows may also refer to later rows of the same batch.
        if !inserts.is_empty() && self.hold_targets(&inserts)? {
            self.conn.query_drop("SET foreign_key_checks = 0")?;
            let result = self.insert_apart(inserts);
            // A session that cannot turn them on again must not be used any more.
            (self.conn.query_drop("SET foreign_key_checks = 1"))
                .map_err(|error| Error::Database(Setback::ConnectionLost, Error::from(error).to_string()))?;
            result?;
        } else {
            self.execute_all(inserts)?;
        }
        others.sort_by_key(|write| write.action);
        self.execute_all(others)
    }

    /// Prefers the tables that no other thread is filling: threads that append to one index contend for its last page.
    fn insert_apart(&mut self, mut inserts: Vec<Write>) -> Result<()> {
        while !inserts.is_empty() {
            let mut filling = self.filling.lock();
            let write = inserts.remove(inserts.iter().position(|write| !filling.contains(&write.table)).unwrap_or(0));
            let table = write.table.clone();
            filling.push(table.clone());
            drop(filling);
            let result = self.insert(write);
            let mut filling = self.filling.lock();
            if let Some(own) = filling.iter().position(|other| *other == table) {
                filling.swap_remove(own);
            }
            result?;
        }
        Ok(())
    }

    fn execute_all(&mut self, writes: Vec<Write>) -> Result<()> {
        writes.into_iter().try_for_each(|write| match write.action {
            Action::Insert | Action::Upsert => self.insert(write),
            Action::Update | Action::Delete => self.alter(&write),
        })
    }

    /// How many pieces of this size fit into a statement.
    pub(super) fn room_for(&self, bytes: usize) -> Result<usize> {
        let limit = self.max_packet;
        let exceeds = || {
            Error::Database(Setback::Refused, format!("it exceeds the database's max_allowed_packet of {limit} bytes"))
        };
        Some(limit.saturating_sub(1024) / bytes).filter(|count| *count > 0).ok_or_else(exceeds)
    }

    fn insert(&mut self, mut write: Write) -> Result<()> {
        let schema = self.schema(&write.table)?;
        let rows_a_packet =
            self.room_for(write.rows.iter().map(|row| row.iter().map(size_in_packet).sum()).max().unwrap_or(1))?;
        let (width, mut remaining) = (write.rows.width, write.rows.len());
        let mut cells = std::mem::take(&mut write.rows.cells).into_iter().map(sql::parameter);
        if self.has_bulk_protocol {
            let statement = self.prepared(&statement(&schema, &write, 1))?;
            let rows = (0..remaining).map(|_| Vec::from_iter(cells.by_ref().take(width)));
            return Ok(self.conn.exec_batch(statement, rows)?);
        }
        while remaining > 0 {
            // The rest goes in powers of two, so that a few prepared statements serve all batches.
            let count = match remaining.min(rows_a_packet).min(MAX_PARAMETERS / width) {
                MAX_ROWS_SPELLED_OUT.. => MAX_ROWS_SPELLED_OUT,
                fewer => 1 << fewer.ilog2(),
            };
            let parameters: Vec<_> = cells.by_ref().take(count * width).collect();
            let statement = self.prepared(&statement(&schema, &write, count))?;
            self.conn.exec_drop(statement, parameters)?;
            remaining -= count;
        }
        Ok(())
    }
}

fn size_in_packet(value: &Value) -> usize {
    const TYPE_AND_LENGTH: usize = 12;
    TYPE_AND_LENGTH
        + match value {
            Value::Text(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            _ => 32,
        }
}

/// As in the DAL, each version column is live, also beside an id that is NULL.
fn statement(schema: &TableSchema, write: &Write, count: usize) -> String {
    let mut columns: Vec<(&str, String)> = write.columns.iter().map(|name| (&**name, "?".into())).collect();
    for name in
        schema.columns.iter().map(|column| &*column.name).filter(|name| !write.columns.iter().any(|it| it == name))
    {
        if is_version_column(name) {
            columns.push((name, sql::live_version()));
        } else if name == "created_at" {
            columns.push((name, NOW.into()));
        }
    }
    let names = sql::join(columns.iter().map(|(name, _)| Quoted(name)), ",");
    let row = format!("({})", sql::join(columns.iter().map(|(_, value)| value), ","));
    let statement = format!("INSERT INTO {} ({names}) VALUES {}", Quoted(&write.table), sql::repeat(&row, count));
    if write.action == Action::Insert {
        return statement;
    }
    let updates = write.columns[write.keys..].iter().map(|name| format!("{0} = VALUES({0})", Quoted(name)));
    format!("{statement} ON DUPLICATE KEY UPDATE {}", sql::join(updates, ", "))
}
