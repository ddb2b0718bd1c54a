//! `SearchKeywordUpdater` and `ProductSearchKeywordAnalyzer`.

mod source;
mod tokenizer;

use foldhash::HashMap;
use source::Source;
use tokenizer::Tokenizer;

use super::findings::Doubt;
use super::php::is_filled;
use super::plan::{Basis, Derivation, Scope};
use super::{Edition, Findings, Language, Layout, Member};
use crate::catalog::{Action, Id, PartId, Slot, Value, tables};

/// The analyzer cuts a value into parts of this length, which the dictionary holds.
const PART_LENGTH: usize = 500;
/// `INSERT IGNORE` cuts a keyword to its column.
const KEYWORD_LENGTH: usize = 255;

pub struct Keywords {
    /// Each after the one that it falls back to.
    indexes: Vec<Index>,
    edition: Edition,
    translations: PartId,
    language: Slot,
    keyword: Slot,
    ranking: Slot,
}

/// How products are searched in one language.
struct Index {
    language: Language,
    fields: Vec<Field>,
    tokenizer: Tokenizer,
}

struct Field {
    source: Source,
    is_tokenized: bool,
    ranking: i64,
}

impl Keywords {
    pub fn new(basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        let mut languages: Vec<Language> = basis.facts.languages.iter().copied().filter(|it| it.is_offered).collect();
        languages.sort_by_key(|language| (language.id != Id::SYSTEM_LANGUAGE, language.parent.is_some()));
        let table = &tables::PRODUCT_SEARCH_KEYWORD;
        Ok(Self {
            indexes: languages
                .iter()
                .map(|&it| Index::new(it, languages[0], basis, layout))
                .collect::<Result<_, _>>()?,
            edition: basis.edition,
            translations: layout.rows(&tables::PRODUCT_TRANSLATION),
            language: layout.output_cell(table, "language_id"),
            keyword: layout.output_cell(table, "keyword"),
            ranking: layout.output_cell(table, "ranking"),
        })
    }

    /// Shopware loads a product anew only for a language that something about it is translated into. Otherwise it
    /// analyzes the product as it loaded it for the language above, if a sales channel offers that one.
    fn loaded_for<'a>(&'a self, index: &'a Index, scope: Scope) -> Option<&'a Index> {
        let language = index.language;
        let mut accepted = language.chain().take(if self.edition >= Edition::V6_7_13 { usize::MAX } else { 1 });
        let is_translated = |language| scope.product.lineage().any(|member| member.has(self.translations, language));
        if accepted.any(is_translated) || index.fields.iter().any(|it| it.source.matches(scope, language, self.edition))
        {
            return Some(index);
        }
        let above = language.parent.unwrap_or(Id::SYSTEM_LANGUAGE);
        let mut earlier = self.indexes.iter().take_while(|other| other.language.id != language.id);
        self.loaded_for(earlier.find(|other| other.language.id == above)?, scope)
    }

    /// Each keyword with its best ranking.
    fn analyze(&self, index: &Index, scope: Scope) -> Result<Vec<(String, i64)>, Doubt> {
        let Some(loaded) = self.loaded_for(index, scope) else { return Ok(Vec::new()) };
        let mut keywords: Vec<(String, i64)> = Vec::new();
        let mut positions: HashMap<String, usize> = HashMap::default();
        for field in &index.fields {
            if field.source.is_association() && !loaded.fields.iter().any(|it| it.source.loads(&field.source)) {
                continue;
            }
            let mut values = field.source.values(scope, loaded.language, index.language)?;
            values.retain(|value| is_filled(value));
            if field.is_tokenized {
                values = index.tokenizer.tokens(&values.join(" "))?;
                values.extend((self.edition >= Edition::V6_7).then(|| values.join(" ")));
            }
            for part in values.iter().flat_map(|value| pieces(value, PART_LENGTH)).filter(|part| is_filled(part)) {
                let position = *positions.entry(part.to_owned()).or_insert(keywords.len());
                match keywords.get_mut(position) {
                    Some((_, ranking)) => *ranking = field.ranking.max(*ranking),
                    None => keywords.push((part.to_owned(), field.ranking)),
                }
            }
        }
        Ok(keywords)
    }

    /// Writes only the rows that differ.
    fn store(&self, product: &Member, language: Id, keywords: &[(String, i64)], findings: &mut Findings) {
        let mut stored: HashMap<(&str, &Value), Vec<Id>> = HashMap::default();
        for row in product.rows(self.keyword.part).iter().filter(|row| self.language.of(row).id() == Some(language)) {
            let keyword = self.keyword.of(row).text().unwrap_or_default();
            stored.entry((keyword, self.ranking.of(row))).or_default().extend(row[0].id());
        }
        let table = tables::PRODUCT_SEARCH_KEYWORD.name;
        let rankings: Vec<Value> = keywords.iter().map(|(_, ranking)| Value::Decimal((*ranking).into())).collect();
        for ((keyword, ranking), as_stored) in keywords.iter().zip(&rankings) {
            let keyword = pieces(keyword, KEYWORD_LENGTH).next().unwrap_or_default();
            if stored.get_mut(&(keyword, as_stored)).and_then(Vec::pop).is_none() {
                let row = [
                    ("id", Id::generate().into()),
                    ("product_id", product.id().into()),
                    ("language_id", language.into()),
                    ("keyword", keyword.into()),
                    ("ranking", (*ranking).into()),
                ];
                findings.write(Action::Insert, table, 0, row);
            }
        }
        stored.into_values().flatten().for_each(|id| findings.write(Action::Delete, table, 1, [("id", id.into())]));
    }
}

impl Derivation for Keywords {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        for index in &self.indexes {
            let keywords = self.analyze(index, scope)?;
            self.store(scope.product.own, index.language.id, &keywords, findings);
            let owner = scope.product.own.id();
            findings.words.extend(keywords.into_iter().map(|(text, _)| Word {
                owner,
                language: index.language.id,
                text,
            }));
        }
        Ok(())
    }
}

/// An entry of the keyword dictionary, with a product that needs it.
pub struct Word {
    pub owner: Id,
    pub language: Id,
    pub text: String,
}

impl Index {
    fn new(language: Language, first: Language, basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        let fields_of = |id: Id| {
            let config = basis.facts.search_configs.iter().find(|config| config.language == id)?;
            Some(&config.fields[..]).filter(|fields| !fields.is_empty())
        };
        let mut fields = Vec::new();
        for field in fields_of(language.id).or(fields_of(Id::SYSTEM_LANGUAGE)).unwrap_or_default() {
            let source = Source::new(&field.accessor, basis.edition, layout)
                .ok_or_else(|| format!("the search looks at the field {}", field.accessor))?;
            // The phrase holds the names in whichever order the database returns them.
            if field.is_tokenized && source.is_to_many() && basis.edition >= Edition::V6_7 {
                return Err(format!("the search splits the field {} into words", field.accessor));
            }
            fields.push(Field { source, is_tokenized: field.is_tokenized, ranking: field.ranking });
        }
        Ok(Self { language, fields, tokenizer: Tokenizer::new(language, first, basis)? })
    }
}

/// `mb_str_split`.
fn pieces(mut text: &str, length: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = if text.len() <= length { None } else { text.char_indices().nth(length) };
        let piece;
        (piece, text) = text.split_at(end.map_or(text.len(), |(end, _)| end));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
