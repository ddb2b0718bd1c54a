//! One XML file of a workbook.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use crate::source::limits::{self, Ration, Rationed};
use crate::source::unpack::{self, Archive};
use crate::source::{Flaw, xml};

pub struct Part<'a> {
    parser: quick_xml::Reader<BufReader<Rationed<Box<dyn Read + 'a>>>>,
    pub ration: Ration,
    depth: usize,
}

impl<'a> Part<'a> {
    pub fn open(archive: &'a mut Archive, name: &str) -> Result<Self, Flaw> {
        let index =
            archive.index_for_name(name).ok_or_else(|| format!("the workbook is damaged: it lacks {name:?}"))?;
        let (ration, bytes): (_, Box<dyn Read>) = (Ration::default(), Box::new(unpack::entry(archive, index)?));
        Ok(Self { parser: xml::parser(ration.reader(bytes)), ration, depth: 0 })
    }

    /// For the small parts, which are all elements and attributes.
    pub fn each_element(
        archive: &'a mut Archive,
        name: &str,
        mut visit: impl FnMut(&str, &BytesStart) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let (mut part, mut buffer) = (Self::open(archive, name)?, Vec::new());
        loop {
            part.ration.renew();
            match part.next(&mut buffer)? {
                Event::Start(element) => visit(element.local_name().into_inner(), &element)?,
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Flaw> {
        let event = xml::next(&mut self.parser, buffer)?;
        match event {
            Event::Start(_) => {
                self.depth += 1;
                limits::check_depth(self.depth)?;
            }
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => return Err(xml::CUT_OFF.into()),
            _ => {}
        }
        Ok(event)
    }

    /// Reads to the end of the cell or shared text that has just begun. Tells whether it has a formula but no result.
    pub fn read_text(&mut self, buffer: &mut Vec<u8>, text: &mut String) -> Result<bool, Flaw> {
        let depth = self.depth;
        let (mut is_text, mut is_phonetic, mut has_formula) = (false, false, false);
        text.clear();
        while self.depth >= depth {
            match self.next(buffer)? {
                Event::Start(element) => match element.local_name().into_inner() {
                    "v" | "t" => is_text = !is_phonetic,
                    "f" => has_formula = true,
                    // How to pronounce the text. It comes last.
                    "rPh" => is_phonetic = true,
                    _ => {}
                },
                Event::End(_) => is_text = false,
                event if is_text => text.push_str(&xml::text_of(&event)?),
                _ => {}
            }
        }
        if text.contains("_x") {
            *text = unescaped(text);
        }
        Ok(has_formula && text.is_empty())
    }
}

/// Empty if the element lacks it.
pub fn attribute<'e>(element: &'e BytesStart, name: &str) -> Result<Cow<'e, str>, Flaw> {
    let mut attributes = element.attributes();
    let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().into_inner() == name);
    Ok(found.map(|it| xml::value_of(&it)).transpose()?.unwrap_or_default())
}

/// A workbook writes a control character as `_x000D_`.
fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("_x") {
        let code = after.get(..5).and_then(|it| it.strip_suffix('_')).filter(|it| !it.starts_with('+'));
        let character = code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        plain.push_str(before);
        match character {
            Some(character) => plain.push(character),
            None => plain.push_str("_x"),
        }
        rest = &after[character.map_or(0, |_| 5)..];
    }
    plain + rest
}
