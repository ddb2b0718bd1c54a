//! A column that is stored in one database column.

use serde_json::Value as Json;

use super::Facet;
use crate::catalog::text::{self, Cleaned, HtmlSanitizer};
use crate::catalog::{Entity, Id, Place, Value};
use crate::channel::ColumnType;
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::error::Result;
use crate::mapping::{Cell, Column, Kind, RowError, scalar, time};
use crate::resolver::Lookup;

pub struct Scalar {
    column: Column,
    place: Place,
    limits: ColumnType,
    sanitizer: Option<HtmlSanitizer>,
}

impl Scalar {
    pub fn new(column: &Column, blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Option<Self>> {
        let field = column.field;
        let Some(limits) = blueprint.limits(layout, field)? else {
            blueprint.dropped.push(column.clone());
            return Ok(None);
        };
        let stored_as = format!("{}.{}", layout.table_of(field).name, field.column);
        let sanitizer = (field.kind == Kind::Html).then(|| HtmlSanitizer::new(blueprint.html, &stored_as));
        Ok(Some(Self { column: column.clone(), place: layout.place(column), limits, sanitizer }))
    }

    /// `None` leaves the stored value.
    fn read(&self, cell: &str, edit: &mut Edit) -> Result<Option<Value>, String> {
        let stored = edit.entity.get(self.place);
        Ok(Some(match self.column.field.kind {
            Kind::Flag => i64::from(scalar::flag(cell)?).into(),
            Kind::Integer { min } => match edit.numbers(&self.column).read_whole(cell)? {
                int if stored.int() == Some(int) => return Ok(None),
                int => scalar::integer(int, min, self.limits)?.into(),
            },
            Kind::Decimal => {
                let given = edit.numbers(&self.column).read(cell)?.decimal()?;
                let rounded = scalar::decimal(given, self.limits)?;
                if rounded != given && stored.decimal() != Some(rounded) {
                    edit.warn(
                        &self.column,
                        cell,
                        format_args!("is rounded to {rounded}, as Shopware keeps no more decimals"),
                    );
                }
                Value::Decimal(rounded)
            }
            Kind::Time => Value::Text(time::read(cell, edit.dates(&self.column))?),
            Kind::Reference(reference) => {
                let stored = stored.id();
                edit.resolve(Lookup::new(reference, cell).preferring(&|id| Some(id) == stored))?.into()
            }
            Kind::Json => match serde_json::from_str(cell).map_err(|cause| format!("is not JSON: {cause}"))? {
                given if stored.json::<Json>().as_ref() == Some(&given) => return Ok(None),
                given @ (Json::Array(_) | Json::Object(_)) => Value::from_json(&given),
                _ => return Err("is not a JSON object or list".into()),
            },
            Kind::TextList => return self.read_list(cell, edit),
            // What is stored counts as right, be it from before a stricter rule or from a plugin.
            _ if stored.text() == Some(cell) => return Ok(None),
            Kind::Identifier
                if self.column.field.name == "ean"
                    && stored.text().is_some_and(|it| scalar::lacks_zeros_of(cell, it)) =>
            {
                edit.warn(&self.column, cell, "is the stored EAN without its leading zeros, so that one stays");
                return Ok(None);
            }
            Kind::Identifier if self.column.field.name == "ean" && scalar::is_grouped(cell) => {
                return Err(scalar::MANGLED.into());
            }
            Kind::Choice(choices) => scalar::choice(cell, choices)?.into(),
            Kind::Html if edit.is_new && edit.context.rough => return Ok(None),
            kind => {
                let cell =
                    if kind == Kind::Identifier { scalar::check_identifier(cell).map(|()| cell.trim())? } else { cell };
                let cleaned = self.sanitizer.as_ref().map_or_else(|| text::plain(cell), |html| html.clean(cell))?;
                scalar::check_length(&cleaned.text, self.limits)?;
                if stored.text() == Some(&cleaned.text) {
                    return Ok(None);
                }
                Value::Text(accept(cleaned, &self.column, cell, edit)?)
            }
        }))
    }

    fn read_list(&self, cell: &str, edit: &mut Edit) -> Result<Option<Value>, String> {
        let stored: Vec<String> = edit.entity.get(self.place).json().unwrap_or_default();
        let given: Vec<_> = edit.syntax().items(cell).map(|item| edit.syntax().unescape(item)).collect();
        if given.is_empty()
            || given.iter().eq(stored.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty()))
        {
            return Ok(None);
        }
        let mut list = if edit.replaces_lists() { Vec::new() } else { stored.clone() };
        for entry in &given {
            let entry = accept(text::plain(entry)?, &self.column, entry, edit)?;
            if !list.contains(&entry) {
                list.push(entry);
            }
        }
        Ok((list != stored).then(|| Value::from_json(&list)))
    }

    fn clear(&self, edit: &mut Edit) -> Result<Option<Value>, RowError> {
        let field = self.column.field;
        match () {
            () if field.kind == Kind::TextList && !edit.may_remove() => Ok(None),
            () if edit.is_variant && field.inherited => Ok(Some(Value::Null)),
            () if field.required && self.column.language == Id::SYSTEM_LANGUAGE => {
                Err(Edit::refuse_clearing(&self.column))
            }
            () => Ok(Some(field.preset.into())),
        }
    }
}

impl Facet for Scalar {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let raw = edit.record.get(self.column.index);
        let value = match edit.cell(&self.column) {
            Cell::Blank => None,
            _ if self.column.field.derived && !edit.is_new => None,
            Cell::Clear => self.clear(edit)?,
            Cell::Text(cell) => self.read(cell, edit).map_err(|reason| self.column.error(cell, reason))?,
        };
        let Some(value) = value else { return Ok(()) };
        if self.column.field.immutable && !edit.is_new && *edit.entity.get(self.place) != value {
            return Err(self
                .column
                .error(raw, "differs from the stored value, which Shopware does not allow to change"));
        }
        edit.entity.set(self.place, value);
        Ok(())
    }

    fn export(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let (column, stored) = (&self.column, entity.get(self.place));
        match (column.field.kind, stored) {
            (_, Value::Null | Value::Bytes(_)) => {}
            (_, Value::Int(int)) => cells.put_number(column, int),
            (_, Value::Decimal(decimal)) => cells.put_number(column, decimal.normalize()),
            (_, Value::Id(id)) => cells.put(column, &resolver.name_or_drafted(*id)),
            (Kind::Time, Value::Text(text)) => cells.put(column, time::write(text)),
            (Kind::Json, _) => cells.put_json(column, stored.json().unwrap_or_default()),
            (Kind::TextList, _) => {
                for entry in stored.json::<Vec<String>>().unwrap_or_default() {
                    cells.append(column, &scene.syntax.escape_item(&entry), &scene.syntax);
                }
            }
            (_, Value::Text(text)) => cells.put(column, text),
        }
    }
}

/// Passes on the warning about cleaned text. Text of which nothing is left must not erase the stored one.
pub(super) fn accept(cleaned: Cleaned, column: &Column, cell: &str, edit: &mut Edit) -> Result<String, String> {
    if cleaned.text.trim().is_empty() {
        return Err("is empty once its markup is removed".into());
    }
    if let Some(warning) = cleaned.warning {
        edit.warn(column, cell, warning);
    }
    Ok(cleaned.text.into_owned())
}
