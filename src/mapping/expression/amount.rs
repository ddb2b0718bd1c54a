//! Decimal arithmetic, in place of MiniJinja's floats. Whatever takes a blank gives a blank.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::value::{DynObject, Object, ObjectRepr, ValueKind};
use minijinja::{Error, Value};
use rust_decimal::{Decimal, RoundingStrategy};

use super::filters::{is_blank, refusal};
use crate::catalog::Id;
use crate::mapping::number::NO_NUMBER;
use crate::mapping::rewrite::SourceCell;
use crate::mapping::{DecimalMark, NumberStyle, quote};

/// A number with decimals. Whole ones are MiniJinja's own, so that they can index a list.
#[derive(Debug)]
struct Amount(Decimal);

impl Object for Amount {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.0.cmp(&other.downcast_ref::<Self>()?.0))
    }

    fn render(self: &Arc<Self>, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", settled(self.0))
    }
}

/// Drops what a division has left over, so that `10 / 3 * 3` is 10.
pub fn settled(number: Decimal) -> Decimal {
    number.round_dp_with_strategy(10, RoundingStrategy::MidpointAwayFromZero).normalize()
}

pub fn value(number: Decimal) -> Value {
    match Some(number).filter(Decimal::is_integer).and_then(|whole| i64::try_from(whole).ok()) {
        Some(whole) => whole.into(),
        None => Value::from_object(Amount(number)),
    }
}

pub fn of(value: &Value) -> Option<Decimal> {
    match value.kind() {
        ValueKind::Bool => Some(u8::from(value.is_true()).into()),
        ValueKind::Number => value.as_i64().map(Decimal::from),
        _ => value.downcast_object_ref::<Amount>().map(|amount| amount.0),
    }
}

/// Takes `10 %` and the shop's own currency. Any other unit might differ from row to row.
pub fn read(text: &str, SourceCell { numbers, shop, .. }: SourceCell) -> Result<Value, &'static str> {
    match numbers.read(text) {
        Err(NO_NUMBER) => {}
        plain => return Ok(value(plain?.decimal()?)),
    }
    let unit = if text.ends_with('%') { "%" } else { shop.code_of(Id::DEFAULT_CURRENCY) };
    let amount = numbers.read_amount(text, || unit).map_err(|_| NO_NUMBER)?;
    amount.to_string().parse().map(value).map_err(|_| "is too large")
}

pub fn read_if_number(text: &str, cell: SourceCell) -> Result<Value, &'static str> {
    read(text, cell).or_else(|reason| if reason == NO_NUMBER { Ok(text.into()) } else { Err(reason) })
}

/// Text that an expression has made has no column to settle its decimal mark.
pub fn operand(value: &Value, mark: Option<DecimalMark>) -> Result<Option<Decimal>, Error> {
    if is_blank(value) {
        return Ok(None);
    }
    of(value).map(Ok).or_else(|| Some(parse(&value.to_string(), mark))).transpose()
}

fn parse(text: &str, mark: Option<DecimalMark>) -> Result<Decimal, Error> {
    let number = mark.map_or(NumberStyle::Unsettled, NumberStyle::Stated).read(text);
    let number = number.map_err(|reason| match (reason, mark) {
        (NO_NUMBER, _) => NO_NUMBER,
        (_, Some(_)) => "has another decimal mark than |number names",
        (_, None) => "can be read with decimals or with thousands; name its mark with |number(',') or |number('.')",
    });
    number.and_then(|number| number.decimal()).map_err(|reason| refusal(format!("{} {reason}", quote(text))))
}

pub fn number(text: &Value, mark: Option<&str>) -> Result<Value, Error> {
    let mark = mark.map(|mark| if mark == "," { DecimalMark::Comma } else { DecimalMark::Point });
    Ok(operand(text, mark)?.map_or(Value::UNDEFINED, value))
}

pub fn calculate(left: &Value, operator: &str, right: &Value) -> Result<Value, Error> {
    let (Some(left), Some(right)) = (operand(left, None)?, operand(right, None)?) else { return Ok(Value::UNDEFINED) };
    let floored = || Some(settled(left.checked_div(right)?).floor());
    let result = match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        _ if right.is_zero() => return Err(refusal(format!("{} is divided by zero", settled(left)))),
        "/" => left.checked_div(right),
        "//" => floored(),
        _ => floored().and_then(|times| left.checked_sub(times.checked_mul(right)?)),
    };
    result.map(value).ok_or_else(|| refusal("the result is too large"))
}

pub fn round(number: &Value, places: Option<u32>, method: Option<&str>) -> Result<Value, Error> {
    let strategy = match method {
        Some("ceil") => RoundingStrategy::ToPositiveInfinity,
        Some("floor") => RoundingStrategy::ToNegativeInfinity,
        _ => RoundingStrategy::MidpointAwayFromZero,
    };
    change(number, |number| settled(number).round_dp_with_strategy(places.unwrap_or(0), strategy))
}

pub fn change(number: &Value, change: impl Fn(Decimal) -> Decimal) -> Result<Value, Error> {
    Ok(operand(number, None)?.map(change).map_or(Value::UNDEFINED, value))
}

/// Passes over blanks.
pub fn fold(list: &Value, combine: fn(Decimal, Decimal) -> Option<Decimal>) -> Result<Value, Error> {
    let mut result = None;
    for item in super::filters::items(list)? {
        result = match (result, operand(&item, None)?) {
            (Some(result), Some(item)) => Some(combine(result, item).ok_or_else(|| refusal("the sum is too large"))?),
            (result, item) => result.or(item),
        };
    }
    Ok(result.map_or(Value::UNDEFINED, value))
}
