//! Runs an export: all of it from one snapshot, page by page.

mod cells;
mod filter;
mod header;
mod sheet;
mod target;
mod writer;

use std::sync::mpsc;

pub use cells::Cells;
pub use filter::Filter;
pub use sheet::Sheet;
pub use target::Target;
pub use writer::{ExportFormat, LineEnd};

use super::blueprint::Cast;
use super::inquiry::{Inquiry, Verdicts};
use super::{Agent, Context, Scene};
use crate::channel::{self, Backend, Connector, Lock};
use crate::error::Result;
use crate::run::{ExportOptions, Monitor, Phase, Request};

pub fn export(request: &Request, options: &ExportOptions, connector: &dyn Connector, monitor: &Monitor) -> Result<()> {
    let agent = Agent::of(&request.data_type, request.plugin_type.as_ref())?;
    let backend: &mut dyn Backend = &mut *monitor.stage("connect", || connector.connect())?;
    backend.send(channel::Request::Snapshot)?;
    let (scene, filter, mut columns, cast) = monitor.stage("resolve", || -> Result<_> {
        let scene = Scene::load(request, backend)?;
        let filter = Filter::load(options, &scene, backend)?;
        let columns = header::columns(agent, options, &scene, backend)?;
        let cast = Cast::new(agent, &columns, (&scene, &request.shop.html), backend)?;
        Ok((scene, filter, columns, cast))
    })?;
    columns.retain(|column| cast.dropped.iter().all(|dropped| dropped.index != column.index));

    monitor.enter(Phase::Exporting);
    let verdicts = Verdicts::default();
    let inquiry = Inquiry::new(monitor, &verdicts);
    let context = Context {
        scene: &scene,
        resolver: &cast.resolver,
        inquiry: &inquiry,
        styles: &[],
        lock: Lock::None,
        rough: false,
    };
    let mut sheet = Sheet::create(&request.file, &columns, &scene.options, monitor)?;
    monitor.stage("export", || cast.deputy.export(&filter, context, backend, &mut sheet))?;
    sheet.finish()
}

/// Writes each page on a second thread, while the next is read.
pub fn in_pages<P: Send>(
    mut read: impl FnMut() -> Result<Option<P>>,
    write: impl FnMut(P) -> Result<()> + Send,
) -> Result<()> {
    let (sender, pages) = mpsc::sync_channel(2);
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| pages.into_iter().try_for_each(write));
        let sender = sender;
        while let Some(page) = read()? {
            if sender.send(page).is_err() {
                break;
            }
        }
        drop(sender);
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
