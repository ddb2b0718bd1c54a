//! What an undo reads once: how the shop's rows refer to each other.

use foldhash::HashMap;

use super::layout::MENTIONING_COLUMNS;
use crate::catalog::{Id, Value, tables};
use crate::channel::{Backend, Condition, Pointer, Select};
use crate::error::{Error, Result};

pub struct Shop {
    /// When the job began.
    pub since: Value,
    pub pointers: Vec<Pointer>,
    /// The table of each id that stands inside a setting.
    pub mentions: HashMap<Id, &'static str>,
}

impl Shop {
    pub fn load(job: Id, backend: &mut dyn Backend) -> Result<Self> {
        let since = backend.select(Select::new("fujin_job", ["created_at"]).with("id", job))?.cells.pop();
        let since = since.ok_or_else(|| Error::Option(format!("there is no job {job}")))?;
        let mut shop = Self { since, pointers: backend.pointers()?, mentions: HashMap::default() };
        // The cover has no foreign key.
        let [table, column, target] =
            [tables::PRODUCT.name, "product_media_id", tables::PRODUCT_MEDIA.name].map(Into::into);
        shop.pointers.push(Pointer { table, column, target, on_delete: String::new() });
        for (table, column) in MENTIONING_COLUMNS {
            if shop.has_column(table, column, backend)? {
                let settings =
                    backend.select(Select::new(table, [column]).meeting([Condition::Present(column.into())]))?;
                shop.mentions.extend(settings.cells.iter().flat_map(ids_in).map(|id| (id, table)));
            }
        }
        Ok(shop)
    }

    /// Knows the tables that have a foreign key.
    pub fn has_column(&self, table: &str, column: &str, backend: &mut dyn Backend) -> Result<bool> {
        let exists = self.pointers.iter().any(|pointer| pointer.table == table || pointer.target == table);
        Ok(exists && backend.describe(table.to_owned())?.column(column).is_some())
    }
}

fn ids_in(setting: &Value) -> impl Iterator<Item = Id> {
    let words = setting.text().unwrap_or_default().split(|c: char| !c.is_ascii_hexdigit());
    words.filter_map(|word| word.parse().ok()).chain(setting.id())
}
