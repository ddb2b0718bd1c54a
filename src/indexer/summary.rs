//! `derived` of the report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Indexer;
use crate::catalog::Id;
use crate::channel::{Backend, Select};
use crate::derive::{Edition, Findings, Part, Parts};
use crate::error::Result;

const MAX_EXAMPLES: usize = 5;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Summary {
    native: Vec<Part>,
    editions: BTreeMap<Part, Edition>,
    fallbacks: BTreeMap<Part, String>,
    left: BTreeMap<Part, Left>,
    stale: BTreeMap<Part, Stale<String>>,
}

#[derive(Debug, Clone, Default, Serialize)]
struct Left {
    count: usize,
    reason: &'static str,
}

#[derive(Debug, Clone, Default, Serialize)]
struct Stale<T> {
    count: usize,
    examples: Vec<T>,
}

#[derive(Default)]
pub struct Tally {
    left: BTreeMap<Part, Left>,
    stale: BTreeMap<Part, Stale<Id>>,
}

impl Tally {
    pub fn add_left(&mut self, findings: &Findings) {
        for part in findings.left.values().flat_map(|parts| parts.iter()) {
            self.left.entry(part).or_insert(Left { count: 0, reason: findings.doubts[&part] }).count += 1;
        }
    }

    pub fn add_stale(&mut self, findings: &Findings) {
        for (&id, part) in findings.stale.iter().flat_map(|(id, parts)| parts.iter().map(move |part| (id, part))) {
            let Stale { count, examples } = self.stale.entry(part).or_default();
            *count += 1;
            examples.insert(examples.partition_point(|known| *known < id), id);
            examples.truncate(MAX_EXAMPLES);
        }
    }
}

impl Summary {
    pub(super) fn of_plan(editions: BTreeMap<Part, Edition>, fallbacks: BTreeMap<Part, String>) -> Self {
        Self { native: editions.keys().copied().collect(), editions, fallbacks, ..Self::default() }
    }
}

impl Indexer {
    pub fn summary(&self) -> Summary {
        let left = self.tally.lock().left.clone();
        Summary { left, ..Summary::of_plan(self.plan.editions.clone(), self.plan.fallbacks.clone()) }
    }

    pub(super) fn summary_with_stale(&self, backend: &mut dyn Backend) -> Result<Summary> {
        let mut summary = self.summary();
        for (&part, Stale { count, examples }) in &self.tally.lock().stale {
            let mut examples: Vec<String> = if Parts::OF_PRODUCTS.has(part) {
                let numbers =
                    backend.select(Select::new("product", ["product_number"]).among("id", examples.iter().copied()))?;
                numbers.cells.iter().filter_map(|number| number.text().map(String::from)).collect()
            } else {
                examples.iter().map(Id::to_string).collect()
            };
            examples.sort_unstable();
            summary.stale.insert(part, Stale { count: *count, examples });
        }
        Ok(summary)
    }
}
