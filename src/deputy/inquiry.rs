//! Verdicts that only the host can give. A comparison first assumes consent and notes its questions. The driver then
//! asks them, outside any transaction, and compares again.

use foldhash::HashMap;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::catalog::Id;
use crate::channel::{Backend, Lock, Request};
use crate::error::Result;
use crate::run::{Monitor, misfit};

/// A row, and the stored entities that a verdict on it rests on. If those change, the host is asked again.
pub type Subject = (u32, [Option<Id>; 2]);

/// The reason for each refusal, and `None` for each consent. A run asks questions of one kind.
#[derive(Default)]
pub struct Verdicts(Mutex<HashMap<u64, Option<Box<str>>>>);

pub struct Inquiry<'a> {
    monitor: &'a Monitor,
    verdicts: &'a Verdicts,
    open: Mutex<Vec<(&'static str, u64, Json)>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(monitor: &'a Monitor, verdicts: &'a Verdicts) -> Self {
        Self { monitor, verdicts, open: Mutex::default() }
    }

    pub fn verdict(&self, kind: &'static str, subject: Subject, item: impl FnOnce() -> Json) -> Result<(), String> {
        let key = digest(subject);
        let verdict = self.verdicts.0.lock().get(&key).cloned();
        match verdict {
            Some(Some(reason)) => return Err(reason.into()),
            Some(None) => {}
            None => self.open.lock().push((kind, key, item())),
        }
        Ok(())
    }

    /// Asks what is open. False if nothing was.
    pub fn settle(&self, lock: Lock, backend: &mut dyn Backend) -> Result<bool> {
        let mut open = std::mem::take(&mut *self.open.lock());
        open.sort_by_key(|(_, key, _)| *key);
        open.dedup_by_key(|(_, key, _)| *key);
        let Some(&(kind, ..)) = open.first() else { return Ok(false) };
        let (keys, items): (Vec<u64>, Vec<Json>) = open.into_iter().map(|(_, key, item)| (key, item)).unzip();
        let verdicts: Vec<Option<Box<str>>> = self.ask(kind, json!({"items": items}), lock, backend)?;
        if verdicts.len() != keys.len() {
            return Err(misfit(kind, format!("{} verdicts for {} rows", verdicts.len(), keys.len())));
        }
        self.verdicts.0.lock().extend(keys.into_iter().zip(verdicts));
        Ok(true)
    }

    /// Gives up the batch's locks meanwhile: the host may be slow, or wait for the same rows.
    pub fn ask<T: DeserializeOwned>(
        &self,
        kind: &str,
        question: Json,
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<T> {
        if lock == Lock::None {
            return self.monitor.mailbox.ask(kind, question);
        }
        backend.send(Request::Rollback)?;
        let answer = self.monitor.mailbox.ask(kind, question)?;
        backend.send(Request::Begin).map(|()| answer)
    }
}

/// Small, as there is one for each row, and in the order of the rows.
fn digest((row, entities): Subject) -> u64 {
    use std::hash::BuildHasher;
    u64::from(row) << 32 | foldhash::quality::FixedState::default().hash_one(entities) >> 32
}
