//! What has become of each row of a job, so that a resumed job counts these rows and does not apply them again.
//!
//! The table has no foreign key: a batch would hold the job's row from its first write, and stall the heartbeat.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::catalog::{Changes, Id, Value};
use crate::channel::{Backend, Lock, Select};
use crate::deputy::{Accepted, Effect};
use crate::error::{Error, Result};
use crate::mapping::RowError;

const TABLE: &str = "fujin_job_ledger";

/// Keeps a page far below any `max_allowed_packet`.
const PAGE_BYTES: usize = 12 << 10;
const MAX_ENTITIES_A_STRETCH: usize = 100;
/// Bounds memory, as each row of a million may fail.
const PAGES_AT_ONCE: usize = 256;

/// The kinds of page: the digest of the file, the rows of a batch, and rows that needed none.
const SOURCE: &str = "source";
const WRITTEN: &str = "written";
const SETTLED: &str = "settled";

pub struct Ledger {
    job: Id,
    /// Whether a later pass needs each row's entity.
    keeps_entities: bool,
    settled: Mutex<Pages>,
    has_batches: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    Rows,
    Media,
}

/// Rows that follow each other and have ended alike. A page has one a line, as JSON.
#[derive(Serialize, Deserialize)]
pub struct Stretch {
    pub pass: Pass,
    pub rows: (u32, u32),
    effect: Effect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    entities: Vec<Id>,
}

#[derive(Default)]
struct Pages {
    texts: Vec<String>,
    last: Option<Stretch>,
}

type Outcome = Result<Accepted, RowError>;

impl Ledger {
    pub fn new(job: Id, keeps_entities: bool) -> Self {
        Self { job, keeps_entities, settled: Mutex::default(), has_batches: AtomicBool::default() }
    }

    /// The digest of the file with which the job began.
    pub fn source(&self, backend: &mut dyn Backend) -> Result<Option<String>> {
        let pages = backend.select(self.select(["content"]).with("id", Id::NONE))?;
        Ok(pages.cells.first().and_then(Value::text).map(Into::into))
    }

    pub fn record_source(&self, digest: &str, changes: &mut Changes) {
        self.insert(Id::NONE, SOURCE, digest.into(), changes);
    }

    /// For the batch's own transaction. Returns a receipt for `has`.
    pub fn record_batch<'a>(
        &self,
        pass: Pass,
        rows: impl Iterator<Item = (u32, &'a Outcome)>,
        changes: &mut Changes,
    ) -> Option<Id> {
        let mut pages = Pages::default();
        rows.for_each(|(row, outcome)| pages.add(pass, row, outcome, self.keeps_entities));
        self.has_batches.store(true, Ordering::Relaxed);
        self.record(pages, WRITTEN, changes)
    }

    /// Of this run.
    pub fn has_batches(&self) -> bool {
        self.has_batches.load(Ordering::Relaxed)
    }

    /// Keeps a row that needs no batch until `record_settled`, and tells whether that is due.
    pub fn note(&self, pass: Pass, row: u32, outcome: &Outcome) -> bool {
        let mut settled = self.settled.lock();
        settled.add(pass, row, outcome, self.keeps_entities);
        settled.texts.len() >= PAGES_AT_ONCE
    }

    pub fn record_settled(&self, changes: &mut Changes) -> Option<Id> {
        let pages = std::mem::take(&mut *self.settled.lock());
        self.record(pages, SETTLED, changes)
    }

    /// Whether a transaction has committed. The lock waits for one that is about to.
    pub fn has(&self, receipt: Id, backend: &mut dyn Backend) -> Result<bool> {
        Ok(!backend.select(self.select(["id"]).with("id", receipt).lock(Lock::Share))?.is_empty())
    }

    /// Some of the stretches, and where the next ones follow. The first follow `Id::NONE`.
    pub fn read(&self, after: Id, backend: &mut dyn Backend) -> Result<(Vec<Stretch>, Option<Id>)> {
        let pages = backend.select(self.select(["id", "content"]).page("id", after.into(), PAGES_AT_ONCE))?;
        let lines = pages.iter().filter_map(|page| page[1].text()).flat_map(str::lines);
        let stretches = lines.map(serde_json::from_str).collect::<Result<_, _>>();
        let stretches = stretches.map_err(|cause| Error::database(format!("{TABLE} is damaged: {cause}")))?;
        Ok((stretches, pages.iter().nth(PAGES_AT_ONCE - 1).and_then(|page| page[0].id())))
    }

    fn select<const N: usize>(&self, columns: [&'static str; N]) -> Select {
        Select::new(TABLE, columns).with("job_id", self.job)
    }

    fn record(&self, mut pages: Pages, kind: &str, changes: &mut Changes) -> Option<Id> {
        pages.close_stretch();
        let mut receipt = None;
        for text in pages.texts {
            self.insert(*receipt.insert(Id::generate()), kind, text, changes);
        }
        receipt
    }

    fn insert(&self, id: Id, kind: &str, content: String, changes: &mut Changes) {
        let content = Value::Text(content);
        changes.insert(
            TABLE,
            [("job_id", self.job.into()), ("id", id.into()), ("kind", kind.into()), ("content", content)],
        );
    }
}

impl Stretch {
    /// Of one of its rows, without the notices.
    pub fn outcome(&self, row: u32) -> Outcome {
        let entity = self.entities.get((row - self.rows.0) as usize).copied().unwrap_or_default();
        match &self.error {
            Some(reason) => Err(RowError(reason.clone())),
            None => {
                Ok(Accepted { effect: self.effect, entity, warnings: self.warnings.clone(), ..Accepted::default() })
            }
        }
    }
}

impl Pages {
    fn add(&mut self, pass: Pass, row: u32, outcome: &Outcome, keeps_entity: bool) {
        let blank = Accepted::default();
        let (accepted, error) = (outcome.as_ref().unwrap_or(&blank), outcome.as_ref().err().map(|error| &error.0));
        let goes_on = |last: &Stretch| {
            (last.pass, last.rows.1 + 1, last.effect, last.error.as_ref()) == (pass, row, accepted.effect, error)
                && last.warnings == accepted.warnings
                && last.notices == accepted.notices
                && last.entities.len() < MAX_ENTITIES_A_STRETCH
        };
        if !self.last.as_ref().is_some_and(goes_on) {
            self.close_stretch();
        }
        let last = self.last.get_or_insert_with(|| Stretch {
            pass,
            rows: (row, row),
            effect: accepted.effect,
            error: error.cloned(),
            warnings: accepted.warnings.clone(),
            notices: accepted.notices.iter().map(|&notice| notice.into()).collect(),
            entities: Vec::new(),
        });
        last.rows.1 = row;
        last.entities.extend((keeps_entity && pass == Pass::Rows).then_some(accepted.entity));
    }

    fn close_stretch(&mut self) {
        let Some(Ok(line)) = self.last.take().map(|stretch| serde_json::to_string(&stretch)) else { return };
        match self.texts.last_mut().filter(|page| page.len() + line.len() < PAGE_BYTES) {
            Some(page) => page.extend(["\n", &line]),
            None => self.texts.push(line),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn outcome(kind: u8, row: u32) -> Outcome {
        let accepted = Accepted { entity: Id(u128::from(row).to_be_bytes()), ..Accepted::default() };
        match kind {
            0 => Err(RowError("stock: \"a\nb\" is not a whole number".into())),
            1 => Ok(Accepted { warnings: vec![format!("warning {}", row / 2)], ..accepted }),
            2 => Ok(Accepted { effect: Effect::Created, ..accepted }),
            _ => Ok(accepted),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 30, ..ProptestConfig::default() })]

        #[test]
        fn small_pages_give_back_each_row(runs in prop::collection::vec((2..5000_u32, 1..300_u32, 0..4_u8), 1..20)) {
            let rows = runs.iter().flat_map(|&(first, count, kind)| (first..first + count).map(move |row| (row, outcome(kind, row))));
            let rows: Vec<(u32, Outcome)> = rows.collect();
            let mut pages = Pages::default();
            rows.iter().for_each(|(row, outcome)| pages.add(Pass::Rows, *row, outcome, true));
            pages.close_stretch();

            let mut read = Vec::new();
            for line in pages.texts.iter().flat_map(|page| page.lines()) {
                let stretch: Stretch = serde_json::from_str(line).unwrap();
                read.extend((stretch.rows.0..=stretch.rows.1).map(|row| (row, stretch.outcome(row))));
            }
            prop_assert_eq!(format!("{read:?}"), format!("{rows:?}"));
            prop_assert!(pages.texts.iter().all(|page| page.len() <= PAGE_BYTES));
        }
    }
}
