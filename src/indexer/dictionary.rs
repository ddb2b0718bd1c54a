//! `product_keyword_dictionary`, which all threads and runs write to.
//!
//! Its words are the last write before the commit, and go in the order of the unique key. So transactions that share a
//! new word wait briefly for each other, and do not deadlock.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use parking_lot::RwLock;

use super::Job;
use crate::catalog::{Action, Id, Value};
use crate::channel::Select;
use crate::derive::{Part, Word};
use crate::error::Result;
use crate::resolver::Key;

const TABLE: &str = "product_keyword_dictionary";
/// Most words are numbers that one product has. The common ones are soon learned again.
const MAX_REMEMBERED: usize = 400_000;

/// The digests of a word's key and of its spelling.
pub type Learned = Vec<(u64, u64)>;

/// The words that this run has committed.
#[derive(Default)]
pub struct Dictionary(RwLock<HashMap<u64, u64>>);

impl Dictionary {
    pub fn remember(&self, words: Learned) {
        let mut known = self.0.write();
        if known.len() + words.len() > MAX_REMEMBERED {
            known.clear();
        }
        known.extend(words);
    }
}

impl Job<'_> {
    pub(super) fn enter_words(&mut self) -> Result<Learned> {
        let mut words: Vec<(Key, Word)> = Vec::with_capacity(self.findings.words.len());
        // Backwards, since the last spelling wins, as under Shopware's REPLACE.
        for word in std::mem::take(&mut self.findings.words).into_iter().rev() {
            words.push((self.indexer.collation.key(&word.text, self.backend)?, word));
        }
        words.sort_by(|(key, word), (other_key, other)| (word.language, key).cmp(&(other.language, other_key)));
        words.dedup_by(|(key, word), (other_key, other)| word.language == other.language && key == other_key);

        let digests = |(key, word): &(Key, Word)| {
            (FixedState::default().hash_one((word.language, key)), FixedState::default().hash_one(&word.text))
        };
        let known = self.indexer.dictionary.0.read();
        words.retain(|word| {
            let (key, spelling) = digests(word);
            known.get(&key) != Some(&spelling)
        });
        drop(known);
        let learned = words.iter().map(digests).collect();
        self.drop_stored(&mut words)?;
        for (_, word) in words {
            let cells = self.findings.rows.cells(TABLE, Action::Upsert, 2, &["id", "language_id", "keyword"]);
            cells.extend([Id::generate().into(), word.language.into(), Value::Text(word.text)]);
        }
        Ok(learned)
    }

    /// The words of a product whose keywords have not changed are most likely there, so they are looked up first.
    fn drop_stored(&mut self, words: &mut Vec<(Key, Word)>) -> Result<()> {
        let stale = &mut self.findings.stale;
        let is_settled = |word: &Word| stale.get(&word.owner).is_none_or(|parts| !parts.has(Part::Keywords));
        let mut stored: HashSet<(Id, Key)> = HashSet::default();
        for words in words.chunk_by(|(_, one), (_, other)| one.language == other.language) {
            let language = words[0].1.language;
            let texts = words.iter().filter(|(_, word)| is_settled(word)).map(|(_, word)| &*word.text);
            let select = Select::new(TABLE, ["keyword"]).among("keyword", texts).with("language_id", language);
            for text in self.backend.select(select)?.cells.iter().filter_map(Value::text) {
                stored.insert((language, self.indexer.collation.key(text, self.backend)?));
            }
        }
        words.retain(|(key, word)| stored.is_empty() || !stored.contains(&(word.language, key.clone())));
        words.iter().for_each(|(_, word)| *stale.entry(word.owner).or_default() |= Part::Keywords.into());
        Ok(())
    }
}
