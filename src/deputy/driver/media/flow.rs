//! Three threads in a ring: this one finds what rows lack and writes them, the fetcher loads, and the keeper stores.

use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use serde_json::json;
use tokio::sync::mpsc::UnboundedSender;

use super::super::Driver;
use super::super::lanes::{self, Line};
use super::super::plan::Plan;
use super::Amendments;
use crate::catalog::{Id, tables};
use crate::channel::Backend;
use crate::deputy::media::{Finding, MediaDeputy};
use crate::deputy::{Accepted, Effect};
use crate::error::{Error, Result, unless_stopped};
use crate::media::{Fetcher, Keeper, Outcome, Want};
use crate::outbound::Link;
use crate::preview;
use crate::resolver::Resolver;
use crate::run::{Patience, Phase};

/// Bounds memory, and the files that wait on disk.
const MAX_UNDER_WAY: usize = 1000;
const ROWS_A_SURVEY: usize = 250;
const BETWEEN_LOOKS_FOR_A_STOP: Duration = Duration::from_millis(50);

pub struct Flow<'a> {
    pub driver: &'a Driver<'a>,
    pub deputy: &'a MediaDeputy<'a>,
    pub amendments: &'a Amendments<'a>,
    pub files: &'a Path,
}

/// The way to the other two threads, and back.
struct Ring {
    orders: UnboundedSender<(Want, Option<Instant>)>,
    outcomes: Receiver<Vec<(Id, Outcome)>>,
}

/// The entities whose images are under way, each by its first row.
#[derive(Default)]
struct Waiting<'l> {
    by_source: HashMap<Id, Vec<u32>>,
    entities: HashMap<u32, Waiter<'l>>,
}

struct Waiter<'l> {
    repeats: &'l [Line],
    lacking: usize,
    is_postponed: bool,
}

impl<'a> Flow<'a> {
    /// Counts as if each download worked.
    pub fn foretell(&self, lines: &[Line], is_final: bool) -> Result<()> {
        let (mut backend, mut new) = (None, HashSet::default());
        for batch in lanes::lanes(lines, ROWS_A_SURVEY).concat() {
            for (line, Finding { mut accepted, wants, .. }) in batch.iter().zip(self.survey(batch, &mut backend)?) {
                for want in wants.iter().filter(|want| want.known.is_none()) {
                    accepted.effect = Effect::Updated;
                    if new.insert(want.source.key) && self.driver.foresight.is_some() {
                        let link = Link::redact(&want.source.text);
                        accepted.entries.push(preview::Entry::new(preview::Action::Create, tables::MEDIA.name, link));
                    }
                }
                self.driver.list(line, std::mem::take(&mut accepted.entries))?;
                let count = Accepted { effect: accepted.effect, ..Accepted::default() };
                self.amendments.settle(line, Ok(if is_final { accepted } else { count }));
            }
        }
        self.driver.monitor.count_created(tables::MEDIA.name, if is_final { new.len() } else { 0 });
        Ok(())
    }

    /// Returns the rows that the deadline has left undone.
    pub fn run(&self, lines: &[Line], deadline: Option<Instant>, resolver: &mut Resolver) -> Result<Vec<u32>> {
        let monitor = self.driver.monitor;
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            let start = || {
                monitor.enter(Phase::Media);
                let folder = monitor.mailbox.ask("mediaFolder", json!({}))?;
                let fetcher = Fetcher::new(&self.driver.scene.options, self.files, folder)?;
                let ((orders, ordered), (arrivals, arrived)) =
                    (tokio::sync::mpsc::unbounded_channel(), mpsc::channel());
                let (kept, outcomes) = mpsc::channel();
                threads.push(scope.spawn(|| fetcher.run(ordered, arrivals).inspect_err(|_| monitor.stop())));
                threads.push(scope.spawn(|| {
                    let keeper = Keeper { request: self.driver.request, monitor, entity: self.amendments.entity };
                    keeper.run(arrived, kept, &mut *self.driver.connector.connect()?)
                }));
                Ok(Ring { orders, outcomes })
            };
            let result = self.lead(lines, deadline, start, resolver).inspect_err(|_| monitor.stop());
            for thread in threads {
                unless_stopped(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
            }
            result
        })
    }

    fn lead(
        &self,
        lines: &[Line],
        deadline: Option<Instant>,
        mut start: impl FnMut() -> Result<Ring>,
        resolver: &mut Resolver,
    ) -> Result<Vec<u32>> {
        let (monitor, mut batches) = (self.driver.monitor, lanes::lanes(lines, ROWS_A_SURVEY).concat().into_iter());
        let (mut backend, mut ring, mut waiting) = (None, None, Waiting::default());
        let (mut ready, mut postponed, mut undone) = (Vec::new(), Vec::new(), lines.len());
        while undone > 0 {
            monitor.count_media_left(undone);
            let batch = (waiting.by_source.len() < MAX_UNDER_WAY).then(|| batches.next()).flatten().unwrap_or_default();
            let mut findings = self.survey(batch, &mut backend)?.into_iter();
            for repeats in batch.chunk_by(|a, b| a.key == b.key) {
                let mut findings: Vec<Finding> = findings.by_ref().take(repeats.len()).collect();
                let wants: Vec<Want> = findings.iter_mut().flat_map(|it| std::mem::take(&mut it.wants)).collect();
                if !wants.is_empty() {
                    // The first entity always gets its images, or a job might never advance.
                    let deadline = deadline.filter(|_| ring.is_some());
                    let ring = if let Some(ring) = &ring { ring } else { ring.insert(start()?) };
                    waiting.add(repeats, wants).for_each(|want| drop(ring.orders.send((want, deadline))));
                } else if findings.iter().any(|it| it.settles || it.accepted.effect != Effect::Unchanged) {
                    ready.extend(repeats);
                } else {
                    repeats
                        .iter()
                        .zip(findings)
                        .try_for_each(|(line, it)| self.driver.settle(line, Ok(it.accepted)))?;
                    undone -= repeats.len();
                }
            }
            let patience = if batch.is_empty() { BETWEEN_LOOKS_FOR_A_STOP } else { Duration::ZERO };
            for (source, outcome) in ring.as_ref().map_or(Ok(Vec::new()), |ring| ring.collect(patience))? {
                for waiter in waiting.resolve(source, outcome == Outcome::Postponed) {
                    if waiter.is_postponed {
                        postponed.extend(waiter.repeats);
                        undone -= waiter.repeats.len();
                    } else {
                        ready.extend(waiter.repeats);
                    }
                }
                if outcome != Outcome::Postponed {
                    self.deputy.learn(source, outcome);
                }
            }
            undone -= ready.len();
            self.driver.write(Plan { others: std::mem::take(&mut ready), ..Plan::default() }, resolver)?;
            if monitor.is_stopping() {
                return Err(Error::Stopped);
            }
        }
        self.foretell(&postponed, false)?;
        Ok(postponed.iter().map(|line| line.span.row).collect())
    }

    fn survey(&self, lines: &[Line], backend: &mut Option<Box<dyn Backend>>) -> Result<Vec<Finding>> {
        let records = self.driver.spool().read(&Vec::from_iter(lines.iter().map(|line| line.span)))?;
        let backend =
            if let Some(backend) = backend { backend } else { backend.insert(self.driver.connector.connect()?) };
        Patience::insist(self.driver.monitor, || self.deputy.survey(&records, &mut **backend))
    }
}

impl Ring {
    /// The keeper hangs up only after a stop or with an error of its own.
    fn collect(&self, patience: Duration) -> Result<Vec<(Id, Outcome)>> {
        match self.outcomes.recv_timeout(patience) {
            Ok(first) => Ok(first.into_iter().chain(self.outcomes.try_iter().flatten()).collect()),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(Error::Stopped),
        }
    }
}

impl<'l> Waiting<'l> {
    /// Returns the wants that are not under way yet.
    fn add(&mut self, repeats: &'l [Line], wants: Vec<Want>) -> impl Iterator<Item = Want> {
        let row = repeats[0].span.row;
        self.entities.insert(row, Waiter { repeats, lacking: wants.len(), is_postponed: false });
        wants.into_iter().filter(move |want| {
            let rows = self.by_source.entry(want.source.key).or_default();
            rows.push(row);
            rows.len() == 1
        })
    }

    /// Returns the entities that lack nothing more.
    fn resolve(&mut self, source: Id, is_postponed: bool) -> Vec<Waiter<'l>> {
        let rows = self.by_source.remove(&source).unwrap_or_default();
        let complete = |row| {
            let Entry::Occupied(mut waiter) = self.entities.entry(row) else { return None };
            waiter.get_mut().lacking -= 1;
            waiter.get_mut().is_postponed |= is_postponed;
            (waiter.get().lacking == 0).then(|| waiter.remove())
        };
        rows.into_iter().filter_map(complete).collect()
    }
}
