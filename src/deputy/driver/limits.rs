//! Holds what pass A has found against the limits.

use parking_lot::Mutex;

use super::Driver;
use super::lanes::Line;
use crate::error::{Error, Result};
use crate::limit::{Breach, Tally};
use crate::resolver::Resolver;
use crate::run::Level;

impl Driver<'_> {
    /// A later slice has passed the limits, and so has a job that is resumed after it has written.
    pub(super) fn is_judged(&self) -> bool {
        self.request.slice.is_none_or(|slice| slice.start == 0)
            && !self.request.job.as_ref().is_some_and(|job| job.resumes)
    }

    /// For the rows of a job's later slices, which must be judged before the first one writes. Counts none of them.
    pub(super) fn look_ahead(&self, arranged: &[Line], resolver: &Resolver) -> Result<Tally> {
        let (options, tally) = (&self.scene.options, Mutex::new(Tally::default()));
        if options.force || !self.deputy.has_stakes() && options.max_failed.is_none() {
            return Ok(tally.into_inner());
        }
        self.crew().spread(&self.lanes(arranged), |lane, backend| {
            self.compare_lane(lane, resolver, backend, |_, comparison| {
                tally.lock().add(&comparison);
                Ok(())
            })
        })?;
        Ok(tally.into_inner())
    }

    /// Ends a real run that exceeds a limit, unless that is overridden. Call it before the first write.
    pub(super) fn enforce(&self, breaches: Vec<Breach>) -> Result<()> {
        let options = &self.scene.options;
        // A pass that was stopped has seen only a part of the file.
        if breaches.is_empty() || self.monitor.is_stopping() {
            return Ok(());
        }
        let ends = !options.dry_run && !breaches.iter().all(|breach| breach.is_overridden(options));
        for breach in breaches.iter().filter(|_| !ends && !options.dry_run) {
            self.monitor.log(Level::Info, 0, format!("a limit is overridden: {}", breach.message));
        }
        self.monitor.note_breaches(breaches, ends);
        if ends { Err(Error::Stopped) } else { Ok(()) }
    }
}
