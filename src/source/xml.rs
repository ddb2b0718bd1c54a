//! XML. Only one record is in memory at a time. A DTD is passed over, so no entity is ever expanded or fetched.

use std::borrow::Cow;
use std::error::Error;
use std::io::{BufRead, Read};
use std::ops::Range;

use encoding_rs::Encoding;
use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::flat::Flat;
use super::limits::{self, Ration};
use super::outline::{Outline, RecordPath, Trail};
use super::table::Table;
use super::{CellType, Flaw, Role, Settings};

const MAX_ELEMENTS: usize = 200_000;
/// They tell one element from the next of its name, as a column's suffix does.
const SUFFIX_ATTRIBUTES: [&str; 3] = ["lang", "locale", "currency"];
/// An element that begins with one of these holds HTML, not further columns.
const HTML_ELEMENTS: [&str; 14] =
    ["p", "div", "span", "ul", "ol", "dl", "table", "h1", "h2", "h3", "h4", "br", "strong", "em"];
pub const CUT_OFF: &str = "the XML ends early, so the file looks cut off";

pub fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let line = &start[..=memchr::memchr(b'>', start.strip_prefix(b"<?xml").and(Some(start))?)?];
    let Event::Decl(declaration) = quick_xml::Reader::from_reader(line).read_event().ok()? else { return None };
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

pub fn read(head: &[u8], rest: impl Read, settings: &Settings) -> Result<Table, Flaw> {
    let (mut flat, mut sketch, mut walk) = (Flat::new(settings)?, Walk::default(), Walk::default());
    // The head may end anywhere. What is wrong with it shows again below.
    let _ = sketch.run(head, None, &mut flat);
    let path = settings.record_path.map(RecordPath::new).map_or_else(|| sketch.outline.choose(settings.role_of), Ok);

    let result = walk.run(head.chain(rest), path.as_ref().ok(), &mut flat);
    result.map_err(|flaw| format!("record {}: {flaw}", flat.table.rows() + 1))?;
    match (settings.record_path, flat.table.rows()) {
        // A bare root is a feed on a day without changes.
        (_, 0) if walk.elements == 1 => flat.finish(None),
        (Some(given), 0) => Err(sketch.outline.nothing_at(given)),
        (Some(_), _) => flat.finish(None),
        (None, _) => {
            let path = path?;
            walk.outline.confirm(&path, settings.role_of)?;
            flat.finish(path.note())
        }
    }
}

pub fn parser<R: BufRead>(text: R) -> quick_xml::Reader<R> {
    let mut parser = quick_xml::Reader::from_reader(text);
    parser.config_mut().expand_empty_elements = true;
    parser
}

pub fn next<'b>(parser: &mut quick_xml::Reader<impl BufRead>, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Flaw> {
    buffer.clear();
    parser.read_event_into(buffer).map_err(|cause| match cause {
        quick_xml::Error::Io(cause) => cause.to_string().into(),
        quick_xml::Error::Syntax(cause) => format!("it is cut off, or not valid XML: {cause}").into(),
        cause => invalid(&cause),
    })
}

/// What an event adds to the text of its element.
pub fn text_of<'e>(event: &Event<'e>) -> Result<Cow<'e, str>, Flaw> {
    Ok(match event {
        Event::Text(text) => text.xml10_content(),
        Event::CData(text) => text.xml10_content(),
        Event::GeneralRef(reference) => resolve(reference)?,
        Event::Eof => return Err(CUT_OFF.into()),
        _ => "".into(),
    })
}

pub fn value_of<'a>(attribute: &Attribute<'a>) -> Result<Cow<'a, str>, Flaw> {
    attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|cause| invalid(&cause))
}

/// The parser names the real cause only in the source of its error.
fn invalid(error: &(dyn Error + 'static)) -> Flaw {
    let causes = std::iter::successors(Some(error), |&cause| cause.source());
    format!("it is not valid XML: {}", causes.last().unwrap_or(error)).into()
}

fn resolve(reference: &BytesRef) -> Result<Cow<'static, str>, Flaw> {
    let character =
        reference.resolve_char_ref().map_err(|cause| invalid(&cause))?.map(|character| character.to_string().into());
    character.or_else(|| quick_xml::escape::resolve_xml_entity(reference).map(Cow::from)).ok_or_else(|| {
        format!("it has the entity &{:.40};, and entities are not expanded; write the text itself", &**reference).into()
    })
}

/// Goes through a document. It reads the records at a path, and outlines what lies elsewhere.
#[derive(Default)]
struct Walk {
    trail: Trail,
    outline: Outline,
    ration: Ration,
    elements: usize,
}

impl Walk {
    fn run(&mut self, text: impl Read, path: Option<&RecordPath>, flat: &mut Flat) -> Result<(), Flaw> {
        let mut document = parser(self.ration.reader(text));
        let (mut tree, mut buffer, mut just_closed) = (Tree::default(), Vec::new(), String::new());
        while !flat.table.has_enough() {
            self.ration.renew();
            match next(&mut document, &mut buffer)? {
                Event::Start(element) => {
                    let name = element.local_name().into_inner();
                    self.elements += 1;
                    self.enter(name, just_closed == name)?;
                    just_closed.clear();
                    if path.is_some_and(|path| path.is_at(&self.trail)) {
                        tree.read(&element, &mut document)?;
                        tree.put_children(0, None, flat)?;
                        flat.end_record(flat.table.rows() + 1)?;
                        self.trail.leave();
                        just_closed.push_str(name);
                        continue;
                    }
                    for attribute in element.attributes().with_checks(false).flatten() {
                        self.enter(attribute.key.local_name().into_inner(), false)?;
                        self.trail.leave();
                    }
                }
                Event::End(element) => {
                    element.local_name().into_inner().clone_into(&mut just_closed);
                    self.trail.leave();
                }
                Event::Eof if self.trail.depth() > 0 || self.elements == 0 => return Err(CUT_OFF.into()),
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, name: &str, is_repeated: bool) -> Result<(), Flaw> {
        if self.trail.depth() > 0 {
            self.outline.note_holder(&self.trail, false);
        }
        self.trail.enter(name)?;
        self.outline.note_value(&self.trail);
        if is_repeated {
            self.outline.note_holder(&self.trail, true);
        }
        Ok(())
    }
}

/// One record: its elements and attributes in the order of the document.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    markup: String,
    buffer: Vec<u8>,
}

#[derive(Default)]
struct Node {
    name: String,
    text: String,
    is_attribute: bool,
    /// What stands between its tags, in `Tree::markup`.
    content: Range<usize>,
    /// The first node that is not below it.
    end: usize,
}

impl Tree {
    fn read(&mut self, root: &BytesStart, document: &mut quick_xml::Reader<impl BufRead>) -> Result<(), Flaw> {
        self.nodes.clear();
        self.markup.clear();
        let mut buffer = std::mem::take(&mut self.buffer);
        let mut open = vec![self.open(root)?];
        while let Some(&current) = open.last() {
            match next(document, &mut buffer)? {
                Event::Start(element) => {
                    open.push(self.open(&element)?);
                    limits::check_depth(open.len())?;
                }
                Event::End(element) => {
                    (self.nodes[current].content.end, self.nodes[current].end) = (self.markup.len(), self.nodes.len());
                    // To HTML, `<br></br>` is two line breaks.
                    if &*element != "br" {
                        self.markup.extend(["</", &element, ">"]);
                    }
                    open.pop();
                }
                event => {
                    let (text, node) = (text_of(&event)?, &mut self.nodes[current]);
                    if !node.text.is_empty() || !text.trim_ascii().is_empty() {
                        node.text.push_str(&text);
                    }
                    match event {
                        Event::GeneralRef(reference) => self.markup.extend(["&", &reference, ";"]),
                        _ => self.markup.push_str(&text),
                    }
                }
            }
        }
        self.buffer = buffer;
        Ok(())
    }

    fn open(&mut self, element: &BytesStart) -> Result<usize, Flaw> {
        let index = self.nodes.len();
        self.markup.extend(["<", element, ">"]);
        let name = element.local_name().into_inner().into();
        self.nodes.push(Node { name, content: self.markup.len()..0, ..Node::default() });
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| invalid(&cause))?;
            let (name, text) = (attribute.key.local_name().into_inner(), value_of(&attribute)?);
            if attribute.key.as_namespace_binding().is_some() || attribute.key.0.starts_with("xsi:") {
                continue;
            } else if index > 0 && SUFFIX_ATTRIBUTES.contains(&name) {
                self.nodes[index].name.extend([".", &text]);
            } else {
                let end = self.nodes.len() + 1;
                self.nodes.push(Node { name: name.into(), text: text.into(), is_attribute: true, content: 0..0, end });
            }
            if self.nodes.len() > MAX_ELEMENTS {
                break;
            }
        }
        match self.nodes.len() {
            ..=MAX_ELEMENTS => Ok(index),
            _ => Err(format!("it has more than {MAX_ELEMENTS} elements and attributes").into()),
        }
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let within = move |index: &usize| *index < self.nodes[parent].end;
        std::iter::successors(Some(parent + 1).filter(within), move |&child| Some(self.nodes[child].end).filter(within))
    }

    fn put_children(&self, parent: usize, position: Option<usize>, flat: &mut Flat) -> Result<(), Flaw> {
        let (mut children, mut repeats) = (self.children(parent).peekable(), 0);
        while let Some(child) = children.next() {
            let name = &self.nodes[child].name;
            let comes_again = children.peek().is_some_and(|&next| self.nodes[next].name == *name);
            let position = position.or((comes_again || repeats > 0).then_some(repeats));
            flat.below(name, |flat| self.put(child, position, flat))?;
            repeats = if comes_again { repeats + 1 } else { 0 };
        }
        Ok(())
    }

    fn put(&self, index: usize, position: Option<usize>, flat: &mut Flat) -> Result<(), Flaw> {
        let node = &self.nodes[index];
        let elements = |parent| self.children(parent).filter(|&child| !self.nodes[child].is_attribute);
        let Some(first) = elements(index).next().map(|first| &self.nodes[first]) else {
            if !node.text.is_empty() || node.end == index + 1 {
                flat.put(node.text.trim_ascii(), CellType::Text, position)?;
            }
            return self.put_children(index, position, flat);
        };
        if !node.text.is_empty() || HTML_ELEMENTS.contains(&&*first.name) {
            return flat.put(self.markup[node.content.clone()].trim_ascii(), CellType::Text, position);
        }
        // `<tags><tag>A</tag><tag>B</tag></tags>` is the list `tags`.
        let is_entry = |child: usize| self.nodes[child].name == first.name && self.nodes[child].end == child + 1;
        if matches!(flat.role(), Role::List | Role::Json) && self.children(index).all(is_entry) {
            let entries = self.children(index).map(|child| self.nodes[child].text.trim_ascii());
            return entries.enumerate().try_for_each(|(place, entry)| flat.put(entry, CellType::Text, Some(place)));
        }
        self.put_children(index, position, flat)
    }
}
