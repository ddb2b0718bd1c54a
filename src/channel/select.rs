use serde::{Deserialize, Serialize};

use crate::catalog::{Name, Value};

/// Columns of the live rows of one table.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Select {
    pub table: Name,
    pub columns: Vec<Name>,
    /// A column with the values to look up, in any number.
    pub among: Option<(Name, Vec<Value>)>,
    pub conditions: Vec<Condition>,
    pub lock: Lock,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Condition {
    /// NULL equals NULL here.
    Equals(Name, Value),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lock {
    None,
    Share,
    Update,
    /// Fails at once on a locked row. Who does not wait cannot deadlock, and so costs no checkout its transaction.
    UpdateOrFail,
}

impl Select {
    pub fn new<N: Into<Name>>(table: impl Into<Name>, columns: impl IntoIterator<Item = N>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { table: table.into(), columns, among: None, conditions: Vec::new(), lock: Lock::None }
    }

    pub fn among<V: Into<Value>>(self, column: impl Into<Name>, values: impl IntoIterator<Item = V>) -> Self {
        Self { among: Some((column.into(), values.into_iter().map(Into::into).collect())), ..self }
    }

    pub fn with(mut self, column: &'static str, value: impl Into<Value>) -> Self {
        self.conditions.push(Condition::Equals(column.into(), value.into()));
        self
    }

    pub fn lock(self, lock: Lock) -> Self {
        Self { lock, ..self }
    }
}
