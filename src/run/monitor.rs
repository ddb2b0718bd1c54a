//! What a run tells its caller, and the caller's wish to stop.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;

use super::mailbox::Mailbox;
use crate::catalog::Id;
use crate::deputy::{Accepted, Effect};
use crate::feed::CleanupCounts;
use crate::indexer::Summary;
use crate::limit::Breach;
use crate::preview::Group;
use crate::resolver::Entry;

const MAX_LOG_ENTRIES_A_LEVEL: usize = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Resolving,
    Importing,
    Media,
    Exporting,
    Reindexing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Level {
    Error,
    Warning,
    Info,
}

#[derive(Debug, Clone, Serialize)]
pub struct LogEntry {
    level: Level,
    row: u32,
    message: String,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Counts {
    total: usize,
    checked: usize,
    processed: usize,
    created: usize,
    updated: usize,
    unchanged: usize,
    skipped: usize,
    failed: usize,
    empty: usize,
    warnings: usize,
    touched: usize,
    /// Of a run with a feed.
    cleanup: Option<CleanupCounts>,
}

/// Ids by table.
type Changed = BTreeMap<&'static str, Vec<Id>>;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    done: bool,
    phase: Phase,
    media_left: usize,
    bytes: (u64, u64),
    #[serde(flatten)]
    counts: Counts,
    log: Vec<LogEntry>,
    changed: Changed,
    questions: Vec<serde_json::Value>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    status: &'static str,
    #[serde(flatten)]
    counts: Counts,
    references: BTreeMap<&'static str, usize>,
    limits: Vec<Breach>,
    /// Of a dry run.
    changes: Option<Vec<Group>>,
    errors: Vec<RowMessage>,
    error_file: Option<PathBuf>,
    /// Where the following slice starts.
    next: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    derived: Option<Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transfer: Option<serde_json::Value>,
    stages: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, Serialize)]
pub struct RowMessage {
    pub row: u32,
    pub message: String,
}

#[derive(Default)]
pub struct Monitor {
    pub mailbox: Mailbox,
    tells_changes: bool,
    stopping: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    phase: Phase,
    report: Report,
    /// Whether the whole file has been read.
    is_counted: bool,
    /// Whether a limit has ended the run.
    is_limited: bool,
    /// Whether a feed has steps left, which the counts of rows do not tell.
    is_cleanup_open: bool,
    /// How many of its rows are this run's.
    sliced: Option<usize>,
    /// The rows whose images are still to come.
    media_left: usize,
    /// How many a transfer has moved, and of how many.
    bytes: (u64, u64),
    log: Vec<LogEntry>,
    logged: [usize; 3],
    changed: Changed,
    notices: Vec<String>,
}

impl State {
    fn warn(&mut self, row: u32, accepted: Accepted) {
        for warning in accepted.warnings {
            self.log(Level::Warning, row, format!("row {row}, {warning}"));
        }
        accepted.notices.into_iter().for_each(|notice| self.notice(notice));
    }

    fn notice(&mut self, notice: &str) {
        if !self.notices.iter().any(|given| given == notice) {
            self.notices.push(notice.into());
            self.log(Level::Warning, 0, notice.into());
        }
    }

    fn log(&mut self, level: Level, row: u32, message: String) {
        self.report.counts.warnings += usize::from(level == Level::Warning);
        self.logged[level as usize] += 1;
        if self.logged[level as usize] <= MAX_LOG_ENTRIES_A_LEVEL {
            self.log.push(LogEntry { level, row, message });
        }
    }
}

impl Monitor {
    pub fn new(tells_changes: bool) -> Self {
        Self { tells_changes, ..Self::default() }
    }

    pub fn stop(&self) {
        self.stopping.store(true, Ordering::Relaxed);
        self.mailbox.close();
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    pub fn enter(&self, phase: Phase) {
        self.state.lock().phase = phase;
    }

    /// Times a step for `FUJIN_PROF`.
    pub fn stage<T>(&self, name: &str, step: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = step();
        self.state.lock().report.stages.insert(name.into(), start.elapsed().as_secs_f64().into());
        result
    }

    pub fn log(&self, level: Level, row: u32, message: String) {
        self.state.lock().log(level, row, message);
    }

    /// Warns once a run.
    pub fn notice(&self, notice: &str) {
        self.state.lock().notice(notice);
    }

    pub fn count_rows(&self, total: usize, empty: usize) {
        let state = &mut *self.state.lock();
        (state.report.counts.total, state.report.counts.empty, state.is_counted) = (total, empty, true);
    }

    pub fn note_slice(&self, rows: usize, next: Option<usize>) {
        let state = &mut *self.state.lock();
        (state.sliced, state.report.next) = (Some(rows), next);
    }

    pub fn note_breaches(&self, breaches: Vec<Breach>, ends_the_run: bool) {
        let state = &mut *self.state.lock();
        state.report.limits.extend(breaches);
        state.is_limited |= ends_the_run;
    }

    pub fn note_preview(&self, changes: Vec<Group>) {
        self.state.lock().report.changes = Some(changes);
    }

    pub fn failed_rows(&self) -> usize {
        self.state.lock().report.counts.failed
    }

    pub fn count_checked(&self, rows: usize) {
        self.state.lock().report.counts.checked += rows;
    }

    pub fn count_exported(&self, rows: usize) {
        self.state.lock().report.counts.processed = rows;
    }

    pub fn count_examined(&self, entities: usize, stale: usize) {
        let counts = &mut self.state.lock().report.counts;
        counts.processed += entities;
        counts.updated += stale;
        counts.unchanged += entities.saturating_sub(stale);
    }

    /// For a run over a catalog that may have grown or shrunk since it was counted.
    pub fn close_count(&self) {
        let state = &mut *self.state.lock();
        state.is_counted = !self.is_stopping();
        if state.is_counted {
            state.report.counts.total = state.report.counts.processed;
        }
    }

    pub fn note_derived(&self, summary: Summary) {
        self.state.lock().report.derived = Some(summary);
    }

    pub fn count_bytes(&self, done: u64, total: u64) {
        self.state.lock().bytes = (done, total);
    }

    pub fn note_transfer(&self, answer: serde_json::Value) {
        let state = &mut *self.state.lock();
        (state.report.transfer, state.is_counted) = (Some(answer), true);
    }

    pub fn count_touched(&self, entities: &[(&'static str, Id)]) {
        self.state.lock().report.counts.touched += entities.len();
        self.note_changed(entities.iter().copied());
    }

    pub fn note_changed(&self, entities: impl Iterator<Item = (&'static str, Id)>) {
        let changed = &mut self.state.lock().changed;
        entities.filter(|_| self.tells_changes).for_each(|(table, id)| changed.entry(table).or_default().push(id));
    }

    pub fn count_references(&self, created: &[&Entry]) {
        let references = &mut self.state.lock().report.references;
        for Entry { reference, .. } in created {
            *references.entry(reference.table()).or_default() += 1;
        }
    }

    pub fn accept(&self, row: u32, accepted: Accepted) {
        let state = &mut *self.state.lock();
        let counts = &mut state.report.counts;
        counts.processed += 1;
        *match accepted.effect {
            Effect::Created => &mut counts.created,
            Effect::Updated => &mut counts.updated,
            Effect::Unchanged => &mut counts.unchanged,
            Effect::Skipped => &mut counts.skipped,
        } += 1;
        counts.cleanup.iter_mut().for_each(|cleanup| cleanup.reactivated += accepted.reactivated);
        state.warn(row, accepted);
    }

    /// For a row that has been counted. `is_updated` moves it there from the unchanged ones.
    pub fn amend(&self, row: u32, is_updated: bool, accepted: Accepted) {
        let state = &mut *self.state.lock();
        state.report.counts.unchanged -= usize::from(is_updated);
        state.report.counts.updated += usize::from(is_updated);
        state.warn(row, accepted);
    }

    pub fn count_media_left(&self, rows: usize) {
        self.state.lock().media_left = rows;
    }

    pub fn count_created(&self, table: &'static str, rows: usize) {
        if rows > 0 {
            *self.state.lock().report.references.entry(table).or_default() += rows;
        }
    }

    pub fn note_next(&self, next: Option<usize>) {
        self.state.lock().report.next = next;
    }

    pub fn has_next_slice(&self) -> bool {
        self.state.lock().report.next.is_some()
    }

    pub fn open_cleanup(&self) {
        let state = &mut *self.state.lock();
        (state.is_cleanup_open, state.report.counts.cleanup) = (true, Some(CleanupCounts::default()));
    }

    pub fn count_cleanup(&self, count: impl FnOnce(&mut CleanupCounts)) {
        count(self.state.lock().report.counts.cleanup.get_or_insert_default());
    }

    pub fn close_cleanup(&self) {
        self.state.lock().is_cleanup_open = self.is_stopping();
    }

    pub fn fail(&self, row: u32, message: String) {
        let mut state = self.state.lock();
        state.report.counts.processed += 1;
        state.report.counts.failed += 1;
        state.log(Level::Error, row, message);
    }

    pub fn note_errors(&self, first: Vec<RowMessage>, file: Option<PathBuf>) {
        let report = &mut self.state.lock().report;
        (report.errors, report.error_file) = (first, file);
    }

    /// Waits for a question or the end, and takes what is new since the last call.
    pub fn progress(&self, timeout: Duration) -> Progress {
        let (questions, done) = self.mailbox.collect(timeout);
        let mut state = self.state.lock();
        let (log, mut changed) = (std::mem::take(&mut state.log), std::mem::take(&mut state.changed));
        for ids in changed.values_mut() {
            ids.sort_unstable();
            ids.dedup();
        }
        Progress {
            done,
            phase: state.phase,
            media_left: state.media_left,
            bytes: state.bytes,
            counts: state.report.counts,
            log,
            changed,
            questions,
        }
    }

    pub fn report(&self) -> Report {
        let state = self.state.lock();
        let is_complete = state.is_counted
            && state.media_left == 0
            && !state.is_cleanup_open
            && state.report.counts.processed == state.sliced.unwrap_or(state.report.counts.total);
        let status = match is_complete {
            _ if state.is_limited => "limited",
            true => "finished",
            false => "stopped",
        };
        Report { status, ..state.report.clone() }
    }
}
