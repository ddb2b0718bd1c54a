//! Lets a file rename what it names, and still find it by either name: in later rows, and in the next run.

use foldhash::HashMap;

use super::directory::fold;
use super::{Lookup, Needs, Resolver};
use crate::catalog::{Id, Reference, text};
use crate::mapping::quote;

#[derive(Default)]
pub struct Renames(HashMap<(Reference, Id, String), Id>);

impl Renames {
    /// Finds or drafts the target, under its new name if the former is gone.
    pub fn resolve(
        &mut self,
        resolver: &Resolver,
        lookup: Lookup,
        new_name: Option<&str>,
        needs: &mut Needs,
    ) -> Result<Id, String> {
        let former = self.find(resolver, lookup)?;
        let Some(new_name) = new_name.filter(|name| name.trim() != lookup.name) else {
            needs.extend(former);
            return former.map_or_else(|| resolver.resolve(lookup, needs), Ok);
        };
        let new_name = text::plain(new_name)?.text;
        let renamed = Lookup { name: new_name.trim(), ..lookup };
        let id = match (former, self.find(resolver, renamed)?) {
            (Some(former), Some(other)) if former != other => {
                return Err(format!(
                    "cannot be renamed to {}, as another {} has that name",
                    quote(&new_name),
                    lookup.reference.noun()
                ));
            }
            (Some(id), _) | (_, Some(id)) => id,
            (None, None) => resolver.resolve(renamed, needs)?,
        };
        needs.push(id);
        self.add(lookup, id);
        self.add(renamed, id);
        Ok(id)
    }

    pub fn find(&self, resolver: &Resolver, lookup: Lookup) -> Result<Option<Id>, String> {
        let stored = resolver.find(lookup)?;
        Ok(stored.or_else(|| self.0.get(&key(lookup)).copied()))
    }

    pub fn add(&mut self, lookup: Lookup, id: Id) {
        self.0.insert(key(lookup), id);
    }
}

fn key(lookup: Lookup) -> (Reference, Id, String) {
    (lookup.reference, lookup.scope, fold(lookup.name))
}
