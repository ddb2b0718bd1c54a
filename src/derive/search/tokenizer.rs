//! `Tokenizer` and `TokenFilter`.

use foldhash::HashSet;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use crate::derive::findings::Doubt;
use crate::derive::php::{self, Lowercase};
use crate::derive::plan::Basis;
use crate::derive::settings::TokenFilter;
use crate::derive::{Edition, Language};

pub struct Tokenizer {
    lowercase: Lowercase,
    preserved: Vec<char>,
    /// 6.6 does so before it strips tags, which leaves the names of closing tags in the text.
    blanks_slashes: bool,
    /// A shorter token stays only if all are shorter.
    preferred_length: usize,
    minimum_length: usize,
    excluded: HashSet<String>,
}

impl Tokenizer {
    /// `first` is the language that Shopware indexes before the others.
    pub(super) fn new(language: Language, first: Language, basis: Basis) -> Result<Self, String> {
        let is_old = basis.edition == Edition::V6_6;
        let TokenFilter { minimum_length, excluded_terms } = filter(language, first, basis)?;
        // Shopware puts each behind a backslash in a pattern, where a letter or digit would mean something else.
        let preserved = basis.settings.search.preserved_chars.iter().map(|text| {
            let character = text.parse::<char>().ok().filter(|it| !it.is_ascii_alphanumeric() && !it.is_whitespace());
            character.ok_or_else(|| format!("the search preserves {text:?}"))
        });
        Ok(Self {
            lowercase: Lowercase::of_php(basis.settings.php_version),
            preserved: preserved.collect::<Result<_, _>>()?,
            blanks_slashes: is_old,
            preferred_length: if is_old { basis.settings.search.minimum_length } else { minimum_length },
            minimum_length,
            excluded: excluded_terms.into_iter().flatten().collect(),
        })
    }

    pub fn tokens(&self, text: &str) -> Result<Vec<String>, Doubt> {
        let mut text = self.lowercase.apply(&php::decode_entities(text));
        if self.blanks_slashes {
            text = text.replace(['/', '\\'], " ").trim_matches([' ', '\t', '\n', '\r', '\x0B', '\0']).into();
        }
        if text.contains(['<', '\0']) {
            text = php::strip_tags(&text.replace('<', " <")).ok_or("a searched text holds an HTML comment")?;
        }
        let words = || text.split(|character| !self.belongs_to_words(character)).filter(|word| php::is_filled(word));
        let mut seen = HashSet::default();
        let mut tokens: Vec<&str> =
            words().filter(|word| word.chars().count() >= self.preferred_length && seen.insert(*word)).collect();
        if tokens.is_empty() {
            tokens = words().collect();
        }
        tokens.retain(|token| token.chars().count() >= self.minimum_length && !self.excluded.contains(*token));
        Ok(tokens.into_iter().map(String::from).collect())
    }

    fn belongs_to_words(&self, character: char) -> bool {
        let is_letter =
            || GeneralCategoryGroup::Letter.contains(CodePointMapData::<GeneralCategory>::new().get(character));
        character.is_ascii_alphanumeric()
            || self.preserved.contains(&character)
            || (!character.is_ascii() && is_letter())
    }
}

fn filter(language: Language, first: Language, basis: Basis) -> Result<TokenFilter, String> {
    let config_of = |id| basis.facts.search_configs.iter().find(|config| config.language == id);
    let config = match (basis.edition, basis.settings.search.filters.get(&language.id)) {
        (Edition::V6_6, _) => config_of(language.id),
        (_, Some(filter)) => return Ok(filter.clone()),
        // `CachedSearchConfigLoader` gives every language what it loaded first.
        _ => {
            Some(first.chain().filter_map(config_of).find(|it| !it.fields.is_empty()).ok_or("no field is searchable")?)
        }
    };
    let Some(config) = config else { return Ok(TokenFilter::default()) };
    let terms = config.excluded_terms.as_deref().unwrap_or("null").to_lowercase();
    let excluded_terms = serde_json::from_str(&terms).map_err(|_| "the excluded search terms are no list of words")?;
    Ok(TokenFilter { minimum_length: config.minimum_length, excluded_terms })
}
