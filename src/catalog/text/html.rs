//! Shopware's `HtmlSanitizer` for one field.
//!
//! HTML that is already clean is borrowed. Other HTML is rewritten by HTMLPurifier's rules, which differ from a
//! browser's. A rewrite is not trusted: it either passes as already clean, or goes through ammonia.

use std::borrow::Cow;

use super::already_clean::is_already_clean;
use super::attributes::{self, Ids, Syntax};
use super::elements::Content;
use super::nesting::{self, Branch, Node};
use super::policy::Policy;
use super::tokens::{Token, Tokens};
use super::{Cleaned, HtmlSettings, balance, entities, listed};

/// Just under the depth at which libxml, and so Shopware, cuts a text off.
pub const MAX_DEPTH: usize = 250;

pub fn too_deep() -> String {
    format!("nests HTML tags more than {MAX_DEPTH} deep; close the tags that are left open")
}

#[derive(Debug)]
pub struct HtmlSanitizer {
    pub(super) policy: Policy,
    enabled: bool,
    decodes_first: bool,
}

impl HtmlSanitizer {
    /// `field` is as Shopware names it, such as `product_translation.description`. An unlisted field gets `basic`.
    pub fn new(settings: &HtmlSettings, field: &str) -> Self {
        Self {
            policy: Policy::new(settings, field),
            enabled: settings.enabled,
            decodes_first: settings.decode_entities,
        }
    }

    /// The error is worded to follow the quoted value.
    pub fn clean<'a>(&self, html: &'a str) -> Result<Cleaned<'a>, String> {
        if !self.enabled || is_already_clean(html, &self.policy, self.decodes_first) {
            return Ok(Cleaned::unchanged(html));
        }
        let mut losses = Losses::default();
        let mut text = self.rewrite(html, &mut losses)?;
        if !is_already_clean(&text, &self.policy, false) {
            text = self.filter_with_ammonia(&text);
        }
        Ok(Cleaned { text: text.into(), warning: losses.warning() })
    }

    /// HTMLPurifier's very bytes, where `clean` keeps an equal spelling. Only for a field that allows no tag.
    pub fn text_of(&self, html: &str) -> Result<String, String> {
        if self.enabled { self.rewrite(html, &mut Losses::default()) } else { Ok(html.into()) }
    }

    pub(super) fn rewrite(&self, html: &str, losses: &mut Losses) -> Result<String, String> {
        let html = if self.decodes_first { entities::decode_markup(html) } else { html.into() };
        let html = entities::without_control_characters(&html);
        let events = balance::events(&html, &self.policy, losses)?;
        let tree = nesting::tree(events, &self.policy, losses)?;
        let mut writer =
            Writer { policy: &self.policy, losses, ids: Ids::default(), html: String::with_capacity(html.len()) };
        writer.nodes(&tree, false);
        Ok(writer.html)
    }

    pub(super) fn filter_with_ammonia(&self, html: &str) -> String {
        let mut ammonia = ammonia::Builder::empty();
        // ammonia asserts that these two settings do not overlap with the allow-list.
        ammonia.link_rel(None).clean_content_tags(Default::default());
        ammonia.generic_attributes(attributes::ADDED.into()).tag_attributes(Default::default());
        ammonia.url_schemes(self.policy.attributes.urls.schemes.iter().map(String::as_str).collect());
        // A browser adds these to a table.
        ammonia.add_tags(["colgroup", "tbody"]);

        let mut input = String::with_capacity(html.len());
        let mut seen = Vec::new();
        let mut tokens = Tokens::new(html);
        while let Some((token, source)) = tokens.next() {
            input.push_str(source);
            let Token::Start(tag) = token else { continue };
            // Parsing swallows one line break here, and ammonia does not write it back.
            if tag.name == "pre" {
                input.push('\n');
            } else if balance::is_raw(&tag.name) {
                input.push_str(tokens.raw_text(&tag.name));
            }
            if let Some(element) = self.policy.element(&tag.name).filter(|element| !seen.contains(&&element.name)) {
                seen.push(&element.name);
                ammonia.add_tags([&element.name]);
                ammonia.add_tag_attributes(&element.name, element.attributes.iter().map(|(name, _)| name));
            }
        }
        ammonia.clean(&input).to_string()
    }
}

/// Writes a tree with HTMLPurifier's spelling, cleaning the attributes on the way.
struct Writer<'a> {
    policy: &'a Policy,
    losses: &'a mut Losses,
    ids: Ids,
    html: String,
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node], raw: bool) {
        for node in nodes {
            match node {
                Node::Text(text) if raw => self.html.push_str(text),
                Node::Text(text) => entities::escape_into(&mut self.html, text, false),
                Node::Element(branch) => self.element(branch),
            }
        }
    }

    fn element(&mut self, Branch { element, attributes: given, children }: &Branch) {
        let kept = self.policy.attributes.clean(element, given, &mut self.ids);
        let is_url = |name| matches!(element.syntax_of(name), Some((_, Syntax::Link | Syntax::Resource)));
        if given.iter().any(|(name, _)| !attributes::has(&kept, name) && is_url(name)) {
            self.losses.add("a URL");
        }
        self.html.extend(["<", &element.name]);
        for (name, value) in &kept {
            self.html.extend([" ", name, "=\""]);
            entities::escape_into(&mut self.html, value, true);
            self.html.push('"');
        }
        if element.content == Content::Nothing {
            return self.html.push_str(" />");
        }
        self.html.push('>');
        self.nodes(children, element.content == Content::Raw);
        self.html.extend(["</", &element.name, ">"]);
    }
}

/// What a visitor would miss in the cleaned text.
#[derive(Default)]
pub struct Losses(Vec<String>);

impl Losses {
    pub fn add(&mut self, loss: &str) {
        if !self.0.iter().any(|known| known == loss) {
            self.0.push(loss.to_owned());
        }
    }

    /// Most elements leave their text behind, and are not worth a warning.
    pub fn add_element(&mut self, name: &str) {
        const MORE_THAN_TEXT: &str =
            "applet audio button canvas embed form iframe img input math object script select style svg textarea video";
        if listed(MORE_THAN_TEXT, name) {
            self.add(&format!("<{name}>"));
        }
    }

    fn warning(self) -> Option<Cow<'static, str>> {
        let (last, others) = self.0.split_last()?;
        let lost = if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) };
        let advice = "correct the source or extend shopware.html_sanitizer";
        Some(format!("loses {lost}, which the shop does not allow here; {advice}").into())
    }
}
