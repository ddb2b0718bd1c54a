//! The files of Shopware's built-in Import/Export. Their rows go by id, and their lists only add.

mod categories;
mod cross_selling;
mod keyed;
mod links;
mod owned;
mod prices;
mod product_columns;
mod products;
mod properties;
mod recognition;
mod variants;

pub use recognition::{Profile, recognise};

use super::edit::Edit;
use super::{Agent, Blueprint, Deputy};
use crate::error::Result;
use crate::mapping::{Cell, Column, Field, Kind};

const fn agent(
    data_type: &'static str,
    fields: &'static [Field],
    deputy: fn(&mut Blueprint) -> Result<Box<dyn Deputy>>,
) -> Agent {
    Agent { data_type, fields, keys: &[], leading: &[], omitted: &[], creates: &[], example: &[], deputy }
}

/// A list of ids or names, which knows no escapes.
fn entries(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('|').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The image of a category or an option.
static MEDIA: [Field; 6] = [
    Field::new("image", Kind::Media).also(&["media_url"]),
    Field::caption("image_title", "title").also(&["media_title"]),
    Field::caption("image_alt", "alt").also(&["media_alt"]),
    Field::new("image_id", Kind::Media).also(&["media_id"]),
    // Neither is read: a new file goes to the default folder, and its content tells its type.
    Field::new("media_folder_id", Kind::Key),
    Field::new("media_type", Kind::Key),
];

/// Empty for `__CLEAR__`, of which the run then gives notice.
fn list_cell<'a>(column: &Column, edit: &mut Edit<'a>) -> &'a str {
    let cell = edit.cell(column);
    if cell == Cell::Clear {
        edit.accepted.notices.push("the lists of Shopware's files only add, so __CLEAR__ has no effect on them");
    }
    cell.text().unwrap_or_default()
}
