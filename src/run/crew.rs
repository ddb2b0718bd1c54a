//! Spreads lanes over threads, each with a connection of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Monitor;
use crate::channel::{Backend, Connector, Request};
use crate::error::{Error, Result, Setback, unless_stopped};

#[derive(Clone, Copy)]
pub struct Crew<'a> {
    pub connector: &'a dyn Connector,
    pub monitor: &'a Monitor,
    pub concurrency: usize,
}

impl Crew<'_> {
    /// Does a step on a connection of its own, and again after each setback that passes.
    pub fn patiently<T>(&self, mut step: impl FnMut(&mut dyn Backend) -> Result<T>) -> Result<T> {
        let backend = &mut *self.connector.connect()?;
        // A connection that fails to roll back has lost its transaction anyway.
        Patience::insist(self.monitor, || step(backend).inspect_err(|_| drop(backend.send(Request::Rollback))))
    }

    /// Hands the lanes out in order. The first error ends all threads at their next batch.
    pub fn spread<Lane: Sync>(
        &self,
        lanes: &[Lane],
        work: impl Fn(&Lane, &mut dyn Backend) -> Result<()> + Sync,
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        let first = Mutex::new(lanes.first().map(|_| self.connector.connect()).transpose()?);
        let take_lanes = || {
            let first = first.lock().take();
            // A host may allow fewer connections than we would like.
            let Some(mut backend) = first.or_else(|| self.connector.connect().ok()) else { return Ok(()) };
            while let Some(lane) =
                lanes.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !self.monitor.is_stopping())
            {
                unless_stopped(work(lane, &mut *backend)).inspect_err(|_| self.monitor.stop())?;
            }
            Ok(())
        };
        // More threads only hide a network's delay. Here they would take turns with the database, and contend in it.
        let useful = std::thread::available_parallelism().ok().filter(|_| self.connector.is_local());
        let useful = useful.map_or(usize::MAX, |cores| cores.get() + 1);
        match lanes.len().min(self.concurrency).min(useful) {
            0 => Ok(()),
            1 => take_lanes(),
            threads => with_threads(threads, |pool| pool.broadcast(|_| take_lanes()))?.into_iter().collect(),
        }
    }

    /// Takes the items through a transaction, which returns those that it has put off. A setback halves them, and the
    /// first half goes first.
    pub fn persevere<T>(
        &self,
        items: Vec<T>,
        backend: &mut dyn Backend,
        mut transaction: impl FnMut(&[T], &mut dyn Backend) -> Result<Vec<T>>,
    ) -> Result<()> {
        let (mut pending, mut patience) = (vec![items], Patience::new());
        while let Some(mut items) = pending.pop().filter(|_| !self.monitor.is_stopping()) {
            let error = match transaction(&items, backend) {
                Ok(deferred) => {
                    pending.extend((!deferred.is_empty()).then_some(deferred));
                    patience = Patience::new();
                    continue;
                }
                Err(error) => error,
            };
            // A connection that fails here has lost its transaction anyway.
            let _ = backend.send(Request::Rollback);
            match error {
                Error::Database(Setback::Contention | Setback::Refused | Setback::TargetGone, _) if items.len() > 1 => {
                    pending.push(items.split_off(items.len() / 2));
                }
                // Another transaction has taken a URL or deleted a category, which the next attempt will see.
                Error::Database(Setback::Refused | Setback::TargetGone, _) if patience.attempts == 0 => {
                    patience.attempts += 1
                }
                _ => patience.wait(error)?,
            }
            pending.push(items);
        }
        Ok(())
    }
}

/// The threads end with the call, as none may outlive a run.
pub fn with_threads<T>(threads: usize, work: impl FnOnce(&rayon::ThreadPool) -> T) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_scoped(rayon::ThreadBuilder::run, work);
    pool.map_err(|cause| Error::Engine(format!("cannot start {threads} threads: {cause}")))
}

/// Waits out a setback that passes, a little longer each time.
pub struct Patience {
    since: Instant,
    pub attempts: u32,
}

impl Default for Patience {
    fn default() -> Self {
        Self::new()
    }
}

impl Patience {
    /// Enough for a restart of the database.
    const LIMIT: Duration = Duration::from_secs(60);

    pub fn new() -> Self {
        Self { since: Instant::now(), attempts: 0 }
    }

    /// Repeats a step that is no part of a transaction, until it succeeds or the run stops.
    pub fn insist<T>(monitor: &Monitor, mut step: impl FnMut() -> Result<T>) -> Result<T> {
        let mut patience = Self::new();
        while !monitor.is_stopping() {
            match step() {
                Err(error) => patience.wait(error)?,
                answer => return answer,
            }
        }
        Err(Error::Stopped)
    }

    /// Gives the error back when waiting is of no use.
    pub fn wait(&mut self, error: Error) -> Result<()> {
        if !matches!(error, Error::Database(Setback::Contention | Setback::ConnectionLost, _)) {
            return Err(error);
        }
        if self.attempts == 0 {
            self.since = Instant::now();
        } else if self.since.elapsed() > Self::LIMIT {
            return Err(Error::database(format!("gave up after {} seconds: {error}", Self::LIMIT.as_secs())));
        }
        std::thread::sleep(Duration::from_millis(2 << self.attempts.min(7)));
        self.attempts += 1;
        Ok(())
    }
}
