use serde::{Deserialize, Serialize};

/// A table as this shop has it.
#[derive(Debug, Serialize, Deserialize)]
pub struct TableSchema {
    pub name: String,
    pub columns: Vec<ColumnSchema>,
    /// Each index with its columns, the primary key first.
    pub indexes: Vec<(String, Vec<String>)>,
    pub foreign_keys: Vec<ForeignKey>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ColumnSchema {
    pub name: String,
    pub kind: ColumnType,
    pub nullable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnType {
    Integer {
        min: i64,
        max: i64,
    },
    Decimal {
        precision: u32,
        scale: u32,
        unsigned: bool,
    },
    Characters(usize),
    /// Text that is limited in bytes.
    LongText(usize),
    Id,
    Other,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ForeignKey {
    pub name: String,
    pub target: String,
    /// Each own column with the one that it refers to.
    pub columns: Vec<(String, String)>,
}

impl TableSchema {
    pub fn column(&self, name: &str) -> Option<&ColumnSchema> {
        self.columns.iter().find(|column| column.name == name)
    }
}
