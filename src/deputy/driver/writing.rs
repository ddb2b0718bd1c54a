//! Pass B: compares the rows that differ again, under lock, and writes each batch in one transaction.

use parking_lot::Mutex;

use super::Driver;
use super::lanes::{self, Lane, Line};
use super::plan::Plan;
use crate::catalog::{Changes, Id, Owed};
use crate::channel::{Backend, Lock, Request};
use crate::deputy::{Effect, Pace};
use crate::error::{Error, Result, Setback};
use crate::indexer::Indexer;
use crate::mapping::RowError;
use crate::resolver::{CREATION_LOCK, Resolver};
use crate::run::Patience;

/// How often a batch meets a locked row before it is split.
const ATTEMPTS_BEFORE_SPLIT: u32 = 2;

/// How a thread may use the resolver.
enum Access<'a> {
    /// Beside other threads. Rows that need a reference created must wait.
    Shared(&'a Resolver),
    /// Alone. `is_current` tells whether the lock is held and the names were read under it.
    Creating { resolver: &'a mut Resolver, is_current: bool },
}

impl Driver<'_> {
    pub(super) fn write(&self, plan: Plan, resolver: &mut Resolver) -> Result<()> {
        if !plan.founders.is_empty() || !plan.others.is_empty() {
            self.record_settled()?;
        }
        self.write_creating(&plan.founders, resolver)?;

        // Left over where a founder was refused, or a reference has been deleted since.
        let postponed = Mutex::new(Vec::new());
        let lanes = lanes::lanes(&plan.others, self.scene.options.batch_size);
        self.crew().spread(&lanes, |lane, backend| {
            let left = self.write_lane(lane, &mut Access::Shared(resolver), backend)?;
            postponed.lock().extend(left);
            Ok(())
        })?;

        let mut postponed = postponed.into_inner();
        lanes::arrange(&mut postponed);
        self.write_creating(&postponed, resolver)
    }

    fn write_creating(&self, lines: &[Line], resolver: &mut Resolver) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        let mut backend = self.connector.connect()?;
        let lane = self.lanes(lines).concat();
        self.write_lane(&lane, &mut Access::Creating { resolver, is_current: false }, &mut *backend)?;
        // A connection that fails here has given up the lock anyway.
        let _ = backend.send(Request::Release(CREATION_LOCK.into()));
        Ok(())
    }

    /// Returns the rows that must wait for a turn with the creation lock.
    fn write_lane(&self, lane: &Lane, access: &mut Access, backend: &mut dyn Backend) -> Result<Vec<Line>> {
        let mut pending: Vec<&[Line]> = lane.iter().rev().copied().collect();
        let mut patience = Patience::new();
        while let Some(&batch) = pending.last().filter(|_| !self.monitor.is_stopping()) {
            let (setback, cause) = match self.write_batch(batch, access, backend) {
                Ok(()) => {
                    pending.pop();
                    patience = Patience::new();
                    continue;
                }
                Err(Error::Database(setback, cause)) => (setback, cause),
                Err(error) => return Err(error),
            };
            let setback = if backend.send(Request::Rollback).is_ok() { setback } else { Setback::ConnectionLost };
            let waits_for_lock = matches!(access, Access::Creating { is_current: false, .. });
            if let (Setback::TargetGone | Setback::ConnectionLost, Access::Creating { is_current, .. }) =
                (setback, &mut *access)
            {
                *is_current = false;
            }
            match setback {
                Setback::TargetGone if matches!(access, Access::Shared(_)) => {
                    return Ok(pending.into_iter().rev().flatten().copied().collect());
                }
                // The other run is at work; it is not stuck.
                Setback::Contention if waits_for_lock => continue,
                // A duplicate number may be another run's insert, which the next comparison will see.
                Setback::Refused | Setback::TargetGone if batch.len() == 1 && patience.attempts == 0 => {
                    patience.attempts += 1;
                    continue;
                }
                Setback::Refused | Setback::TargetGone if batch.len() == 1 => {
                    self.settle(&batch[0], Err(RowError(format!("not stored: {cause}"))))?;
                    pending.pop();
                }
                Setback::Refused | Setback::TargetGone => halve(&mut pending),
                Setback::Contention if self.avoids_waiting(batch) && patience.attempts >= ATTEMPTS_BEFORE_SPLIT => {
                    halve(&mut pending)
                }
                _ => {
                    patience.wait(Error::Database(setback, cause))?;
                    continue;
                }
            }
            patience = Patience::new();
        }
        Ok(Vec::new())
    }

    /// Checkouts lock products, but no category or rule.
    fn avoids_waiting(&self, batch: &[Line]) -> bool {
        batch.len() > 1 && self.deputy.pace() != Pace::Whole
    }

    fn write_batch(&self, batch: &[Line], access: &mut Access, backend: &mut dyn Backend) -> Result<()> {
        if let Access::Creating { resolver, is_current: is_current @ false } = access {
            backend.send(Request::Release(CREATION_LOCK.into()))?;
            backend.send(Request::Acquire(CREATION_LOCK.into()))?;
            resolver.reload(backend)?;
            *is_current = true;
        }
        let resolver: &Resolver = match access {
            Access::Shared(resolver) => resolver,
            Access::Creating { resolver, .. } => resolver,
        };
        backend.send(Request::Begin)?;
        let lock = if self.avoids_waiting(batch) { Lock::UpdateOrFail } else { Lock::Update };
        let mut comparison = self.compare(batch, resolver, lock, backend)?;
        let creation = resolver.creation(comparison.outcomes.iter().flatten().flat_map(|row| &row.needs).copied());
        let mut changes = Changes::default();
        resolver.write(&creation, &self.scene.shop, &mut changes, &mut comparison.owed);
        if !changes.is_empty() && matches!(access, Access::Shared(_)) {
            return Err(Error::Database(Setback::TargetGone, "a reference is still to be created".into()));
        }
        changes.append(std::mem::take(&mut comparison.changes));
        let owed = std::mem::take(&mut comparison.owed);
        let keep_books = |changes: &mut Changes| {
            let created = comparison.outcomes.iter().flatten().filter(|row| row.effect == Effect::Created);
            self.feed.iter().for_each(|feed| feed.enlist_new(created.clone().map(|row| row.entity), changes));
            self.media.iter().flat_map(|media| &media.due).for_each(|due| due.record(&comparison, changes));
            self.record_batch(batch, &comparison, changes)
        };
        let keeps_locks = self.commit_changes((changes, owed), keep_books, lock, backend)?;

        self.monitor.count_touched(&comparison.touched);
        self.monitor.note_changed(creation.entities());
        self.monitor.count_references(&creation.implied(comparison.outcomes.iter().flatten().map(|row| row.entity)));
        if let Access::Creating { resolver, is_current } = access {
            resolver.adopt(creation);
            *is_current = keeps_locks;
        }
        batch.iter().zip(comparison.outcomes).try_for_each(|(line, outcome)| self.tally(line, outcome))
    }

    /// Ends an open transaction with these changes, their record for undo and their derived data. `keep_books` adds what
    /// undo leaves alone. Its receipt and the result are those of `commit_batch`.
    pub(super) fn commit_changes(
        &self,
        (mut changes, mut owed): (Changes, Owed),
        keep_books: impl FnOnce(&mut Changes) -> Option<Id>,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<bool> {
        self.recorder.map_or(Ok(()), |recorder| recorder.record(&mut changes, lock, backend))?;
        let receipt = keep_books(&mut changes);
        let derive = |indexer: &Indexer| indexer.complete(&mut changes, &mut owed, lock, backend);
        let derived = self.indexer.map(derive).transpose()?;
        if let Some(owner) = &self.request.owner {
            owed.record(owner, &mut changes);
        }
        backend.send(Request::Write(changes))?;
        let keeps_locks = self.commit_batch(receipt, backend)?;
        self.indexer.into_iter().zip(derived).for_each(|(indexer, outcome)| indexer.adopt(outcome));
        Ok(keeps_locks)
    }
}

/// Replaces the next batch by its halves.
fn halve(pending: &mut Vec<&[Line]>) {
    if let Some((first, second)) = pending.pop().map(|batch| batch.split_at(batch.len() / 2)) {
        pending.extend([second, first]);
    }
}
