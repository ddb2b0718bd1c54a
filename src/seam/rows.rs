//! Rows as JSON objects. The live schema says what each value is; ids are hex.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use crate::catalog::{Action, Changes, Rows, Value, Write};
use crate::channel::{Backend, ColumnType, TableSchema};
use crate::error::{Error, Result};

pub type JsonRow = Map<String, Json>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonWrite {
    action: Action,
    table: String,
    /// The columns that find the rows to update or delete.
    #[serde(default)]
    keys: Vec<String>,
    rows: Vec<JsonRow>,
}

pub fn changes_of(writes: Vec<JsonWrite>, backend: &mut dyn Backend) -> Result<Changes> {
    let mut changes = Changes::default();
    for JsonWrite { action, table, mut keys, rows } in writes {
        let schema = backend.describe(table.clone())?;
        if action == Action::Insert {
            keys.clear();
        } else if keys.is_empty() {
            return Err(Error::Option(format!("an update or delete in {table} needs keys")));
        }
        for rows in rows.chunk_by(|a, b| a.keys().eq(b.keys())) {
            let others = rows[0].keys().filter(|column| action != Action::Delete && !keys.contains(column));
            let columns: Vec<&String> = keys.iter().chain(others).collect();
            if columns.is_empty() || columns.iter().any(|column| !rows[0].contains_key(*column)) {
                return Err(Error::Option(format!("a row for {table} lacks its keys")));
            }
            let cells =
                rows.iter().flat_map(|row| columns.iter().map(|column| value_of(&row[*column], column, &schema)));
            let rows = Rows { width: columns.len(), cells: cells.collect::<Result<_>>()? };
            let columns = columns.into_iter().map(|column| column.clone().into()).collect();
            changes.writes.push(Write { table: table.clone().into(), action, columns, keys: keys.len(), rows });
        }
    }
    Ok(changes)
}

pub fn kind_of(column: &str, schema: &TableSchema) -> Result<ColumnType> {
    let unknown = || Error::Option(format!("{} has no column {column}", schema.name));
    schema.column(column).map(|column| column.kind).ok_or_else(unknown)
}

pub fn value_of(json: &Json, column: &str, schema: &TableSchema) -> Result<Value> {
    let misfit = |expected: &str| Error::Option(format!("{}.{column} takes {expected}, not {json}", schema.name));
    let text = || json.as_str().map_or_else(|| json.to_string(), Into::into);
    Ok(match (kind_of(column, schema)?, json) {
        (_, Json::Null) => Value::Null,
        (ColumnType::Id, _) => Value::Id(text().parse().map_err(|_| misfit("an id of 32 hex digits"))?),
        (ColumnType::Integer { .. }, Json::Bool(flag)) => i64::from(*flag).into(),
        (ColumnType::Integer { .. }, _) => Value::Int(text().parse().map_err(|_| misfit("a whole number"))?),
        _ => Value::Text(text()),
    })
}

pub fn json_of(value: &Value) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Int(int) => (*int).into(),
        Value::Decimal(decimal) => decimal.to_string().into(),
        Value::Text(text) => text.clone().into(),
        Value::Id(id) => id.to_string().into(),
        Value::Bytes(bytes) => hex::encode(bytes).into(),
    }
}
