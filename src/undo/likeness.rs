//! Tells whether a cell still holds what was written to it, although the database may spell it otherwise.

use std::borrow::Cow;

use md5::{Digest, Md5};
use rust_decimal::Decimal;
use serde_json::{Map, Value as Json};

use crate::catalog::Value;

/// A written value is only ever compared, so a digest stands for a long text.
pub fn abridged(written: &Value) -> Cow<'_, Value> {
    const MAX_TEXT_BYTES: usize = 64;
    match written {
        Value::Text(text) if text.len() > MAX_TEXT_BYTES && !may_be_json(text) => {
            Cow::Owned(Value::Bytes(Md5::digest(text).to_vec()))
        }
        _ => Cow::Borrowed(written),
    }
}

/// Equal for what a key takes as equal.
pub fn as_key<'a>(cells: impl IntoIterator<Item = &'a Value>) -> Vec<Value> {
    cells
        .into_iter()
        .map(|cell| cell.text().map_or_else(|| cell.clone(), |it| Value::Text(it.to_lowercase())))
        .collect()
}

pub fn is_alike(written: &Value, stored: &Value) -> bool {
    match (written, stored) {
        _ if written == stored => true,
        (Value::Bytes(bytes), Value::Text(text)) => bytes[..] == Md5::digest(text)[..] || bytes == text.as_bytes(),
        (Value::Text(text), Value::Bytes(bytes)) => bytes == text.as_bytes(),
        (_, Value::Int(_) | Value::Decimal(_)) => number(written) == number(stored),
        (Value::Text(text), Value::Text(_)) if may_be_json(text) => {
            written.json().zip(stored.json()).is_some_and(|(written, stored)| is_json_alike(&written, &stored))
        }
        (Value::Text(text), Value::Text(stored)) => time(text).is_some_and(|written| Some(written) == time(stored)),
        _ => false,
    }
}

/// A JSON object holds several values, such as custom fields or the prices of currencies. This takes back each one that
/// is still as written. Returns the object, and whether it has left any.
pub fn taken_back_by_key(before: &Value, written: &Value, stored: &Value) -> Option<(Value, bool)> {
    let object = |value: &Value| if value.is_null() { Some(Map::new()) } else { value.json::<Map<_, _>>() };
    let (before, written, mut stored) = (object(before)?, object(written)?, object(stored)?);
    let alike = |a: Option<&Json>, b: Option<&Json>| is_json_alike(a.unwrap_or(&Json::Null), b.unwrap_or(&Json::Null));
    let mut has_left = false;
    for key in before.keys().chain(written.keys()) {
        let (former, written) = (before.get(key), written.get(key));
        if alike(former, written) || alike(former, stored.get(key)) {
            continue;
        }
        match former {
            _ if !alike(written, stored.get(key)) => has_left = true,
            Some(former) => drop(stored.insert(key.clone(), former.clone())),
            None => drop(stored.shift_remove(key)),
        }
    }
    Some((if stored.is_empty() { Value::Null } else { Value::from_json(&stored) }, has_left))
}

fn may_be_json(text: &str) -> bool {
    text.starts_with(['{', '['])
}

fn number(value: &Value) -> Option<Decimal> {
    value.decimal().or_else(|| value.int().map(Into::into)).or_else(|| value.text()?.parse().ok())
}

fn time(text: &str) -> Option<jiff::civil::DateTime> {
    text.parse().ok().filter(|_| text.contains('-'))
}

fn is_json_alike(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_json_alike(a, b)),
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_json_alike(a, b)))
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_count_but_content_does() {
        let long = "long text ".repeat(20);
        for (written, stored, expected) in [
            (r#"{"b":10,"a":[1]}"#.into(), r#"{"a": [1], "b": 10.0}"#.into(), true),
            (r#"{"b":10}"#.into(), r#"{"b":"10"}"#.into(), false),
            ("2027-01-31".into(), "2027-01-31 00:00:00.000".into(), true),
            ("1.50".into(), Value::Decimal("1.5".parse().unwrap()), true),
            ("007".into(), "7".into(), false),
            ("Shoe".into(), "shoe".into(), false),
            (Value::Null, 0.into(), false),
            (long.as_str().into(), long.as_str().into(), true),
            (long.as_str().into(), Value::Text(long.replace("text", "test")), false),
        ] {
            assert_eq!(is_alike(&abridged(&written), &stored), expected, "{written:?} {stored:?}");
        }
    }

    #[test]
    fn an_object_is_taken_back_around_an_edit() {
        let [before, written, stored] = [r#"{"a":1,"b":1}"#, r#"{"a":2,"b":2,"c":2}"#, r#"{"a":2,"b":3,"c":2,"d":3}"#];
        let result = taken_back_by_key(&before.into(), &written.into(), &stored.into());
        assert_eq!(result, Some((r#"{"a":1,"b":3,"d":3}"#.into(), true)));
    }
}
