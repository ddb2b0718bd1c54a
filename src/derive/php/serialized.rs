//! The format of `serialize`, for an object whose properties hold what JSON can.

use std::fmt::{self, Write};

use serde_json::Value as Json;

pub fn object(class: &str, properties: &[(&str, Json)]) -> String {
    let mut text = String::with_capacity(1024);
    let mut write = || {
        write!(text, "O:{}:\"{class}\":{}:{{", class.len(), properties.len())?;
        for (name, value) in properties {
            write_text(&mut text, name)?;
            write_value(&mut text, value)?;
        }
        text.write_char('}')
    };
    write().expect("a String takes any text");
    text
}

fn write_text(out: &mut String, text: &str) -> fmt::Result {
    write!(out, "s:{}:\"{text}\";", text.len())
}

fn write_value(out: &mut String, value: &Json) -> fmt::Result {
    match value {
        Json::Null => out.write_str("N;"),
        Json::Bool(flag) => write!(out, "b:{};", u8::from(*flag)),
        Json::Number(number) => match number.as_i64() {
            Some(int) => write!(out, "i:{int};"),
            None => write!(out, "d:{};", number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => write_text(out, text),
        Json::Array(list) => {
            write!(out, "a:{}:{{", list.len())?;
            for (index, item) in list.iter().enumerate() {
                write!(out, "i:{index};")?;
                write_value(out, item)?;
            }
            out.write_char('}')
        }
        Json::Object(map) => {
            write!(out, "a:{}:{{", map.len())?;
            for (key, item) in map {
                write_text(out, key)?;
                write_value(out, item)?;
            }
            out.write_char('}')
        }
    }
}

/// Whether two values differ in nothing but the order of entries, which Shopware takes from unordered queries.
pub fn are_alike(one: &str, other: &str) -> bool {
    one == other || read(&mut &*one, 0).is_some_and(|one| Some(one) == read(&mut &*other, 0))
}

/// A value with its entries sorted, and without the keys of lists.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sorted<'a> {
    Position,
    Scalar(&'a str, &'a str),
    Float(u64),
    Entries(&'a str, Vec<(Sorted<'a>, Sorted<'a>)>),
}

fn read<'a>(rest: &mut &'a str, depth: usize) -> Option<Sorted<'a>> {
    const MAX_DEPTH: usize = 32;
    let (kind, after) = rest.split_at_checked(2).filter(|_| depth < MAX_DEPTH)?;
    *rest = after;
    let class = match kind {
        "N;" => return Some(Sorted::Scalar(kind, "")),
        "b:" | "i:" => return Some(Sorted::Scalar(kind, until(rest, ";")?)),
        "d:" => return Some(Sorted::Float(until(rest, ";")?.parse::<f64>().ok()?.to_bits())),
        "s:" => return Some(Sorted::Scalar(kind, quoted(rest)?)),
        "a:" => "",
        "O:" => quoted(rest)?,
        _ => return None,
    };
    let mut entries = Vec::new();
    for _ in 0..until(rest, ":{")?.parse::<usize>().ok()? {
        let key = read(rest, depth + 1)?;
        let key = if matches!(key, Sorted::Scalar("i:", _)) { Sorted::Position } else { key };
        entries.push((key, read(rest, depth + 1)?));
    }
    *rest = rest.strip_prefix('}')?;
    entries.sort_unstable();
    Some(Sorted::Entries(class, entries))
}

fn until<'a>(rest: &mut &'a str, end: &str) -> Option<&'a str> {
    let (text, after) = rest.split_once(end)?;
    *rest = after;
    Some(text)
}

fn quoted<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let length = until(rest, ":\"")?.parse().ok()?;
    let (text, after) = rest.split_at_checked(length)?;
    *rest = after.get(2..)?;
    Some(text)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_written_as_php_does() {
        assert_eq!(
            object("A", &[("b", json!({"ä": [10.0, 19.99, 3, true, null]}))]),
            r#"O:1:"A":1:{s:1:"b";a:1:{s:2:"ä";a:5:{i:0;d:10;i:1;d:19.99;i:2;i:3;i:3;b:1;i:4;N;}}}"#
        );
    }

    #[test]
    fn order_is_no_difference_but_a_type_is() {
        let of = |value| object("A", &[("b", value)]);
        let stored = of(json!({"x": ["1", "2"], "y": 1.0}));
        assert!(are_alike(&stored, &of(json!({"y": 1.0, "x": ["2", "1"]}))));
        assert!(!are_alike(&stored, &of(json!({"x": ["1", "2"], "y": 1}))));
        assert!(!are_alike(&stored[..30], &stored));
    }
}
