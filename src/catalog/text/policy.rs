//! What one field of one shop allows.

use foldhash::HashMap;

use super::attributes::{AttributeRules, Syntax};
use super::elements::{self, Content, Level};
use super::listed;
use super::settings::{CustomTag, HtmlSettings, Options, Set};

#[derive(Debug)]
pub struct Policy {
    elements: HashMap<String, Element>,
    pub attributes: AttributeRules,
}

#[derive(Debug)]
pub struct Element {
    pub name: String,
    pub level: Level,
    pub content: Content,
    pub attributes: Vec<(String, Syntax)>,
    /// Its tags mean the same to every parser, and it does not change how its content is read.
    pub is_ordinary: bool,
}

impl Policy {
    pub fn new(settings: &HtmlSettings, field: &str) -> Self {
        let sets = settings.sets_of(field);
        let options = Options(&sets);
        let custom_tags = sets.iter().flat_map(|set| &set.custom_tags).map(|custom| &custom.tag);
        let names = sets.iter().flat_map(|set| &set.tags).chain(custom_tags);
        Self {
            elements: names.filter_map(|name| Some((name.clone(), Element::new(name, &sets)?))).collect(),
            attributes: AttributeRules::new(&options, settings.has_purifier_4_19()),
        }
    }

    pub fn element(&self, name: &str) -> Option<&Element> {
        self.elements.get(name)
    }
}

impl Element {
    fn new(name: &str, sets: &[&Set]) -> Option<Self> {
        let options = Options(sets);
        // We cannot run the shop's `URI.SafeIframeRegexp`. And `plaintext` would swallow the rest of the page.
        if (name == "iframe" && options.is_on("HTML.SafeIframe")) || name == "plaintext" {
            return None;
        }
        if options.list("HTML.ForbiddenElements").is_some_and(|forbidden| forbidden.iter().any(|tag| tag == name)) {
            return None;
        }
        let trusted = options.is_on("HTML.Trusted");
        let known = elements::standard(name)
            .or(elements::form(name).filter(|_| trusted || options.is_on("HTML.Forms")))
            .or(elements::trusted(name).filter(|_| trusted));
        let custom = sets.iter().flat_map(|set| &set.custom_tags).find(|custom| custom.tag == name);
        let (level, content) = known.or(custom.map(custom_shape))?;

        let has_common = known.is_some() || custom.is_some_and(|custom| !custom.attr_collections.is_empty());
        let groups = sets.iter().flat_map(|set| &set.custom_attributes).filter(|g| g.tags.iter().any(|t| t == name));
        let declared: Vec<_> =
            groups.flat_map(|group| &group.attributes).chain(custom.iter().flat_map(|c| &c.attributes)).collect();
        let syntax = |attribute: &str| {
            if declared.iter().any(|declared| *declared == attribute) {
                return Some(elements::custom_attribute(attribute));
            }
            let own = elements::own_attribute(name, attribute).filter(|_| known.is_some());
            own.or(elements::common_attribute(name, attribute).filter(|_| has_common))
        };
        let forbidden = options.list("HTML.ForbiddenAttributes").unwrap_or_default();
        let attributes = sets
            .iter()
            .flat_map(|set| set.attributes.iter().chain(set.custom_tags.iter().flat_map(|custom| &custom.attributes)))
            .filter_map(|entry| attribute_of(name, entry))
            .filter(|&attribute| !forbidden.iter().any(|entry| attribute_of(name, entry) == Some(attribute)))
            .filter(|attribute| !attribute.is_empty() && attribute.bytes().all(is_name_byte))
            .filter_map(|attribute| Some((attribute.to_owned(), syntax(attribute)?)))
            .collect();
        let is_ordinary = elements::standard(name).is_some() && name != "svg";
        Some(Self { name: name.to_owned(), level, content, attributes, is_ordinary })
    }

    pub fn syntax_of(&self, attribute: &str) -> Option<(&str, Syntax)> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(name, syntax)| (name.as_str(), *syntax))
    }

    pub fn accepts(&self, child: &Element) -> bool {
        match self.content {
            Content::Nothing | Content::Raw => false,
            Content::Inline => child.level == Level::Inline || (self.name == "address" && child.name == "p"),
            Content::Flow | Content::AsParent => child.level != Level::Part,
            Content::List => matches!(child.name.as_str(), "li" | "ol" | "ul"),
            Content::Table => elements::rank_in_table(&child.name).is_some(),
            Content::Parts(names) => listed(names, &child.name),
        }
    }

    /// Whether `descendant` is forbidden at any depth.
    pub fn excludes(&self, descendant: &Element) -> bool {
        match self.name.as_str() {
            "a" => descendant.name == "a",
            "pre" => matches!(descendant.name.as_str(), "big" | "font" | "img" | "small"),
            _ => false,
        }
    }

    pub fn holds_text(&self) -> bool {
        // HTMLPurifier drops the fallback text of a video, which no visitor sees.
        !matches!(self.content, Content::List | Content::Table | Content::Parts(_)) && self.name != "video"
    }
}

/// A list entry is `href`, `*.href`, `a.href` or `a@href`.
fn attribute_of<'a>(element: &str, entry: &'a str) -> Option<&'a str> {
    match entry.split_once(['.', '@']) {
        Some((owner, attribute)) => (owner == element || owner == "*").then_some(attribute),
        None => Some(entry),
    }
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_:".contains(&byte)
}

fn custom_shape(custom: &CustomTag) -> (Level, Content) {
    let level = if custom.level.as_deref() == Some("Inline") { Level::Inline } else { Level::Block };
    let content = match custom.contents.as_deref() {
        _ if custom.tag == "script" || custom.tag == "style" => Content::Raw,
        Some("Empty") => Content::Nothing,
        Some("Inline") => Content::Inline,
        _ => Content::Flow,
    };
    (level, content)
}
