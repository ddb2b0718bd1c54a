//! Questions that only the host can answer. A thread of the run waits here until the host's poll has picked one up.

use std::time::Duration;

use foldhash::HashMap;
use parking_lot::{Condvar, Mutex};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::error::{Error, Result};

#[derive(Default)]
pub struct Mailbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    asked: u32,
    unread: Vec<Json>,
    answers: HashMap<u32, String>,
    /// No answer will come any more.
    is_closed: bool,
    /// No question will come any more.
    is_done: bool,
}

impl Mailbox {
    /// The question is a JSON object.
    pub fn ask<T: DeserializeOwned>(&self, kind: &str, mut question: Json) -> Result<T> {
        let mut state = self.state.lock();
        state.asked += 1;
        let id = state.asked;
        (question["id"], question["kind"]) = (id.into(), kind.into());
        state.unread.push(question);
        self.changed.notify_all();
        self.changed.wait_while(&mut state, |state| !state.is_closed && !state.answers.contains_key(&id));
        let answer = state.answers.remove(&id).ok_or(Error::Stopped)?;
        drop(state);
        serde_json::from_str(&answer).map_err(|cause| misfit(kind, cause))
    }

    pub fn answer(&self, id: u32, answer: String) {
        self.change(|state| drop(state.answers.insert(id, answer)));
    }

    /// Waits for questions or the run's end, and tells of both.
    pub fn collect(&self, timeout: Duration) -> (Vec<Json>, bool) {
        let mut state = self.state.lock();
        self.changed.wait_while_for(&mut state, |state| state.unread.is_empty() && !state.is_done, timeout);
        (std::mem::take(&mut state.unread), state.is_done)
    }

    pub fn close(&self) {
        self.change(|state| state.is_closed = true);
    }

    pub fn finish(&self) {
        self.change(|state| state.is_done = true);
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_all();
    }
}

pub fn misfit(kind: &str, cause: impl std::fmt::Display) -> Error {
    Error::Option(format!("a plugin's answer to \"{kind}\" does not fit: {cause}"))
}
