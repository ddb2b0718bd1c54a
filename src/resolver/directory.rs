use foldhash::HashMap;
use rust_decimal::Decimal;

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

type Spelling = (Box<str>, Id);

/// Names with their ids. Names match exactly, or else ignoring case alone: `Maße` is not `Masse`.
#[derive(Default)]
pub struct Directory {
    entries: HashMap<Id, Entry>,
    /// By lower-case name.
    spellings: HashMap<(Reference, Id, String), Vec<Spelling>>,
    pub taxes: Vec<(Id, Decimal)>,
}

impl Directory {
    pub fn add(&mut self, id: Id, entry: Entry) {
        self.add_name(id, entry.reference, entry.scope, &entry.name);
        self.entries.insert(id, entry);
    }

    pub fn add_name(&mut self, id: Id, reference: Reference, scope: Id, name: &str) {
        let name = name.trim();
        if !name.is_empty() {
            let spellings = self.spellings.entry((reference, scope, name.to_lowercase())).or_default();
            if spellings.iter().all(|(_, known)| *known != id) {
                spellings.push((name.into(), id));
            }
        }
    }

    pub fn get(&self, id: Id) -> Option<&Entry> {
        self.entries.get(&id)
    }

    pub fn find(&self, lookup: Lookup) -> Result<Option<Id>, String> {
        let spellings = match self.spellings(lookup) {
            [] => return Ok(None),
            [(_, only)] => return Ok(Some(*only)),
            several => several,
        };
        let any_exact = spellings.iter().any(|(name, _)| **name == *lookup.name);
        let fitting = spellings.iter().filter(|(name, _)| !any_exact || **name == *lookup.name).map(|(_, id)| *id);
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
        self.spellings(lookup).iter().map(|(_, id)| *id).find(alike)
    }

    /// The end of a message about an unknown name: the names that there are, if they are few.
    pub fn choices(&self, reference: Reference) -> String {
        const FEW: usize = 12;
        let names = self.spellings.iter().filter(|((kind, scope, _), _)| (*kind, *scope) == (reference, Id::NONE));
        let mut names: Vec<String> = names.take(FEW + 1).map(|(_, spellings)| quote(&spellings[0].0)).collect();
        names.sort();
        if (1..=FEW).contains(&names.len()) { format!(", which has {}", names.join(", ")) } else { String::new() }
    }

    fn spellings(&self, lookup: Lookup) -> &[Spelling] {
        self.spellings.get(&(lookup.reference, lookup.scope, lookup.name.to_lowercase())).map_or(&[], Vec::as_slice)
    }
}
