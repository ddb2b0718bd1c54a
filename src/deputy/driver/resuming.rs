//! Keeps a job's ledger, and takes the rows that it has out of a resumed job's work.

use super::Driver;
use super::lanes::Line;
use crate::catalog::{Changes, Id};
use crate::channel::{Backend, Request};
use crate::deputy::{Accepted, Comparison};
use crate::error::{Error, Result, Setback};
use crate::mapping::RowError;
use crate::run::{Ledger, Level, Pass, Patience, commit};

impl Driver<'_> {
    fn pass(&self) -> Pass {
        if self.amendments.is_some() { Pass::Media } else { Pass::Rows }
    }

    pub(super) fn resumes(&self) -> bool {
        self.request.job.as_ref().is_some_and(|job| job.resumes)
    }

    /// Ties the job to the content of its file, in all slices and after a resume.
    pub(super) fn open_ledger(&self) -> Result<()> {
        let Some((ledger, original)) = self.ledger.zip(self.source.original.as_ref()) else { return Ok(()) };
        let digest = original.digest()?;
        let recorded = self.crew().patiently(|backend| ledger.source(backend))?;
        if recorded.is_none() {
            let mut changes = Changes::default();
            ledger.record_source(&digest, &mut changes);
            return self.store(changes, Id::NONE);
        }
        let changed = || format!("{} changed while the job was under way; run it anew", self.request.file.display());
        if recorded == Some(digest) { Ok(()) } else { Err(Error::File(changed())) }
    }

    /// A job that writes nothing starts afresh when it is resumed, and needs no record.
    pub(super) fn close_ledger(&self) -> Result<()> {
        let may_have_batches =
            self.request.slice.is_some() || self.resumes() || self.ledger.is_some_and(Ledger::has_batches);
        if may_have_batches { self.record_settled() } else { Ok(()) }
    }

    /// The last look at the file before the first write. Its writer may only have paused while it was read.
    pub(super) fn check_source(&self) -> Result<()> {
        let Some(original) = &self.source.original else { return Ok(()) };
        if original.is_replaced() {
            let warning =
                "another file has taken this one's place since it was read; its rows are not part of this run";
            self.monitor.log(Level::Warning, 0, warning.into());
        }
        original.check_unchanged()
    }

    /// Counts the rows that the job has finished before, and removes them.
    pub(super) fn replay(&self, lines: &mut Vec<Line>) -> Result<()> {
        let before = lines.len();
        self.replay_with(lines, |line, outcome| self.tally(line, outcome))?;
        self.monitor.count_checked(before - lines.len());
        Ok(())
    }

    pub(super) fn replay_with(
        &self,
        lines: &mut Vec<Line>,
        tally: impl Fn(&Line, Result<Accepted, RowError>) -> Result<()>,
    ) -> Result<()> {
        let Some(ledger) = self.ledger.filter(|_| self.resumes()) else { return Ok(()) };
        let mut by_row: Vec<(u32, usize)> = lines.iter().map(|line| line.span.row).zip(0..).collect();
        by_row.sort_unstable();
        let (mut is_done, mut next) = (vec![false; lines.len()], Some(Id::NONE));
        while let Some(after) = next {
            let stretches;
            (stretches, next) = self.crew().patiently(|backend| ledger.read(after, backend))?;
            for stretch in stretches.iter().filter(|stretch| stretch.pass == self.pass()) {
                let (first, last) = stretch.rows;
                let rows = by_row[by_row.partition_point(|(row, _)| *row < first)..].iter();
                for &(row, index) in rows.take_while(|(row, _)| *row <= last) {
                    if !std::mem::replace(&mut is_done[index], true) {
                        stretch.notices.iter().for_each(|notice| self.monitor.notice(notice));
                        tally(&lines[index], stretch.outcome(row))?;
                    }
                }
            }
        }
        let mut is_done = is_done.into_iter();
        lines.retain(|_| is_done.next() == Some(false));
        Ok(())
    }

    /// Counts a row whose result is final without a batch.
    pub(super) fn settle(&self, line: &Line, outcome: Result<Accepted, RowError>) -> Result<()> {
        if self.ledger.is_some_and(|ledger| ledger.note(self.pass(), line.span.row, &outcome)) {
            self.record_settled()?;
        }
        self.tally(line, outcome)
    }

    /// Due before each write: a row that is unchanged now may differ once a later repeat of its key is stored.
    pub(super) fn record_settled(&self) -> Result<()> {
        let mut changes = Changes::default();
        let receipt = self.ledger.and_then(|ledger| ledger.record_settled(&mut changes));
        receipt.map_or(Ok(()), |receipt| self.store(changes, receipt))
    }

    /// Returns a receipt for `commit_batch`.
    pub(super) fn record_batch(&self, batch: &[Line], comparison: &Comparison, changes: &mut Changes) -> Option<Id> {
        let rows = batch.iter().map(|line| line.span.row).zip(&comparison.outcomes);
        self.ledger?.record_batch(self.pass(), rows, changes)
    }

    /// If the answer to the commit gets lost, the ledger tells whether it took place. Returns whether the connection
    /// is still the same, with its locks.
    pub(super) fn commit_batch(&self, receipt: Option<Id>, backend: &mut dyn Backend) -> Result<bool> {
        match (commit(self.request.job.as_ref(), self.monitor, backend), self.ledger.zip(receipt)) {
            (Err(lost @ Error::Database(Setback::ConnectionLost, _)), Some((ledger, receipt))) => {
                let has_committed = Patience::insist(self.monitor, || ledger.has(receipt, backend))?;
                if has_committed { Ok(false) } else { Err(lost) }
            }
            (result, _) => result.map(|()| true),
        }
    }

    fn store(&self, changes: Changes, receipt: Id) -> Result<()> {
        self.crew().patiently(|backend| {
            backend.send(Request::Begin)?;
            backend.send(Request::Write(changes.clone()))?;
            self.commit_batch(Some(receipt), backend).map(drop)
        })
    }
}
