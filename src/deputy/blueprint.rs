use super::Scene;
use crate::catalog::text::HtmlSettings;
use crate::catalog::{Place, Shape, Table};
use crate::channel::{Backend, ColumnType};
use crate::error::{Error, Result};
use crate::mapping::{Column, Field, Kind};

/// What a deputy is built from: the file's columns, and the shop that they must fit.
pub struct Blueprint<'a> {
    pub columns: &'a [Column],
    pub fields: &'static [Field],
    pub scene: &'a Scene,
    pub html: &'a HtmlSettings,
    pub backend: &'a mut dyn Backend,
    pub warnings: Vec<String>,
}

/// The shape of one kind of entity, while facets add to it.
pub struct Layout {
    pub shape: Shape,
    pub translation: &'static Table,
}

impl<'a> Blueprint<'a> {
    pub fn columns_of<F: Fn(Kind) -> bool>(&self, wanted: F) -> impl Iterator<Item = &'a Column> + use<'a, F> {
        self.columns.iter().filter(move |column| wanted(column.field.kind))
    }

    pub fn column(&self, name: &str) -> Option<&'a Column> {
        self.columns.iter().find(|column| column.field.name == name)
    }

    pub fn required_column(&self, name: &str) -> Result<Column> {
        self.column(name).cloned().ok_or_else(|| Error::File(format!("the file has no column {name}")))
    }

    /// The limits of a field's column, or `None` if this shop's schema lacks it.
    pub fn limits(&mut self, layout: &Layout, field: &Field) -> Result<Option<ColumnType>> {
        Ok(self.backend.describe(layout.table_of(field).name)?.column(field.column).map(|column| column.kind))
    }
}

impl Layout {
    pub fn table_of(&self, field: &Field) -> &'static Table {
        if field.translated { self.translation } else { self.shape.root().table }
    }

    pub fn place(&mut self, column: &Column) -> Place {
        if !column.field.translated {
            return self.shape.place(column.field.column);
        }
        let part = self.shape.part(self.translation);
        self.shape.slot(part, column.field.column).at(column.language)
    }
}
