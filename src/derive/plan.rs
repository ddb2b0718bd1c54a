use std::collections::BTreeMap;

use super::category::Categories;
use super::findings::Doubt;
use super::{Edition, Facts, Findings, Layout, Member, Part, Parts, Product, References, Settings, Tree, product};
use crate::catalog::tables;
use crate::catalog::text::HtmlSettings;

/// One part of the product indexer.
pub(super) trait Derivation: Send + Sync {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt>;
}

/// What a derivation sees. One of [`Parts::OF_FAMILIES`] runs for the root alone, and sets its variants too.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub product: Product<'a>,
    pub variants: &'a [&'a Member],
    pub references: &'a References,
}

impl<'a> Scope<'a> {
    pub fn variants(self) -> impl Iterator<Item = Product<'a>> {
        self.variants.iter().map(move |own| Product { own, parent: Some(self.product.own) })
    }
}

/// What a derivation is built from.
#[derive(Clone, Copy)]
pub(super) struct Basis<'a> {
    pub facts: &'a Facts,
    pub settings: &'a Settings,
    pub html: &'a HtmlSettings,
    pub edition: Edition,
}

/// The parts that the engine computes in this shop, and why it leaves the others to Shopware.
pub struct Plan {
    pub products: Layout,
    pub categories: Layout,
    pub editions: BTreeMap<Part, Edition>,
    pub fallbacks: BTreeMap<Part, String>,
    derivations: Vec<(Part, Box<dyn Derivation>)>,
    tree: Categories,
}

impl Plan {
    pub fn new(facts: &Facts, settings: &Settings, html: &HtmlSettings) -> Self {
        let mut plan = Self {
            products: Layout::new(&tables::PRODUCT),
            categories: Layout::new(&tables::CATEGORY),
            editions: BTreeMap::new(),
            fallbacks: BTreeMap::new(),
            derivations: Vec::new(),
            tree: Categories::default(),
        };
        let exists = |part: &Part| match part {
            Part::Teaser => facts.has_teasers,
            Part::Keywords => settings.search.enabled,
            _ => true,
        };
        for part in Parts::ALL.iter().filter(exists) {
            let edition = settings.editions.get(&part).copied().unwrap_or(facts.edition());
            let reason = settings.off.get(&part).cloned();
            match reason.map_or_else(|| plan.add(part, Basis { facts, settings, html, edition }), Err) {
                Ok(()) => drop(plan.editions.insert(part, edition)),
                Err(reason) => drop(plan.fallbacks.insert(part, reason)),
            }
        }
        plan
    }

    fn add(&mut self, part: Part, basis: Basis) -> Result<(), String> {
        if Parts::OF_CATEGORIES.has(part) {
            self.categories.part = part;
            return self.tree.add(part, basis, &mut self.categories);
        }
        self.products.part = part;
        self.derivations.push((part, product::derivation(part, basis, &mut self.products)?));
        Ok(())
    }

    pub fn native(&self) -> Parts {
        self.editions.keys().map(|&part| part.into()).collect()
    }

    pub fn foreign(&self) -> Parts {
        self.fallbacks.keys().map(|&part| part.into()).collect()
    }

    /// Those that this Shopware has.
    pub fn existing(&self) -> Parts {
        self.native() | self.foreign()
    }

    /// `variants` must be complete if a part of [`Parts::OF_FAMILIES`] is due for the root.
    pub fn derive_family(&self, root: &Member, variants: &[&Member], references: &References, findings: &mut Findings) {
        let family = Scope { product: Product { own: root, parent: None }, variants, references };
        for product in [family.product].into_iter().chain(family.variants()) {
            let due = if product.parent.is_some() { product.own.due - Parts::OF_FAMILIES } else { root.due };
            for (part, derivation) in self.derivations.iter().filter(|(part, _)| due.has(*part)) {
                findings.examine(*part, product.own.id(), |findings| {
                    derivation.derive(Scope { product, ..family }, findings)
                });
            }
        }
    }

    pub fn derive_tree(&self, tree: &Tree, findings: &mut Findings) {
        self.tree.derive(tree, findings);
    }
}
