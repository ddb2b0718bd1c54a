use super::{Job, Monitor};
use crate::channel::{Backend, Lock, Request, Select};
use crate::error::{Error, Result};

/// Commits, unless the worker was taken for dead: then the run stops. The lock keeps the token valid until the commit.
pub fn commit(job: Option<&Job>, monitor: &Monitor, backend: &mut dyn Backend) -> Result<()> {
    if let Some(Job { id, lock_token, .. }) = job {
        let job = Select::new("fujin_job", ["id"]).with("id", *id).with("lock_token", &**lock_token);
        if backend.select(job.lock(Lock::Share))?.is_empty() {
            monitor.stop();
            return backend.send(Request::Rollback).and(Err(Error::Stopped));
        }
    }
    backend.send(Request::Commit)
}
