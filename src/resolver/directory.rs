use foldhash::HashMap;
use rust_decimal::Decimal;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::Lookup;
use crate::catalog::custom_field::FieldType;
use crate::catalog::{Id, Reference};
use crate::mapping::quote;

#[derive(Debug, Clone)]
pub struct Entry {
    pub reference: Reference,
    pub scope: Id,
    pub name: Box<str>,
    pub detail: Detail,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    None,
    CustomField(FieldType),
}

struct Spelling {
    name: Box<str>,
    id: Id,
}

/// Names with their ids. Names match exactly, or else ignoring case alone: `Maße` is not `Masse`.
#[derive(Default)]
pub struct Directory {
    entries: HashMap<Id, Entry>,
    /// By [`key`].
    spellings: HashMap<Box<[u8]>, SmallVec<[Spelling; 1]>>,
    pub taxes: Vec<(Id, Decimal)>,
}

/// On the stack, as a row looks up a dozen names. Composed, as macOS spells `ö` with two characters.
fn key(reference: Reference, scope: Id, name: &str) -> SmallVec<[u8; 128]> {
    const PREFIX: usize = 17;
    let folded = (!name.is_ascii()).then(|| name.nfc().collect::<String>().to_lowercase());
    let name = folded.as_deref().unwrap_or(name).as_bytes();
    let mut key = SmallVec::from_buf_and_len([0; 128], (PREFIX + name.len()).min(128));
    key.resize(PREFIX + name.len(), 0);
    key[0] = reference as u8;
    key[1..PREFIX].copy_from_slice(&scope.0);
    key[PREFIX..].iter_mut().zip(name).for_each(|(byte, given)| *byte = given.to_ascii_lowercase());
    key
}

impl Directory {
    pub fn add(&mut self, id: Id, entry: Entry) {
        self.add_name(id, entry.reference, entry.scope, &entry.name);
        self.entries.insert(id, entry);
    }

    pub fn add_name(&mut self, id: Id, reference: Reference, scope: Id, name: &str) {
        let name = name.trim();
        if !name.is_empty() {
            let spellings = self.spellings.entry(key(reference, scope, name)[..].into()).or_default();
            if spellings.iter().all(|known| known.id != id) {
                spellings.push(Spelling { name: name.into(), id });
            }
        }
    }

    pub fn all(&self, reference: Reference) -> impl Iterator<Item = (Id, &Entry)> {
        self.entries.iter().filter(move |(_, entry)| entry.reference == reference).map(|(id, entry)| (*id, entry))
    }

    pub fn get(&self, id: Id) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn find(&self, lookup: Lookup) -> Result<Option<Id>, String> {
        let spellings = match self.spellings(lookup) {
            [] => return Ok(None),
            [only] => return Ok(Some(only.id)),
            several => several,
        };
        let any_exact = spellings.iter().any(|it| *it.name == *lookup.name);
        let fitting = spellings.iter().filter(|it| !any_exact || *it.name == *lookup.name).map(|it| it.id);
        let fitting: Vec<Id> = fitting.collect();
        let current: Vec<Id> = fitting.iter().copied().filter(|&id| (lookup.is_current)(id)).collect();
        match (&fitting[..], &current[..]) {
            (&[only], _) | (_, &[only]) => Ok(Some(only)),
            _ => Err(format!(
                "is ambiguous: the shop has {} of the {} {}; rename or remove the others",
                fitting.len(),
                lookup.reference.noun(),
                quote(lookup.name)
            )),
        }
    }

    pub fn find_alike(&self, lookup: Lookup, detail: Detail) -> Option<Id> {
        let alike = |id: &Id| detail == Detail::None || self.get(*id).is_some_and(|entry| entry.detail == detail);
        self.spellings(lookup).iter().map(|it| it.id).find(alike)
    }

    /// The end of a message about an unknown name: the names that there are, if they are few.
    pub fn choices(&self, reference: Reference) -> String {
        const FEW: usize = 12;
        let mut names: Vec<String> = self.all(reference).take(FEW + 1).map(|(_, entry)| quote(&entry.name)).collect();
        names.sort();
        if (1..=FEW).contains(&names.len()) { format!(", which has {}", names.join(", ")) } else { String::new() }
    }

    fn spellings(&self, lookup: Lookup) -> &[Spelling] {
        self.spellings.get(&key(lookup.reference, lookup.scope, lookup.name)[..]).map_or(&[], SmallVec::as_slice)
    }
}
