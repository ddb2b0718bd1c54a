//! JSON and JSON Lines. Only one record is in memory at a time.

use std::borrow::Cow;
use std::fmt;
use std::io::{BufRead, Read};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::flat::Flat;
use super::limits::{self, Ration};
use super::outline::{Outline, RecordPath, Trail};
use super::table::Table;
use super::{CellType, Flaw, Role, Settings};

/// Whether something follows the first value, which ends on its own line.
pub fn has_lines(head: &[u8]) -> bool {
    let text = head.trim_ascii();
    text.starts_with(b"{")
        && memchr::memchr(b'\n', text).is_some_and(|end| serde_json::from_slice::<IgnoredAny>(&text[..end]).is_ok())
}

pub fn read_document(head: &[u8], rest: impl Read, settings: &Settings) -> Result<Table, Flaw> {
    let mut sketch = Walk::new(None, settings)?;
    // The head may end anywhere. What is wrong with it shows again below.
    let _ = sketch.deserialize(&mut Deserializer::from_slice(head));
    let path = settings.record_path.map(RecordPath::new).map_or_else(|| sketch.outline.choose(settings.role_of), Ok);

    let mut walk = Walk::new(path.as_ref().ok(), settings)?;
    let mut document = Deserializer::from_reader(walk.ration.reader(head.chain(rest)));
    let result = walk.deserialize(&mut document).and_then(|()| document.end());
    if !walk.flat.table.has_enough() {
        result.map_err(|cause| format!("record {}: {}", walk.flat.table.rows() + 1, explained(&cause)))?;
    }
    let (flat, found) = (walk.flat, walk.found);
    match settings.record_path {
        Some(given) if !found => Err(sketch.outline.nothing_at(given)),
        Some(_) => flat.finish(None),
        None => {
            let path = path.as_ref().map_err(ToString::to_string)?;
            walk.outline.confirm(path, settings.role_of)?;
            flat.finish(path.note())
        }
    }
}

pub fn read_lines(text: impl Read, settings: &Settings) -> Result<Table, Flaw> {
    let (mut flat, ration) = (Flat::new(settings)?, Ration::default());
    let (mut lines, mut line) = (ration.reader(text), String::new());
    for row in 1.. {
        let mut read = || -> Result<bool, Flaw> {
            line.clear();
            ration.renew();
            if flat.table.has_enough() || lines.read_line(&mut line)? == 0 {
                return Ok(false);
            }
            if !line.trim().is_empty() {
                let members = serde_json::from_str(&line).map_err(|cause| explained(&cause).replace("line 1 ", ""))?;
                put_members(&mut flat, members, None, 1)?;
                flat.end_record(row)?;
            }
            Ok(true)
        };
        if !read().map_err(|flaw| format!("line {row}: {flaw}"))? {
            break;
        }
    }
    flat.finish(None)
}

fn explained(cause: &serde_json::Error) -> String {
    match cause.classify() {
        serde_json::error::Category::Eof => "the JSON ends early, so the file looks cut off".into(),
        serde_json::error::Category::Syntax => format!("it is not valid JSON: {cause}"),
        _ => cause.to_string(),
    }
}

/// Goes through a document. It reads the records at a path, and outlines what lies elsewhere.
struct Walk<'a> {
    path: Option<&'a RecordPath>,
    trail: Trail,
    outline: Outline,
    flat: Flat<'a>,
    ration: Ration,
    /// Whether there is a record or an empty list at the path.
    found: bool,
}

impl<'a> Walk<'a> {
    fn new(path: Option<&'a RecordPath>, settings: &'a Settings) -> Result<Self, Flaw> {
        let (trail, outline) = Default::default();
        Ok(Self { path, trail, outline, flat: Flat::new(settings)?, ration: Ration::default(), found: false })
    }

    fn is_at_records(&self) -> bool {
        self.path.is_some_and(|path| path.is_at(&self.trail))
    }

    fn record<'de, A: MapAccess<'de>>(&mut self, mut object: A) -> Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry::<String, Box<RawValue>>()? {
            self.flat.below(&key, |flat| put(flat, value.get(), None, 1)).map_err(de::Error::custom)?;
        }
        self.found = true;
        self.flat.end_record(self.flat.table.rows() + 1).map_err(de::Error::custom)?;
        if self.flat.table.has_enough() { Err(de::Error::custom("no more is wanted")) } else { Ok(()) }
    }

    fn scalar<E: de::Error>(&mut self) -> Result<(), E> {
        self.outline.note_value(&self.trail);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.ration.renew();
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        if self.is_at_records() {
            return self.record(object);
        }
        if self.trail.depth() == 0 {
            self.outline.note_holder(&self.trail, false);
        }
        while let Some(key) = object.next_key::<String>()? {
            self.trail.enter(&key).map_err(de::Error::custom)?;
            object.next_value_seed(&mut *self)?;
            self.trail.leave();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.outline.note_holder(&self.trail, true);
        let mut is_empty = true;
        while list.next_element_seed(&mut *self)?.is_some() {
            is_empty = false;
        }
        self.found |= is_empty && self.is_at_records();
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar()
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<(), E> {
        self.scalar()
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<(), E> {
        self.scalar()
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<(), E> {
        self.scalar()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> {
        self.scalar()
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<(), E> {
        self.scalar()
    }
}

/// An object whose values are still text, so that a number keeps each of its digits.
struct Members<'a>(Vec<(Text<'a>, &'a RawValue)>);

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn put_members(flat: &mut Flat, members: Members, position: Option<usize>, depth: usize) -> Result<(), Flaw> {
    (members.0.iter()).try_for_each(|(key, value)| flat.below(&key.0, |flat| put(flat, value.get(), position, depth)))
}

fn put(flat: &mut Flat, json: &str, position: Option<usize>, depth: usize) -> Result<(), Flaw> {
    limits::check_depth(depth)?;
    let has_objects = || json.starts_with('{') || json[1..].trim_start().starts_with(['{', '[']);
    match json.as_bytes().first() {
        Some(b'{' | b'[') if has_objects() && flat.role() == Role::Json => flat.put(json, CellType::Text, position),
        Some(b'{') => put_members(flat, serde_json::from_str(json)?, position, depth + 1),
        Some(b'[') => match serde_json::from_str::<Vec<&RawValue>>(json)? {
            entries if entries.is_empty() => flat.put("", CellType::Text, None),
            entries => (entries.iter().enumerate())
                .try_for_each(|(index, entry)| put(flat, entry.get(), position.or(Some(index)), depth + 1)),
        },
        Some(b'"') if !json.contains('\\') => flat.put(&json[1..json.len() - 1], CellType::Text, position),
        Some(b'"') => flat.put(&serde_json::from_str::<String>(json)?, CellType::Text, position),
        Some(b'n') => flat.put("", CellType::Text, position),
        Some(b't' | b'f') => flat.put(json, CellType::Text, position),
        _ if json.contains(['e', 'E']) => flat.put(&super::number_text(json.parse()?), CellType::Number, position),
        _ => flat.put(json, CellType::Number, position),
    }
}
