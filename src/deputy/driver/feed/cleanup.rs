//! Deactivates as a batch of rows is written, and has the host delete.

use std::time::{Duration, Instant};

use serde_json::json;

use super::super::Driver;
use super::{Agenda, Survey};
use crate::catalog::{Changes, Id, Owed, tables};
use crate::channel::{Backend, Lock, Request};
use crate::error::{Error, Result};
use crate::feed::{Dossier, Fate, Feed, Policy};
use crate::mapping::quote;
use crate::preview::{Action, Entry, Preview};
use crate::run::Level;

/// The host sends no heartbeat meanwhile.
const DELETIONS_AT_ONCE: usize = 25;

impl Driver<'_> {
    pub(super) fn clean_up(&self, feed: &Feed, survey: &Survey, agenda: &Agenda) -> Result<()> {
        if agenda.wanted > 0 {
            let notice = "missing products that stay, as another feed lists them or a variant of theirs is listed";
            self.monitor.log(Level::Info, 0, format!("{notice}: {}", agenda.wanted));
        }
        if let Some(foresight) = self.foresight {
            return self.foresee_deletions(agenda, &foresight.preview);
        }
        if !agenda.due.is_empty() {
            let policy = Policy::new(feed, &self.scene.options, survey.job_start.as_ref());
            let backend = &mut *self.connector.connect()?;
            for ids in agenda.due.chunks(self.scene.options.batch_size) {
                let settle = |ids: &[Id], backend: &mut dyn Backend| {
                    backend.send(Request::Begin)?;
                    let lock = if ids.len() > 1 { Lock::UpdateOrFail } else { Lock::Update };
                    let products = Dossier::load(ids, (feed, &survey.census), lock, backend)?;
                    self.settle_missing(&products, (feed, &policy), lock, backend).map(|()| Vec::new())
                };
                self.crew().persevere(ids.to_vec(), backend, settle)?;
            }
        }
        self.delete(agenda)
    }

    fn settle_missing(
        &self,
        products: &[Dossier],
        (feed, policy): (&Feed, &Policy),
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let (mut changes, mut owed, mut touched) = (Changes::default(), Owed::default(), Vec::new());
        for product in products.iter().filter(|product| policy.fate(product) == Fate::Deactivate) {
            product.deactivate(feed, &mut changes, &mut owed);
            touched.push((tables::PRODUCT.name, product.id));
        }
        let note = |changes: &mut Changes| {
            products.iter().for_each(|product| product.note(policy.fate(product), feed, changes));
            None
        };
        self.commit_changes((changes, owed), note, lock, backend)?;
        self.monitor.count_touched(&touched);
        self.monitor.count_cleanup(|counts| counts.deactivated += touched.len());
        Ok(())
    }

    fn foresee_deletions(&self, agenda: &Agenda, preview: &Preview) -> Result<()> {
        for (_, number) in agenda.expired.iter().flatten() {
            self.monitor.count_cleanup(|counts| counts.deleted += 1);
            preview.add(0, &Entry::new(Action::Delete, tables::PRODUCT.name, number))?;
        }
        Ok(())
    }

    /// The host checks each product once more, under lock, and answers why one stays.
    fn delete(&self, agenda: &Agenda) -> Result<()> {
        let seconds = self.request.slice.and_then(|slice| slice.seconds);
        let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
        for products in agenda.expired.iter().flat_map(|products| products.chunks(DELETIONS_AT_ONCE)) {
            if self.monitor.is_stopping() {
                return Err(Error::Stopped);
            }
            let ids = Vec::from_iter(products.iter().map(|(id, _)| id));
            let obstacles: Vec<Option<String>> = self.monitor.mailbox.ask("deleteProducts", json!({"ids": ids}))?;
            for ((id, number), obstacle) in products.iter().zip(obstacles) {
                if let Some(obstacle) = obstacle {
                    self.monitor.log(
                        Level::Warning,
                        0,
                        format!("product {} is not deleted: {obstacle}", quote(number)),
                    );
                    continue;
                }
                self.monitor.log(Level::Info, 0, format!("product {} is deleted", quote(number)));
                self.monitor.count_touched(&[(tables::PRODUCT.name, *id)]);
                self.monitor.count_cleanup(|counts| counts.deleted += 1);
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                self.monitor.log(
                    Level::Info,
                    0,
                    "a web request has no time for more deletions; the next run goes on".into(),
                );
                break;
            }
        }
        Ok(())
    }
}
