//! Finds the products that rows name, by their keys alone: a row that fails names its product too.

use foldhash::HashSet;

use super::roster::spellings;
use super::{ProductDeputy, numbers_of};
use crate::catalog::{Id, Rows, tables};
use crate::channel::{Backend, Select};
use crate::deputy::Deputy;
use crate::error::Result;
use crate::feed::Roll;
use crate::mapping::scalar;
use crate::source::{CellType, Record};

impl ProductDeputy {
    pub(super) fn roll_of(&self, records: &[Record], backend: &mut dyn Backend) -> Result<Roll> {
        let (matching, mut roll) = (&self.matching, Roll::default());
        let goes_by_number = |record: &&Record| matching.key_of(record).field.name == "product_number";
        let by_key = numbers_of(records.iter().flat_map(|record| matching.candidates(record)), backend)?;
        let by_number = numbered(records.iter().filter(goes_by_number).filter_map(|it| matching.number(it)), backend)?;
        let mut found = HashSet::default();
        for (id, number) in by_number.iter().filter_map(|row| row[0].id().zip(row[1].text())) {
            roll.list(id, number);
            found.insert(number.trim());
        }

        let mut mentioned = Vec::new();
        for record in records {
            let (key, cell_type) = (self.keys(record).0, record.cell_type(matching.key_of(record).index));
            let products: Vec<(&Id, &String)> =
                matching.candidates(record).filter_map(|id| by_key.get_key_value(&id)).collect();
            let is_readable = match products[..] {
                [(id, number)] => {
                    roll.list(*id, number);
                    true
                }
                [] if goes_by_number(&record) => found.contains(key) || matching.check_number(key).is_ok(),
                // Its number may still tell which product has lost the key.
                [] => {
                    mentioned.extend(matching.number(record));
                    scalar::check_identifier(key).is_ok()
                }
                _ => {
                    roll.mentioned.extend(products.iter().map(|(id, _)| **id));
                    true
                }
            };
            if key.is_empty() || !is_readable || matches!(cell_type, CellType::List | CellType::Fault) {
                roll.unreadable.push(record.row);
            }
            mentioned.extend(self.parent_number(record));
            roll.mentioned.extend(self.parent_id(record));
        }
        roll.mentioned.extend(numbered(mentioned.into_iter(), backend)?.iter().filter_map(|row| row[0].id()));
        Ok(roll)
    }
}

fn numbered<'a>(numbers: impl Iterator<Item = &'a str>, backend: &mut dyn Backend) -> Result<Rows> {
    let select = Select::new(tables::PRODUCT.name, ["id", "product_number"]);
    backend.select(select.among("product_number", numbers.flat_map(spellings)))
}
