//! Pass A: compares each row with the shop, and writes nothing.

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::Driver;
use super::lanes::{self, Lane, Line};
use crate::catalog::Id;
use crate::channel::{Backend, Lock};
use crate::deputy::{Accepted, Comparison, Effect, Pace};
use crate::error::Result;
use crate::limit::Tally;
use crate::resolver::Resolver;
use crate::run::{Patience, Slice};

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
    tally: Tally,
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
        let (all_rows, failed_rows) = (rows + lines.len(), self.monitor.failed_rows());
        let judge = |mut tally: Tally| {
            tally.failed_rows += failed_rows;
            self.enforce(if self.is_judged() { tally.breaches(all_rows, &self.scene.options) } else { Vec::new() })
        };
        if self.deputy.pace() == Pace::Whole {
            self.replay(&mut lines)?;
            return self.plan_whole(lines, resolver, judge);
        }
        lanes::arrange(&mut lines);
        let (range, all) = (lanes::slice(&lines, slice), lines.len());
        self.monitor.note_slice(rows + range.len(), Some(range.end).filter(|next| *next < all));
        let tally = self.look_ahead(if self.is_judged() { &lines[range.end..] } else { &[] }, resolver)?;
        lines.truncate(range.end);
        lines.drain(..range.start);
        self.replay(&mut lines)?;
        let findings = Mutex::new(Findings { tally, ..Findings::default() });
        let lanes = self.lanes(&lines);
        self.crew().spread(&lanes, |lane, backend| {
            self.compare_lane(lane, resolver, backend, |batch, comparison| self.examine(batch, comparison, &findings))
        })?;
        drop(lines);

        let Findings { mut differing, unchanged_variants, first_needs, tally } = findings.into_inner();
        judge(tally)?;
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
        if self.scene.options.dry_run {
            self.rehearse(differing, resolver)?;
            self.announce(resolver.creation(first_needs.into_keys()).implied(std::iter::empty()), resolver)?;
            return Ok(Plan::default());
        }
        let founding: HashSet<u64> = first_needs.into_values().map(|(_, family)| family).collect();

        let founders = differing.extract_if(.., |line| founding.contains(&line.family())).collect();
        Ok(Plan { founders, others: differing })
    }

    /// Once one row differs, the next pass gets all: an unchanged or failed one may still rename or order the others.
    fn plan_whole(&self, lines: Vec<Line>, resolver: &Resolver, judge: impl Fn(Tally) -> Result<()>) -> Result<Plan> {
        let comparison = self.compare_patiently(&lines, resolver, &mut *self.connector.connect()?)?;
        self.monitor.count_checked(lines.len());
        let mut tally = Tally::default();
        tally.add(&comparison);
        let Comparison { outcomes, .. } = comparison;
        if let Err(limited) = judge(tally) {
            let mut failed = lines.iter().zip(outcomes).filter(|(_, outcome)| outcome.is_err());
            return failed.try_for_each(|(line, outcome)| self.settle(line, outcome)).and(Err(limited));
        }
        let accepted = || outcomes.iter().flatten();
        if !self.scene.options.dry_run && accepted().any(|row| matches!(row.effect, Effect::Created | Effect::Updated))
        {
            return Ok(Plan { founders: lines, others: Vec::new() });
        }
        let creation = resolver.creation(accepted().flat_map(|row| &row.needs).copied());
        self.announce(creation.implied(accepted().map(|row| row.entity)), resolver)?;
        lines.iter().zip(outcomes).try_for_each(|(line, outcome)| self.settle(line, outcome))?;
        Ok(Plan::default())
    }

    pub(super) fn compare_patiently(
        &self,
        lines: &[Line],
        resolver: &Resolver,
        backend: &mut dyn Backend,
    ) -> Result<Comparison> {
        Patience::insist(self.monitor, || self.compare(lines, resolver, Lock::None, backend))
    }

    /// Hands each batch on, with an outcome for each of its rows.
    pub(super) fn compare_lane(
        &self,
        lane: &Lane,
        resolver: &Resolver,
        backend: &mut dyn Backend,
        take: impl Fn(&[Line], Comparison) -> Result<()>,
    ) -> Result<()> {
        // The later batches of a large family must see the parent as its rows would leave it.
        let parent_rows: Vec<Line> =
            lane[0].iter().copied().take_while(|line| lane.len() > 1 && line.parent.is_none()).collect();
        for (number, &batch) in lane.iter().enumerate() {
            let replayed = if number == 0 { &[] } else { &parent_rows[..] };
            let mut comparison = self.compare_patiently(&[replayed, batch].concat(), resolver, backend)?;
            comparison.outcomes.drain(..replayed.len());
            take(batch, comparison)?;
        }
        Ok(())
    }

    fn examine(&self, batch: &[Line], comparison: Comparison, findings: &Mutex<Findings>) -> Result<()> {
        let dry_run = self.scene.options.dry_run;
        self.monitor.count_checked(batch.len());
        let mut findings = findings.lock();
        findings.tally.add(&comparison);
        for (line, outcome) in batch.iter().zip(comparison.outcomes) {
            let Ok(accepted) = &outcome else {
                self.settle(line, outcome)?;
                continue;
            };
            let follows_parent = line.parent.is_some();
            let line = Line { parent: accepted.parent, ..*line };
            for &draft in &accepted.needs {
                let need = (line.span.row, line.family());
                findings.first_needs.entry(draft).and_modify(|first| *first = need.min(*first)).or_insert(need);
            }
            match (accepted.effect, line.parent) {
                (Effect::Updated, None) if dry_run => {
                    findings.differing.push(line);
                    self.settle(&line, outcome)?
                }
                (_, parent) if dry_run && (parent.is_none() || follows_parent) => self.settle(&line, outcome)?,
                (Effect::Skipped, _) | (Effect::Unchanged, None) => self.settle(&line, outcome)?,
                (Effect::Unchanged, Some(_)) => findings.unchanged_variants.push((line, accepted.entity)),
                _ => findings.differing.push(line),
            }
        }
        Ok(())
    }
}
