//! Bulk writes: by MariaDB's bulk protocol, or else with the rows spelled out as parameters of one statement.

use mysql::prelude::Queryable;

use super::sql::{self, Quoted};
use super::{Dialect, Session};
use crate::catalog::{Action, Changes, Value, Write};
use crate::channel::{ColumnType, TableSchema};
use crate::error::{Error, Result, Setback};

const NOW: &str = "UTC_TIMESTAMP(3)";

const MAX_ROWS_SPELLED_OUT: usize = 256;
const MAX_PARAMETERS: usize = 65_535;

impl Session {
    pub(super) fn write(&mut self, changes: Changes) -> Result<()> {
        let (inserts, mut others): (Vec<_>, Vec<_>) =
            changes.writes.into_iter().partition(|write| write.action == Action::Insert);
        // Without the checks, rows may also refer to later rows of the same batch.
        if !inserts.is_empty() && self.hold_targets(&inserts)? {
            self.conn.query_drop("SET foreign_key_checks = 0")?;
            let result = self.execute_all(inserts);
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

    fn execute_all(&mut self, writes: Vec<Write>) -> Result<()> {
        writes.into_iter().try_for_each(|write| self.execute(write))
    }

    fn execute(&mut self, mut write: Write) -> Result<()> {
        let schema = self.schema(&write.table)?;
        if write.action == Action::Update && write.keys == write.columns.len() && schema.column("updated_at").is_none()
        {
            return Ok(());
        }
        let largest_row = write.rows.iter().map(|row| row.iter().map(size_in_packet).sum()).max().unwrap_or(1);
        let rows_a_packet = self.max_packet.saturating_sub(1024) / largest_row;
        if rows_a_packet == 0 {
            let limit = self.max_packet;
            return Err(Error::Database(
                Setback::Refused,
                format!("it exceeds the database's max_allowed_packet of {limit} bytes"),
            ));
        }
        let (width, mut remaining) = (write.rows.width, write.rows.len());
        let mut cells = std::mem::take(&mut write.rows.cells).into_iter().map(sql::parameter);
        if self.has_bulk_protocol {
            let (statement, keys) = (self.prepared(&for_one_row(&schema, &write))?, write.keys);
            let rows = (0..remaining).map(|_| {
                let mut row: Vec<_> = cells.by_ref().take(width).collect();
                if write.action == Action::Update {
                    row.rotate_left(keys);
                }
                row
            });
            return Ok(self.conn.exec_batch(statement, rows)?);
        }
        while remaining > 0 {
            // Powers of two, so that a few prepared statements serve all batches.
            let count = 1 << remaining.min(rows_a_packet).min(MAX_ROWS_SPELLED_OUT).min(MAX_PARAMETERS / width).ilog2();
            let parameters: Vec<_> = cells.by_ref().take(count * width).collect();
            let statement = self.prepared(&for_many_rows(&schema, &write, count, self.dialect))?;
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

fn for_one_row(schema: &TableSchema, write: &Write) -> String {
    let table = Quoted(&write.table);
    let filter = || filter(schema, write, |_| "?".into());
    match write.action {
        Action::Insert | Action::Upsert => insert(schema, write, 1),
        Action::Update => {
            let hint = sql::index_hint(schema, &write.columns[0], &[]);
            format!("UPDATE {table} t{hint} SET {} WHERE {}", assignments(schema, write, |_| "?".into()), filter())
        }
        // MariaDB before 11.6 takes no alias here.
        Action::Delete => format!("DELETE FROM {table} WHERE {}", filter().replace("t.`", "`")),
    }
}

fn for_many_rows(schema: &TableSchema, write: &Write, count: usize, dialect: Dialect) -> String {
    let given = |position: usize| format!("v.column_{position}");
    let joined = || {
        let parameters = write.columns.iter().map(|name| match schema.column(name).map(|column| column.kind) {
            Some(ColumnType::Id) => "CAST(? AS BINARY(16))",
            Some(ColumnType::LongText(_) | ColumnType::Other) => "CAST(? AS CHAR(16777215))",
            _ => "?",
        });
        let rows = match dialect {
            Dialect::MySql => format!("VALUES {}", sql::repeat(&format!("ROW({})", sql::join(parameters, ",")), count)),
            Dialect::MariaDb => {
                let named =
                    parameters.enumerate().map(|(position, parameter)| format!("{parameter} column_{position}"));
                vec![format!("SELECT {}", sql::join(named, ",")); count].join(" UNION ALL ")
            }
        };
        let (table, hint) = (Quoted(&write.table), sql::index_hint(schema, &write.columns[0], &[]));
        format!("({rows}) v STRAIGHT_JOIN {table} t{hint} ON {}", filter(schema, write, given))
    };
    match write.action {
        Action::Insert | Action::Upsert => insert(schema, write, count),
        Action::Update => format!("UPDATE {} SET {}", joined(), assignments(schema, write, given)),
        Action::Delete => format!("DELETE t FROM {}", joined()),
    }
}

/// As in the DAL, each version column is live, also beside an id that is NULL.
fn insert(schema: &TableSchema, write: &Write, count: usize) -> String {
    let mut columns: Vec<(&str, String)> = write.columns.iter().map(|name| (&**name, "?".into())).collect();
    for name in
        schema.columns.iter().map(|column| &*column.name).filter(|name| !write.columns.iter().any(|it| it == name))
    {
        if sql::is_version_column(name) {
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

fn equations(
    write: &Write,
    positions: std::ops::Range<usize>,
    given: impl Fn(usize) -> String,
) -> impl Iterator<Item = String> {
    positions.map(move |position| format!("t.{} = {}", Quoted(&write.columns[position]), given(position)))
}

fn assignments(schema: &TableSchema, write: &Write, given: impl Fn(usize) -> String) -> String {
    let timestamp = schema.column("updated_at").map(|_| format!("t.updated_at = {NOW}"));
    sql::join(equations(write, write.keys..write.columns.len(), given).chain(timestamp), ", ")
}

fn filter(schema: &TableSchema, write: &Write, given: impl Fn(usize) -> String) -> String {
    sql::join(equations(write, 0..write.keys, given).chain(sql::live_conditions(schema)), " AND ")
}
