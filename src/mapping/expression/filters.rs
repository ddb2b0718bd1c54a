//! The filters and tests that expressions may use, and those that MiniJinja does not bring.

use std::cmp::Ordering;
use std::fmt::Write;
use std::ops::RangeInclusive;

use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;
use minijinja::value::{ValueIter, ValueKind};
use minijinja::{Environment, Error, ErrorKind, Value, filters, tests};
use rust_decimal::Decimal;

use super::amount;
use crate::mapping::time::DateStyle;
use crate::mapping::{quote, scalar, time};

/// What a filter makes of its input, or gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Any,
    Number,
    Numbers,
    Time,
}

pub struct Signature {
    /// An example, which starts with the name.
    pub usage: &'static str,
    pub arguments: RangeInclusive<usize>,
    pub takes: Sort,
    pub gives: Sort,
}

const fn of_text(usage: &'static str, arguments: RangeInclusive<usize>) -> Signature {
    Signature { usage, arguments, takes: Sort::Any, gives: Sort::Any }
}

const fn to_number(usage: &'static str, arguments: RangeInclusive<usize>, takes: Sort) -> Signature {
    Signature { usage, arguments, takes, gives: Sort::Number }
}

pub const FILTERS: &[Signature] = &[
    of_text("trim('-')", 0..=1),
    of_text("lower", 0..=0),
    of_text("upper", 0..=0),
    of_text("title", 0..=0),
    of_text("capitalize", 0..=0),
    of_text("replace('old', 'new')", 2..=2),
    of_text("slice(0, 60)", 1..=2),
    of_text("pad(13, '0')", 2..=2),
    of_text("escape", 0..=0),
    of_text("default('none')", 1..=1),
    of_text("split(',')", 0..=2),
    of_text("join('|')", 0..=1),
    of_text("first", 0..=0),
    of_text("last", 0..=0),
    of_text("reverse", 0..=0),
    of_text("sort", 0..=0),
    of_text("unique", 0..=0),
    of_text("map('trim')", 1..=3),
    to_number("length", 0..=0, Sort::Any),
    to_number("number(',')", 0..=1, Sort::Number),
    to_number("round(2, 'floor')", 0..=2, Sort::Number),
    to_number("int", 0..=0, Sort::Number),
    to_number("abs", 0..=0, Sort::Number),
    to_number("min", 0..=0, Sort::Numbers),
    to_number("max", 0..=0, Sort::Numbers),
    to_number("sum", 0..=0, Sort::Numbers),
    Signature { gives: Sort::Time, ..of_text("parse_date('%m/%d/%Y')", 1..=1) },
    Signature { usage: "date_modify('+2 weeks')", arguments: 1..=1, takes: Sort::Time, gives: Sort::Time },
    Signature { takes: Sort::Time, ..of_text("date('%d.%m.%Y')", 0..=1) },
];

pub const TESTS: &[Signature] =
    &[of_text("empty", 0..=0), of_text("startingwith('A')", 1..=1), of_text("endingwith('A')", 1..=1)];

impl Signature {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }
}

/// Each use looks its name up, so there are no others. Only the lowering uses the names that begin with `_`.
pub fn register(environment: &mut Environment) {
    environment.add_filter("trim", filters::trim);
    environment.add_filter("lower", filters::lower);
    environment.add_filter("upper", filters::upper);
    environment.add_filter("title", filters::title);
    environment.add_filter("capitalize", filters::capitalize);
    environment.add_filter("replace", filters::replace);
    environment.add_filter("escape", filters::escape);
    environment.add_filter("split", filters::split);
    environment.add_filter("join", filters::join);
    environment.add_filter("first", filters::first);
    environment.add_filter("last", filters::last);
    environment.add_filter("reverse", filters::reverse);
    environment.add_filter("sort", filters::sort);
    environment.add_filter("unique", filters::unique);
    environment.add_filter("map", filters::map);
    environment.add_filter("length", filters::length);
    environment.add_test("startingwith", tests::is_startingwith);
    environment.add_test("endingwith", tests::is_endingwith);

    environment.add_filter("_filled", |list: &Value| Ok(Value::from_iter(items(list)?.filter(|it| !is_blank(it)))));
    environment.add_filter("_calculate", amount::calculate);
    environment.add_filter("_compare", compare);
    environment.add_filter("_holds", holds);
    environment.add_filter("_time", |value: &Value| with_time(value, |time| Ok(stored(time))));
    environment.add_filter("_known", |value: Value| match value.is_undefined() {
        true => Err(Error::from(ErrorKind::UndefinedError)),
        false => Ok(value),
    });
    environment.add_filter("default", |value: Value, other: Value| if is_blank(&value) { other } else { value });
    environment.add_filter("pad", pad);
    environment.add_filter("number", amount::number);
    environment.add_filter("round", amount::round);
    environment.add_filter("int", |number: &Value| amount::change(number, |it| amount::settled(it).trunc()));
    environment.add_filter("abs", |number: &Value| amount::change(number, |it| it.abs()));
    environment.add_filter("min", |list: &Value| amount::fold(list, |a, b| Some(a.min(b))));
    environment.add_filter("max", |list: &Value| amount::fold(list, |a, b| Some(a.max(b))));
    environment.add_filter("sum", |list: &Value| amount::fold(list, Decimal::checked_add));
    environment.add_filter("parse_date", parse_date);
    environment.add_filter("date_modify", date_modify);
    environment.add_filter("date", date);
    environment.add_test("empty", is_blank);
}

pub fn refusal(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, reason.into())
}

pub fn is_blank(value: &Value) -> bool {
    value.is_undefined() || value.is_none() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

pub fn items(list: &Value) -> Result<ValueIter, Error> {
    match list.kind() {
        ValueKind::Seq | ValueKind::Iterable => list.try_iter(),
        _ => Err(refusal(format!("{} is not a list; split it first", quote(&list.to_string())))),
    }
}

/// As a flag column would read it: `0` and `nein` do not hold.
fn holds(value: &Value) -> bool {
    let Some(text) = value.as_str() else { return value.is_true() };
    scalar::flag(text).unwrap_or_else(|_| text.trim().contains(|c| !matches!(c, '0' | '.' | ',')))
}

fn compare(left: &Value, operator: &str, right: &Value) -> Value {
    if left.is_undefined() || right.is_undefined() {
        return Value::UNDEFINED;
    }
    let order = match (amount::of(left), amount::of(right)) {
        (Some(left), Some(right)) => amount::settled(left).cmp(&amount::settled(right)),
        _ => left.cmp(right),
    };
    Value::from(match order {
        Ordering::Less => matches!(operator, "<" | "<=" | "!="),
        Ordering::Equal => matches!(operator, "<=" | "==" | ">="),
        Ordering::Greater => matches!(operator, ">" | ">=" | "!="),
    })
}

fn pad(value: &Value, length: u8, filler: char) -> String {
    let text = value.to_string();
    let missing = if is_blank(value) { 0 } else { usize::from(length).saturating_sub(text.chars().count()) };
    std::iter::repeat_n(filler, missing).chain(text.chars()).collect()
}

/// In the form of [`time::read`], which sorts as text.
fn stored(time: DateTime) -> Value {
    time.strftime("%Y-%m-%d %H:%M:%S.%3f").to_string().into()
}

fn with_time(value: &Value, work: impl Fn(DateTime) -> Result<Value, String>) -> Result<Value, Error> {
    if is_blank(value) {
        return Ok(Value::UNDEFINED);
    }
    let text = value.to_string();
    let time = time::read(&text, DateStyle::Unsettled).map_err(String::from);
    let time = time.and_then(|stored| stored.parse::<DateTime>().map_err(|cause| cause.to_string()));
    time.and_then(work).map_err(|reason| refusal(format!("{} {reason}", quote(&text))))
}

fn parse_date(value: &Value, format: &str) -> Result<Value, Error> {
    if is_blank(value) {
        return Ok(Value::UNDEFINED);
    }
    let text = value.to_string();
    let time = BrokenDownTime::parse(format, &text).and_then(|parts| {
        parts.to_timestamp().map(|at| jiff::tz::Offset::UTC.to_datetime(at)).or_else(|_| parts.to_datetime())
    });
    time.map(stored).map_err(|_| refusal(format!("{} is not a date of the form {format}", quote(&text))))
}

fn date_modify(value: &Value, span: &str) -> Result<Value, Error> {
    with_time(value, |time| {
        let moved = span.parse::<jiff::Span>().and_then(|span| time.checked_add(span));
        moved.map(stored).map_err(|_| format!("cannot be moved by {}; write it like +2 weeks", quote(span)))
    })
}

fn date(value: &Value, format: Option<&str>) -> Result<Value, Error> {
    with_time(value, |time| {
        let (format, mut text) = (format.unwrap_or("%Y-%m-%d"), String::new());
        write!(text, "{}", time.strftime(format)).map_err(|_| format!("cannot be written as {}", quote(format)))?;
        Ok(text.into())
    })
}
