//! Runs an import: reads the file, plans without writing, then writes the rows that differ.

mod feed;
mod foresight;
mod lanes;
mod limits;
mod media;
mod plan;
mod reading;
mod resuming;
mod rewriting;
mod writing;

use foresight::Foresight;
use lanes::{Lane, Line};
use media::{Amendments, MediaRows};
use reading::Source;
use rewriting::Rewritten;

use super::blueprint::Cast;
use super::inquiry::{Inquiry, Verdicts};
use super::{Accepted, Agent, Comparison, Context, Deputy, Pace, Scene, Strategy};
use crate::channel::{Backend, Connector, Lock};
use crate::error::Result;
use crate::feed::{Feed, check_rows};
use crate::indexer::{Indexer, Sweep};
use crate::mapping::{Column, Mapping, RowError};
use crate::preview::Preview;
use crate::resolver::Resolver;
use crate::run::{Crew, Failures, Ledger, Level, Monitor, Phase, Request};
use crate::source::{Span, Spool};
use crate::undo::Recorder;

/// What the threads of an import share.
struct Driver<'a> {
    deputy: &'a dyn Deputy,
    scene: &'a Scene,
    source: &'a Source,
    rewritten: Option<&'a Rewritten>,
    connector: &'a dyn Connector,
    monitor: &'a Monitor,
    failures: &'a Failures,
    request: &'a Request,
    /// `None` if all derived data are left to Shopware.
    indexer: Option<&'a Indexer>,
    /// `None` if the run cannot be undone.
    recorder: Option<&'a Recorder>,
    /// `None` unless the run is a job that can be resumed.
    ledger: Option<&'a Ledger>,
    feed: Option<&'a Feed>,
    verdicts: Verdicts,
    /// In a dry run.
    foresight: Option<&'a Foresight>,
    /// Gathers the rows for the pass of media.
    media: Option<&'a MediaRows<'a>>,
    /// In that pass, the rows have been counted already.
    amendments: Option<&'a Amendments<'a>>,
}

pub fn import(request: &Request, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    let options = &request.options;
    let agent = Agent::of(&request.data_type, request.plugin_type.as_ref())?;
    let preview = Preview::new(request)?;
    let goes_on = |_| !monitor.is_stopping();
    let (file, header, profile) =
        monitor.stage("open", || agent.open(&request.file, options, &request.work_directory, &goes_on))?;
    let agent = profile.as_ref().map_or(agent, |profile| profile.agent);
    for note in header.note.iter().cloned().chain(profile.as_ref().map(|profile| profile.notice())) {
        monitor.log(Level::Info, 0, note);
    }
    if header.names.width() == 0 || monitor.is_stopping() {
        if !monitor.is_stopping() {
            check_rows(0, options)?;
        }
        monitor.close_count();
        return show(preview, monitor);
    }

    let mut backend = monitor.stage("connect", || connector.connect())?;
    let (scene, Cast { deputy, mut resolver, dropped }, rewrite, columns) =
        monitor.stage("resolve", || -> Result<_> {
            let mut scene = Scene::load(request, &mut *backend)?;
            profile.iter().for_each(|profile| profile.adapt(&mut scene.options));
            let Mapping { mut columns, unknown, rewrite, .. } = agent.mapping(&header.names, &scene)?;
            if !unknown.is_empty() {
                monitor.log(Level::Warning, 0, format!("unknown columns are ignored: {}", unknown.join(", ")));
            }
            let warn = |warning| monitor.log(Level::Warning, 0, warning);
            scene.strategy = Strategy::new(agent, &mut columns, (&scene.options, &scene.shop), warn)?;
            let cast = Cast::new(agent, &columns, (&scene, &request.shop.html), &mut *backend)?;
            Ok((scene, cast, rewrite, columns))
        })?;
    for Column { header, .. } in dropped {
        monitor.log(Level::Warning, 0, format!("the column {header} is ignored: this Shopware does not have it"));
    }

    let read = monitor.stage("read", || {
        Source::read(file, &header, &request.work_directory, (&*deputy, &scene), &mut *backend, monitor)
    })?;
    let Some((source, mut lines)) = read else { return Ok(()) };
    let rewritten = rewrite.map(|rewrite| {
        let (rows, cast) = ((&source, &mut lines), (&*deputy, &scene));
        monitor.stage("map", || Rewritten::new(rewrite, rows, &request.work_directory, cast, &mut *backend, monitor))
    });
    let rewritten = rewritten.transpose()?;
    lanes::relate(
        &mut lines,
        rewritten.as_ref().map_or(&source.spool, |it| &it.spool),
        (&*deputy, &scene),
        &mut *backend,
    )?;
    let indexer = request.derive.as_ref().map(|it| Indexer::load(it, &request.shop.html, &mut *backend)).transpose()?;
    drop(backend);
    let failures = Failures::new(&request.work_directory)?;
    let media = deputy.media().and_then(|it| MediaRows::new(it, &lines, (deputy.pace(), &scene), request, monitor));
    let job = request.job.as_ref().filter(|_| !options.dry_run && source.original.is_some());
    let ledger = job.map(|job| Ledger::new(job.id, media.is_some()));
    let foresight = preview.map(|preview| Foresight::new(preview, agent, &columns));

    let recorder = request.job.as_ref().filter(|job| job.undoable).map(|job| Recorder::new(job.id));
    let feed = options.feed.as_ref().map(|name| Feed::new(name, request.job.as_ref().map(|job| job.id)));
    let driver = Driver {
        deputy: &*deputy,
        scene: &scene,
        source: &source,
        rewritten: rewritten.as_ref(),
        connector,
        monitor,
        failures: &failures,
        request,
        indexer: indexer.as_ref(),
        recorder: recorder.as_ref(),
        ledger: ledger.as_ref(),
        feed: feed.as_ref(),
        verdicts: Verdicts::default(),
        foresight: foresight.as_ref(),
        media: media.as_ref(),
        amendments: None,
    };
    let result = driver.take_through(lines, &mut resolver);
    let reported = failures.report((&header, &source.styles), &source.spool, request, monitor);
    result.and(reported)?;
    show(foresight.map(|it| it.preview), monitor)?;
    if let Some(indexer) = &indexer {
        if !options.dry_run {
            monitor.stage("derive", || Sweep::new(indexer, request, connector, monitor).catch_up())?;
        }
        monitor.note_derived(indexer.summary());
    }
    Ok(())
}

/// A dry run that was stopped has seen only a part of the file, and shows nothing.
fn show(preview: Option<Preview>, monitor: &Monitor) -> Result<()> {
    let goes_on = || !monitor.is_stopping();
    let Some(preview) = preview.filter(|_| goes_on()) else { return Ok(()) };
    monitor.stage("preview", || preview.finish(goes_on)).map(|changes| monitor.note_preview(changes))
}

impl Driver<'_> {
    /// The passes, and what must come before and between them.
    fn take_through(&self, lines: Vec<Line>, resolver: &mut Resolver) -> Result<()> {
        let monitor = self.monitor;
        self.open_ledger()?;
        let round = self.open_round(&lines)?;
        if let Some(media) = self.media.filter(|media| media.is_second_sweep()) {
            monitor.stage("plan", || self.recall(media, lines, resolver))?;
        } else {
            let plan = self.judge_round(&round, monitor.stage("plan", || self.plan(lines, resolver)))?;
            self.check_source()?;
            monitor.enter(Phase::Importing);
            self.enlist(&round)?;
            monitor.stage("write", || self.write(plan, resolver))?;
        }
        if let Some(media) = self.media {
            monitor.stage("media", || self.illustrate(media, resolver))?;
        }
        self.close_ledger()?;
        self.close_round(round)
    }

    fn crew(&self) -> Crew<'_> {
        let concurrency = if self.deputy.pace() == Pace::Parallel { self.scene.options.concurrency } else { 1 };
        Crew { connector: self.connector, monitor: self.monitor, concurrency }
    }

    /// The rows as the deputy sees them.
    fn spool(&self) -> &Spool {
        self.rewritten.map_or(&self.source.spool, |it| &it.spool)
    }

    fn compare(
        &self,
        lines: &[Line],
        resolver: &Resolver,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<Comparison> {
        let spans: Vec<Span> = lines.iter().map(|line| line.span).collect();
        let rough = lock == Lock::None && !self.scene.options.dry_run;
        let styles = self.rewritten.map_or(&self.source.styles, |it| &it.styles);
        let (records, inquiry) = (self.spool().read(&spans)?, Inquiry::new(self.monitor, &self.verdicts));
        let context = Context { scene: self.scene, resolver, inquiry: &inquiry, styles, lock, rough };
        loop {
            let comparison = self.deputy.compare(&records, context, backend)?;
            if !inquiry.settle(lock, backend)? {
                return Ok(comparison);
            }
        }
    }

    fn lanes<'l>(&self, arranged: &'l [Line]) -> Vec<Lane<'l>> {
        match self.deputy.pace() {
            Pace::Whole => vec![vec![arranged]],
            _ => lanes::lanes(arranged, self.scene.options.batch_size),
        }
    }

    /// Counts a row whose result is final.
    fn tally(&self, line: &Line, outcome: Result<Accepted, RowError>) -> Result<()> {
        if let (Some(media), Ok(accepted)) = (self.media, &outcome) {
            media.note(line, accepted);
        }
        if let Some(amendments) = self.amendments {
            amendments.settle(line, outcome);
            return Ok(());
        }
        match outcome {
            Ok(mut accepted) => {
                self.foresee(line, &mut accepted)?;
                self.monitor.accept(line.span.row, accepted)
            }
            Err(error) => {
                self.failures.add(self.rewritten.map_or(line.span, |it| it.origin(line.span)), &error, self.monitor)?
            }
        }
        Ok(())
    }
}
