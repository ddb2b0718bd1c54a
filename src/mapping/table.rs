use foldhash::HashMap;
use rust_decimal::Decimal;
use serde::Deserialize;

use super::{NumberStyle, quote};

/// Replaces whole cells, whatever their case and outer spaces.
#[derive(Debug, Clone)]
pub struct ValueTable {
    values: HashMap<String, String>,
    /// The entries that are numbers, by their value.
    numbers: HashMap<Decimal, String>,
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
        let (mut values, mut numbers) = (HashMap::default(), HashMap::default());
        for (cell, value) in pairs {
            if cell.trim().is_empty() {
                return Err("values cannot replace a blank cell; use default".into());
            }
            if let Some(number) = number(cell, NumberStyle::Customary) {
                numbers.entry(number).or_insert_with(|| value.clone());
            }
            if values.insert(key(cell), value.clone()).is_some_and(|former| former != value) {
                return Err(format!("values has {} twice, as case and outer spaces do not count", quote(cell)));
            }
        }
        Ok(Self { values, numbers, unlisted })
    }

    /// `None` keeps the cell. `0,00` is `0`, but only for a column of numbers is `1.10` the same as `1.1`.
    pub fn replace(&self, cell: &str, style: NumberStyle, for_numbers: bool) -> Result<Option<&str>, String> {
        let by_value = || self.numbers.get(&number(cell, style).filter(|it| for_numbers || it.is_integer())?);
        match (self.values.get(&key(cell)).or_else(by_value), self.unlisted) {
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

/// Leading zeros make it a code.
fn number(cell: &str, style: NumberStyle) -> Option<Decimal> {
    let is_code = matches!(cell.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
    style.read(cell).and_then(|number| number.decimal()).ok().filter(|_| !is_code)
}
