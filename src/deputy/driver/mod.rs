//! Runs an import: reads the file, plans without writing, then writes the rows that differ.

mod lanes;
mod plan;
mod reading;
mod workers;
mod writing;

use lanes::Line;
use reading::Source;

use super::{Accepted, Agent, Blueprint, Comparison, Context, Deputy, Scene};
use crate::catalog::Id;
use crate::channel::{Backend, Connector, Lock};
use crate::error::Result;
use crate::mapping::{self, ListSyntax, Mapping, RowError};
use crate::resolver::{Collation, Resolver, load_shop};
use crate::run::{Failures, Level, Monitor, Phase, Request};
use crate::source::{CsvFile, Span};

/// What the threads of an import share.
struct Driver<'a> {
    deputy: &'a dyn Deputy,
    scene: &'a Scene,
    source: &'a Source,
    connector: &'a dyn Connector,
    monitor: &'a Monitor,
    failures: &'a Failures,
    owner: Option<&'a str>,
}

pub fn import(request: &Request, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    let options = &request.options;
    let agent = Agent::of(&request.data_type)?;
    let syntax = ListSyntax::new(&options.list_delimiter, &options.category_path_delimiter)?;
    let parent_category: Option<Id> = options.parent_category()?;
    let (file, header) =
        CsvFile::open(&request.file, options.encoding()?, |name| mapping::is_known(name, agent.fields))?;

    let mut backend = monitor.stage("connect", || connector.connect())?;
    let (scene, deputy, mut resolver) = monitor.stage("resolve", || -> Result<_> {
        let backend = &mut *backend;
        let shop = load_shop(parent_category, request.shop.category_layout, backend)?;
        let scene = Scene { options: options.clone(), shop, syntax, collation: Collation::load(backend)? };
        let Mapping { columns, unknown } = Mapping::new(&header.names, agent.fields, &scene.shop)?;
        if !unknown.is_empty() {
            monitor.log(Level::Warning, 0, format!("unknown columns are ignored: {}", unknown.join(", ")));
        }
        let mut blueprint = Blueprint {
            columns: &columns,
            fields: agent.fields,
            scene: &scene,
            html: &request.shop.html,
            backend,
            warnings: Vec::new(),
        };
        let deputy = (agent.deputy)(&mut blueprint)?;
        blueprint.warnings.into_iter().for_each(|warning| monitor.log(Level::Warning, 0, warning));
        let references = columns.iter().flat_map(|column| column.field.kind.references()).copied().collect();
        let resolver = Resolver::load(references, options, backend)?;
        Ok((scene, deputy, resolver))
    })?;

    let read = monitor.stage("read", || {
        Source::read(file, &header, &request.work_directory, (&*deputy, &scene), &mut *backend, monitor)
    })?;
    let Some((source, lines)) = read else { return Ok(()) };
    drop(backend);
    let failures = Failures::new(&request.work_directory)?;
    let owner = request.owner.as_deref();
    let driver =
        Driver { deputy: &*deputy, scene: &scene, source: &source, connector, monitor, failures: &failures, owner };
    let result = monitor.stage("plan", || driver.plan(lines, &resolver)).and_then(|plan| {
        monitor.enter(Phase::Importing);
        monitor.stage("write", || driver.write(plan, &mut resolver))
    });
    let reported = failures.report(&header, &source.spool, request.error_file.as_deref(), monitor);
    result.and(reported)
}

impl Driver<'_> {
    fn compare(
        &self,
        lines: &[Line],
        resolver: &Resolver,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<Comparison> {
        let spans: Vec<Span> = lines.iter().map(|line| line.span).collect();
        let rough = lock == Lock::None && !self.scene.options.dry_run;
        let context = Context { scene: self.scene, resolver, number_styles: &self.source.number_styles, lock, rough };
        self.deputy.compare(&self.source.spool.read(&spans)?, context, backend)
    }

    /// Counts a row whose result is final.
    fn settle(&self, line: &Line, outcome: Result<Accepted, RowError>) -> Result<()> {
        match outcome {
            Ok(accepted) => self.monitor.accept(line.span.row, accepted),
            Err(error) => self.failures.add(line.span, &error, self.monitor)?,
        }
        Ok(())
    }
}
