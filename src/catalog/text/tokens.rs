//! Splits text into tags and the rest. Unlike a browser, it takes an unfinished tag for text.

use std::borrow::Cow;

use memchr::{memchr, memmem};

use super::{elements, listed, lowercase};

/// Bounds the work spent on a `<` that turns out not to open a tag.
const MAX_ATTRIBUTES: usize = 256;

#[derive(Debug)]
pub enum Token<'a> {
    /// Entities are still encoded.
    Text(&'a str),
    /// The content of a CDATA section.
    Literal(&'a str),
    Start(Tag<'a>),
    End(Cow<'a, str>),
    /// Also a doctype.
    Comment,
}

#[derive(Debug)]
pub struct Tag<'a> {
    pub name: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Option<&'a str>)>,
    pub self_closing: bool,
}

impl Tag<'_> {
    /// Whether an attribute is more likely a word, as in `a<b and c>d`.
    pub fn holds_words(&self) -> bool {
        const OFTEN_BARE: &str = "align allowfullscreen alt async autofocus autoplay border checked class compact \
            contenteditable controls crossorigin default defer disabled download draggable hidden href id inert ismap \
            itemscope lang loop multiple muted name noshade novalidate nowrap open playsinline readonly required \
            reversed scoped selected src style title value";
        let is_technical = |name: &str| name.starts_with("data-") || name.starts_with("aria-") || name.starts_with('_');
        self.attributes.iter().any(|(name, value)| value.is_none() && !is_technical(name) && !listed(OFTEN_BARE, name))
    }
}

/// Yields each token with its source. A `<` that opens nothing starts a `Text`.
pub struct Tokens<'a> {
    rest: &'a str,
    /// Set once a search has failed, so that it is not repeated.
    no_comment_end: bool,
    no_cdata_end: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, no_comment_end: false, no_cdata_end: false }
    }

    /// Takes the content of a `script` or `style` element, which holds no tags.
    pub fn raw_text(&mut self, element: &str) -> &'a str {
        let mut end_tags = memmem::find_iter(self.rest.as_bytes(), "</");
        let end = end_tags.find(|at| starts_with_ignoring_case(&self.rest[at + 2..], element));
        let (content, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        content
    }

    fn markup(&mut self) -> Option<(Token<'a>, &'a str)> {
        let inner = self.rest.strip_prefix('<')?;
        if inner.starts_with("!--") {
            return split_at_end(&inner[1..], "-->", &mut self.no_comment_end).map(|(_, rest)| (Token::Comment, rest));
        }
        if let Some(section) = inner.strip_prefix("![CDATA[") {
            let (content, rest) = split_at_end(section, "]]>", &mut self.no_cdata_end)?;
            return Some((Token::Literal(content), rest));
        }
        if starts_with_ignoring_case(inner, "!doctype") {
            return split_while(inner, |byte| !b"<>".contains(&byte)).1.strip_prefix('>').map(|r| (Token::Comment, r));
        }
        match inner.strip_prefix('/') {
            Some(inner) => tag(inner).map(|(tag, rest)| (Token::End(tag.name), rest)),
            None => tag(inner).map(|(tag, rest)| (Token::Start(tag), rest)),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.rest;
        let after_first_byte = start.as_bytes().get(1..)?;
        let (token, rest) = self.markup().unwrap_or_else(|| {
            let (text, rest) = start.split_at(memchr(b'<', after_first_byte).map_or(start.len(), |at| at + 1));
            (Token::Text(text), rest)
        });
        self.rest = rest;
        Some((token, &start[..start.len() - rest.len()]))
    }
}

fn split_at_end<'a>(text: &'a str, end: &str, missing: &mut bool) -> Option<(&'a str, &'a str)> {
    let parts = if *missing { None } else { text.split_once(end) };
    *missing = parts.is_none();
    parts
}

fn tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let (name, mut rest) = split_while(text, |byte| byte.is_ascii_alphanumeric() || b":-_".contains(&byte));
    let is_separator = |byte: u8| byte.is_ascii_whitespace() || byte == b'/';
    let ends_name = rest.bytes().next().is_some_and(|byte| is_separator(byte) || byte == b'>');
    // `<https://example.com>` is an address.
    if !ends_name || !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.ends_with(':') {
        return None;
    }
    let mut tag = Tag { name: lowercase(name), attributes: Vec::new(), self_closing: false };
    while tag.attributes.len() <= MAX_ATTRIBUTES {
        let (separator, next) = split_while(rest, is_separator);
        if let Some(rest) = next.strip_prefix('>') {
            tag.self_closing = separator.ends_with('/');
            return Some((tag, rest));
        }
        let (name, next) = split_while(next, |byte| !is_separator(byte) && !b"<>=".contains(&byte));
        let (value, next) = match next.trim_ascii_start().strip_prefix('=') {
            Some(value) => attribute_value(value.trim_ascii_start()).map(|(value, rest)| (Some(value), rest))?,
            None if name.is_empty() => return None,
            None => (None, next),
        };
        tag.attributes.push((lowercase(name), value));
        rest = next;
    }
    None
}

fn attribute_value(text: &str) -> Option<(&str, &str)> {
    match text.chars().next()? {
        quote @ ('"' | '\'') => text[1..].split_once(quote),
        _ => Some(split_while(text, |byte| !byte.is_ascii_whitespace() && !b"<>".contains(&byte))),
    }
}

/// `keep` must treat all bytes beyond ASCII alike.
pub fn split_while(text: &str, keep: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !keep(byte)).unwrap_or(text.len()))
}

fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether a tag name is HTML's or, like Word's `o:p`, has a namespace.
pub fn is_markup_name(name: &str) -> bool {
    elements::is_html(name) || name.split_once(':').is_some_and(|(prefix, _)| listed("m o st1 v w x", prefix))
}
