use std::collections::BTreeSet;

use super::{Agent, Deputy, Scene};
use crate::catalog::text::HtmlSettings;
use crate::catalog::{Id, Place, Reference, Shape, Table};
use crate::channel::{Backend, ColumnType};
use crate::error::{Error, Result};
use crate::mapping::{Column, Field, Kind};
use crate::resolver::Resolver;

/// What a deputy is built from: the file's columns, and the shop that they must fit.
pub struct Blueprint<'a> {
    pub data_type: &'static str,
    pub columns: &'a [Column],
    pub fields: &'static [Field],
    pub scene: &'a Scene,
    pub html: &'a HtmlSettings,
    pub backend: &'a mut dyn Backend,
    /// The names that the deputy will look up.
    pub references: &'a mut BTreeSet<Reference>,
    /// The columns that this shop's schema lacks.
    pub dropped: &'a mut Vec<Column>,
}

/// A deputy that is ready for a file's rows.
pub struct Cast {
    pub deputy: Box<dyn Deputy>,
    pub resolver: Resolver,
    pub dropped: Vec<Column>,
}

impl Cast {
    pub fn new(
        agent: &Agent,
        columns: &[Column],
        (scene, html): (&Scene, &HtmlSettings),
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let (mut references, mut dropped) = (agent.creates.iter().copied().collect(), Vec::new());
        let mut blueprint = Blueprint {
            data_type: agent.data_type,
            columns,
            fields: agent.fields,
            scene,
            html,
            backend,
            references: &mut references,
            dropped: &mut dropped,
        };
        let deputy = (agent.deputy)(&mut blueprint)?;
        Ok(Self { deputy, resolver: Resolver::load(references, agent.creates, &scene.options, backend)?, dropped })
    }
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
        self.columns.iter().find(|column| column.field.name == name && column.language == Id::SYSTEM_LANGUAGE)
    }

    pub fn required_column(&self, name: &str) -> Result<Column> {
        let is_inventory_by_ean = self.column("ean").is_some_and(|ean| ean.field.kind == Kind::Key);
        let hint = if is_inventory_by_ean {
            "to find products by ean, pass --match-by=ean"
        } else {
            "if it holds other data, pass --type"
        };
        self.column(name).cloned().ok_or_else(|| Error::File(format!("the file has no column {name}; {hint}")))
    }

    /// Builds for one kind of row, to which the file's columns mean these fields. It passes over the others.
    pub fn with_fields<T>(
        &mut self,
        fields: &'static [Field],
        build: impl FnOnce(&mut Blueprint) -> Result<T>,
    ) -> Result<T> {
        let rebind = |column: &Column| {
            let field = fields.iter().find(|field| field.name == column.field.name)?;
            (field.translated || column.language == Id::SYSTEM_LANGUAGE).then(|| Column { field, ..column.clone() })
        };
        let columns: Vec<Column> = self.columns.iter().filter_map(rebind).collect();
        self.with_columns(&columns, |blueprint| {
            blueprint.fields = fields;
            build(blueprint)
        })
    }

    pub fn with_columns<T>(
        &mut self,
        columns: &[Column],
        build: impl FnOnce(&mut Blueprint) -> Result<T>,
    ) -> Result<T> {
        let Self { data_type, fields, scene, html, backend, references, dropped, .. } = self;
        build(&mut Blueprint { data_type, columns, fields, scene, html, backend: *backend, references, dropped })
    }

    /// The limits of a field's column, or `None` if this shop's schema lacks it.
    pub fn limits(&mut self, layout: &Layout, field: &Field) -> Result<Option<ColumnType>> {
        Ok(self.backend.describe(layout.table_of(field).name)?.column(field.column).map(|column| column.kind))
    }
}

impl Layout {
    pub fn new(root: &'static Table, translation: &'static Table) -> Self {
        Self { shape: Shape::new(root), translation }
    }

    pub fn table_of(&self, field: &Field) -> &'static Table {
        if field.translated { self.translation } else { self.shape.root().table }
    }

    pub fn place(&mut self, column: &Column) -> Place {
        self.place_of(column.field, column.language)
    }

    pub fn place_of(&mut self, field: &Field, language: Id) -> Place {
        if !field.translated {
            return self.shape.place(field.column);
        }
        let part = self.shape.part(self.translation);
        self.shape.slot(part, field.column).at(language)
    }
}
