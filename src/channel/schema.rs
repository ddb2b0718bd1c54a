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
    pub default: Option<String>,
    /// The database computes it from other columns, and refuses a value.
    pub is_generated: bool,
    /// The database numbers or dates it, unless a value is given.
    pub is_automatic: bool,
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

/// A column that holds the `id` of another row.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pointer {
    pub table: String,
    pub column: String,
    pub target: String,
    /// As SQL spells it, such as `CASCADE`.
    pub on_delete: String,
}

pub fn is_version_column(name: &str) -> bool {
    name == "version_id" || name.ends_with("_version_id")
}

impl TableSchema {
    pub fn column(&self, name: &str) -> Option<&ColumnSchema> {
        self.columns.iter().find(|column| column.name == name)
    }
}
