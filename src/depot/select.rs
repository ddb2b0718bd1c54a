use mysql::consts::ColumnType;
use mysql::prelude::Queryable;

use super::sql::{self, Quoted};
use super::{Dialect, Session};
use crate::catalog::{Id, Rows, Value};
use crate::channel::{Condition, Lock, Select};
use crate::error::Result;

/// From 1,000 values on, MariaDB turns a list into a subquery and may scan.
const MAX_LIST: usize = 512;

impl Session {
    pub(super) fn select(&mut self, select: Select) -> Result<Rows> {
        let schema = self.schema(&select.table)?;
        let mut conditions: Vec<String> = sql::live_conditions(&schema).collect();
        let mut parameters = Vec::new();
        for condition in select.conditions {
            let Condition::Equals(column, value) = condition;
            conditions.push(format!("t.{} <=> ?", Quoted(&column)));
            parameters.push(sql::parameter(value));
        }
        conditions.push("TRUE".into());
        let hint = select.among.as_ref().map(|(column, _)| sql::index_hint(&schema, column)).unwrap_or_default();
        let columns = sql::join(select.columns.iter().map(|column| Quoted(column)), ",");
        let head =
            format!("SELECT {columns} FROM {} t{hint} WHERE {}", Quoted(&select.table), conditions.join(" AND "));
        let lock = match (select.lock, self.dialect) {
            (Lock::None, _) => "",
            (Lock::Share, Dialect::MariaDb) => " LOCK IN SHARE MODE",
            (Lock::Share, Dialect::MySql) => " FOR SHARE",
            (Lock::Update, _) => " FOR UPDATE",
            (Lock::UpdateOrFail, _) => " FOR UPDATE NOWAIT",
        };

        let mut rows = Rows::new(select.columns.len());
        let Some((column, mut values)) = select.among else {
            self.fetch(&format!("{head}{lock}"), parameters, &mut rows)?;
            return Ok(rows);
        };
        values.sort_unstable();
        values.dedup();
        for list in values.chunks(MAX_LIST) {
            // Lists of a few lengths only, so that their statements are prepared once.
            let length = list.len().next_power_of_two().min(list.len().next_multiple_of(64));
            let padded = list.iter().chain(std::iter::repeat(&list[list.len() - 1])).take(length);
            let parameters = parameters.iter().cloned().chain(padded.cloned().map(sql::parameter)).collect();
            let statement = format!("{head} AND {} IN ({}){lock}", Quoted(&column), sql::repeat("?", length));
            self.fetch(&statement, parameters, &mut rows)?;
        }
        Ok(rows)
    }

    pub(super) fn fetch(&mut self, statement: &str, parameters: Vec<mysql::Value>, rows: &mut Rows) -> Result<()> {
        let result = self.conn.exec_iter(statement, parameters)?;
        let encodings: Vec<Encoding> = result.columns().as_ref().iter().map(Encoding::of).collect();
        for row in result {
            let cells = row?.unwrap_raw().into_iter().flatten();
            rows.cells.extend(cells.zip(&encodings).map(|(cell, encoding)| encoding.decode(cell)));
        }
        Ok(())
    }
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
