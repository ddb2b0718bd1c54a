//! `Cocur\Slugify`, and the `rawurlencode` that follows it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::catalog::text::php_map;
use crate::derive::php::Lowercase;
use crate::derive::{Edition, Settings};

/// The rules and options of the shop's `slugify` service.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlugSettings {
    #[serde(deserialize_with = "php_map")]
    rules: BTreeMap<String, Json>,
    #[serde(deserialize_with = "php_map")]
    options: Options,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default)]
struct Options {
    regexp: String,
    separator: String,
    lowercase: bool,
    lowercase_after_regexp: bool,
    trim: bool,
    strip_tags: bool,
}

const SHOPWARE_PATTERN: &str = r"/([^A-Za-z0-9\.]|-)+/";

/// For the sandbox, which has no such service.
const LATIN: &str = "ä ae ö oe ü ue Ä AE Ö OE Ü UE ß ss à a á a â a å a æ ae ç c è e é e ê e ë e í i î i ï i ñ n ó o \
    ô o ø o ú u û u É E @ at";

impl Default for Options {
    fn default() -> Self {
        let (regexp, separator) = (SHOPWARE_PATTERN.into(), "-".into());
        Self { regexp, separator, lowercase: false, lowercase_after_regexp: false, trim: true, strip_tags: false }
    }
}

pub struct Slugger {
    /// By first character, the longest first, as `strtr` tries them.
    rules: HashMap<char, Vec<(String, String)>>,
    keeps_dots: bool,
    separator: char,
    options: Options,
    pub lowercase: Lowercase,
    /// The escaper of 6.7 takes only strings, so a template that prints an empty field gives no URL.
    pub refuses_null: bool,
}

impl Slugger {
    pub fn new(Settings { slug: settings, php_version, .. }: &Settings, edition: Edition) -> Result<Self, String> {
        let options = settings.options.clone();
        let keeps_dots = match options.regexp.as_str() {
            SHOPWARE_PATTERN => true,
            "/[^A-Za-z0-9]+/" | "/([^A-Za-z0-9]|-)+/" => false,
            other => return Err(format!("slugs are made with the pattern {other}")),
        };
        let separator = options.separator.parse().ok().filter(|it| matches!(it, '-' | '_') && !options.strip_tags);
        let separator = separator.ok_or("slugs are made with unusual options")?;

        let replacement = |json: &Json| json.as_str().map_or_else(|| json.to_string(), String::from);
        let mut pairs: Vec<_> = settings.rules.iter().map(|(from, to)| (from.clone(), replacement(to))).collect();
        if pairs.is_empty() {
            pairs.extend(Vec::from_iter(LATIN.split(' ')).chunks(2).map(|pair| (pair[0].into(), pair[1].into())));
        }
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        let mut rules: HashMap<char, Vec<_>> = HashMap::default();
        for (first, pair) in pairs.into_iter().filter_map(|pair| Some((pair.0.chars().next()?, pair))) {
            rules.entry(first).or_default().push(pair);
        }
        Ok(Self {
            rules,
            keeps_dots,
            separator,
            options,
            lowercase: Lowercase::of_php(*php_version),
            refuses_null: edition >= Edition::V6_7,
        })
    }

    /// The result holds nothing that `rawurlencode` would change.
    pub fn slug(&self, text: &str) -> String {
        let mut text = self.transliterate(text);
        if self.options.lowercase && !self.options.lowercase_after_regexp {
            text = self.lowercase.apply(&text);
        }
        let mut slug = String::with_capacity(text.len());
        for character in text.chars() {
            if character.is_ascii_alphanumeric() || (character == '.' && self.keeps_dots) {
                slug.push(if self.options.lowercase { character.to_ascii_lowercase() } else { character });
            } else if !slug.ends_with(self.separator) {
                slug.push(self.separator);
            }
        }
        if self.options.trim { slug.trim_matches(self.separator).into() } else { slug }
    }

    fn transliterate(&self, mut rest: &str) -> String {
        let mut text = String::with_capacity(rest.len());
        while let Some(character) = rest.chars().next() {
            let rule = self.rules.get(&character).into_iter().flatten().find(|(from, _)| rest.starts_with(from));
            let unchanged = &rest[..character.len_utf8()];
            let (from, to) = rule.map_or((unchanged, unchanged), |(from, to)| (from, to));
            text.push_str(to);
            rest = &rest[from.len()..];
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn slugs_follow_the_rules_and_options_of_the_shop() {
        for (settings, text, slug) in [
            (json!({}), " Bürste -- 1.5 m / 椅子 ", "Buerste-1.5-m"),
            (json!({"rules": {"ο": "o", "ου": "ou", "²": 2}}), "ουο m²", "ouo-m2"),
            (json!({"options": {"lowercase": true, "separator": "_"}}), "Big-Ä _x", "big_ae_x"),
        ] {
            assert_eq!(
                Slugger::new(&serde_json::from_value(json!({"slug": settings})).unwrap(), Edition::V6_7)
                    .unwrap()
                    .slug(text),
                slug
            );
        }
    }
}
