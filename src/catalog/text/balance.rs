//! Pairs start and end tags the way libxml does, which parses for HTMLPurifier, and drops those not allowed.

use std::borrow::Cow;

use foldhash::HashSet;

use super::attributes::{self, Attribute, Syntax};
use super::elements::Content;
use super::html::{Losses, MAX_DEPTH, too_deep};
use super::policy::{Element, Policy};
use super::tokens::{Tag, Token, Tokens, is_markup_name};
use super::{entities, listed};

#[derive(Clone)]
pub enum Event<'a> {
    Start(&'a Element, Vec<Attribute<'a>>),
    End(&'a Element),
    Text(Cow<'a, str>),
}

pub fn events<'a>(html: &'a str, policy: &'a Policy, losses: &mut Losses) -> Result<Vec<Event<'a>>, String> {
    let mut tokens = tokenize(html);
    keep_only_body(&mut tokens, losses);
    let ended: HashSet<_> = (tokens.iter())
        .filter_map(|(token, _)| if let Token::End(name) = token { Some(name.clone()) } else { None })
        .collect();
    let mut balancer = Balancer { policy, losses, open: Vec::new(), events: Vec::with_capacity(tokens.len()) };
    for (token, source) in tokens {
        match token {
            Token::Start(tag) if is_prose(&tag, policy, &ended) => balancer.text(entities::decode(source)),
            Token::Start(tag) => balancer.start(tag)?,
            Token::End(name) => balancer.end(&name),
            Token::Text(text) => balancer.text(entities::decode(text)),
            Token::Literal(text) => balancer.text(text.into()),
            Token::Comment => {}
        }
    }
    balancer.close_from(0);
    Ok(balancer.events)
}

fn tokenize(html: &str) -> Vec<(Token<'_>, &str)> {
    let mut tokens = Tokens::new(html);
    let mut all = Vec::new();
    while let Some((token, source)) = tokens.next() {
        let raw = match &token {
            Token::Start(tag) if is_raw(&tag.name) && !tag.self_closing => Some(tokens.raw_text(&tag.name)),
            _ => None,
        };
        all.push((token, source));
        all.extend(raw.map(|raw| (Token::Literal(raw), raw)));
    }
    all
}

pub fn is_raw(name: &str) -> bool {
    matches!(name, "script" | "style")
}

fn keep_only_body(tokens: &mut Vec<(Token, &str)>, losses: &mut Losses) {
    let start_of = |names| tokens.iter().position(|(t, _)| matches!(t, Token::Start(tag) if listed(names, &tag.name)));
    let end = tokens.iter().rposition(|(token, _)| matches!(token, Token::End(name) if name == "body"));
    let Some((end, start)) = end.and_then(|end| Some((end, start_of("body").filter(|&start| start < end)?))) else {
        return;
    };
    let mut outside = tokens[..start_of("html head title body").unwrap_or(start)].iter().chain(&tokens[end..]);
    if outside.any(|(token, _)| matches!(token, Token::Text(text) if !text.starts_with("<?") && is_visible(text))) {
        losses.add("the text outside <body>");
    }
    tokens.truncate(end);
    tokens.drain(..=start);
}

pub fn is_visible(text: &str) -> bool {
    text.chars().any(|c| !c.is_whitespace() && c != '\u{FEFF}')
}

/// `Cable <red>` and `a<b and c>d` only look like tags.
fn is_prose(tag: &Tag, policy: &Policy, ended: &HashSet<Cow<str>>) -> bool {
    let is_element = || policy.element(&tag.name).is_some() || is_markup_name(&tag.name);
    let is_unpaired = || !tag.self_closing && !ended.contains(&tag.name);
    // A single letter is often a variable, even in a text that also uses it as a tag.
    match (tag.name.len() == 1, tag.attributes.iter().any(|(_, value)| value.is_some())) {
        (true, true) => tag.attributes[0].1.is_none() && tag.holds_words() && is_unpaired(),
        (false, true) => false,
        (true, false) if tag.holds_words() => true,
        (_, false) => (tag.holds_words() || !is_element()) && is_unpaired(),
    }
}

struct Balancer<'a, 'l> {
    policy: &'a Policy,
    losses: &'l mut Losses,
    /// The element is `None` where it is not allowed.
    open: Vec<(Cow<'a, str>, Option<&'a Element>)>,
    events: Vec<Event<'a>>,
}

impl<'a> Balancer<'a, '_> {
    fn text(&mut self, text: Cow<'a, str>) {
        let is_hidden = matches!(self.open.last(), Some((name, None)) if is_raw(name));
        match self.events.last_mut() {
            _ if is_hidden || text.is_empty() => {}
            Some(Event::Text(earlier)) => earlier.to_mut().push_str(&text),
            _ => self.events.push(Event::Text(text)),
        }
    }

    fn start(&mut self, tag: Tag<'a>) -> Result<(), String> {
        if matches!(&*tag.name, "html" | "head" | "body") {
            return Ok(());
        }
        while self.open.last().is_some_and(|(open, _)| is_ended_by(open, &tag.name)) {
            self.close_from(self.open.len() - 1);
        }
        // libxml ignores a prefix, so Word's `<o:p>` is a paragraph.
        let name = tag.name.split_once(':').map_or(&*tag.name, |(_, local)| local);
        let attributes = decoded(tag.attributes);
        if attributes.iter().any(|(_, value)| value.ends_with('=') && value.contains('>')) {
            self.losses.add("the text after an unclosed quote");
        }
        let element = self.policy.element(name).filter(|element| element.content != Content::Raw || name == tag.name);
        if element.is_none() {
            self.losses.add_element(&tag.name);
        }
        let element = element.filter(|element| self.is_usable(element, &attributes));
        self.events.extend(element.map(|element| Event::Start(element, attributes)));
        let is_void = element.is_some_and(|element| element.content == Content::Nothing)
            || matches!(
                name,
                "area" | "base" | "br" | "col" | "hr" | "img" | "input" | "link" | "meta" | "param" | "wbr"
            );
        self.open.push((tag.name, element));
        if is_void || tag.self_closing {
            self.close_from(self.open.len() - 1);
        }
        if self.open.len() > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
    }

    /// An image is nothing without its source.
    fn is_usable(&mut self, element: &Element, given: &[Attribute]) -> bool {
        if element.name != "img" {
            return true;
        }
        let source = element.syntax_of("src").zip(attributes::get(given, "src"));
        let urls = &self.policy.attributes.urls;
        let usable = source.is_some_and(|((_, syntax), url)| urls.clean(url, syntax == Syntax::Resource).is_some());
        if !usable {
            self.losses.add("an image without an allowed URL");
        }
        usable
    }

    fn end(&mut self, name: &str) {
        let strength = end_tag_strength(name);
        match self.open.iter().rposition(|(open, _)| open == name || end_tag_strength(open) > strength) {
            Some(at) if self.open[at].0 == name => self.close_from(at),
            // HTMLPurifier wraps the text in a `div` of its own.
            None if name == "div" => self.close_from(0),
            _ => {}
        }
    }

    fn close_from(&mut self, depth: usize) {
        self.events.extend(self.open.drain(depth..).rev().filter_map(|(_, element)| element.map(Event::End)));
    }
}

fn decoded<'a>(attributes: Vec<(Cow<'a, str>, Option<&'a str>)>) -> Vec<Attribute<'a>> {
    let mut decoded = Vec::with_capacity(attributes.len());
    for (name, value) in attributes {
        if !attributes::has(&decoded, &name) {
            let value = match value {
                Some(value) => entities::decode(value),
                None if listed("checked disabled multiple readonly", &name) => name.clone(),
                None => "".into(),
            };
            decoded.push((name, value));
        }
    }
    decoded
}

/// An end tag does not reach past a stronger element.
fn end_tag_strength(name: &str) -> u8 {
    match name {
        "div" => 1,
        "td" | "th" => 2,
        "tr" => 3,
        "tbody" | "tfoot" | "thead" => 4,
        "table" => 5,
        _ => 0,
    }
}

/// Whether the start tag `next` ends its would-be parent.
pub fn is_ended_by(parent: &str, next: &str) -> bool {
    let is_heading = |name| matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    match (parent, next) {
        ("p", "address" | "blockquote" | "caption" | "center" | "col" | "colgroup" | "dd" | "dir" | "div" | "dl")
        | ("p", "dt" | "fieldset" | "form" | "hr" | "li" | "menu" | "ol" | "p" | "pre" | "table" | "tbody" | "td")
        | ("p", "tfoot" | "th" | "title" | "tr" | "ul")
        | ("a", "a" | "fieldset" | "table")
        | ("a" | "b" | "font" | "i" | "span" | "u", "td" | "th")
        | ("b" | "font" | "i", "center")
        | ("b" | "big" | "i" | "s" | "small" | "strike" | "tt" | "u", "p")
        | ("address" | "dir" | "menu" | "pre", "dd" | "dl" | "dt" | "form" | "ul")
        | ("address" | "dl" | "li" | "pre", "li")
        | ("pre", "fieldset" | "table")
        | ("dd", "dt")
        | ("dt", "dd" | "dl")
        | ("dl" | "form" | "ol" | "ul", "form")
        | ("ol", "ul")
        | ("ul", "address" | "menu" | "ol" | "pre")
        | ("option", "optgroup" | "option")
        | ("caption", "col")
        | ("caption" | "colgroup", "colgroup" | "thead" | "tr")
        | ("caption" | "colgroup" | "tbody" | "td" | "th" | "thead" | "tr", "tbody" | "tfoot")
        | ("tfoot", "tbody")
        | ("td" | "th", "td" | "th" | "tr")
        | ("tr", "tr") => true,
        ("p", _) => is_heading(next),
        (_, "fieldset" | "form" | "li" | "p" | "table") => is_heading(parent),
        _ => false,
    }
}
