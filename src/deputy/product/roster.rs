//! The products of one batch, and which of them a row and its parent are.

use foldhash::{HashMap, HashSet};

use super::{ProductDeputy, Role};
use crate::catalog::{Entity, Id, Value};
use crate::channel::Backend;
use crate::deputy::workset::Workset;
use crate::deputy::{Context, Deputy};
use crate::error::Result;
use crate::mapping::{CLEAR, Cell, RowError, quote, scalar};
use crate::resolver::Key;
use crate::source::Record;

pub struct Roster<'a> {
    deputy: &'a ProductDeputy,
    pub products: Workset<'a>,
    /// How many of them come from the shop.
    stored: usize,
    /// The keys of each row's product and parent.
    keys: Vec<(Key, Option<Key>)>,
    by_key: HashMap<Key, usize>,
    /// The digest of each product's key.
    digests: Vec<u64>,
    /// The numbers whose row has failed.
    failed: HashSet<Key>,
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
        if let Some(eans) = &deputy.eans {
            products.load_ids(records.iter().flat_map(|record| eans.candidates(deputy.keys(record).0)), backend)?;
        } else {
            let numbers = records.iter().flat_map(|record| deputy.numbers(record)).flatten();
            products.load("product_number", numbers.flat_map(spellings).map(Value::from).collect(), backend)?;
        }
        // Derived data span a family, and threads keep out of each other's families only if they know the parents.
        let derives = context.scene.derives && deputy.role != Role::Inventory;
        if derives || deputy.taxation.is_some() || deputy.family.is_some() || context.scene.host.ownership {
            let parents: Vec<Id> = products.iter().filter_map(|product| product.get(deputy.parent).id()).collect();
            products.load_ids(parents, backend)?;
        }
        products.load("parent_id", retaxed.into_iter().flatten().map(Value::from).collect(), backend)?;

        let (stored, (keys, by_key, digests, failed)) = (products.len(), Default::default());
        let mut roster = Self { deputy, products, stored, keys, by_key, digests, failed };
        let mut key_of = |number: &str| context.scene.collation.key(number, backend);
        for index in 0..stored {
            roster.register(key_of(roster.number(index))?, index);
        }
        for record in records {
            let mut key = |number: &str| match key_of(number)? {
                key if roster.by_key.contains_key(&key) || number.trim() == number => Ok(key),
                _ => key_of(number.trim()),
            };
            let [number, parent] = deputy.numbers(record);
            let keys = (key(number.unwrap_or_default())?, parent.map(key).transpose()?);
            roster.keys.push(keys);
        }
        Ok(roster)
    }

    /// `None` for a new product.
    pub fn product_of(&self, row: usize, record: &Record) -> Result<Option<usize>, RowError> {
        let (column, key) = (&self.deputy.key, self.deputy.keys(record).0);
        if self.keys[row].0.is_empty() {
            return Err(column.error(
                record.get(column.index),
                format_args!("is no {}, and each row needs one", column.field.name.replace('_', " ")),
            ));
        }
        let Some(eans) = &self.deputy.eans else { return Ok(self.by_key.get(&self.keys[row].0).copied()) };
        let fitting = eans.candidates(key).filter_map(|id| self.products.index_of(id));
        match fitting.filter(|&index| eans.has(self.products.get(index), key)).collect::<Vec<_>>()[..] {
            [] => Err(column.error(key, scalar::check_identifier(key).err().unwrap_or("is the EAN of no product"))),
            [only] => Ok(Some(only)),
            ref several @ [first, second, ..] => {
                let (count, [first, second]) = (several.len(), [first, second].map(|index| quote(self.number(index))));
                Err(column.error(
                    key,
                    format_args!("is ambiguous: {count} products have it, among them {first} and {second}"),
                ))
            }
        }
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
        let (Some(column), Some(key)) = (column, &self.keys[row].1) else {
            return match (stored, column) {
                (Some(_), Some(column)) if column.cell(record) == Cell::Clear => {
                    Err(column.error(CLEAR, "is not allowed: a variant keeps its parent"))
                }
                (Some(parent), _) => Ok(Parent::Known(self.products.index_of(parent))),
                (None, _) if deputy.role != Role::Variants => Ok(Parent::None),
                (None, _) => Err(deputy
                    .key
                    .error(deputy.keys(record).0, "is not a variant, and a new one needs a parent_product_number")),
            };
        };
        let error = |reason: &str| Err(column.error(record.get(column.index), reason));
        let parent = self.by_key.get(key).map(|&index| (index, self.products.get(index)));
        match (parent, product) {
            _ if *key == self.keys[row].0 => error("is the row's own number"),
            (Some((index, parent)), Some(_)) if Some(parent.id()) == stored => Ok(Parent::Known(Some(index))),
            (_, Some(_)) if stored.is_some() => {
                error("is not this variant's parent, and a variant cannot move to another")
            }
            (_, Some(_)) => error("cannot become the parent of a product that exists without one"),
            (Some((_, parent)), None) if !parent.get(deputy.parent).is_null() => error("is a variant itself"),
            (Some((index, _)), None) => Ok(Parent::Known(Some(index))),
            (None, None) if self.failed.contains(key) => error("is not in the shop, and its own row has failed"),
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

    pub fn note_failure(&mut self, row: usize) {
        self.failed.insert(self.keys[row].0.clone());
    }

    fn add(&mut self, key: Key, product: Entity) -> usize {
        let index = self.products.add(product);
        self.register(key, index);
        index
    }

    fn register(&mut self, key: Key, index: usize) {
        self.digests.push(key.digest());
        self.by_key.insert(key, index);
    }

    pub fn number(&self, index: usize) -> &str {
        self.products.get(index).get(self.deputy.number).text().unwrap_or_default()
    }
}

impl ProductDeputy {
    /// Of the row's product and parent, untrimmed.
    fn numbers<'r>(&self, record: &'r Record) -> [Option<&'r str>; 2] {
        [self.key.cell(record).text(), self.family.as_ref().and_then(|family| family.parent_number(record))]
    }
}

/// The DAL does not trim a number, so the shop may have it with its blanks.
fn spellings(number: &str) -> impl Iterator<Item = &str> {
    [number.trim()].into_iter().chain((number.trim() != number).then_some(number))
}
