//! What deputies and resolvers may ask of the database, as typed and serializable messages.

mod backend;
mod schema;
mod select;

use std::sync::Arc;

pub use backend::{Backend, Connector};
pub use schema::{ColumnSchema, ColumnType, ForeignKey, Pointer, TableSchema, is_version_column};
pub use select::{Condition, Lock, Select};
use serde::{Deserialize, Serialize};

use crate::catalog::{Changes, Id, Name, Rows};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Describe(Name),
    /// Each foreign key to an `id` in the whole database.
    Pointers,
    /// The weight of each character under the collation of Shopware's unique keys.
    Weigh(Vec<char>),
    Select(Select),
    /// Each list of currency keys in this column of the products that have several prices.
    PriceKeys(Name),
    /// Each of these products that is in open orders, with its quantity.
    OpenQuantities(Vec<Id>),
    Begin,
    /// Begins a transaction that only reads, and sees the shop as it is now.
    Snapshot,
    /// Begins a transaction that only reads, and also sees what others have not committed.
    Peek,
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
    Pointers(Vec<Pointer>),
    Rows(Rows),
}
