//! The value of a custom field, checked by its type as `CustomFieldService` has it.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::scalar::accept;
use crate::catalog::custom_field::FieldType;
use crate::catalog::price::{self, PriceEdit, Prices, Role, Side};
use crate::catalog::text::{self, HtmlSanitizer};
use crate::catalog::{Id, Value};
use crate::deputy::edit::Edit;
use crate::mapping::{Column, ListSyntax, NumberStyle, scalar, time};

#[derive(Clone, Copy)]
pub enum Given<'a> {
    Cell(&'a str),
    /// From the object in `custom_fields`.
    Json(&'a Json),
}

impl<'a> Given<'a> {
    pub fn is(self, stored: &Json) -> bool {
        match self {
            Self::Cell(text) if stored.is_string() => stored == text,
            Self::Cell(_) => self.json().is_ok_and(|given| given == *stored),
            Self::Json(value) => stored == value,
        }
    }

    /// For a key without a field. A value that a plugin has stored under it keeps its type.
    pub fn fitting_type(self, stored: Option<&Json>) -> FieldType {
        match self {
            Self::Cell(_) => stored.map_or(FieldType::Text, FieldType::fitting),
            Self::Json(value) => FieldType::fitting(value),
        }
    }

    fn text(self) -> Result<Cow<'a, str>, &'static str> {
        match self {
            Self::Cell(text) => Ok(text.into()),
            Self::Json(Json::String(text)) => Ok(text.into()),
            Self::Json(Json::Array(_) | Json::Object(_)) => {
                Err("is a list or an object, but the field holds one value")
            }
            Self::Json(Json::Number(number)) if number.is_f64() => {
                Ok(number.as_f64().unwrap_or_default().to_string().into())
            }
            Self::Json(other) => Ok(other.to_string().into()),
        }
    }

    fn json(self) -> Result<Json, String> {
        match self {
            Self::Cell(text) => serde_json::from_str(text).map_err(|cause| format!("is not JSON: {cause}")),
            Self::Json(value) => Ok(value.clone()),
        }
    }
}

/// The cell that reads as the stored value.
pub fn cell_of(stored: &Json, kind: FieldType, syntax: &ListSyntax) -> String {
    let entry =
        |entry: &Json| Some(syntax.escape_item(entry.as_str().filter(|it| !it.is_empty() && it.trim() == *it)?));
    let entries = |list: &Vec<Json>| list.iter().map(entry).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty());
    match (kind, stored) {
        (_, Json::Null) => String::new(),
        (FieldType::Json, Json::String(_)) => stored.to_string(),
        (_, Json::String(text)) => text.clone(),
        (FieldType::Bool | FieldType::Switch, Json::Bool(flag)) => u8::from(*flag).to_string(),
        (FieldType::Float, Json::Number(number)) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        (FieldType::List, Json::Array(list)) if entries(list).is_some() => {
            entries(list).unwrap_or_default().join(syntax.delimiter())
        }
        _ => {
            let mut sorted = stored.clone();
            sorted.sort_all_objects();
            sorted.to_string()
        }
    }
}

pub struct Reader<'a, 'e> {
    pub column: &'a Column,
    pub sanitizer: &'a HtmlSanitizer,
    pub edit: &'a mut Edit<'e>,
}

impl Reader<'_, '_> {
    /// `None` leaves the stored value.
    pub fn read(&mut self, given: Given, kind: FieldType, stored: Option<&Json>) -> Result<Option<Json>, String> {
        let numbers = match given {
            Given::Cell(_) => self.edit.numbers(self.column),
            Given::Json(_) => NumberStyle::Customary,
        };
        Ok(Some(match (kind, given) {
            (FieldType::Json, _)
            | (FieldType::Other, Given::Json(_))
            | (FieldType::List, Given::Json(Json::Array(_))) => given.json()?,
            (FieldType::Other, Given::Cell(text)) => text.trim().into(),
            (FieldType::List, Given::Cell("[]")) => Json::Array(Vec::new()),
            (FieldType::List, _) => return Ok(self.list(&given.text()?, stored)),
            (FieldType::Bool | FieldType::Switch, _) => match scalar::flag(&given.text()?)? {
                flag if stored.is_some_and(|stored| *stored == flag || *stored == i64::from(flag)) => return Ok(None),
                flag if kind == FieldType::Bool => i64::from(flag).into(),
                flag => flag.into(),
            },
            (FieldType::Int, _) => numbers.read_whole(&given.text()?)?.into(),
            (FieldType::Float, _) => match numbers.read(&given.text()?)?.float() {
                number if stored.and_then(Json::as_f64) == Some(number) => return Ok(None),
                number if number.abs() >= 2_f64.powi(53) => {
                    return Err("has more digits than a number field keeps".into());
                }
                number => number.into(),
            },
            (FieldType::DateTime, _) => match time::read(&given.text()?, self.edit.dates(self.column))? {
                time if stored.and_then(|it| time::read(it.as_str()?, time::DateStyle::Unsettled).ok()).as_ref()
                    == Some(&time) =>
                {
                    return Ok(None);
                }
                time => time.into(),
            },
            (FieldType::Price, _) => return self.price(given, numbers, stored),
            (FieldType::Text | FieldType::Html, _) => {
                let text = given.text()?;
                let cleaned = if kind == FieldType::Html { self.sanitizer.clean(&text) } else { text::plain(&text) }?;
                if stored.is_some_and(|stored| *stored == *cleaned.text) {
                    return Ok(None);
                }
                accept(cleaned, self.column, &text, self.edit)?.into()
            }
        }))
    }

    fn list(&self, cell: &str, stored: Option<&Json>) -> Option<Json> {
        let syntax = self.edit.syntax();
        let mut list =
            stored.and_then(Json::as_array).filter(|_| !self.edit.replaces_lists()).cloned().unwrap_or_default();
        for item in syntax.items(cell).map(|item| Json::from(syntax.unescape(item))) {
            if !list.contains(&item) {
                list.push(item);
            }
        }
        (!list.is_empty()).then(|| list.into())
    }

    /// A gross amount in the default currency, or Shopware's price JSON.
    fn price(&self, given: Given, numbers: NumberStyle, stored: Option<&Json>) -> Result<Option<Json>, String> {
        if let Ok(json @ (Json::Array(_) | Json::Object(_))) = given.json() {
            return Ok(Some(
                price::from_api(&json)
                    .ok_or("is not a price with currencyId, gross and net in the default currency")?,
            ));
        }
        let mut change = PriceEdit::default();
        let amount =
            numbers.read_amount(&given.text()?, || self.edit.context.scene.shop.code_of(Id::DEFAULT_CURRENCY))?;
        change.set(Role::Price, Side::Gross, price::Given::Set(amount));
        let mut prices = Prices::read(&Value::from_json(&stored));
        prices
            .apply(Id::DEFAULT_CURRENCY, &change, self.edit.tax_rate.or(Some(0.0)))
            .map_err(|problem| problem.to_string())?;
        Ok(prices.changed().and_then(|value| value.json()))
    }
}
