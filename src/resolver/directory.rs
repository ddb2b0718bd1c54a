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
    /// The rate of a draft.
    Tax(Decimal),
}

/// Names with their ids. Names match exactly, or else ignoring case alone: `Maße` is not `Masse`.
#[derive(Default)]
pub struct Directory {
    entries: HashMap<Id, Entry>,
    scopes: HashMap<(Reference, Id), Names>,
    pub taxes: Vec<(Id, Decimal)>,
}

/// Most names come as they are stored, and need not be folded.
#[derive(Default)]
struct Names {
    exact: HashMap<Box<str>, SmallVec<[Id; 1]>>,
    folded: HashMap<Box<str>, SmallVec<[Id; 1]>>,
}

impl Names {
    fn exact(&self, name: &str) -> &[Id] {
        self.exact.get(name).map_or(&[], SmallVec::as_slice)
    }

    fn alike(&self, name: &str) -> &[Id] {
        self.folded.get(&*fold(name)).map_or(&[], SmallVec::as_slice)
    }
}

/// Composed, as macOS spells `ö` with two characters. Word processors put in no-break spaces, which nobody sees.
pub(super) fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfc().map(|it| if matches!(it, '\u{a0}' | '\u{202f}') { ' ' } else { it }).collect::<String>().to_lowercase()
}

impl Directory {
    pub fn add(&mut self, id: Id, entry: Entry) {
        self.add_name(id, entry.reference, entry.scope, &entry.name);
        self.entries.insert(id, entry);
    }

    pub fn add_name(&mut self, id: Id, reference: Reference, scope: Id, name: &str) {
        let name = name.trim();
        if name.is_empty() {
            return;
        }
        let Names { exact, folded } = self.scopes.entry((reference, scope)).or_default();
        for ids in [exact.entry(name.into()).or_default(), folded.entry(fold(name).into()).or_default()] {
            if !ids.contains(&id) {
                ids.push(id);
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
        let Some(names) = self.scopes.get(&(lookup.reference, lookup.scope)) else { return Ok(None) };
        let fitting = match names.exact(lookup.name) {
            [] => names.alike(lookup.name),
            exact => exact,
        };
        if fitting.len() <= 1 {
            return Ok(fitting.first().copied());
        }
        match fitting.iter().filter(|&&id| (lookup.is_current)(id)).collect::<Vec<_>>()[..] {
            [&only] => Ok(Some(only)),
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
        let names = self.scopes.get(&(lookup.reference, lookup.scope))?;
        let first = |ids: &[Id]| ids.iter().copied().find(alike);
        first(names.exact(lookup.name)).or_else(|| first(names.alike(lookup.name)))
    }

    /// The end of a message about an unknown name: the names that there are, if they are few.
    pub fn choices(&self, reference: Reference) -> String {
        const FEW: usize = 12;
        let mut names: Vec<String> = self.all(reference).take(FEW + 1).map(|(_, entry)| quote(&entry.name)).collect();
        names.sort();
        if (1..=FEW).contains(&names.len()) { format!(", which has {}", names.join(", ")) } else { String::new() }
    }
}
