//! The columns by which a row names its product.

use foldhash::HashMap;

use super::key_index::KeyIndex;
use super::{ProductDeputy, fields};
use crate::catalog::{Id, tables, text};
use crate::channel::{Backend, ColumnType, Select};
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::strategy::is_key;
use crate::deputy::{Batches, Kinship, Scene};
use crate::error::{Error, Result};
use crate::mapping::{Column, scalar};
use crate::run::MatchBy;
use crate::source::Record;

pub struct Matching {
    pub key: Column,
    pub number: Option<Column>,
    /// Also the id of a new product.
    pub id: Option<Column>,
    /// For a key that is neither of these.
    pub index: Option<KeyIndex>,
    number_limits: ColumnType,
}

impl Matching {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let by = blueprint.scene.options.match_by();
        let key = match blueprint.columns.iter().find(|column| is_key(column, by)) {
            Some(key) => key.clone(),
            None if *by == MatchBy::ProductNumber => blueprint.required_column("product_number")?,
            None => return Err(Error::File(format!("the file has no column {by}, which --match-by names"))),
        };
        let needs_index = matches!(by, MatchBy::Ean | MatchBy::CustomField(_));
        Ok(Self {
            index: needs_index.then(|| KeyIndex::load(&key, layout, blueprint.backend)).transpose()?,
            key,
            number: blueprint.column("product_number").cloned(),
            id: blueprint.column("id").cloned(),
            number_limits: blueprint.limits(layout, &fields::NUMBER)?.unwrap_or(ColumnType::Other),
        })
    }

    /// The column that finds this row's product. A row without an id goes by its number.
    pub fn key_of(&self, record: &Record) -> &Column {
        match &self.number {
            Some(number) if self.is_by_id() && self.key.cell(record).text().is_none() => number,
            _ => &self.key,
        }
    }

    pub fn is_by_id(&self) -> bool {
        self.id.as_ref().is_some_and(|id| id.index == self.key.index)
    }

    pub fn is_by_number(&self) -> bool {
        self.index.is_none() && !self.is_by_id()
    }

    /// Untrimmed.
    pub fn number<'r>(&self, record: &'r Record) -> Option<&'r str> {
        self.number.as_ref()?.cell(record).text()
    }

    pub fn id(&self, record: &Record) -> Option<Id> {
        self.id.as_ref()?.cell(record).text().map(Id::named)
    }

    /// The trimmed key, where an index finds it.
    pub fn indexed<'r>(&self, record: &'r Record) -> Option<(&KeyIndex, &'r str)> {
        Some((self.index.as_ref()?, self.key.cell(record).text()?.trim()))
    }

    /// The products that the row may be about, unless it goes by its number.
    pub fn candidates(&self, record: &Record) -> impl Iterator<Item = Id> {
        let indexed = self.indexed(record).into_iter().flat_map(|(index, key)| index.candidates(key));
        indexed.chain(self.is_by_id().then(|| self.id(record)).flatten())
    }

    /// Whether a product may be given this number.
    pub fn check_number(&self, number: &str) -> Result<(), String> {
        scalar::check_length(number, self.number_limits)?;
        scalar::check_identifier(number)?;
        if number.contains(char::is_control) || text::plain(number)?.text != number {
            return Err("holds markup or control characters".into());
        }
        Ok(())
    }
}

impl ProductDeputy {
    /// Rows may name one product in several ways, so each is traced to the number that the product has or will get.
    pub(super) fn trace(&self, batches: Batches, scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<Kinship>> {
        let matching = &self.matching;
        let (mut by_key, mut by_id) = (HashMap::<Box<str>, u64>::default(), HashMap::<Id, u64>::default());
        let (mut rows, mut parent_ids) = (Vec::new(), Vec::new());
        for records in batches {
            let records = records?;
            let named = records.iter().flat_map(|it| matching.candidates(it).take(1).chain(self.parent_id(it)));
            let stored = numbers_of(named, backend)?;
            let mut digest = |number: &str| scene.collation.key(number.trim(), backend).map(|key| key.digest());
            for record in &records {
                let found = matching.candidates(record).next().and_then(|id| stored.get(&id));
                let number = found.map(String::as_str).or(matching.number(record));
                let mut key = number.map(&mut digest).transpose()?.unwrap_or(record.row.into());
                if let Some((_, indexed)) = matching.indexed(record).filter(|_| found.is_none()) {
                    key = *by_key.entry(indexed.into()).or_insert(key);
                }
                if let Some(id) = matching.id(record) {
                    let first = *by_id.entry(id).or_insert(key);
                    key = if matching.is_by_id() { first } else { key };
                }
                let parent_id = self.parent_id(record);
                let parent =
                    parent_id.and_then(|id| stored.get(&id)).map(String::as_str).or(self.parent_number(record));
                parent_ids.extend(parent_id.filter(|_| parent.is_none()).map(|id| (rows.len(), id)));
                rows.push(Kinship { key, parent: parent.map(&mut digest).transpose()? });
            }
        }
        parent_ids.into_iter().for_each(|(row, id)| rows[row].parent = by_id.get(&id).copied());
        Ok(rows)
    }
}

/// The number of each of these products that the shop has.
pub fn numbers_of(ids: impl Iterator<Item = Id>, backend: &mut dyn Backend) -> Result<HashMap<Id, String>> {
    let rows = backend.select(Select::new(tables::PRODUCT.name, ["id", "product_number"]).among("id", ids))?;
    Ok(rows.iter().filter_map(|row| row[0].id().zip(row[1].text().map(Into::into))).collect())
}
