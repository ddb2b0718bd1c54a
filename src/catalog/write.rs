use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Rows, Value};

/// The name of a table or column.
pub type Name = Cow<'static, str>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Insert,
    Update,
    Delete,
    /// An insert that, where a unique key is taken, sets that row's columns after `keys`.
    Upsert,
}

/// One action on many rows of a table. Version ids and timestamps are the depot's concern.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Write {
    pub table: Name,
    pub action: Action,
    pub columns: Vec<Name>,
    /// How many of the leading columns find the row to update or delete.
    pub keys: usize,
    pub rows: Rows,
}

impl Write {
    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name == column)
    }
}

/// The writes of one transaction. Those of one action run in the order in which they first appeared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub writes: Vec<Write>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// The cells of the write with these columns, to append a row to.
    pub fn cells(
        &mut self,
        table: &'static str,
        action: Action,
        keys: usize,
        columns: &[&'static str],
    ) -> &mut Vec<Value> {
        let fits = |write: &Write| write.action == action && write.table == table && write.columns == columns;
        let index = self.writes.iter().rposition(fits).unwrap_or_else(|| {
            let (rows, columns) = (Rows::new(columns.len()), columns.iter().map(|&name| name.into()).collect());
            self.writes.push(Write { table: table.into(), action, columns, keys, rows });
            self.writes.len() - 1
        });
        &mut self.writes[index].rows.cells
    }

    pub fn insert(&mut self, table: &'static str, row: impl IntoIterator<Item = (&'static str, Value)>) {
        let (columns, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        self.cells(table, Action::Insert, 0, &columns).extend(values);
    }

    pub fn append(&mut self, mut later: Changes) {
        self.writes.append(&mut later.writes);
    }
}
