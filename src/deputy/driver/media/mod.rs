//! Pass C: loads the images that the shop lacks, and writes each entity's once they are all there.
//!
//! A job in slices takes it as a second sweep through the file, so that no slice's prices wait for another's images.
//! The positions of that sweep follow those of the rows.

mod flow;

use std::time::{Duration, Instant};

use flow::Flow;
use parking_lot::Mutex;

use super::Driver;
use super::lanes::{self, Line};
use crate::catalog::Id;
use crate::deputy::media::{Due, MediaColumns, MediaDeputy};
use crate::deputy::{Accepted, Effect, Pace, Scene};
use crate::error::Result;
use crate::mapping::RowError;
use crate::resolver::Resolver;
use crate::run::{Level, Monitor, Phase, Request, Slice};
use crate::source::Span;

/// The accepted rows of a file that has columns for media.
pub struct MediaRows<'a> {
    columns: &'a MediaColumns,
    pub due: Option<Due>,
    rows: Mutex<Vec<MediaRow>>,
    sweep: Sweep,
    /// How many rows the file has.
    all: usize,
    /// The first position of a slice, and its rows from there on.
    slice: (usize, Vec<u32>),
}

#[derive(Clone, Copy)]
struct MediaRow {
    span: Span,
    key: u64,
    entity: Id,
    has_created: bool,
    /// Whether it stands among the unchanged rows of this run's counts.
    is_unchanged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Only,
    /// Counts as a dry run does.
    First,
    /// Counts nothing.
    Second,
}

/// Amends the counts of the passes before.
pub struct Amendments<'a> {
    entity: &'static str,
    /// Sorted.
    unchanged: Vec<u32>,
    is_dry: bool,
    monitor: &'a Monitor,
}

impl<'a> MediaRows<'a> {
    pub fn new(
        columns: &'a MediaColumns,
        lines: &[Line],
        (pace, scene): (Pace, &Scene),
        request: &Request,
        monitor: &Monitor,
    ) -> Option<Self> {
        if request.media.is_none() {
            monitor.log(Level::Warning, 0, "the columns for media are ignored: this host stores no files".into());
            return None;
        }
        let due = Due::new(columns, scene);
        let mut this =
            Self { columns, due, rows: Mutex::default(), sweep: Sweep::Only, all: lines.len(), slice: (0, Vec::new()) };
        let Some(slice) = request.slice.filter(|_| !request.options.dry_run && !lines.is_empty()) else {
            return Some(this);
        };
        let (mut lines, start) = (lines.to_vec(), slice.start.checked_sub(this.all));
        let slice = Slice { start: start.unwrap_or(slice.start), ..slice };
        let range = if pace == Pace::Whole {
            slice.start.min(this.all)..this.all
        } else {
            lanes::arrange(&mut lines);
            lanes::slice(&lines, slice)
        };
        this.sweep = match start {
            Some(_) => Sweep::Second,
            None if range.len() < this.all => Sweep::First,
            None => Sweep::Only,
        };
        this.slice = (range.start, lines[range].iter().map(|line| line.span.row).collect());
        Some(this)
    }

    pub fn is_second_sweep(&self) -> bool {
        self.sweep == Sweep::Second
    }

    pub fn note(&self, line: &Line, accepted: &Accepted) {
        if accepted.entity == Id::NONE || accepted.effect == Effect::Skipped && self.due.is_none() {
            return;
        }
        let is_unchanged = accepted.effect == Effect::Unchanged && self.sweep != Sweep::Second;
        let (entity, has_created) = (accepted.entity, accepted.effect == Effect::Created);
        self.rows.lock().push(MediaRow { span: line.span, key: line.key, entity, has_created, is_unchanged });
    }

    /// In the file's order.
    fn take(&self) -> Vec<MediaRow> {
        let mut rows = std::mem::take(&mut *self.rows.lock());
        // A repeat that adds nothing to a new entity is settled by the plan, with an id that the entity did not get.
        rows.sort_unstable_by_key(|row| (row.key, !row.has_created));
        for repeats in rows.chunk_by_mut(|a, b| a.key == b.key).filter(|repeats| repeats[0].has_created) {
            let entity = repeats[0].entity;
            repeats.iter_mut().filter(|row| !row.has_created).for_each(|row| row.entity = entity);
        }
        rows.sort_unstable_by_key(|row| row.span.row);
        rows
    }

    /// Where the job goes on, given the rows that have not had their turn.
    fn next(&self, mut postponed: Vec<u32>) -> Option<usize> {
        let (start, rows) = &self.slice;
        postponed.sort_unstable();
        let end = start + rows.iter().position(|row| postponed.binary_search(row).is_ok()).unwrap_or(rows.len());
        match self.sweep {
            Sweep::First => Some(start + rows.len()),
            _ => (end < self.all).then_some(self.all + end),
        }
    }
}

impl Amendments<'_> {
    /// Nothing that goes wrong with an image fails its row.
    pub fn settle(&self, line: &Line, outcome: Result<Accepted, RowError>) {
        let accepted = outcome
            .unwrap_or_else(|error| Accepted { warnings: vec![format!("media: {error}")], ..Accepted::default() });
        let (is_updated, was_unchanged) =
            (accepted.effect == Effect::Updated, self.unchanged.binary_search(&line.span.row).is_ok());
        let changed = [(self.entity, accepted.entity)];
        match is_updated && !self.is_dry {
            true if was_unchanged => self.monitor.count_touched(&changed),
            true => self.monitor.note_changed(changed.into_iter()),
            false => {}
        }
        self.monitor.amend(line.span.row, is_updated && was_unchanged, accepted);
    }
}

impl Driver<'_> {
    /// In place of the passes before: finds the entities of the slice's rows, and writes nothing.
    pub(super) fn recall(&self, media: &MediaRows, mut lines: Vec<Line>, resolver: &Resolver) -> Result<()> {
        let mut rows = media.slice.1.clone();
        rows.sort_unstable();
        let is_due = |line: &Line| rows.binary_search(&line.span.row).is_ok();
        if self.deputy.pace() != Pace::Whole {
            lines.retain(is_due);
            lanes::arrange(&mut lines);
        }
        let backend = &mut *self.connector.connect()?;
        for batch in self.lanes(&lines).concat() {
            let outcomes = self.compare_patiently(batch, resolver, backend)?.outcomes;
            for (line, outcome) in batch.iter().zip(outcomes).filter(|(line, _)| is_due(line)) {
                outcome.iter().for_each(|accepted| media.note(line, accepted));
            }
        }
        self.monitor.note_slice(0, None);
        Ok(())
    }

    pub(super) fn illustrate(&self, media: &MediaRows, resolver: &mut Resolver) -> Result<()> {
        let Some(host) = &self.request.media else { return Ok(()) };
        if media.is_second_sweep() {
            self.monitor.enter(Phase::Media);
        }
        let mut deputy = MediaDeputy::new(media.columns, self.scene, &host.files)?;
        let (mut lines, mut unchanged) = (Vec::new(), Vec::new());
        for rows in media.take().chunks(self.scene.options.batch_size) {
            let records = self.spool().read(&Vec::from_iter(rows.iter().map(|row| row.span)))?;
            for (row, _) in rows.iter().zip(records).filter(|(row, record)| deputy.admit(record, row.entity)) {
                let key = u128::from_be_bytes(row.entity.0);
                lines.push(Line { span: row.span, key: key as u64 ^ (key >> 64) as u64, parent: None });
                unchanged.extend(row.is_unchanged.then_some(row.span.row));
            }
        }
        lanes::arrange(&mut lines);
        if !media.slice.1.is_empty() {
            // The first rows of a slice must be those that are done when its time is up.
            let positions: foldhash::HashMap<u32, usize> = media.slice.1.iter().copied().zip(0..).collect();
            let mut entities: Vec<&[Line]> = lines.chunk_by(|a, b| a.key == b.key).collect();
            entities.sort_by_key(|repeats| positions.get(&repeats[0].span.row));
            lines = entities.concat();
        }

        self.monitor.count_media_left(lines.len());
        let is_dry = self.scene.options.dry_run || media.sweep == Sweep::First;
        let amendments = Amendments { entity: media.columns.entity(), unchanged, is_dry, monitor: self.monitor };
        let verdicts = Default::default();
        let driver = Driver { deputy: &deputy, media: None, amendments: Some(&amendments), verdicts, ..*self };
        driver.replay_with(&mut lines, |line, outcome| {
            // The second sweep gives the warnings.
            let count =
                Accepted { effect: outcome.as_ref().map(|it| it.effect).unwrap_or_default(), ..Accepted::default() };
            amendments.settle(line, if is_dry { Ok(count) } else { outcome });
            Ok(())
        })?;
        let seconds = self.request.slice.and_then(|slice| slice.seconds);
        let flow = Flow { driver: &driver, deputy: &deputy, amendments: &amendments, files: &host.files };
        let postponed = match is_dry {
            true => flow.foretell(&lines, media.sweep == Sweep::Only).map(|()| Vec::new())?,
            false => flow.run(&lines, seconds.map(|it| Instant::now() + Duration::from_secs(it)), resolver)?,
        };
        self.monitor.count_media_left(0);
        if !media.slice.1.is_empty() {
            self.monitor.note_next(media.next(postponed));
        }
        Ok(())
    }
}
