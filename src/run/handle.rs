use std::sync::Arc;

use std::thread::JoinHandle;
use std::time::Duration;

use nix::sys::signal::{SigSet, SigmaskHow};

use super::{Monitor, Progress, Report, Request};
use crate::depot::Database;
use crate::deputy::{driver, export};
use crate::error::{Error, Result, unless_stopped};
use crate::{indexer, undo};

/// A run on threads of its own, which never call back. Dropping it stops the run and waits for it.
pub struct Run {
    monitor: Arc<Monitor>,
    thread: Option<JoinHandle<Result<()>>>,
    result: Result<()>,
}

/// Tells the poll that the thread has ended, by a panic too.
struct Ending(Arc<Monitor>);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.mailbox.finish();
    }
}

impl Run {
    pub fn start(request: Request) -> Result<Self> {
        let monitor = Arc::new(Monitor::new(request.host.changed_ids));
        let ending = Ending(monitor.clone());
        let thread = spawn_without_signals(move || {
            let ending = ending;
            let (database, monitor) = (Database::new(&request.connection)?, &*ending.0);
            unless_stopped(match &request {
                Request { export: Some(options), .. } => export::export(&request, options, &database, monitor),
                Request { reindex: Some(options), .. } => indexer::reindex(&request, options, &database, monitor),
                Request { probe: Some(probe), .. } => indexer::probe(&request, probe, &database, monitor),
                Request { undo: Some(job), .. } => undo::undo(&request, *job, &database, monitor),
                Request { transfer: Some(transfer), .. } => transfer.run(request.options.policy()?, monitor),
                _ => driver::import(&request, &database, monitor),
            })
        });
        Ok(Self { monitor, thread: Some(thread?), result: Ok(()) })
    }

    pub fn poll(&self, timeout: Duration) -> Progress {
        self.monitor.progress(timeout)
    }

    pub fn answer(&self, id: u32, answer: String) {
        self.monitor.mailbox.answer(id, answer);
    }

    pub fn stop(&self) {
        self.monitor.stop();
    }

    pub fn report(&mut self) -> Result<Report> {
        if let Some(thread) = self.thread.take() {
            self.monitor.mailbox.close();
            self.result = thread.join().unwrap_or_else(|panic| {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Err(Error::Engine(message.unwrap_or("a panic").into()))
            });
        }
        self.result.clone().map(|()| self.monitor.report())
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
        let _ = self.report();
    }
}

/// PHP's signal handlers, its time limit among them, must run on PHP's thread. A thread inherits the mask.
fn spawn_without_signals<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<JoinHandle<T>> {
    let failed = |cause: &dyn std::fmt::Display| Error::Engine(format!("cannot start a thread: {cause}"));
    let former = SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK).map_err(|cause| failed(&cause))?;
    let thread = std::thread::Builder::new().name("fujin-run".into()).spawn(work);
    former.thread_set_mask().map_err(|cause| failed(&cause))?;
    thread.map_err(|cause| failed(&cause))
}
