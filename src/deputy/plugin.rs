//! A data type of another plugin. The engine reads, checks, batches and writes; the host says what rows mean.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::export::{Cells, Filter, Sheet};
use super::{Accepted, Agent, Blueprint, Comparison, Context, Deputy, Effect, Pace};
use crate::catalog::{Id, Work};
use crate::channel::{Backend, Lock};
use crate::error::{Error, Result};
use crate::mapping::{Cell, Column, Field, Kind, NumberStyle, RowError, scalar, time};
use crate::preview::{Action, Entry};
use crate::run::misfit;
use crate::seam::{JsonWrite, changes_of};
use crate::source::Record;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PluginType {
    /// The first is the key.
    pub fields: Vec<PluginField>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PluginField {
    name: String,
    kind: PluginKind,
    #[serde(default)]
    example: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PluginKind {
    Text,
    Integer,
    Decimal,
    Flag,
    Time,
}

/// Declarations live as long as the process, so each is made only once.
static AGENTS: Mutex<BTreeMap<(String, PluginType), &'static Agent>> = Mutex::new(BTreeMap::new());

impl PluginType {
    pub fn agent(&self, data_type: &str) -> Result<&'static Agent> {
        if self.fields.is_empty()
            || self.fields.iter().any(|field| field.name.trim().is_empty() || field.name.contains('.'))
        {
            return Err(Error::Option(format!("the type {data_type} needs fields, with names that have no dot")));
        }
        Ok(AGENTS
            .lock()
            .entry((data_type.into(), self.clone()))
            .or_insert_with(|| Box::leak(Box::new(self.declare(data_type)))))
    }

    fn declare(&self, data_type: &str) -> Agent {
        let keep = |text: &str| -> &'static str { String::leak(text.into()) };
        let field = |field: &PluginField| {
            let kind = match field.kind {
                PluginKind::Text => Kind::Text,
                PluginKind::Integer => Kind::ANY_INTEGER,
                PluginKind::Decimal => Kind::Decimal,
                PluginKind::Flag => Kind::Flag,
                PluginKind::Time => Kind::Time,
            };
            Field::new(keep(&field.name), kind)
        };
        let example =
            |field: &PluginField| (keep(&field.name), &*Vec::from_iter(field.example.iter().map(|it| keep(it))).leak());
        Agent {
            data_type: keep(data_type),
            fields: Vec::from_iter(self.fields.iter().map(field)).leak(),
            keys: vec![keep(&self.fields[0].name)].leak(),
            leading: &[],
            omitted: &[],
            creates: &[],
            example: Vec::from_iter(self.fields.iter().map(example)).leak(),
            deputy,
        }
    }
}

struct PluginDeputy {
    data_type: &'static str,
    key: Column,
    columns: Vec<Column>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    outcomes: Vec<Outcome>,
    #[serde(default)]
    writes: Vec<JsonWrite>,
    #[serde(default)]
    products: Vec<Id>,
    /// By row: the values before an update, as far as the host tells them.
    #[serde(default)]
    former: BTreeMap<u32, Map<String, Json>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Created,
    Updated,
    Unchanged,
    Error(String),
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    Ok(Box::new(PluginDeputy {
        data_type: blueprint.data_type,
        key: blueprint.required_column(blueprint.fields[0].name)?,
        columns: blueprint.columns.to_vec(),
    }))
}

impl PluginDeputy {
    fn values(&self, record: &Record, context: Context) -> Result<Map<String, Json>, RowError> {
        self.key.key(record)?;
        let value = |column: &Column| {
            let value = match column.cell(record) {
                Cell::Blank => return None,
                Cell::Clear => Ok(Json::Null),
                Cell::Text(cell) => {
                    let cell = if column.index == self.key.index { cell.trim() } else { cell };
                    let style = context.styles[column.index];
                    typed(cell, column.field.kind, style.numbers(record, column.index), style.dates)
                        .map_err(|reason| column.error(cell, reason))
                }
            };
            Some(value.map(|value| (column.field.name.into(), value)))
        };
        self.columns.iter().filter_map(value).collect()
    }

    fn portray(&self, effect: Effect, former: Option<&Map<String, Json>>, given: &Map<String, Json>) -> Option<Entry> {
        let (action, former) = match effect {
            Effect::Created => (Action::Create, None),
            Effect::Updated => (Action::Update, Some(former?)),
            _ => return None,
        };
        let [mut old, mut new] = [Cells::default(), Cells::default()];
        let mut entry = Entry::new(action, self.data_type, "");
        for column in &self.columns {
            let before = former.map_or(Some(&Json::Null), |former| former.get(column.field.name));
            let Some((before, after)) = before.zip(given.get(column.field.name)) else { continue };
            put(column, before, &mut old);
            put(column, after, &mut new);
            if old.get(column) != new.get(column) {
                entry = entry.with(&column.header, old.get(column), new.get(column));
            }
        }
        Some(entry)
    }
}

fn put(column: &Column, value: &Json, cells: &mut Cells) {
    match value {
        Json::String(text) => cells.put(column, text),
        Json::Bool(flag) => cells.put_number(column, u8::from(*flag)),
        Json::Number(number) if number.is_f64() => cells.put_number(column, number.as_f64().unwrap_or_default()),
        other => cells.put_json(column, other.clone()),
    }
}

fn typed(cell: &str, kind: Kind, numbers: NumberStyle, dates: time::DateStyle) -> Result<Json, &'static str> {
    Ok(match kind {
        Kind::Integer { .. } => numbers.read_whole(cell)?.into(),
        Kind::Decimal => numbers.read(cell)?.float().into(),
        Kind::Flag => scalar::flag(cell)?.into(),
        Kind::Time => time::read(cell, dates)?.into(),
        _ => cell.into(),
    })
}

impl Deputy for PluginDeputy {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        (self.key.key(record).unwrap_or_default(), None)
    }

    fn pace(&self) -> Pace {
        Pace::Serial
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        // Repeats of a key follow each other. The host sees them as one row, in which later cells win.
        let (mut merged, mut positions) = (Vec::<(_, u32, Map<String, Json>)>::new(), Vec::new());
        for record in records {
            let key = context.scene.collation.key(self.keys(record).0, backend)?;
            positions.push(self.values(record, context).map(|values| {
                match merged.last_mut().filter(|last| last.0 == key) {
                    Some(last) => {
                        last.2.extend(values);
                        (merged.len() - 1, true)
                    }
                    None => {
                        merged.push((key, record.row, values));
                        (merged.len() - 1, false)
                    }
                }
            }));
        }
        let rows: Vec<Json> = merged.iter().map(|(_, row, values)| json!({"row": row, "values": values})).collect();
        let question = json!({"planning": context.lock == Lock::None, "rows": rows});
        let answer: Answer = context.inquiry.ask("compare", question, context.lock, backend)?;
        if answer.outcomes.len() != merged.len() {
            return Err(misfit("compare", format!("{} outcomes for {} rows", answer.outcomes.len(), merged.len())));
        }
        let outcome = |(position, is_repeat): (usize, bool)| {
            let effect = match &answer.outcomes[position] {
                Outcome::Error(reason) => return Err(RowError(reason.clone())),
                Outcome::Created if !is_repeat => Effect::Created,
                Outcome::Created | Outcome::Updated => Effect::Updated,
                Outcome::Unchanged => Effect::Unchanged,
            };
            let (_, row, values) = &merged[position];
            let is_shown = context.scene.options.dry_run && !is_repeat;
            let entries = is_shown.then(|| self.portray(effect, answer.former.get(row), values)).flatten();
            Ok(Accepted { effect, entries: entries.into_iter().collect(), ..Accepted::default() })
        };
        let outcomes = positions.into_iter().map(|position| position.and_then(outcome)).collect();
        let mut comparison =
            Comparison { outcomes, changes: changes_of(answer.writes, backend)?, ..Comparison::default() };
        for product in answer.products {
            comparison.owe_product(Work::Products, product);
            comparison.touched.push(("product", product));
        }
        Ok(comparison)
    }

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        filter.allow_only(&[])?;
        let mut after = Json::Null;
        loop {
            let question = json!({"after": after, "limit": context.scene.options.batch_size});
            let rows: Vec<Map<String, Json>> = context.inquiry.ask("page", question, Lock::None, backend)?;
            let Some(last) = rows.last() else { return Ok(()) };
            let last = last.get(self.key.field.name).filter(|key| !key.is_null() && **key != after);
            after = last.ok_or_else(|| misfit("page", "its last row has no new key"))?.clone();
            for row in rows {
                for column in &self.columns {
                    put(column, row.get(column.field.name).unwrap_or(&Json::Null), sheet);
                }
                sheet.end_row()?;
            }
        }
    }
}
