//! Finds the families of the products that are due.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use foldhash::{HashMap, HashSet};

use super::Job;
use super::touches::{Touch, Touches};
use crate::catalog::{Id, Work};
use crate::channel::{Lock, Select};
use crate::derive::{Part, Parts};
use crate::error::Result;

/// Bounds a transaction whose few parents have many variants. The other families wait in pending work.
const MAX_LOAD: usize = 5000;
/// A variant counts this often when its keywords are due.
const WEIGHT_OF_KEYWORDS: usize = 3;

#[derive(Default)]
pub struct Family {
    /// `None` for a member that is here for the others' sake.
    pub root: Option<Touch>,
    pub variants: BTreeMap<Id, Option<Touch>>,
}

impl Family {
    pub fn due(&self) -> Parts {
        self.variants.values().chain([&self.root]).flatten().map(|touch| touch.due).collect()
    }

    pub fn is_inherited_from(&self) -> bool {
        self.root.is_some_and(|touch| touch.reaches_variants)
    }

    pub fn needs_all_variants(&self) -> bool {
        self.is_inherited_from() || self.due().meets(Parts::OF_FAMILIES)
    }
}

impl Job<'_> {
    /// By root. `new` holds the products that are being inserted.
    pub(super) fn families(&mut self, touches: Touches, new: &HashSet<Id>) -> Result<BTreeMap<Id, Family>> {
        let mut parents = self.parents(touches.keys().copied().filter(|id| !new.contains(id)), Lock::None)?;
        parents.extend(
            self.inserted("product", ["id", "parent_id"]).iter().filter_map(|[id, it]| Some((id.id()?, it.id()))),
        );
        let mut families: BTreeMap<Id, Family> = BTreeMap::new();
        for (id, touch) in touches {
            match parents.get(&id) {
                Some(Some(parent)) => drop(families.entry(*parent).or_default().variants.insert(id, Some(touch))),
                Some(None) => families.entry(id).or_default().root = Some(touch),
                // Shopware marks the URLs of a deleted product.
                None => drop(self.products.insert(id, Parts::OF_PRODUCTS & self.indexer.plan.existing())),
            }
        }

        let is_whole =
            |(root, family): (&Id, &Family)| (family.needs_all_variants() && !new.contains(root)).then_some(*root);
        let whole: Vec<Id> = families.iter().filter_map(is_whole).collect();
        // Whoever adds a variant holds its root, so none can be missed from here on.
        let roots = self.parents(whole.iter().copied(), self.lock)?;
        let stored = self
            .backend
            .select(Select::new("product", ["parent_id", "id"]).among("parent_id", whole.iter().copied()))?;
        let mut variants: HashMap<Id, Vec<Id>> = HashMap::default();
        for (parent, variant) in stored.iter().filter_map(|row| row[0].id().zip(row[1].id())) {
            variants.entry(parent).or_default().push(variant);
        }
        let mut load = 0;
        for root in whole {
            let (variants, Entry::Occupied(mut family)) =
                (variants.remove(&root).unwrap_or_default(), families.entry(root))
            else {
                continue;
            };
            let weight = variants.len() * if family.get().due().has(Part::Keywords) { WEIGHT_OF_KEYWORDS } else { 1 };
            if roots.get(&root).is_some_and(Option::is_some) {
                let parts = Parts::OF_PRODUCTS & self.indexer.plan.existing();
                for variant in family.remove().variants.into_keys().chain(variants) {
                    self.findings.leave(variant, parts, "a variant has variants");
                }
            } else if load > 0 && weight > 0 && load + weight > MAX_LOAD {
                family.remove();
                self.findings.owed.add(Work::Products, root);
            } else {
                load += weight;
                variants.into_iter().for_each(|variant| _ = family.get_mut().variants.entry(variant).or_default());
            }
        }
        Ok(families)
    }

    fn parents(&mut self, products: impl Iterator<Item = Id>, lock: Lock) -> Result<HashMap<Id, Option<Id>>> {
        let rows = self.backend.select(Select::new("product", ["id", "parent_id"]).among("id", products).lock(lock))?;
        Ok(rows.iter().filter_map(|row| Some((row[0].id()?, row[1].id()))).collect())
    }
}
