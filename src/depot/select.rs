use mysql::consts::ColumnType;
use mysql::prelude::Queryable;

use super::sql::{self, Quoted};
use super::{Dialect, Session, condition};
use crate::catalog::{Id, Name, Rows, Value};
use crate::channel::{self, Condition, Lock, Select, TableSchema};
use crate::error::Result;

/// Keeps a list far below any `max_allowed_packet`.
pub const MAX_LIST: usize = 1000;

impl Session {
    pub(super) fn select(&mut self, select: Select) -> Result<Rows> {
        let schema = self.schema(&select.table)?;
        let mut conditions: Vec<String> = sql::live_conditions(&schema).chain(["TRUE".into()]).collect();
        let mut parameters = Vec::new();
        let mut fixed = Vec::new();
        for condition in select.conditions {
            if let Condition::Equals(column, _) = &condition {
                fixed.push(column.clone());
            }
            conditions.push(condition::spell(condition, &mut parameters));
        }
        let columns = sql::join(select.columns.iter().map(|column| format!("t.{}", Quoted(column))), ",");
        let lock = match (select.lock, self.dialect) {
            (Lock::None, _) => "",
            (Lock::Share, Dialect::MariaDb) => " LOCK IN SHARE MODE",
            (Lock::Update, Dialect::MariaDb) => " FOR UPDATE",
            (Lock::UpdateOrFail, Dialect::MariaDb) => " FOR UPDATE NOWAIT",
            (Lock::Share, Dialect::MySql) => " FOR SHARE OF t",
            (Lock::Update, Dialect::MySql) => " FOR UPDATE OF t",
            (Lock::UpdateOrFail, Dialect::MySql) => " FOR UPDATE OF t NOWAIT",
        };
        let (hint, order) = select.first.as_ref().map_or_else(Default::default, |(column, count)| {
            (sql::index_hint(&schema, column, &[]), format!(" ORDER BY t.{} LIMIT {count}", Quoted(column)))
        });
        let filter = conditions.join(" AND ");
        let statement = |from: &str| format!("SELECT {columns} FROM {from} WHERE {filter}{order}{lock}");

        let mut rows = Rows::new(select.columns.len());
        let Some((column, mut values)) = select.among else {
            self.fetch(&statement(&format!("{} t{hint}", Quoted(&select.table))), parameters, &mut rows)?;
            return Ok(rows);
        };
        values.sort_unstable();
        values.dedup();
        let statement = statement(&looked_up(&schema, &column, &fixed));
        for list in values.chunks(MAX_LIST) {
            let parameters = [json_list(list).into()].into_iter().chain(parameters.iter().cloned()).collect();
            self.fetch(&statement, parameters, &mut rows)?;
        }
        Ok(rows)
    }

    pub(super) fn price_keys(&mut self, column: &str) -> Result<Rows> {
        let (column, mut rows) = (Quoted(column), Rows::new(1));
        // Most prices have one amount, and are not worth parsing.
        let statement = format!(
            "SELECT DISTINCT CAST(JSON_KEYS({column}) AS CHAR(4000)) FROM product WHERE LOCATE('gross', {column}, LOCATE('gross', {column}) + 1)"
        );
        self.fetch(&statement, Vec::new(), &mut rows)?;
        Ok(rows)
    }

    pub(super) fn fetch(&mut self, statement: &str, parameters: Vec<mysql::Value>, rows: &mut Rows) -> Result<()> {
        let statement = self.prepared(statement)?;
        let result = self.conn.exec_iter(statement, parameters)?;
        let encodings: Vec<Encoding> = result.columns().as_ref().iter().map(Encoding::of).collect();
        for row in result {
            let cells = row?.unwrap_raw().into_iter().flatten();
            rows.cells.extend(cells.zip(&encodings).map(|(cell, encoding)| encoding.decode(cell)));
        }
        Ok(())
    }
}

/// The rows whose column has a value of the JSON list in the first parameter. A join with a forced index is a look-up
/// whatever the statistics say. After a bulk load, `IN (…)` makes both servers scan, and lock, a whole table.
pub fn looked_up(schema: &TableSchema, column: &str, fixed: &[Name]) -> String {
    let (declaration, value) = match schema.column(column).map(|column| column.kind) {
        Some(channel::ColumnType::Id) => ("CHAR(32) CHARACTER SET ascii", "UNHEX(wanted.value)"),
        _ => (sql::TEXT_KEY, "wanted.value"),
    };
    format!(
        "JSON_TABLE(?, '$[*]' COLUMNS (value {declaration} PATH '$')) wanted STRAIGHT_JOIN {} t{} ON t.{} = {value}",
        Quoted(&schema.name),
        sql::index_hint(schema, column, fixed),
        Quoted(column)
    )
}

pub fn json_list(values: &[Value]) -> String {
    let text = |value: &Value| match value {
        Value::Id(id) => Some(id.to_string()),
        Value::Int(int) => Some(int.to_string()),
        // Longer than any key, and than the declaration above.
        _ => value.text().filter(|text| text.chars().count() <= 750).map(Into::into),
    };
    values.iter().filter_map(text).collect::<serde_json::Value>().to_string()
}

/// What the bytes of a result column mean.
#[derive(Clone, Copy)]
enum Encoding {
    Id,
    Decimal,
    Binary,
    Text,
}

impl Encoding {
    fn of(column: &mysql::Column) -> Self {
        const BINARY_CHARSET: u16 = 63;
        match column.column_type() {
            ColumnType::MYSQL_TYPE_NEWDECIMAL => Self::Decimal,
            ColumnType::MYSQL_TYPE_JSON => Self::Text,
            _ if column.character_set() != BINARY_CHARSET => Self::Text,
            _ if column.column_length() == 16 => Self::Id,
            _ => Self::Binary,
        }
    }

    fn decode(self, cell: mysql::Value) -> Value {
        match cell {
            mysql::Value::NULL => Value::Null,
            mysql::Value::Int(int) => Value::Int(int),
            mysql::Value::UInt(int) => i64::try_from(int).map_or_else(|_| Value::Decimal(int.into()), Value::Int),
            mysql::Value::Float(float) => Self::Decimal.decode(float.to_string().into()),
            mysql::Value::Double(float) => Self::Decimal.decode(float.to_string().into()),
            mysql::Value::Date(year, month, day, hour, minute, second, micros) => Value::Text(format!(
                "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{:03}",
                micros / 1000
            )),
            mysql::Value::Time(..) => Value::Text(cell.as_sql(true).trim_matches('\'').into()),
            mysql::Value::Bytes(bytes) => self.decode_bytes(bytes),
        }
    }

    fn decode_bytes(self, bytes: Vec<u8>) -> Value {
        let typed = match self {
            Self::Id => bytes[..].try_into().ok().map(|id| Value::Id(Id(id))),
            Self::Decimal => str::from_utf8(&bytes).ok().and_then(|text| text.parse().ok()).map(Value::Decimal),
            Self::Binary => None,
            Self::Text => {
                return String::from_utf8(bytes).map_or_else(|error| Value::Bytes(error.into_bytes()), Value::Text);
            }
        };
        typed.unwrap_or(Value::Bytes(bytes))
    }
}
