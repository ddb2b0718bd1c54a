//! Brings derived data up to date: loads what `derive` needs, and adds its findings to a transaction.

mod categories;
mod dictionary;
mod facts;
mod families;
mod preview;
mod probe;
mod products;
mod references;
mod summary;
mod sweep;
mod touches;
mod urls;

use dictionary::{Dictionary, Learned};
use foldhash::HashMap;
use parking_lot::Mutex;
pub use probe::{Probe, probe};
pub use summary::Summary;
use summary::Tally;
pub use sweep::{Reindex, Sweep, reindex};

use crate::catalog::text::HtmlSettings;
use crate::catalog::{Changes, Id, Owed, Work, tables};
use crate::channel::{Backend, Lock, Request};
use crate::derive::{Findings, Parts, Plan, Settings};
use crate::error::Result;
use crate::resolver::Collation;

/// What the threads of a run share.
pub struct Indexer {
    plan: Plan,
    collation: Collation,
    dictionary: Dictionary,
    tally: Mutex<Tally>,
}

/// The derivations of one transaction.
struct Job<'a> {
    indexer: &'a Indexer,
    /// The writes that the transaction is about to make.
    changes: &'a Changes,
    lock: Lock,
    backend: &'a mut dyn Backend,
    findings: Findings,
    /// Whom Shopware must hear of, with the parts that it still owes.
    products: HashMap<Id, Parts>,
    categories: HashMap<Id, Parts>,
}

/// What counts once the transaction is committed.
pub struct Outcome {
    findings: Findings,
    learned: Learned,
}

impl Indexer {
    pub fn load(settings: &Settings, html: &HtmlSettings, backend: &mut dyn Backend) -> Result<Self> {
        Ok(Self {
            plan: Plan::new(&facts::load(backend)?, settings, html),
            collation: Collation::load(backend)?,
            dictionary: Dictionary::default(),
            tally: Mutex::default(),
        })
    }

    /// Adds to an open transaction's writes what follows from them, and lightens what it owes to Shopware.
    pub fn complete(
        &self,
        changes: &mut Changes,
        owed: &mut Owed,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<Outcome> {
        let mut job = self.job(changes, lock, backend);
        job.derive_categories(owed.take(Work::Categories))?;
        let touches = job.touches(owed)?;
        job.derive_products(touches)?;
        let mut outcome = job.finish()?;
        outcome.write(changes, owed, backend)?;
        Ok(outcome)
    }

    pub fn adopt(&self, outcome: Outcome) {
        self.dictionary.remember(outcome.learned);
        self.tally.lock().add_left(&outcome.findings);
    }

    fn job<'a>(&'a self, changes: &'a Changes, lock: Lock, backend: &'a mut dyn Backend) -> Job<'a> {
        let (findings, products, categories) = Default::default();
        Job { indexer: self, changes, lock, backend, findings, products, categories }
    }
}

impl Job<'_> {
    fn finish(mut self) -> Result<Outcome> {
        self.settle_claims()?;
        let learned = self.enter_words()?;
        let new = self.inserted_ids(&tables::PRODUCT);
        let Findings { owed, left, stale, .. } = &mut self.findings;
        let mask =
            |id: &Id, foreign: Parts, all: Parts| (foreign | (left.get(id).copied().unwrap_or_default() & all)).mask();
        for (id, &foreign) in &self.categories {
            owed.add(Work::DerivedCategories(mask(id, foreign, Parts::OF_CATEGORIES)), *id);
        }
        // A sibling may have changed with its family.
        for (id, _) in stale.iter().chain(&*left).filter(|(_, parts)| parts.meets(Parts::OF_PRODUCTS)) {
            self.products.entry(*id).or_default();
        }
        for (id, &foreign) in &self.products {
            let mask = mask(id, foreign, Parts::OF_PRODUCTS);
            owed.add(if mask == 0 && new.contains(id) { Work::NewProducts } else { Work::DerivedProducts(mask) }, *id);
        }
        Ok(Outcome { findings: self.findings, learned })
    }

    /// For rows that we rely on but do not change.
    fn share_lock(&self) -> Lock {
        if self.lock == Lock::None { Lock::None } else { Lock::Share }
    }
}

impl Outcome {
    fn write(&mut self, changes: &mut Changes, owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
        self.findings.merge_into(changes);
        owed.append(std::mem::take(&mut self.findings.owed));
        let clearance = std::mem::take(&mut self.findings.clearance);
        if clearance.is_empty() { Ok(()) } else { backend.send(Request::Write(clearance)) }
    }
}
