//! Reads a table's live schema, once a run.

use std::sync::Arc;

use mysql::Row;
use mysql::prelude::Queryable;

use super::Session;
use super::sql::Quoted;
use crate::channel::{ColumnSchema, ColumnType, ForeignKey, Pointer, TableSchema};
use crate::error::Result;

impl Session {
    pub(super) fn schema(&mut self, table: &str) -> Result<Arc<TableSchema>> {
        if let Some(schema) = self.schemas.lock().get(table) {
            return Ok(schema.clone());
        }
        let text = |row: &Row, column: &str| row.get_opt::<String, _>(column).and_then(Result::ok).unwrap_or_default();
        let columns = self.conn.query_map(format!("SHOW COLUMNS FROM {}", Quoted(table)), |row: Row| ColumnSchema {
            name: text(&row, "Field"),
            kind: column_type(&text(&row, "Type")),
            nullable: text(&row, "Null") == "YES",
            default: row.get_opt("Default").and_then(Result::ok),
            is_generated: text(&row, "Extra").contains(" GENERATED"),
            is_automatic: !text(&row, "Extra").is_empty() || text(&row, "Default").ends_with(')'),
        })?;
        let mut parts: Vec<Row> = self.conn.query(format!("SHOW INDEX FROM {}", Quoted(table)))?;
        parts.retain(|row| text(row, "Visible") != "NO" && text(row, "Ignored") != "YES");
        let index =
            |parts: &[Row]| (text(&parts[0], "Key_name"), parts.iter().map(|row| text(row, "Column_name")).collect());
        let indexes = parts.chunk_by(|a, b| text(a, "Key_name") == text(b, "Key_name")).map(index).collect();
        let schema =
            Arc::new(TableSchema { name: table.into(), columns, indexes, foreign_keys: self.foreign_keys(table)? });
        self.schemas.lock().insert(table.into(), schema.clone());
        Ok(schema)
    }

    pub(super) fn pointers(&mut self) -> Result<Vec<Pointer>> {
        let statement = "SELECT k.table_name, k.column_name, k.referenced_table_name, r.delete_rule
             FROM information_schema.key_column_usage k
             JOIN information_schema.referential_constraints r ON r.constraint_name = k.constraint_name
             WHERE k.table_schema = DATABASE() AND r.constraint_schema = DATABASE() AND k.referenced_column_name = 'id'
             ORDER BY 1, 2";
        let pointer = |(table, column, target, on_delete)| Pointer { table, column, target, on_delete };
        Ok(self.conn.query_map(statement, pointer)?)
    }

    fn foreign_keys(&mut self, table: &str) -> Result<Vec<ForeignKey>> {
        let statement = self.prepared(
            "SELECT constraint_name, referenced_table_name, column_name, referenced_column_name
             FROM information_schema.key_column_usage
             WHERE table_schema = DATABASE() AND table_name = ? AND referenced_table_name IS NOT NULL
             ORDER BY constraint_name, ordinal_position",
        )?;
        let columns: Vec<(String, String, String, String)> = self.conn.exec(statement, (table,))?;
        let key = |columns: &[(String, String, String, String)]| ForeignKey {
            name: columns[0].0.clone(),
            target: columns[0].1.clone(),
            columns: columns.iter().map(|(_, _, own, target)| (own.clone(), target.clone())).collect(),
        };
        Ok(columns.chunk_by(|a, b| a.0 == b.0).map(key).collect())
    }
}

/// From a declaration such as `decimal(10,3) unsigned`.
fn column_type(declaration: &str) -> ColumnType {
    let mut words = declaration.split(['(', ',', ')', ' ']);
    let name = words.next().unwrap_or_default();
    let [size, scale] = [(); 2].map(|()| words.next().and_then(|word| word.parse::<u32>().ok()).unwrap_or(0));
    let unsigned = declaration.contains("unsigned");
    let integer = |bits: u32| match unsigned {
        true => ColumnType::Integer { min: 0, max: i64::MAX >> 63_u32.saturating_sub(bits) },
        false => ColumnType::Integer { min: i64::MIN >> (64 - bits), max: i64::MAX >> (64 - bits) },
    };
    match name {
        "tinyint" => integer(8),
        "smallint" => integer(16),
        "mediumint" => integer(24),
        "int" => integer(32),
        "bigint" => integer(64),
        "decimal" => ColumnType::Decimal { precision: size, scale, unsigned },
        "char" | "varchar" => ColumnType::Characters(size as usize),
        "text" => ColumnType::LongText(0xffff),
        "mediumtext" => ColumnType::LongText(0xff_ffff),
        "binary" if size == 16 => ColumnType::Id,
        _ => ColumnType::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_servers_declarations_give_their_limits() {
        assert_eq!(column_type("int(11)"), ColumnType::Integer { min: i32::MIN.into(), max: i32::MAX.into() });
        assert_eq!(column_type("int unsigned"), ColumnType::Integer { min: 0, max: u32::MAX.into() });
        assert_eq!(
            column_type("decimal(10,3) unsigned"),
            ColumnType::Decimal { precision: 10, scale: 3, unsigned: true }
        );
        assert_eq!(column_type("varchar(64)"), ColumnType::Characters(64));
    }
}
