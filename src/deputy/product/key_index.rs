//! Finds products by their own EAN or custom field. Shopware has no index on either, so they are read once a run.

use std::borrow::Cow;
use std::hash::BuildHasher;

use serde_json::{Map, Value as Json};

use crate::catalog::{Entity, Id, Place, Value, tables};
use crate::channel::{Backend, Condition, Select};
use crate::deputy::blueprint::Layout;
use crate::error::Result;
use crate::mapping::{Column, Kind};

pub struct KeyIndex {
    /// Sorted digests of the keys.
    products: Vec<(u64, Id)>,
    place: Place,
    custom_field: Option<String>,
}

impl KeyIndex {
    pub fn load(key: &Column, layout: &mut Layout, backend: &mut dyn Backend) -> Result<Self> {
        const PAGE: usize = 20_000;
        let custom_field = (key.field.kind == Kind::CustomField).then(|| key.name.clone());
        let mut index = Self { products: Vec::new(), place: layout.place(key), custom_field };
        let (table, mut after) = (layout.table_of(key.field), Value::from(Id::NONE));
        loop {
            let mut select = Select::new(table.name, [table.owner, key.field.column]).page(table.owner, after, PAGE);
            if *table == tables::PRODUCT_TRANSLATION {
                select = select.with("language_id", Id::SYSTEM_LANGUAGE);
            }
            let rows = backend.select(select.meeting([Condition::Present(key.field.column.into())]))?;
            let keyed = rows.iter().filter_map(|row| Some((digest(&index.read(&row[1])?), row[0].id()?)));
            index.products.append(&mut keyed.collect());
            let Some(last) = rows.iter().last().filter(|_| rows.len() == PAGE) else { break };
            after = last[0].clone();
        }
        index.products.sort_unstable();
        Ok(index)
    }

    /// Those that had this key when the run began.
    pub fn candidates(&self, key: &str) -> impl Iterator<Item = Id> + use<'_> {
        let wanted = digest(key);
        let from = self.products.partition_point(|(digest, _)| *digest < wanted);
        self.products[from..].iter().take_while(move |(digest, _)| *digest == wanted).map(|(_, id)| *id)
    }

    pub fn key_of<'e>(&self, product: &'e Entity) -> Option<Cow<'e, str>> {
        self.read(product.get(self.place))
    }

    /// For a message.
    pub fn noun(&self) -> &str {
        self.custom_field.as_deref().unwrap_or("EAN")
    }

    fn read<'v>(&self, stored: &'v Value) -> Option<Cow<'v, str>> {
        let Some(name) = &self.custom_field else { return stored.text().map(|ean| ean.trim().into()) };
        let fields: Map<String, Json> = stored.json()?;
        match fields.get(name).or_else(|| Some(fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1))? {
            Json::String(text) => Some(text.trim().to_owned().into()),
            Json::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string().into()),
            Json::Number(number) => Some(number.to_string().into()),
            _ => None,
        }
    }
}

fn digest(key: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(key)
}
