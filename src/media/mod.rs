//! Turns links and paths into media of the shop. `deputy/media` then shows them on products and categories.

mod content;
mod fetcher;
mod harvest;
mod keeper;
mod name;
mod options;
mod source;
mod svg;

use std::sync::Arc;

pub use fetcher::Fetcher;
pub use keeper::Keeper;
pub use options::{MediaHost, Mode, Thumbnails, check_limits};
pub use source::{Origin, Source, shop_url};

use crate::catalog::{Id, Owed, Value, Work, tables};
use crate::channel::{Backend, Select};
use crate::error::Result;
use crate::outbound::Validators;

/// A source to load.
#[derive(Debug, Clone)]
pub struct Want {
    pub source: Source,
    /// Of a source that is checked for a change.
    pub known: Option<Version>,
    /// The MD5 and id of each upload that the row's entity shows already.
    pub uploads: Vec<(String, Id)>,
}

/// What a source gave when it was last loaded.
#[derive(Debug, Clone)]
pub struct Version {
    pub media: Id,
    /// False if the media is somebody's upload of the same bytes.
    pub is_imported: bool,
    pub hash: String,
    pub validators: Validators,
}

/// What has come of a want.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// The source has its media, and the file is as it was or new.
    Current,
    Replaced,
    Failed(Arc<str>),
    /// Left to the next slice of the job.
    Postponed,
}

/// Owes the cached pages that show these media.
pub fn owe_pages(media: &[Id], owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
    let users = [
        (tables::PRODUCT_MEDIA.name, "product_id", Work::ProductPages),
        (tables::CATEGORY.name, "id", Work::Categories),
    ];
    for (table, column, work) in users {
        let rows = backend.select(Select::new(table, [column]).among("media_id", media.iter().copied()))?;
        rows.cells.iter().filter_map(Value::id).for_each(|id| owed.add(work, id));
    }
    Ok(())
}

/// Goes through columns of all public media, in pages.
pub fn each_public(
    columns: [&'static str; 2],
    backend: &mut dyn Backend,
    mut visit: impl FnMut(&[Value]),
) -> Result<()> {
    let mut after = Value::Bytes(Vec::new());
    loop {
        let select = Select::new(tables::MEDIA.name, ["id", columns[0], columns[1]]).with("private", 0);
        let page = backend.select(select.page("id", after, 10_000))?;
        page.iter().for_each(|row| visit(&row[1..]));
        let Some(last) = page.iter().next_back() else { return Ok(()) };
        after = last[0].clone();
    }
}

/// A key for text of any length.
pub fn digest(text: &str) -> Id {
    let hash = openssl::sha::sha256(text.as_bytes());
    Id(std::array::from_fn(|index| hash[index]))
}
