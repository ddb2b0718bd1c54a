//! Derives for entities that no row of a file is about: the whole catalog, or what pending work names.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::touches::Touch;
use super::{Indexer, Outcome};
use crate::catalog::{Action, Changes, Id, Owed, PENDING_WORK, Value, Work};
use crate::channel::{Backend, Connector, Lock, Request, Select};
use crate::derive::Settings;
use crate::error::Result;
use crate::run::{self, Crew, Monitor, Phase};

/// `reindex` of the request.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reindex {
    check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Categories,
    Products,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    CatchUp,
    Repair,
    Check,
}

pub struct Sweep<'a> {
    indexer: &'a Indexer,
    crew: Crew<'a>,
    owner: Option<&'a str>,
    job: Option<&'a run::Job>,
    batch_size: usize,
}

pub fn reindex(request: &run::Request, options: &Reindex, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    monitor.enter(Phase::Reindexing);
    let mut backend = connector.connect()?;
    let indexer =
        Indexer::load(request.derive.as_ref().unwrap_or(&Settings::default()), &request.shop.html, &mut *backend)?;
    let categories: Vec<Id> =
        backend.select(Select::new("category", ["id"]))?.cells.iter().filter_map(Value::id).collect();
    let (roots, products) = roots(Select::new("product", ["id", "parent_id"]), &mut *backend)?;
    drop(backend);
    monitor.count_rows(categories.len() + products, 0);

    let sweep = Sweep::new(&indexer, request, connector, monitor);
    let purpose = if options.check { Purpose::Check } else { Purpose::Repair };
    // Categories lock their ancestors, so threads would only wait for each other.
    let alone = Sweep { crew: Crew { concurrency: 1, ..sweep.crew }, ..sweep };
    monitor.stage("categories", || alone.run(Subject::Categories, &categories, purpose))?;
    monitor.stage("products", || sweep.run(Subject::Products, &roots, purpose))?;
    if !options.check {
        sweep.catch_up()?;
    }
    monitor.note_derived(indexer.summary_with_stale(&mut *connector.connect()?)?);
    monitor.close_count();
    Ok(())
}

/// The roots of the selected products, and how many products those are.
fn roots(products: Select, backend: &mut dyn Backend) -> Result<(Vec<Id>, usize)> {
    let rows = backend.select(products)?;
    let mut roots: Vec<Id> = rows.iter().filter_map(|row| row[1].id().or(row[0].id())).collect();
    roots.sort_unstable();
    roots.dedup();
    Ok((roots, rows.len()))
}

impl<'a> Sweep<'a> {
    pub fn new(
        indexer: &'a Indexer,
        request: &'a run::Request,
        connector: &'a dyn Connector,
        monitor: &'a Monitor,
    ) -> Self {
        let crew = Crew { connector, monitor, concurrency: request.options.concurrency };
        let (owner, job) = (request.owner.as_deref(), request.job.as_ref());
        Self { indexer, crew, owner, job, batch_size: request.options.batch_size }
    }

    /// Derives for the products that the owner's pending work names. A row goes once all of its products are done.
    pub fn catch_up(&self) -> Result<()> {
        const ROWS_AT_ONCE: usize = 50;
        let Some(owner) = self.owner.filter(|_| !self.crew.monitor.is_stopping()) else { return Ok(()) };
        let mut rows = Vec::new();
        for work in [Work::Products, Work::ProductPrices, Work::ProductStock] {
            let select = Select::new(PENDING_WORK, ["id"]).with("owner", owner).with("kind", &*work.kind());
            rows.extend(self.crew.patiently(|backend| backend.select(select.clone()))?.cells);
        }
        for rows in rows.chunks(ROWS_AT_ONCE) {
            self.run(Subject::Products, &self.crew.patiently(|backend| owed_roots(rows, backend))?, Purpose::CatchUp)?;
            if self.crew.monitor.is_stopping() {
                break;
            }
            let mut changes = Changes::default();
            changes.cells(PENDING_WORK, Action::Delete, 1, &["id"]).extend_from_slice(rows);
            self.crew.patiently(|backend| backend.send(Request::Write(changes.clone())))?;
        }
        Ok(())
    }

    fn run(&self, subject: Subject, ids: &[Id], purpose: Purpose) -> Result<()> {
        self.crew.spread(&Vec::from_iter(ids.chunks(self.batch_size)), |ids, backend| {
            let batch =
                |ids: &[Id], backend: &mut dyn Backend| self.batch(subject, ids, purpose, backend).map(Vec::from_iter);
            self.crew.persevere(ids.to_vec(), backend, batch)
        })
    }

    /// One transaction. Returns the roots of the families that did not fit into it.
    fn batch(&self, subject: Subject, ids: &[Id], purpose: Purpose, backend: &mut dyn Backend) -> Result<BTreeSet<Id>> {
        let (begin, lock) = match (purpose, ids.len()) {
            (Purpose::Check, _) => (Request::Snapshot, Lock::None),
            (_, 1) => (Request::Begin, Lock::Update),
            _ => (Request::Begin, Lock::UpdateOrFail),
        };
        backend.send(begin)?;
        let (mut outcome, examined) = self.indexer.examine(subject, ids, lock, backend)?;
        let deferred = outcome.findings.owed.take(Work::Products);
        if purpose != Purpose::Check {
            let (mut changes, mut owed) = (Changes::default(), Owed::default());
            outcome.write(&mut changes, &mut owed, backend)?;
            self.owner.into_iter().for_each(|owner| owed.record(owner, &mut changes));
            backend.send(Request::Write(changes))?;
        }
        run::commit(self.job, self.crew.monitor, backend)?;

        if purpose != Purpose::CatchUp {
            self.crew.monitor.count_examined(examined, outcome.findings.stale.len());
            self.indexer.tally.lock().add_stale(&outcome.findings);
        }
        if purpose == Purpose::Check {
            outcome.learned.clear();
        }
        self.indexer.adopt(outcome);
        Ok(deferred)
    }
}

/// A product that is gone stands for itself.
fn owed_roots(rows: &[Value], backend: &mut dyn Backend) -> Result<Vec<Id>> {
    let lists = backend.select(Select::new(PENDING_WORK, ["ids"]).among("id", rows.iter().cloned()))?;
    let mut ids: BTreeSet<Id> = lists.cells.iter().flat_map(Owed::ids).collect();
    let products = backend.select(Select::new("product", ["id", "parent_id"]).among("id", ids.iter().copied()))?;
    for (variant, parent) in products.iter().filter_map(|row| row[0].id().zip(row[1].id())) {
        ids.remove(&variant);
        ids.insert(parent);
    }
    Ok(ids.into_iter().collect())
}

impl Indexer {
    /// Runs every part for these entities, and for products also their families. Tells how many that were.
    pub(super) fn examine(
        &self,
        subject: Subject,
        ids: &[Id],
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<(Outcome, usize)> {
        let none = Changes::default();
        let mut job = self.job(&none, lock, backend);
        match subject {
            Subject::Categories => job.derive_categories(ids.iter().copied().collect())?,
            Subject::Products => job.derive_products(ids.iter().map(|&id| (id, Touch::EVERYTHING)).collect())?,
        }
        let examined = job.categories.len() + job.products.len();
        Ok((job.finish()?, examined))
    }
}
