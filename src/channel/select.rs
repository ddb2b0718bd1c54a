use serde::{Deserialize, Serialize};

use crate::catalog::{Id, Name, Value};

/// Columns of the live rows of one table.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Select {
    pub table: Name,
    pub columns: Vec<Name>,
    /// A column with the values to look up, in any number.
    pub among: Option<(Name, Vec<Value>)>,
    pub conditions: Vec<Condition>,
    /// The column to sort by, and how many rows to take.
    pub first: Option<(Name, usize)>,
    pub lock: Lock,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Condition {
    /// NULL equals NULL here.
    Equals(Name, Value),
    Above(Name, Value),
    Present(Name),
    Contains(Name, String),
    /// Created or updated at this time or later.
    ChangedSince(String),
    /// The product's value, or else its parent's.
    Inherits(Name, Value),
    /// A row of the table links the product to one of the ids. A variant without rows there has its parent's.
    LinkedTo {
        table: Name,
        column: Name,
        ids: Vec<Id>,
    },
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
        Self { table: table.into(), columns, among: None, conditions: Vec::new(), first: None, lock: Lock::None }
    }

    pub fn among<V: Into<Value>>(self, column: impl Into<Name>, values: impl IntoIterator<Item = V>) -> Self {
        Self { among: Some((column.into(), values.into_iter().map(Into::into).collect())), ..self }
    }

    pub fn with(mut self, column: &'static str, value: impl Into<Value>) -> Self {
        self.conditions.push(Condition::Equals(column.into(), value.into()));
        self
    }

    pub fn meeting(mut self, conditions: impl IntoIterator<Item = Condition>) -> Self {
        self.conditions.extend(conditions);
        self
    }

    /// The rows that follow a value of an indexed column.
    pub fn page(self, column: &'static str, after: Value, rows: usize) -> Self {
        Self { first: Some((column.into(), rows)), ..self.meeting([Condition::Above(column.into(), after)]) }
    }

    pub fn lock(self, lock: Lock) -> Self {
        Self { lock, ..self }
    }
}
