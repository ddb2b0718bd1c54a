//! Alt texts and titles. They belong to a media, whichever products show it.

use std::borrow::Cow;
use std::hash::BuildHasher;

use super::row::Item;
use crate::catalog::{Entity, Id, PartId, Place, Value, tables, text};
use crate::channel::ColumnType;
use crate::deputy::blueprint::Layout;
use crate::mapping::{CLEAR, Cell, Column, ListSyntax, scalar};
use crate::source::Record;

const LIMITS: ColumnType = ColumnType::Characters(255);

pub struct Caption {
    pub column: Column,
    /// Whether it has an entry for each of `media`, and not one text for the cover or image.
    pub is_list: bool,
    place: Place,
    translations: PartId,
}

impl Caption {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        Self {
            column: column.clone(),
            is_list: column.field.name.starts_with("media_"),
            place: layout.place(column),
            translations: layout.shape.part(&tables::MEDIA_TRANSLATION),
        }
    }

    /// By position, blank ones too. A lone `__CLEAR__` speaks of all the images.
    pub fn entries<'r>(&self, record: &'r Record, images: usize, syntax: &'r ListSyntax) -> Vec<Cow<'r, str>> {
        match self.column.cell(record) {
            Cell::Blank => Vec::new(),
            Cell::Clear => vec![CLEAR.into(); images],
            Cell::Text(cell) if self.is_list => syntax.entries(cell).map(|entry| syntax.unescape(entry)).collect(),
            Cell::Text(cell) => vec![cell.trim().into()],
        }
    }

    /// Stands for this text of the item's source.
    pub fn topic(&self, item: &Item) -> Option<u64> {
        let topic = (item.source.as_ref().ok()?.key, self.column.field.column, self.column.language);
        Some(foldhash::quality::FixedState::default().hash_one(topic))
    }

    pub fn of<'e>(&self, media: &'e Entity) -> &'e str {
        media.get(self.place).text().unwrap_or_default().trim()
    }

    /// `None` if the media has that text already.
    pub fn apply(&self, entry: &str, media: &Entity) -> Result<Option<Entity>, String> {
        let value = match entry {
            _ if entry == self.of(media) => return Ok(None),
            CLEAR => Value::Null,
            _ => {
                let cleaned = text::plain(entry)?.text;
                scalar::check_length(&cleaned, LIMITS)?;
                Some(cleaned.trim())
                    .filter(|text| !text.is_empty())
                    .ok_or("is empty once its markup is removed")?
                    .into()
            }
        };
        let mut media = media.clone();
        if !value.is_null() {
            media.add(self.translations, Id::SYSTEM_LANGUAGE);
        }
        media.set(self.place, value);
        Ok(Some(media))
    }
}
