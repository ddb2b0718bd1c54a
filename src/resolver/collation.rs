//! Compares keys as the database's unique indexes do, where `ä` is `A` and `ß` is `ss`. The server gives the weights.

use std::hash::BuildHasher;

use foldhash::HashMap;
use parking_lot::RwLock;

use crate::catalog::{Id, Value};
use crate::channel::{Backend, Request, Select};
use crate::error::Result;

/// Equal for texts that `utf8mb4_unicode_ci` takes as equal.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Vec<u8>);

impl Key {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For grouping rows, where a collision costs nothing but parallelism.
    pub fn digest(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one(&self.0)
    }
}

pub struct Collation {
    ascii: Vec<Vec<u8>>,
    others: RwLock<HashMap<char, Vec<u8>>>,
}

impl Collation {
    pub fn load(backend: &mut dyn Backend) -> Result<Self> {
        Ok(Self { ascii: weigh(('\0'..='\x7f').collect(), backend)?, others: RwLock::default() })
    }

    /// The product that has each of the numbers.
    pub fn products(&self, numbers: Vec<&str>, backend: &mut dyn Backend) -> Result<Vec<Option<Id>>> {
        let select = Select::new("product", ["product_number", "id"]).among("product_number", numbers.iter().copied());
        let mut stored: HashMap<Key, Option<Id>> = HashMap::default();
        for row in backend.select(select)?.iter() {
            stored.insert(self.key(row[0].text().unwrap_or_default(), backend)?, row[1].id());
        }
        numbers.into_iter().map(|number| Ok(stored.get(&self.key(number, backend)?).copied().flatten())).collect()
    }

    /// This collation has no contractions, so a text weighs what its characters do.
    pub fn key(&self, text: &str, backend: &mut dyn Backend) -> Result<Key> {
        let mut key = Vec::with_capacity(2 * text.len());
        for character in text.chars() {
            if let Some(weight) = self.ascii.get(character as usize) {
                key.extend_from_slice(weight);
                continue;
            }
            let known = self.others.read().get(&character).cloned();
            let weight = match known {
                Some(weight) => weight,
                None => {
                    let weight = weigh(vec![character], backend)?.concat();
                    self.others.write().insert(character, weight.clone());
                    weight
                }
            };
            key.extend(weight);
        }
        let space = &self.ascii[usize::from(b' ')];
        while !key.is_empty() && key.ends_with(space) {
            key.truncate(key.len() - space.len());
        }
        Ok(Key(key))
    }
}

fn weigh(characters: Vec<char>, backend: &mut dyn Backend) -> Result<Vec<Vec<u8>>> {
    let weights = backend.rows(Request::Weigh(characters))?.cells.into_iter();
    Ok(weights.map(|weight| if let Value::Bytes(bytes) = weight { bytes } else { Vec::new() }).collect())
}
