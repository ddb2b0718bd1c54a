//! The images that a row names.

use std::path::Path;

use super::MediaColumns;
use crate::mapping::{Cell, Column, ListSyntax};
use crate::media::{Origin, Source};
use crate::outbound::Link;
use crate::source::Record;

const MAX_IMAGES: usize = 1000;

pub struct Row<'a> {
    pub record: &'a Record,
    /// `None` for a blank entry, which still has a place among the alt texts.
    pub list: Vec<Option<Item<'a>>>,
    pub main: Option<Item<'a>>,
    pub main_id: Option<(&'a Column, &'a str)>,
}

pub struct Item<'a> {
    column: &'a Column,
    /// Or else the warning.
    pub source: Result<Source, String>,
}

impl<'a> Row<'a> {
    pub fn new(record: &'a Record, columns: &'a MediaColumns, syntax: &ListSyntax, files: &Path) -> Self {
        let item = |column: &'a Column, text: &str| {
            let source = Source::parse(text, files).map_err(|reason| column.about(&Link::redact(text), reason));
            Item { column, source }
        };
        let filled = |column: &'a Option<Column>| column.as_ref().and_then(|it| Some((it, it.cell(record).text()?)));
        let list = filled(&columns.list).map_or_else(Vec::new, |(column, cell)| {
            if syntax.entries(cell).nth(MAX_IMAGES).is_some() {
                let source = Err(format!("{}: has more than {MAX_IMAGES} entries", column.header));
                return vec![Some(Item { column, source })];
            }
            syntax
                .entries(cell)
                .map(|entry| (!entry.is_empty()).then(|| item(column, &syntax.unescape(entry))))
                .collect()
        });
        let main = filled(&columns.main).map(|(column, cell)| item(column, cell.trim()));
        Self { record, list, main_id: filled(&columns.main_id).filter(|_| main.is_none()), main }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.list.iter().flatten().chain(&self.main).flat_map(|item| &item.source)
    }

    pub fn clears(&self, column: &Option<Column>) -> bool {
        column.as_ref().is_some_and(|column| column.cell(self.record) == Cell::Clear)
    }
}

impl Item<'_> {
    pub fn warning(&self, reason: &str) -> String {
        match &self.source {
            Ok(Source { origin: Origin::Web(link), .. }) => format!("{}: \"{link}\" {reason}", self.column.header),
            Ok(file) => self.column.about(&Link::redact(&file.text), reason),
            Err(warning) => warning.clone(),
        }
    }
}
