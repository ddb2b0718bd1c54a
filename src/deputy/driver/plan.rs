//! Pass A: compares each row with the shop, and writes nothing.

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::Driver;
use super::lanes::{self, Lane, Line};
use crate::catalog::Id;
use crate::channel::{Backend, Lock};
use crate::deputy::{Accepted, Comparison, Effect, Pace};
use crate::error::{Error, Result};
use crate::mapping::quote;
use crate::resolver::{Entry, Resolver};
use crate::run::{Level, Patience, Slice};

/// The rows to write, arranged.
#[derive(Default)]
pub struct Plan {
    /// The families that are the first to need a missing reference. They create it, one batch at a time.
    pub founders: Vec<Line>,
    pub others: Vec<Line>,
}

#[derive(Default)]
struct Findings {
    differing: Vec<Line>,
    /// They are settled once it is known that their parent does not change.
    unchanged_variants: Vec<(Line, Id)>,
    /// The first row that needs each draft, and its family.
    first_needs: HashMap<Id, (u32, u64)>,
}

impl Driver<'_> {
    pub(super) fn plan(&self, mut lines: Vec<Line>, resolver: &Resolver) -> Result<Plan> {
        let slice = self.request.slice.unwrap_or(Slice { start: 0, rows: usize::MAX, seconds: None });
        let mut rows = if slice.start == 0 { self.settle_unmapped()? } else { 0 };
        for (span, error) in self.source.misshapen().filter(|_| slice.start == 0) {
            self.failures.add(span, &error, self.monitor)?;
            self.monitor.count_checked(1);
            rows += 1;
        }
        if self.deputy.pace() == Pace::Whole {
            self.replay(&mut lines)?;
            return self.plan_whole(lines, resolver);
        }
        lanes::arrange(&mut lines);
        let (range, all) = (lanes::slice(&lines, slice), lines.len());
        self.monitor.note_slice(rows + range.len(), Some(range.end).filter(|next| *next < all));
        lines.truncate(range.end);
        lines.drain(..range.start);
        self.replay(&mut lines)?;
        let findings = Mutex::default();
        let lanes = self.lanes(&lines);
        self.crew().spread(&lanes, |lane, backend| self.examine(lane, resolver, &findings, backend))?;
        drop(lines);

        let Findings { mut differing, unchanged_variants, first_needs } = findings.into_inner();
        if self.scene.options.dry_run {
            self.announce(resolver.creation(first_needs.into_keys()).implied(std::iter::empty()));
            return Ok(Plan::default());
        }
        if !unchanged_variants.is_empty() {
            let changing: HashSet<u64> =
                differing.iter().filter(|line| line.parent.is_none()).map(|line| line.key).collect();
            for (line, entity) in unchanged_variants {
                match changing.contains(&line.family()) {
                    true => differing.push(line),
                    false => self.settle(&line, Ok(Accepted { entity, ..Accepted::default() }))?,
                }
            }
        }
        lanes::arrange(&mut differing);
        let founding: HashSet<u64> = first_needs.into_values().map(|(_, family)| family).collect();

        let founders = differing.extract_if(.., |line| founding.contains(&line.family())).collect();
        Ok(Plan { founders, others: differing })
    }

    /// Once one row differs, the next pass gets all: an unchanged or failed one may still rename or order the others.
    fn plan_whole(&self, lines: Vec<Line>, resolver: &Resolver) -> Result<Plan> {
        let outcomes = self.compare_patiently(&lines, resolver, &mut *self.connector.connect()?)?.outcomes;
        self.monitor.count_checked(lines.len());
        let accepted = || outcomes.iter().flatten();
        if !self.scene.options.dry_run && accepted().any(|row| matches!(row.effect, Effect::Created | Effect::Updated))
        {
            return Ok(Plan { founders: lines, others: Vec::new() });
        }
        let creation = resolver.creation(accepted().flat_map(|row| &row.needs).copied());
        self.announce(creation.implied(accepted().map(|row| row.entity)));
        lines.iter().zip(outcomes).try_for_each(|(line, outcome)| self.settle(line, outcome))?;
        Ok(Plan::default())
    }

    /// Names what a run would create, as that is where typos show.
    fn announce(&self, mut drafts: Vec<&Entry>) {
        const MAX_NAMES: usize = 10;
        self.monitor.count_references(&drafts);
        drafts.sort_by_key(|draft| (draft.reference, &draft.name));
        for drafts in drafts.chunk_by(|a, b| a.reference == b.reference) {
            let names: Vec<String> = drafts.iter().take(MAX_NAMES).map(|draft| quote(&draft.name)).collect();
            let more = if drafts.len() > MAX_NAMES { ", …" } else { "" };
            self.monitor.log(
                Level::Info,
                0,
                format!("would create as {}: {}{more}", drafts[0].reference.noun(), names.join(", ")),
            );
        }
    }

    pub(super) fn compare_patiently(
        &self,
        lines: &[Line],
        resolver: &Resolver,
        backend: &mut dyn Backend,
    ) -> Result<Comparison> {
        let mut patience = Patience::new();
        while !self.monitor.is_stopping() {
            match self.compare(lines, resolver, Lock::None, backend) {
                Ok(comparison) => return Ok(comparison),
                Err(error) => patience.wait(error)?,
            }
        }
        Err(Error::Stopped)
    }

    fn examine(
        &self,
        lane: &Lane,
        resolver: &Resolver,
        findings: &Mutex<Findings>,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let dry_run = self.scene.options.dry_run;
        // The later batches of a large family must see the parent as its rows would leave it.
        let parent_rows: Vec<Line> =
            lane[0].iter().copied().take_while(|line| lane.len() > 1 && line.parent.is_none()).collect();
        for (number, &batch) in lane.iter().enumerate() {
            let replayed = if number == 0 { &[] } else { &parent_rows[..] };
            let comparison = self.compare_patiently(&[replayed, batch].concat(), resolver, backend)?;
            self.monitor.count_checked(batch.len());

            let mut findings = findings.lock();
            for (line, outcome) in batch.iter().zip(comparison.outcomes.into_iter().skip(replayed.len())) {
                let Ok(accepted) = &outcome else {
                    self.settle(line, outcome)?;
                    continue;
                };
                let line = Line { parent: accepted.parent, ..*line };
                for &draft in &accepted.needs {
                    let need = (line.span.row, line.family());
                    findings.first_needs.entry(draft).and_modify(|first| *first = need.min(*first)).or_insert(need);
                }
                match (accepted.effect, line.parent) {
                    _ if dry_run => self.settle(&line, outcome)?,
                    (Effect::Skipped, _) | (Effect::Unchanged, None) => self.settle(&line, outcome)?,
                    (Effect::Unchanged, Some(_)) => findings.unchanged_variants.push((line, accepted.entity)),
                    _ => findings.differing.push(line),
                }
            }
        }
        Ok(())
    }
}
