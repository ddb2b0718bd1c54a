//! Runs the product parts.

use foldhash::HashSet;

use super::Job;
use super::families::Family;
use super::preview::Wish;
use super::touches::{Touch, Touches};
use crate::catalog::{Id, tables};
use crate::channel::Lock;
use crate::derive::{Member, Parts};
use crate::error::Result;

impl Job<'_> {
    pub(super) fn derive_products(&mut self, touches: Touches) -> Result<()> {
        if touches.is_empty() {
            return Ok(());
        }
        let plan = &self.indexer.plan;
        let new = self.inserted_ids(&tables::PRODUCT);
        let families = self.families(touches, &new)?;
        let (native, foreign) = (plan.native(), plan.foreign());
        let mut wishes = Vec::new();
        for (&root, family) in &families {
            self.announce(root, family, family.due() & foreign);
            wishes.extend(self.wishes(root, family, native, &new));
        }
        let members = self.members(&plan.products, &wishes)?;
        let references = self.references(&members, wishes.iter().map(|wish| wish.due).collect())?;
        for (root, family) in &families {
            let variants: Vec<&Member> = family.variants.keys().filter_map(|id| members.get(id)).collect();
            members
                .get(root)
                .into_iter()
                .for_each(|root| plan.derive_family(root, &variants, &references, &mut self.findings));
        }
        Ok(())
    }

    /// The root's page shows its variants, and streams may filter on what they inherit.
    fn announce(&mut self, root: Id, family: &Family, foreign: Parts) {
        let variants = family.variants.iter().filter(|(_, touch)| touch.is_some() || family.is_inherited_from());
        self.products.extend(variants.map(|(id, _)| *id).chain([root]).map(|id| (id, foreign)));
    }

    fn wishes(&self, root: Id, family: &Family, native: Parts, new: &HashSet<Id>) -> Vec<Wish> {
        let all = family.due() & native;
        if all.is_empty() {
            return Vec::new();
        }
        let own = |touch: Option<Touch>| (touch.unwrap_or_default().due & native) | (all & Parts::OF_FAMILIES);
        let inherited = own(family.root.filter(|touch| touch.reaches_variants));
        let wish = |id: Id, due: Parts, supports: Parts| {
            // Who changes a parent locks its variants, so a variant may read it without a lock.
            let lock = if due.is_empty() { Lock::None } else { self.lock };
            Wish { id, is_new: new.contains(&id), due, supports, lock }
        };
        let variants = family.variants.iter().map(|(&id, &touch)| wish(id, own(touch) | inherited, Parts::NONE));
        variants.filter(|wish| !wish.due.is_empty()).chain([wish(root, own(family.root), all)]).collect()
    }
}
