//! The products of one batch, and which of them a row and its parent are.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{Founding, ProductDeputy, Role};
use crate::catalog::{Entity, Id, Value};
use crate::channel::Backend;
use crate::deputy::edit::Edit;
use crate::deputy::workset::Workset;
use crate::deputy::{Context, Deputy};
use crate::error::Result;
use crate::mapping::{CLEAR, Cell, Column, RowError, quote, scalar};
use crate::resolver::Key;
use crate::source::Record;

pub struct Roster<'a> {
    deputy: &'a ProductDeputy,
    pub products: Workset<'a>,
    /// How many of them come from the shop.
    stored: usize,
    /// The keys of the numbers that each row gives for its product and parent.
    keys: Vec<(Key, Option<Key>)>,
    by_number: HashMap<Key, usize>,
    /// By EAN or custom field, where rows go by that.
    by_index: HashMap<String, SmallVec<[usize; 1]>>,
    /// The digest of each product's number.
    digests: Vec<u64>,
    /// The numbers and ids whose row has failed.
    failed: (HashSet<Key>, HashSet<Id>),
}

pub enum Parent {
    None,
    /// `None` if the file does not need it loaded.
    Known(Option<usize>),
    /// To be created.
    Stub,
}

impl<'a> Roster<'a> {
    /// With `retaxed`, also loads all that a new tax rate of those products affects.
    pub fn load(
        deputy: &'a ProductDeputy,
        records: &[Record],
        context: Context,
        retaxed: Option<Vec<Id>>,
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let mut products = Workset::new(&deputy.shape, context.lock, retaxed.is_some());
        let matching = &deputy.matching;
        let ids = |record| matching.candidates(record).chain(matching.id(record)).chain(deputy.parent_id(record));
        products.load_ids(records.iter().flat_map(ids), backend)?;
        // A number that is not the key must still be free, unless it is the product's own or stays unused.
        let needs_number = |record: &Record| match matching.candidates(record).find_map(|id| products.find(id)) {
            Some(product) => matching.is_by_id() && product.get(deputy.number).text() != matching.number(record),
            None => matching.index.is_none() || deputy.founding.is_some(),
        };
        let numbers = |record| [matching.number(record).filter(|_| needs_number(record)), deputy.parent_number(record)];
        let numbers = records.iter().flat_map(numbers).flatten().flat_map(spellings).map(Value::from).collect();
        products.load("product_number", numbers, backend)?;
        // Derived data span a family, and threads keep out of each other's families only if they know the parents.
        let derives = context.scene.derives && deputy.role != Role::Inventory;
        let inherits = deputy.taxation.is_some() || deputy.watch.is_some() || deputy.revival.is_some();
        if derives || inherits || deputy.family.is_some() || context.scene.host.ownership {
            let parents: Vec<Id> = products.iter().filter_map(|product| product.get(deputy.parent).id()).collect();
            products.load_ids(parents, backend)?;
        }
        products.load("parent_id", retaxed.into_iter().flatten().map(Value::from).collect(), backend)?;

        let (stored, (keys, by_number, by_index, digests, failed)) = (products.len(), Default::default());
        let mut roster = Self { deputy, products, stored, keys, by_number, by_index, digests, failed };
        let mut key_of = |number: &str| context.scene.collation.key(number, backend);
        for index in 0..stored {
            roster.register(key_of(roster.number(index))?, index);
        }
        for record in records {
            let mut key = |number: &str| match key_of(number)? {
                key if roster.by_number.contains_key(&key) || number.trim() == number => Ok(key),
                _ => key_of(number.trim()),
            };
            let (number, parent) = (matching.number(record), deputy.parent_number(record));
            let keys = (key(number.unwrap_or_default())?, parent.map(key).transpose()?);
            roster.keys.push(keys);
        }
        Ok(roster)
    }

    /// `None` for a product that the shop lacks.
    pub fn product_of(&self, row: usize, record: &Record) -> Result<Option<usize>, RowError> {
        let (matching, key) = (&self.deputy.matching, self.deputy.keys(record).0);
        let column = matching.key_of(record);
        let by_id = matching.id(record).filter(|_| matching.is_by_id());
        if key.is_empty() || matching.index.is_none() && by_id.is_none() && self.keys[row].0.is_empty() {
            let noun = if column.name.is_empty() { column.field.name.replace('_', " ") } else { column.name.clone() };
            return Err(column.error(record.get(column.index), format_args!("is no {noun}, and each row needs one")));
        }
        let found = match (by_id, &matching.index) {
            (Some(id), _) => self.products.index_of(id),
            (None, None) => return Ok(self.by_number.get(&self.keys[row].0).copied()),
            (None, Some(_)) => self.only_with(key).map_err(|reason| column.error(key, reason))?,
        };
        if found.is_none() {
            scalar::check_identifier(key).map_err(|reason| column.error(key, reason))?;
        }
        Ok(found)
    }

    fn only_with(&self, key: &str) -> Result<Option<usize>, String> {
        match self.by_index.get(key).map_or(&[][..], |it| it) {
            several @ &[first, second, ..] => {
                let (count, [first, second]) = (several.len(), [first, second].map(|index| quote(self.number(index))));
                Err(format!("is ambiguous: {count} products have it, among them {first} and {second}"))
            }
            found => Ok(found.first().copied()),
        }
    }

    /// The id and number for the product that the row creates.
    pub fn identity<'r>(&self, row: usize, record: &'r Record) -> Result<(Id, &'r str), RowError> {
        let matching = &self.deputy.matching;
        let Some((column, number)) = matching.number.as_ref().zip(matching.number(record)) else {
            return Err(self.deputy.key_error(record, Founding::lacking(&["product_number"])));
        };
        self.check_free(row, column, number.trim(), None)?;
        let id = matching.id(record);
        if let Some((column, other)) = matching.id.as_ref().zip(id.and_then(|id| self.products.index_of(id))) {
            let reason = format!("is already the id of the product {}", quote(self.number(other)));
            return Err(column.error(record.get(column.index), reason));
        }
        Ok((id.unwrap_or_else(Id::generate), number.trim()))
    }

    /// A product that is found by its id takes the row's number.
    pub fn renumber(&self, row: usize, index: Option<usize>, edit: &mut Edit) -> Result<(), RowError> {
        let matching = &self.deputy.matching;
        let renumbers = index.is_some() && self.deputy.role != Role::Inventory && matching.is_by_id();
        let Some(column) = matching.number.as_ref().filter(|_| renumbers && matching.id(edit.record).is_some()) else {
            return Ok(());
        };
        match edit.cell(column) {
            Cell::Clear => return Err(Edit::refuse_clearing(column)),
            Cell::Text(number) if Some(number.trim()) != index.map(|index| self.number(index).trim()) => {
                self.check_free(row, column, number.trim(), index)?;
                edit.entity.set(self.deputy.number, number.trim());
            }
            _ => {}
        }
        Ok(())
    }

    fn check_free(&self, row: usize, column: &Column, number: &str, own: Option<usize>) -> Result<(), RowError> {
        let matching = &self.deputy.matching;
        if self.by_number.get(&self.keys[row].0).is_some_and(|&holder| Some(holder) != own) {
            let key = matching.index.as_ref().map_or("id", |index| index.noun());
            return Err(column.error(number, format_args!("is taken by a product that does not have this row's {key}")));
        }
        matching.check_number(number).map_err(|reason| column.error(number, reason))
    }

    pub fn parent_of(
        &self,
        row: usize,
        record: &Record,
        product: Option<usize>,
        may_stub: bool,
    ) -> Result<Parent, RowError> {
        let deputy = self.deputy;
        let stored = product.and_then(|index| self.products.get(index).get(deputy.parent).id());
        let column = deputy.family.as_ref().and_then(|family| family.column.as_ref());
        let named = match (deputy.parent_id(record), &self.keys[row].1) {
            (Some(id), _) => {
                Some((self.products.index_of(id), deputy.matching.id(record) == Some(id), self.failed.1.contains(&id)))
            }
            (_, Some(key)) => {
                Some((self.by_number.get(key).copied(), *key == self.keys[row].0, self.failed.0.contains(key)))
            }
            _ => None,
        };
        let Some((column, (parent, is_own, has_failed))) = column.zip(named) else {
            return match (stored, column) {
                (Some(_), Some(column)) if column.cell(record) == Cell::Clear => {
                    Err(column.error(CLEAR, "is not allowed: a variant keeps its parent"))
                }
                (Some(parent), _) => Ok(Parent::Known(self.products.index_of(parent))),
                (None, _) if deputy.role != Role::Variants => Ok(Parent::None),
                (None, _) => {
                    Err(deputy.key_error(record, "is not a variant, and a new one needs a parent_product_number"))
                }
            };
        };
        let error = |reason: &str| Err(column.error(record.get(column.index), reason));
        let is_by_id = self.keys[row].1.is_none();
        match (parent.map(|index| (index, self.products.get(index))), product) {
            _ if is_own => error(if is_by_id { "is the row's own id" } else { "is the row's own number" }),
            (Some((index, parent)), Some(_)) if Some(parent.id()) == stored => Ok(Parent::Known(Some(index))),
            (_, Some(_)) if stored.is_some() => {
                error("is not this variant's parent, and a variant cannot move to another")
            }
            (_, Some(_)) => error("cannot become the parent of a product that exists without one"),
            (Some((_, parent)), None) if !parent.get(deputy.parent).is_null() => error("is a variant itself"),
            (Some((index, _)), None) => Ok(Parent::Known(Some(index))),
            (None, None) if has_failed => error("is not in the shop, and its own row has failed"),
            (None, None) if is_by_id => error("is the id of no product in the shop or the file"),
            (None, None) if may_stub => Ok(Parent::Stub),
            (None, None) => {
                error("is in neither the shop nor the file; import the parent, or turn on autoCreateVariantParents")
            }
        }
    }

    /// As the rows so far leave it, unless one of them has created it.
    pub fn stored(&self, index: Option<usize>) -> Option<&Entity> {
        index.filter(|index| *index < self.stored).map(|index| self.products.get(index))
    }

    pub fn digest(&self, index: usize) -> u64 {
        self.digests[index]
    }

    pub fn add_product(&mut self, row: usize, product: Entity) -> usize {
        self.add(self.keys[row].0.clone(), product)
    }

    pub fn add_parent(&mut self, row: usize, parent: Entity) -> usize {
        self.add(self.keys[row].1.clone().unwrap_or_default(), parent)
    }

    pub fn note_failure(&mut self, row: usize, record: &Record) {
        self.failed.0.insert(self.keys[row].0.clone());
        self.failed.1.extend(self.deputy.matching.id(record));
    }

    fn add(&mut self, key: Key, product: Entity) -> usize {
        let index = self.products.add(product);
        self.register(key, index);
        index
    }

    fn register(&mut self, key: Key, index: usize) {
        self.digests.push(key.digest());
        self.by_number.insert(key, index);
        if let Some(key) = self.deputy.matching.index.as_ref().and_then(|it| it.key_of(self.products.get(index))) {
            self.by_index.entry(key.into_owned()).or_default().push(index);
        }
    }

    pub fn number(&self, index: usize) -> &str {
        self.products.get(index).get(self.deputy.number).text().unwrap_or_default()
    }
}

/// The DAL does not trim a number, so the shop may have it with its blanks.
pub fn spellings(number: &str) -> impl Iterator<Item = &str> {
    [number.trim()].into_iter().chain((number.trim() != number).then_some(number))
}
