//! Shows rows as they would be stored, as far as each cell alone tells. Names are not looked up.

use serde_json::{Value as Json, json};

use super::inspection::shortened;
use crate::catalog::Id;
use crate::catalog::text::{self, HtmlSanitizer, HtmlSettings};
use crate::deputy::{Agent, Scene};
use crate::mapping::{Cell, Column, Conventions, Kind, Rewrite, RowError, Style, scalar, time};
use crate::source::Record;

pub struct StoredRows<'a> {
    pub agent: &'a Agent,
    pub scene: &'a Scene,
    pub html: &'a HtmlSettings,
    pub rewrite: Option<&'a Rewrite>,
    /// Of the file's columns.
    pub styles: &'a [Style],
}

impl StoredRows<'_> {
    pub fn show(&self, columns: &[Column], records: &[Record]) -> Json {
        let order = self.agent.ordered_fields();
        let mut columns = Vec::from_iter(columns);
        columns.sort_by_key(|it| (order.iter().position(|field| field.name == it.field.name), self.name(it)));
        let styles = self.rewrite.map_or_else(|| self.styles.to_vec(), |rewrite| rewrite.styles(self.styles));
        let names = Vec::from_iter(columns.iter().map(|column| self.name(column)));
        let key = self.scene.options.match_by.as_ref().map(ToString::to_string).or(self
            .agent
            .keys
            .first()
            .map(|&key| key.into()));
        let has_key = |key: &String| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        json!({
            "columns": names,
            "missingKey": key.filter(|key| !has_key(key)),
            "rows": Vec::from_iter(records.iter().map(|record| self.row(record, &columns, &styles))),
        })
    }

    /// As a header of ours.
    fn name(&self, column: &Column) -> String {
        let shop = &self.scene.shop;
        let locale = shop.languages.iter().find(|(_, id)| *id == column.language && *id != Id::SYSTEM_LANGUAGE);
        let currency = if column.currency == Id::DEFAULT_CURRENCY { "" } else { shop.code_of(column.currency) };
        let parts = [column.field.name, &column.name, locale.map_or("", |(code, _)| code), currency];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(".")
    }

    fn row(&self, source: &Record, columns: &[&Column], styles: &[Style]) -> Json {
        let conventions = Conventions { styles: self.styles, syntax: &self.scene.syntax, shop: &self.scene.shop };
        let admitted = self.rewrite.map_or(Ok(true), |rewrite| rewrite.admits(source, conventions));
        let mut failures = Vec::new();
        let rewritten =
            self.rewrite.map(|it| it.rewrite(source, conventions, &mut |at, error| failures.push((at, error))));
        let record = rewritten.as_ref().unwrap_or(source);

        let read = |column: &&Column| match (failures.iter().find(|(at, _)| *at == column.index), column.cell(record)) {
            (Some((_, error)), _) => Err(error.clone()),
            (_, Cell::Blank) => Ok(json!({})),
            (_, Cell::Clear) => Ok(json!({"clears": true})),
            (_, Cell::Text(cell)) => match self.value(cell, column, record, styles[column.index]) {
                Ok(value) => Ok(json!({"value": value})),
                Err(reason) => Err(column.error(cell, reason)),
            },
        };
        let cells: Vec<Result<Json, RowError>> = columns.iter().map(read).collect();
        let is_skipped = admitted == Ok(false);
        let error = admitted.err().or_else(|| cells.iter().find_map(|cell| cell.clone().err())).filter(|_| !is_skipped);
        let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|RowError(reason)| json!({"error": reason})));
        json!({"row": source.row, "skipped": is_skipped, "error": error.map(|it| it.0), "cells": Vec::from_iter(cells)})
    }

    fn value(&self, cell: &str, column: &Column, record: &Record, style: Style) -> Result<Json, String> {
        let numbers = style.numbers(record, column.index);
        let text = match column.field.kind {
            Kind::Flag => return Ok(scalar::flag(cell)?.into()),
            Kind::Integer { .. } => numbers.read_whole(cell)?.to_string(),
            Kind::Decimal => numbers.read(cell)?.decimal()?.normalize().to_string(),
            Kind::Price(..) => numbers.read_amount(cell, || self.scene.shop.code_of(column.currency))?.to_string(),
            Kind::Time => time::write(&time::read(cell, style.dates)?).into(),
            Kind::Choice(choices) => scalar::choice(cell, choices)?.into(),
            Kind::Identifier => scalar::check_identifier(cell).map(|()| cell.trim())?.into(),
            Kind::Text => text::plain(cell)?.text.into(),
            Kind::Html => {
                let entity = if self.agent.data_type == "category" { "category" } else { "product" };
                HtmlSanitizer::new(self.html, &format!("{entity}_translation.{}", column.field.column))
                    .clean(cell)?
                    .text
                    .into()
            }
            _ => cell.trim().into(),
        };
        Ok(shortened(&text).into())
    }
}
