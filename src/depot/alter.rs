//! Updates and deletes: one join with the rows, which travel as one JSON parameter. MariaDB's bulk protocol would plan
//! the statement anew for each row, at six times the cost.

use std::fmt::Write as _;

use mysql::prelude::Queryable;

use super::Session;
use super::sql::{self, NOW, Quoted};
use crate::catalog::{Action, Value, Write};
use crate::channel::TableSchema;
use crate::error::Result;

const MAX_LIST_BYTES: usize = 256 << 10;

/// How a column's values are spelled in the JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Integer,
    Id,
    Text,
    Hex,
}

impl Session {
    pub(super) fn alter(&mut self, write: &Write) -> Result<()> {
        let schema = self.schema(&write.table)?;
        if write.action == Action::Update && write.keys == write.columns.len() && schema.column("updated_at").is_none()
        {
            return Ok(());
        }
        let spelling = |position: usize| {
            write.rows.iter().map(|row| Spelling::of(&row[position])).max().unwrap_or(Spelling::Integer)
        };
        let spellings: Vec<Spelling> = (0..write.columns.len()).map(spelling).collect();
        let statement = self.prepared(&statement(&schema, write, &spellings))?;

        let mut rows = write.rows.iter().map(|row| object(row, &spellings)).peekable();
        while let Some(first) = rows.next() {
            self.room_for(first.len())?;
            let mut list = format!("[{first}");
            while let Some(row) = rows.next_if(|row| list.len() + row.len() < MAX_LIST_BYTES.min(self.max_packet / 2)) {
                list.extend([",", &row]);
            }
            self.conn.exec_drop(&statement, (list + "]",))?;
        }
        Ok(())
    }
}

impl Spelling {
    fn of(value: &Value) -> Self {
        match value {
            Value::Null | Value::Int(_) => Self::Integer,
            Value::Id(_) => Self::Id,
            Value::Decimal(_) | Value::Text(_) => Self::Text,
            Value::Bytes(_) => Self::Hex,
        }
    }
}

/// A NULL is left out, since the servers differ on what JSON's `null` becomes.
fn object(row: &[Value], spellings: &[Spelling]) -> String {
    let mut object = String::from("{");
    for (position, value) in row.iter().enumerate().filter(|(_, value)| !value.is_null()) {
        let _ = write!(object, "{}\"c{position}\":", if object.len() > 1 { "," } else { "" });
        let _ = match (value, spellings[position]) {
            (Value::Text(text), Spelling::Hex) => write!(object, "\"{}\"", hex::encode(text)),
            (Value::Text(text), _) => write!(object, "{}", serde_json::Value::from(&**text)),
            (Value::Bytes(bytes), _) => write!(object, "\"{}\"", hex::encode(bytes)),
            (Value::Id(id), _) => write!(object, "\"{id}\""),
            (Value::Decimal(decimal), _) => write!(object, "\"{decimal}\""),
            (other, _) => write!(object, "{}", other.int().unwrap_or_default()),
        };
    }
    object + "}"
}

fn statement(schema: &TableSchema, write: &Write, spellings: &[Spelling]) -> String {
    let declaration = |(position, spelling): (usize, &Spelling)| {
        let kind = match spelling {
            Spelling::Integer => "BIGINT",
            Spelling::Id => "CHAR(32) CHARACTER SET ascii",
            Spelling::Text if position < write.keys => sql::TEXT_KEY,
            Spelling::Text => "LONGTEXT CHARACTER SET utf8mb4",
            Spelling::Hex => "LONGTEXT CHARACTER SET ascii",
        };
        format!("c{position} {kind} PATH '$.c{position}' ERROR ON ERROR")
    };
    let equation = |position: usize| match (Quoted(&write.columns[position]), spellings[position]) {
        (column, Spelling::Id | Spelling::Hex) => format!("t.{column} = UNHEX(v.c{position})"),
        (column, _) => format!("t.{column} = v.c{position}"),
    };
    let joined = format!(
        "JSON_TABLE(?, '$[*]' COLUMNS ({})) v STRAIGHT_JOIN {} t{} ON {}",
        sql::join(spellings.iter().enumerate().map(declaration), ","),
        Quoted(&write.table),
        sql::index_hint(schema, &write.columns[0], &[]),
        sql::join((0..write.keys).map(equation).chain(sql::live_conditions(schema)), " AND ")
    );
    if write.action == Action::Delete {
        return format!("DELETE t FROM {joined}");
    }
    let timestamp = schema.column("updated_at").map(|_| format!("t.updated_at = {NOW}"));
    format!("UPDATE {joined} SET {}", sql::join((write.keys..write.columns.len()).map(equation).chain(timestamp), ", "))
}
