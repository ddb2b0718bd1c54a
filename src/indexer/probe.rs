//! Compares our results with those of Shopware's own updaters, on entities of a transaction that PHP will roll back.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sweep::Subject;
use super::{Indexer, Summary};
use crate::catalog::Id;
use crate::channel::{Backend, Connector, Lock, Request, Select};
use crate::derive::{Edition, Parts};
use crate::error::Result;
use crate::run::{self, Monitor};

/// `probe` of the request.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
    products: Vec<Id>,
    categories: Vec<Id>,
}

const DIFFERS: &str = "this Shopware computes other values for test products than Fujin Shuttle does";
const UNSEEN: &str = "the database does not show Shopware's test products to a second connection";

pub fn probe(request: &run::Request, probe: &Probe, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    let backend = &mut *connector.connect()?;
    backend.send(Request::Peek)?;
    let is_visible = probe.is_visible(backend)?;
    let mut settings = request.derive.clone().unwrap_or_default();
    let (mut editions, mut fallbacks) = (BTreeMap::new(), BTreeMap::new());
    // The edition that the schema suggests goes first, since the test products may not tell two apart.
    for edition in [None].into_iter().chain(Edition::ALL.map(Some)) {
        settings.editions = Parts::ALL.iter().filter_map(|part| Some((part, edition?))).collect();
        let indexer = Indexer::load(&settings, &request.shop.html, backend)?;
        let stale = if is_visible { probe.stale(&indexer, backend)? } else { Parts::ALL };
        editions.extend(indexer.plan.editions.iter().filter(|(part, _)| !stale.has(**part)));
        if edition.is_none() {
            fallbacks = indexer.plan.fallbacks.clone();
            let reason = if is_visible { DIFFERS } else { UNSEEN };
            fallbacks.extend((indexer.plan.native() & stale).iter().map(|part| (part, reason.into())));
        }
        fallbacks.retain(|part, _| !editions.contains_key(part));
        settings.off.extend(editions.keys().map(|&part| (part, String::new())));
        if !indexer.plan.native().meets(stale) {
            break;
        }
    }
    backend.send(Request::Rollback)?;
    monitor.note_derived(Summary::of_plan(editions, fallbacks));
    monitor.close_count();
    Ok(())
}

impl Probe {
    fn is_visible(&self, backend: &mut dyn Backend) -> Result<bool> {
        let mut has = |table: &'static str, ids: &[Id]| -> Result<bool> {
            let rows = backend.select(Select::new(table, ["id"]).among("id", ids.iter().copied()))?;
            Ok(!ids.is_empty() && rows.len() == ids.len())
        };
        Ok(has("product", &self.products)? && has("category", &self.categories)?)
    }

    fn stale(&self, indexer: &Indexer, backend: &mut dyn Backend) -> Result<Parts> {
        let mut stale = Parts::NONE;
        for (subject, ids) in [(Subject::Categories, &self.categories), (Subject::Products, &self.products)] {
            stale |= indexer.examine(subject, ids, Lock::None, backend)?.0.findings.stale.into_values().collect();
        }
        Ok(stale)
    }
}
