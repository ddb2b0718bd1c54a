//! A mapping as its author writes it. `docs/mapping.md` has the format.

use std::fmt;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value as Json};

use super::expression::{Expression, Purpose};
use super::names::same_name;
use super::table::{Unlisted, ValueTable};
use super::{Aliases, quote};
use crate::error::Error;
use crate::source::Role;

const MAX_RULES: usize = 1000;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Rules {
    /// By our column.
    #[serde(deserialize_with = "columns")]
    pub columns: Vec<(String, Rule)>,
    #[serde(deserialize_with = "filter")]
    pub filter: Option<Expression>,
    pub ignore: Vec<String>,
    pub other_columns: OtherColumns,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OtherColumns {
    #[default]
    Import,
    Ignore,
}

/// Where a column's cells come from, and what becomes of them.
#[derive(Debug, Clone)]
pub struct Rule {
    pub origin: Origin,
    pub table: Option<ValueTable>,
    pub default: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Origin {
    Header(String),
    Constant(String),
    Joined(Vec<String>, String),
    /// The headers of a node's name, its id and its parent's id.
    Tree([String; 3]),
    /// For a column of text, and for one of numbers.
    Expression(Box<[Expression; 2]>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRule {
    from: Option<Json>,
    join: Option<String>,
    tree: Option<WrittenTree>,
    value: Option<Json>,
    expression: Option<String>,
    values: Option<Json>,
    unlisted: Option<Unlisted>,
    default: Option<Json>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTree {
    id: String,
    parent: String,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text).map_err(refusal)
    }

    /// A request carries a mapping as text, so that an error in its file can name the line.
    pub fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }

    fn read(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        if !text.trim_start().starts_with('{') {
            return Err(r#"it must be a JSON object such as {"columns": {"name": "Title"}}"#.into());
        }
        serde_json::from_str(text).map_err(|error| {
            let (cause, line) = (error.to_string(), error.line());
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            if error.is_data() { cause.into() } else { format!("line {line} is not JSON: {cause}") }
        })
    }

    /// The column that a header is renamed to, or else its own name, or `""`.
    pub fn column_of<'a>(&'a self, header: &'a str, aliases: &'a Aliases) -> &'a str {
        let is_it = |name: &String| same_name(name, header);
        let rename = self.columns.iter().find(|(_, rule)| matches!(&rule.origin, Origin::Header(it) if is_it(it)));
        match (rename, aliases.column_of(header)) {
            (Some((column, _)), _) => column,
            _ if self.ignore.iter().any(is_it) => "",
            (_, own) if own == header.trim() && self.other_columns == OtherColumns::Ignore => "",
            (_, column) => column,
        }
    }

    /// For a header that is not a column of ours.
    pub fn role_of(&self, header: &str) -> Role {
        let of_columns = self.columns.iter().filter_map(|(_, rule)| match &rule.origin {
            Origin::Expression(expressions) => Some(&expressions[0]),
            _ => None,
        });
        match of_columns.chain(&self.filter).flat_map(Expression::operands).any(|name| same_name(name, header)) {
            true => Role::Amount,
            false if self.reads(header) => Role::Other,
            false => Role::Unknown,
        }
    }

    /// Whether the mapping takes cells from a header of this name.
    pub fn reads(&self, header: &str) -> bool {
        let of_columns = self.columns.iter().flat_map(|(_, rule)| rule.origin.headers());
        of_columns.chain(self.filter.iter().flat_map(Expression::headers)).any(|name| same_name(name, header))
    }
}

impl Origin {
    pub fn headers(&self) -> &[String] {
        match self {
            Self::Header(header) => std::slice::from_ref(header),
            Self::Constant(_) => &[],
            Self::Joined(headers, _) => headers,
            Self::Tree(headers) => headers,
            Self::Expression(expressions) => expressions[0].headers(),
        }
    }
}

impl Rule {
    /// Whether the header's cells are taken as they are.
    pub fn only_renames(&self) -> bool {
        matches!(self, Self { origin: Origin::Header(_), table: None, default: None })
    }

    fn parse(json: Json) -> Result<Self, String> {
        let written: WrittenRule = match json {
            Json::String(header) => return Ok(Self { origin: Origin::Header(header), table: None, default: None }),
            Json::Object(_) => typed(json)?,
            _ => return Err(r#"give the name of a header, or a rule such as {"value": 1}"#.into()),
        };
        let origin = match (written.from, written.join, written.tree, written.value, written.expression) {
            (Some(Json::String(header)), None, None, None, None) => Origin::Header(header),
            (Some(Json::String(name)), None, Some(tree), None, None) => Origin::Tree([name, tree.id, tree.parent]),
            (Some(Json::Array(headers)), glue, None, None, None) if !headers.is_empty() => {
                Origin::Joined(typed(headers.into())?, glue.unwrap_or_else(|| " ".into()))
            }
            (None, None, None, Some(value), None) => Origin::Constant(text(&value)?),
            (None, None, None, None, Some(source)) => Origin::Expression(Box::new([
                Expression::new(&source, Purpose::Text)?,
                Expression::new(&source, Purpose::Number)?,
            ])),
            (Some(_), _, _, None, None) => {
                return Err("from takes one header, which tree may follow, or a list, which join may follow".into());
            }
            _ => return Err("give exactly one of from, value and expression".into()),
        };
        let table = match (written.values, written.unlisted) {
            (None, None) => None,
            (None, Some(_)) => return Err("unlisted needs values".into()),
            (Some(values), unlisted) => {
                let pairs = entries(values).ok_or(r#"values must be an object such as {"J": "1"}"#)?;
                let pairs = pairs.iter().map(|(key, value)| Ok((key.as_str(), text(value)?)));
                Some(ValueTable::new(pairs.collect::<Result<_, String>>()?, unlisted.unwrap_or_default())?)
            }
        };
        Ok(Self { origin, table, default: written.default.as_ref().map(text).transpose()? })
    }
}

/// Unlike a map, it keeps a repeated column, which is then refused.
fn columns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Rule)>, D::Error> {
    struct Columns;

    impl<'de> de::Visitor<'de> for Columns {
        type Value = Vec<(String, Rule)>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str(r#"columns such as {"name": "Title"}"#)
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut rules = Vec::new();
            while let Some((column, rule)) = entries.next_entry::<String, Json>()? {
                if rules.len() == MAX_RULES {
                    return Err(de::Error::custom(format!("it has more than {MAX_RULES} columns")));
                }
                let rule = Rule::parse(rule).map_err(|reason| de::Error::custom(about(&column, reason)))?;
                rules.push((column, rule));
            }
            Ok(rules)
        }
    }

    deserializer.deserialize_map(Columns)
}

pub fn refusal(reason: String) -> Error {
    Error::Option(format!("mapping is not valid: {reason}"))
}

pub fn about(column: &str, reason: String) -> String {
    format!("column {}: {reason}", quote(column))
}

fn filter<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Expression>, D::Error> {
    let source = Option::<String>::deserialize(deserializer)?.filter(|source| !source.trim().is_empty());
    let filter = source.map(|source| Expression::new(&source, Purpose::Filter)).transpose();
    filter.map_err(|reason| de::Error::custom(format!("filter: {reason}")))
}

/// PHP writes an object whose keys are 0, 1, 2… as a list.
fn entries(json: Json) -> Option<Map<String, Json>> {
    match json {
        Json::Object(entries) => Some(entries),
        Json::Array(list) => Some(list.into_iter().enumerate().map(|(key, value)| (key.to_string(), value)).collect()),
        _ => None,
    }
}

fn text(json: &Json) -> Result<String, String> {
    match json {
        Json::String(text) => Ok(text.clone()),
        Json::Bool(flag) => Ok(u8::from(*flag).to_string()),
        Json::Number(number) => Ok(number.as_f64().filter(|_| number.is_f64()).map_or(number.to_string(), shown)),
        Json::Null => Ok(String::new()),
        _ => Err("a value must be text, a number, true or false".into()),
    }
}

fn typed<T: DeserializeOwned>(json: Json) -> Result<T, String> {
    serde_json::from_value(json).map_err(shown)
}

fn shown(value: impl fmt::Display) -> String {
    value.to_string()
}
