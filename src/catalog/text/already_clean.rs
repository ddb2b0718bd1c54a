//! The fast path: recognizes HTML that cleaning would not change. When in doubt, it says no.
//!
//! It reads only a narrow form, which every parser splits alike: lowercase names, double quotes, every tag closed.

use memchr::memchr2;

use super::attributes::{self, Attribute, Ids};
use super::balance::is_ended_by;
use super::elements::{Content, Level, rank_in_table};
use super::entities;
use super::policy::{Element, Policy, is_name_byte};
use super::tokens::split_while;

const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 32;

/// `decodes_first` is for Shopware 6.7, where escaped markup is markup.
pub fn is_already_clean(html: &str, policy: &Policy, decodes_first: bool) -> bool {
    let mut scan = Scan { policy, decodes_first, open: Vec::new(), ids: Ids::default() };
    !entities::has_control_characters(html) && scan.run(html).is_some()
}

struct Scan<'a> {
    policy: &'a Policy,
    decodes_first: bool,
    open: Vec<Open<'a>>,
    ids: Ids,
}

struct Open<'a> {
    element: &'a Element,
    last_child: Option<&'a str>,
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'a> Scan<'a> {
    fn run(&mut self, mut rest: &str) -> Option<()> {
        while let Some(at) = memchr2(b'<', b'&', rest.as_bytes()) {
            let holds_text = self.open.last().is_none_or(|parent| parent.element.holds_text());
            require(holds_text || rest[..at].trim_ascii().is_empty())?;
            let after = &rest[at + 1..];
            rest = if rest.as_bytes()[at] == b'&' {
                require(holds_text)?;
                self.entity(after, false)?
            } else if let Some(after) = after.strip_prefix('/') {
                self.end_tag(after)?
            } else {
                self.start_tag(after)?
            };
        }
        require(self.open.is_empty())
    }

    /// Others, such as `&auml;`, are decoded so that the shop's search finds the word.
    fn entity<'h>(&self, text: &'h str, in_attribute: bool) -> Option<&'h str> {
        let (name, rest) = split_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'#');
        let rest = rest.strip_prefix(';')?;
        require(match name {
            "amp" if self.decodes_first => entities::reference(rest).is_none(),
            "lt" if self.decodes_first => !rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c)),
            "quot" if self.decodes_first => !in_attribute,
            "amp" | "lt" | "gt" | "quot" | "nbsp" | "#39" | "#039" => true,
            _ => false,
        })?;
        Some(rest)
    }

    fn end_tag<'h>(&mut self, text: &'h str) -> Option<&'h str> {
        let Open { element, last_child } = self.open.pop()?;
        require(match element.content {
            Content::Table => matches!(last_child, Some("thead" | "tfoot" | "tbody" | "tr")),
            Content::List | Content::Parts(_) => last_child.is_some(),
            _ => true,
        })?;
        text.strip_prefix(element.name.as_str())?.strip_prefix('>')
    }

    fn start_tag<'h>(&mut self, text: &'h str) -> Option<&'h str> {
        let (name, mut rest) = split_while(text, is_name_byte);
        let element = self.policy.element(name).filter(|element| element.is_ordinary && self.may_open(element))?;
        let mut given: Vec<Attribute> = Vec::new();
        while let Some(attribute) = rest.strip_prefix(' ').filter(|next| !next.starts_with('/')) {
            let (name, next) = split_while(attribute, is_name_byte);
            let (value, next) = next.strip_prefix("=\"")?.split_once('"')?;
            require(given.len() < MAX_ATTRIBUTES && !attributes::has(&given, name))?;
            require(memchr2(b'<', b'>', value.as_bytes()).is_none())?;
            value.split('&').skip(1).try_for_each(|entity| self.entity(entity, true).map(drop))?;
            given.push((name.into(), entities::decode(value)));
            rest = next;
        }
        require(name != "img" || attributes::has(&given, "src"))?;
        require(self.policy.attributes.clean(element, &given, &mut self.ids) == given)?;

        if let Some(parent) = self.open.last_mut() {
            parent.last_child = Some(&element.name);
        }
        if element.content == Content::Nothing {
            return [">", " />", "/>"].iter().find_map(|end| rest.strip_prefix(end));
        }
        self.open.push(Open { element, last_child: None });
        rest.strip_prefix('>')
    }

    fn may_open(&self, child: &Element) -> bool {
        let Some(parent) = self.open.last() else { return child.level != Level::Part };
        let is_in_place = match (parent.element.content, parent.last_child) {
            (Content::List, _) => child.name == "li",
            (Content::AsParent, _) => child.level == Level::Inline,
            (Content::Table, Some(previous)) => follows_in_table(previous, &child.name),
            _ => true,
        };
        is_in_place
            && self.open.len() < MAX_DEPTH
            && parent.element.accepts(child)
            && !is_ended_by(&parent.element.name, &child.name)
            && !self.open.iter().any(|ancestor| ancestor.element.excludes(child))
    }
}

fn follows_in_table(previous: &str, next: &str) -> bool {
    match (previous, next) {
        ("thead" | "tfoot", "tr") => false,
        ("col" | "colgroup" | "tbody" | "tr", _) if previous == next => true,
        _ => rank_in_table(previous) < rank_in_table(next),
    }
}
