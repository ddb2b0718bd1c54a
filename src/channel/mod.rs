//! What deputies and resolvers may ask of the database, as typed and serializable messages.

mod backend;
mod schema;
mod select;

use std::sync::Arc;

pub use backend::{Backend, Connector};
pub use schema::{ColumnSchema, ColumnType, ForeignKey, TableSchema};
pub use select::{Condition, Lock, Select};
use serde::{Deserialize, Serialize};

use crate::catalog::{Changes, Name, Rows};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Describe(Name),
    /// The weight of each character under the collation of Shopware's unique keys.
    Weigh(Vec<char>),
    Select(Select),
    Begin,
    Write(Changes),
    Commit,
    Rollback,
    /// Takes a lock of this shop that all hosts share. It ends with the connection at the latest.
    Acquire(Name),
    Release(Name),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    Table(Arc<TableSchema>),
    Rows(Rows),
}
