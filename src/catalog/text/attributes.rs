//! Checks and normalizes the attributes of a tag, and adds those that HTMLPurifier adds.

use std::borrow::Cow;

use foldhash::{HashSet, HashSetExt};

use super::css::StyleRules;
use super::policy::Element;
use super::settings::Options;
use super::url::UrlRules;
use super::{color, listed, lowercase};

pub type Attribute<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The values that an attribute takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Text,
    OneOf(&'static str),
    /// `OneOf`, where case matters.
    Exactly(&'static str),
    Flag,
    Integer,
    /// Above zero.
    Count,
    Pixels,
    ImagePixels,
    /// Pixels or a percentage.
    Length,
    Color,
    Classes,
    Id,
    Language,
    Style,
    Link,
    /// A URL that the browser loads by itself.
    Resource,
    Relations,
    Target,
}

#[derive(Debug)]
pub struct AttributeRules {
    pub urls: UrlRules,
    style: StyleRules,
    targets: Vec<String>,
    rel: Vec<String>,
    rev: Vec<String>,
    rel_with_target: Vec<&'static str>,
    allowed_classes: Option<Vec<String>>,
    forbidden_classes: Vec<String>,
    ids_enabled: bool,
    html5_ids: bool,
    id_prefix: String,
    forbidden_ids: Vec<String>,
    default_alt: Option<String>,
    max_image_pixels: Option<u32>,
}

/// The ids that a text has used so far.
pub type Ids = HashSet<String>;

impl AttributeRules {
    pub fn new(options: &Options, purifier_4_19: bool) -> Self {
        let list = |key| options.list(key).unwrap_or_default();
        let max_pixels = |key| match options.get(key) {
            Some(_) => options.text(key).and_then(|max| max.trim_end_matches("px").parse().ok()),
            None => (!purifier_4_19).then_some(1200),
        };
        let rel_with_target = [("HTML.TargetNoreferrer", "noreferrer"), ("HTML.TargetNoopener", "noopener")]
            .into_iter()
            .filter(|(key, _)| options.get(key).is_none() || options.is_on(key));
        Self {
            urls: UrlRules::new(options),
            style: StyleRules::new(options, max_pixels("CSS.MaxImgLength"), purifier_4_19),
            targets: list("Attr.AllowedFrameTargets"),
            rel: list("Attr.AllowedRel"),
            rev: list("Attr.AllowedRev"),
            rel_with_target: rel_with_target.map(|(_, relation)| relation).collect(),
            allowed_classes: options.list("Attr.AllowedClasses"),
            forbidden_classes: list("Attr.ForbiddenClasses"),
            ids_enabled: options.is_on("Attr.EnableID"),
            html5_ids: options.is_on("Attr.ID.HTML5"),
            id_prefix: options.text("Attr.IDPrefix").unwrap_or_default(),
            forbidden_ids: list("Attr.IDBlacklist"),
            default_alt: options.text("Attr.DefaultImageAlt"),
            max_image_pixels: max_pixels("HTML.MaxImgLength"),
        }
    }

    /// `given` has decoded values and no name twice.
    pub fn clean<'a>(&'a self, element: &'a Element, given: &'a [Attribute], ids: &mut Ids) -> Vec<Attribute<'a>> {
        let legacy_style = legacy_style(element, given);
        let mut kept: Vec<Attribute> = Vec::new();
        for (name, value) in given {
            let Some((name, syntax)) = element.syntax_of(name) else { continue };
            let value = match &legacy_style {
                Some(style) if name == "style" => self.style(element, &format!("{style}{value}")),
                _ => self.value(element, name, syntax, value, ids),
            };
            kept.extend(value.map(|value| (name.into(), value)));
        }
        if let Some(style) = legacy_style.filter(|_| element.syntax_of("style").is_some() && !has(given, "style")) {
            kept.extend(self.style(element, &style).map(|style| ("style".into(), style)));
        }
        self.complete(element, given, &mut kept, ids);
        kept
    }

    fn style(&self, element: &Element, style: &str) -> Option<Cow<'static, str>> {
        self.style.clean(&one_line(style), element.name == "img", &self.urls).map(Cow::Owned)
    }

    fn value<'a>(
        &self,
        element: &Element,
        name: &'a str,
        syntax: Syntax,
        value: &'a str,
        ids: &mut Ids,
    ) -> Option<Cow<'a, str>> {
        let value = value.trim_ascii();
        Some(match syntax {
            Syntax::Text => one_line(value),
            Syntax::Exactly(words) => listed(words, value).then_some(value)?.into(),
            Syntax::OneOf(words) => Some(lowercase(value)).filter(|value| listed(words, value))?,
            Syntax::Flag => name.into(),
            Syntax::Integer => value.parse::<i64>().ok()?.to_string().into(),
            Syntax::Count => value.parse::<u64>().ok().filter(|&count| count > 0)?.to_string().into(),
            Syntax::Pixels => pixels(value)?.to_string().into(),
            Syntax::ImagePixels => pixels(value)?.min(self.max_image_pixels.unwrap_or(u32::MAX)).to_string().into(),
            Syntax::Length => match value.strip_suffix('%') {
                Some(percentage) => format!("{}%", pixels(percentage)?.min(100)).into(),
                None => pixels(value)?.to_string().into(),
            },
            Syntax::Color => color::in_attribute(value)?.into(),
            Syntax::Classes => distinct_words(value, |class| {
                self.allowed_classes.as_ref().is_none_or(|allowed| contains(allowed, class))
                    && !contains(&self.forbidden_classes, class)
            })?
            .into(),
            Syntax::Id => self.id(value, ids)?.into(),
            Syntax::Language => language(value)?.into(),
            Syntax::Style => self.style(element, value)?,
            Syntax::Link | Syntax::Resource => self.urls.clean(value, syntax == Syntax::Resource)?.into(),
            Syntax::Relations => {
                let allowed = if name == "rel" { &self.rel } else { &self.rev };
                distinct_words(&lowercase(value), |relation| contains(allowed, relation))?.into()
            }
            Syntax::Target => Some(lowercase(value)).filter(|target| contains(&self.targets, target))?,
        })
    }

    fn id(&self, id: &str, ids: &mut Ids) -> Option<String> {
        if !self.ids_enabled || id.is_empty() {
            return None;
        }
        let id = if id.starts_with(&self.id_prefix) { id.to_owned() } else { format!("{}{id}", self.id_prefix) };
        let valid = if self.html5_ids {
            !id.contains(|c: char| c.is_ascii_whitespace())
        } else {
            id.starts_with(|c: char| c.is_ascii_alphabetic())
                && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":-._".contains(&byte))
        };
        (valid && !contains(&self.forbidden_ids, &id) && ids.insert(id.clone())).then_some(id)
    }

    fn complete(&self, element: &Element, given: &[Attribute], kept: &mut Vec<Attribute>, ids: &mut Ids) {
        // The name of an anchor is an id too.
        if matches!(element.name.as_str(), "a" | "img") && get(kept, "name") != get(kept, "id") {
            kept.retain_mut(|(name, value)| {
                name != "name" || self.id(value, ids).map(|id| *value = id.into()).is_some()
            });
        }
        match element.name.as_str() {
            "a" if has(kept, "target") && !self.rel_with_target.is_empty() => {
                let rel = format!("{} {}", get(kept, "rel").map_or("", |rel| rel), self.rel_with_target.join(" "));
                let rel = distinct_words(&rel, |_| true).unwrap_or_default().into();
                match kept.iter_mut().find(|(name, _)| name == "rel") {
                    Some((_, value)) => *value = rel,
                    None => kept.push(("rel".into(), rel)),
                }
            }
            "img" if !has(kept, "alt") => {
                let file = get(given, "src").and_then(|src| src.trim_end_matches('/').rsplit('/').next());
                let alt = self.default_alt.as_deref().or(file).unwrap_or_default();
                kept.push(("alt".into(), one_line(alt.trim_ascii()).into_owned().into()));
            }
            "bdo" if !has(kept, "dir") => kept.push(("dir".into(), "ltr".into())),
            "script" if !has(kept, "type") => kept.push(("type".into(), "text/javascript".into())),
            _ => {}
        }
    }
}

/// What `complete` may add, whatever the allow-list says.
pub const ADDED: [&str; 4] = ["alt", "dir", "rel", "type"];

/// Two attributes of tables were never standard, and become CSS.
fn legacy_style(element: &Element, given: &[Attribute]) -> Option<String> {
    if !matches!(element.name.as_str(), "table" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr") {
        return None;
    }
    let height = get(given, "height").filter(|_| element.name == "table").map(|height| {
        let unit = if height.bytes().all(|byte| byte.is_ascii_digit()) { "px" } else { "" };
        format!("height:{height}{unit};")
    });
    let background = get(given, "background").map(|url| format!("background-image:url({url});"));
    height.into_iter().chain(background).reduce(|height, background| height + &background)
}

pub fn get<'l, 'a>(attributes: &'l [Attribute<'a>], wanted: &str) -> Option<&'l Cow<'a, str>> {
    attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| value)
}

pub fn has(attributes: &[Attribute], name: &str) -> bool {
    get(attributes, name).is_some()
}

fn contains(list: &[String], word: &str) -> bool {
    list.iter().any(|entry| entry == word)
}

fn one_line(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte < b' ') { text.replace(['\n', '\t'], " ").into() } else { text.into() }
}

fn distinct_words(text: &str, keep: impl Fn(&str) -> bool) -> Option<String> {
    let mut seen = HashSet::new();
    let words: Vec<_> = text.split_ascii_whitespace().filter(|word| keep(word) && seen.insert(*word)).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Cuts off a fraction, and raises a negative number to zero.
fn pixels(value: &str) -> Option<u32> {
    let number: f64 = value.strip_suffix("px").unwrap_or(value).trim_ascii().parse().ok()?;
    number.is_finite().then_some(number as u32)
}

fn language(value: &str) -> Option<String> {
    let value = value.to_ascii_lowercase();
    let mut subtags = value.split('-');
    let primary = subtags.next().filter(|tag| {
        matches!(*tag, "i" | "x") || (matches!(tag.len(), 2 | 3) && tag.bytes().all(|byte| byte.is_ascii_lowercase()))
    })?;
    let valid = |tag: &&str| matches!(tag.len(), 1..=8) && tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
    Some([primary].into_iter().chain(subtags.take_while(valid)).collect::<Vec<_>>().join("-"))
}
