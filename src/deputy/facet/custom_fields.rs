//! Custom fields of one language. They merge per key, so keys that the file does not name survive.

use std::borrow::Cow;

use serde_json::{Map, Value as Json};

use super::Facet;
use super::custom_value::{Given, Reader};
use crate::catalog::Place;
use crate::catalog::Value;
use crate::catalog::text::HtmlSanitizer;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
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
            let given = (!value.is_null() && value != CLEAR).then_some(Given::Json(value));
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
        let mut fields: Map<String, Json> = edit.entity.get(self.place).json().unwrap_or_default();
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
            edit.entity.set(self.place, if fields.is_empty() { Value::Null } else { Value::from_json(&fields) });
        }
        Ok(())
    }
}
