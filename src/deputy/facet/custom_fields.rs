//! Custom fields of one language. They merge per key, so keys that the file does not name survive.

use std::borrow::Cow;

use serde_json::{Map, Value as Json};

use super::Facet;
use super::custom_value::{Given, Reader, cell_of};
use crate::catalog::custom_field::FieldType;
use crate::catalog::text::HtmlSanitizer;
use crate::catalog::{Entity, Place, Value};
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{CLEAR, Cell, Column, Kind, RowError, quote};

pub struct CustomFields {
    /// `custom_fields` comes first, so that a column of one field wins over it.
    columns: Vec<Column>,
    place: Place,
    entity: &'static str,
    sanitizer: HtmlSanitizer,
}

impl CustomFields {
    pub fn all(blueprint: &Blueprint, layout: &mut Layout) -> Vec<Self> {
        let mut columns: Vec<_> =
            blueprint.columns_of(|kind| matches!(kind, Kind::CustomFields | Kind::CustomField)).cloned().collect();
        columns.sort_by_key(|column| (column.language, column.field.kind == Kind::CustomField));
        let facet = |columns: &[Column]| Self {
            columns: columns.to_vec(),
            place: layout.place(&columns[0]),
            entity: layout.shape.root().table.name,
            sanitizer: HtmlSanitizer::new(blueprint.html, "custom_fields"),
        };
        columns.chunk_by(|a, b| a.language == b.language).map(facet).collect()
    }

    pub fn column(&self) -> &Column {
        &self.columns[0]
    }

    /// For a file that names the field in another cell.
    pub fn apply_to_field(&self, name: &str, edit: &mut Edit) -> Result<(), RowError> {
        let (column, cell) = (self.column(), edit.cell(self.column()));
        if cell == Cell::Blank {
            return Ok(());
        }
        let mut fields = self.stored(&edit.entity);
        let changed = self.set(&mut fields, name, cell.text().map(Given::Cell), column, edit);
        if changed.map_err(|reason| column.error(edit.record.get(column.index), reason))? {
            self.store(&fields, edit);
        }
        Ok(())
    }

    /// Without the values that a cell cannot tell from a blank.
    pub fn filled(&self, entity: &Entity) -> Map<String, Json> {
        let mut fields = self.stored(entity);
        fields.retain(|_, value| !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty()));
        fields
    }

    fn stored(&self, entity: &Entity) -> Map<String, Json> {
        entity.get(self.place).json().unwrap_or_default()
    }

    pub fn export_field(&self, name: &str, entity: &Entity, context: Context, cells: &mut Cells) {
        let (fields, known) = (self.filled(entity), context.resolver.custom_field(name));
        if let Some(value) = fields.get(name).or_else(|| fields.get(known?.0)) {
            Self::put(name, value, self.column(), context, cells);
        }
    }

    pub fn put(name: &str, value: &Json, column: &Column, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let kind = resolver.custom_field(name).map_or(FieldType::Other, |(_, kind)| kind);
        let cell = cell_of(value, kind, &scene.syntax);
        match kind {
            FieldType::Int | FieldType::Float if value.is_number() && !cell.contains('e') => {
                cells.put_number(column, cell)
            }
            _ => cells.put(column, &cell),
        }
    }

    fn store(&self, fields: &Map<String, Json>, edit: &mut Edit) {
        edit.entity.set(self.place, if fields.is_empty() { Value::Null } else { Value::from_json(fields) });
    }

    /// `None` removes the key. Tells whether that changed anything.
    fn set(
        &self,
        fields: &mut Map<String, Json>,
        name: &str,
        given: Option<Given>,
        column: &Column,
        edit: &mut Edit,
    ) -> Result<bool, String> {
        let resolver = edit.context.resolver;
        let known = resolver.custom_field(name);
        // A plugin may store a key that differs from a field's name only in case.
        let name = known.filter(|_| !fields.contains_key(name)).map_or(name, |(stored, _)| stored);
        let Some(given) = given else { return Ok(fields.shift_remove(name).is_some()) };
        if fields.get(name).is_some_and(|stored| given.is(stored)) {
            return Ok(false);
        }
        let kind = known.map_or_else(|| given.fitting_type(fields.get(name)), |(_, kind)| kind);
        let value = Reader { column, sanitizer: &self.sanitizer, edit }.read(given, kind, fields.get(name))?;
        let Some(value) = value.filter(|value| fields.get(name) != Some(value)) else { return Ok(false) };
        let name: Cow<str> = match known {
            Some(_) => name.into(),
            None => resolver.draft_custom_field(self.entity, name, kind, &mut edit.accepted.needs)?.into(),
        };
        Ok(fields.insert(name.into_owned(), value.clone()) != Some(value))
    }

    fn merge(
        &self,
        fields: &mut Map<String, Json>,
        cell: &str,
        column: &Column,
        edit: &mut Edit,
    ) -> Result<bool, String> {
        let given: Json = serde_json::from_str(cell).map_err(|cause| format!("is not JSON: {cause}"))?;
        let mut changed = false;
        // PHP encodes an empty object as a list.
        for (name, value) in given
            .as_object()
            .or((given == Json::Array(Vec::new())).then_some(&Map::new()))
            .ok_or("is not a JSON object")?
        {
            if value.as_str().is_some_and(|text| text.trim().is_empty())
                || value.is_null() && fields.get(name) == Some(value)
            {
                continue;
            }
            let given =
                (!value.is_null() && (value != CLEAR || fields.get(name) == Some(value))).then_some(Given::Json(value));
            changed |= (self.set(fields, name, given, column, edit))
                .map_err(|reason| format!("has a value for {} that {reason}", quote(name)))?;
        }
        Ok(changed)
    }
}

impl Facet for CustomFields {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        if self.columns.iter().all(|column| edit.cell(column) == Cell::Blank) {
            return Ok(());
        }
        let mut fields = self.stored(&edit.entity);
        let mut cleared = None;
        let mut changed = false;
        for column in &self.columns {
            let result = match (edit.cell(column), column.field.kind) {
                (Cell::Blank, _) => continue,
                (cell, Kind::CustomField) => {
                    self.set(&mut fields, &column.name, cell.text().map(Given::Cell), column, edit)
                }
                (Cell::Text(cell), _) => self.merge(&mut fields, cell, column, edit),
                (Cell::Clear, _) => Ok(cleared.replace(std::mem::take(&mut fields)).is_none()),
            };
            changed |= result.map_err(|reason| column.error(edit.record.get(column.index), reason))?;
        }
        if changed && cleared.as_ref() != Some(&fields) {
            self.store(&fields, edit);
        }
        Ok(())
    }

    /// `custom_fields` takes the keys that have no column of their own.
    fn export(&self, entity: &Entity, context: Context, cells: &mut Cells) {
        let mut fields = self.filled(entity);
        // An export's header spells the field as the shop does, and an import's may not.
        let respelled = |column: &Column| {
            Some(context.scene.options.dry_run.then(|| context.resolver.custom_field(&column.name))??.0)
        };
        for column in self.columns.iter().rev() {
            if fields.is_empty() {
                break;
            } else if column.field.kind == Kind::CustomFields {
                cells.put_json(column, std::mem::take(&mut fields).into());
            } else if let Some(value) =
                fields.swap_remove(&column.name).or_else(|| fields.swap_remove(respelled(column)?))
            {
                Self::put(&column.name, &value, column, context, cells);
            }
        }
    }
}
