//! A feed's steps around the passes: before them it takes stock, and after them it cleans up.

mod agenda;
mod cleanup;
mod roll_call;

use agenda::Agenda;

use super::Driver;
use super::lanes::Line;
use crate::catalog::{Changes, Id, Value};
use crate::channel::{Backend, Request, Select};
use crate::deputy::product::numbers_of;
use crate::error::Result;
use crate::feed::{Census, Feed, check_rows};
use crate::run::{Level, Patience};
use crate::source::Span;

/// What a run with a feed keeps between its steps.
#[derive(Default)]
pub struct Round {
    /// The rows that the deputy sees. A job's last slice needs them all.
    spans: Vec<Span>,
    survey: Option<Survey>,
}

struct Survey {
    census: Census,
    job_start: Option<Value>,
    /// `None` if nothing may be cleaned up.
    agenda: Option<Agenda>,
}

impl Driver<'_> {
    /// Writes nothing. Of a job's slices, the first takes stock of the whole file.
    pub(super) fn open_round(&self, lines: &[Line]) -> Result<Round> {
        let Some(feed) = self.feed else { return Ok(Round::default()) };
        self.monitor.open_cleanup();
        let rows = self.rewritten.map_or(lines.len(), |it| it.origins.len()) + self.source.misshapen_rows().count();
        check_rows(rows, &self.scene.options)?;
        let spans = Vec::from_iter(lines.iter().map(|line| line.span));
        let is_first = self.request.slice.is_none_or(|slice| slice.start == 0);
        let survey = is_first.then(|| self.monitor.stage("feed", || self.survey(feed, &spans))).transpose()?;
        Ok(Round { spans, survey })
    }

    /// Also where the plan has tripped a limit of its own, so that whoever then forces the run knows of both.
    pub(super) fn judge_round<T>(&self, round: &Round, plan: Result<T>) -> Result<T> {
        let agenda = round.survey.as_ref().and_then(|survey| survey.agenda.as_ref());
        let judged = self.enforce(agenda.and_then(|agenda| agenda.breach.clone()).into_iter().collect());
        plan.and_then(|plan| judged.map(|()| plan))
    }

    /// Before the rows are written, so that another feed's cleanup spares them meanwhile. New products join with their batch.
    pub(super) fn enlist(&self, round: &Round) -> Result<()> {
        const AT_ONCE: usize = 2000;
        let Some((feed, survey)) = self.feed.zip(round.survey.as_ref()).filter(|_| !self.scene.options.dry_run) else {
            return Ok(());
        };
        let enlist = |products: &[Id], backend: &mut dyn Backend| {
            let (numbers, mut changes) = (numbers_of(products.iter().copied(), backend)?, Changes::default());
            let stored = products.iter().filter_map(|id| numbers.get_key_value(id));
            stored.for_each(|(id, number)| feed.enlist(*id, number, &mut changes));
            backend.send(Request::Begin)?;
            let written = backend.send(Request::Write(changes)).and_then(|()| self.commit_batch(None, backend));
            written.map(drop).inspect_err(|_| drop(backend.send(Request::Rollback)))
        };
        let batches = Vec::from_iter(survey.census.newcomers.chunks(AT_ONCE));
        self.crew().spread(&batches, |products, backend| Patience::insist(self.monitor, || enlist(products, backend)))
    }

    /// Only once all rows of the file have had their turn.
    pub(super) fn close_round(&self, mut round: Round) -> Result<()> {
        let Some(feed) = self.feed else { return Ok(()) };
        if self.scene.options.cleanup.is_some() && !self.monitor.has_next_slice() && !self.monitor.is_stopping() {
            if round.survey.is_none() {
                round.survey = Some(self.monitor.stage("feed", || self.survey(feed, &round.spans))?);
                self.judge_round(&round, Ok(()))?;
            }
            round.survey.iter().try_for_each(|survey| match &survey.agenda {
                Some(agenda) => self.monitor.stage("cleanup", || self.clean_up(feed, survey, agenda)),
                None => {
                    self.monitor.log(Level::Warning, 0, withheld(&survey.census.roll.unreadable));
                    Ok(())
                }
            })?;
        }
        self.monitor.close_cleanup();
        Ok(())
    }

    fn survey(&self, feed: &Feed, spans: &[Span]) -> Result<Survey> {
        let mut census = Census::of(self.call_roll(spans)?);
        let job_start = self.crew().patiently(|backend| {
            let job = self.request.job.as_ref().map(|job| Select::new("fujin_job", ["started_at"]).with("id", job.id));
            let job_start = job.map(|job| backend.select(job)).transpose()?.and_then(|mut job| job.cells.pop());
            census.take(feed, job_start.as_ref().filter(|_| !self.is_judged()), backend).map(|()| job_start)
        })?;
        let mut survey = Survey { census, job_start, agenda: None };
        if self.scene.options.cleanup.is_some() && survey.census.roll.unreadable.is_empty() {
            survey.agenda = Some(self.agenda(feed, &survey)?);
        }
        Ok(survey)
    }
}

fn withheld(unreadable: &[u32]) -> String {
    let others = if unreadable.len() > 1 { format!(" and of {} more", unreadable.len() - 1) } else { String::new() };
    format!("nothing is cleaned up, as the key of row {}{others} cannot be read", unreadable[0])
}
