use foldhash::HashMap;
use serde::Deserialize;

use super::quote;

/// Replaces whole cells, whatever their case and outer spaces.
#[derive(Debug, Clone)]
pub struct ValueTable {
    values: HashMap<String, String>,
    unlisted: Unlisted,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unlisted {
    #[default]
    Keep,
    Blank,
    Fail,
}

impl ValueTable {
    pub fn new(pairs: Vec<(&str, String)>, unlisted: Unlisted) -> Result<Self, String> {
        let mut values = HashMap::default();
        for (cell, value) in pairs {
            if cell.trim().is_empty() {
                return Err("values cannot replace a blank cell; use default".into());
            }
            if values.insert(key(cell), value.clone()).is_some_and(|former| former != value) {
                return Err(format!("values has {} twice, as case and outer spaces do not count", quote(cell)));
            }
        }
        Ok(Self { values, unlisted })
    }

    /// `None` keeps the cell.
    pub fn replace(&self, cell: &str) -> Result<Option<&str>, String> {
        match (self.values.get(&key(cell)), self.unlisted) {
            (Some(value), _) => Ok(Some(value)),
            (None, Unlisted::Keep) => Ok(None),
            (None, Unlisted::Blank) => Ok(Some("")),
            (None, Unlisted::Fail) => Err(format!("{} is not in the mapping's value table", quote(cell))),
        }
    }
}

fn key(cell: &str) -> String {
    cell.trim().to_lowercase()
}
