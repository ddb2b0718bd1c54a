use super::sql::{self, Quoted};
use crate::catalog::Value;
use crate::channel::Condition;

/// The SQL for a condition on the table `t`. Adds the values that it needs.
pub fn spell(condition: Condition, parameters: &mut Vec<mysql::Value>) -> String {
    let live = sql::live_version();
    let (text, values) = match condition {
        Condition::Equals(column, value) => (format!("t.{} <=> ?", Quoted(&column)), vec![value]),
        Condition::Above(column, value) => (format!("t.{} > ?", Quoted(&column)), vec![value]),
        Condition::Present(column) => (format!("t.{} IS NOT NULL", Quoted(&column)), Vec::new()),
        Condition::Contains(column, text) => (format!("LOCATE(?, t.{}) > 0", Quoted(&column)), vec![Value::Text(text)]),
        Condition::ChangedSince(time) => ("COALESCE(t.updated_at, t.created_at) >= ?".into(), vec![(&*time).into()]),
        Condition::Inherits(column, value) => {
            let column = Quoted(&column);
            let parents =
                format!("SELECT p.{column} FROM product p WHERE p.id = t.parent_id AND p.version_id = {live}");
            (format!("COALESCE(t.{column}, ({parents})) = ?"), vec![value])
        }
        Condition::LinkedTo { table, column, ids } => {
            let wanted = format!("l.{} IN ({})", Quoted(&column), sql::repeat("?", ids.len()));
            let links = |owner: &str, filter: &str| {
                let table = Quoted(&table);
                format!(
                    "(SELECT MAX({filter}) FROM {table} l WHERE l.product_id = t.{owner} AND l.product_version_id = {live})"
                )
            };
            let text = format!("COALESCE({}, {}) = 1", links("id", &wanted), links("parent_id", &wanted));
            (text, ids.iter().chain(&ids).map(|&id| id.into()).collect())
        }
    };
    parameters.extend(values.into_iter().map(sql::parameter));
    text
}
