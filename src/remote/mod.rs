//! Files in other places: a feed is fetched from a source and archived there, and an export is delivered to a target.

mod archive;
mod delivery;
mod inbox;
mod place;
mod session;
mod store;
#[cfg(test)]
mod tests;
mod web;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::outbound::{Failure, Policy};
use crate::run::Monitor;
use inbox::{Fetch, Inbox};
use place::{Place, Secrets};
use session::Session;
use web::Web;

type Outcome<T> = Result<T, Failure>;

/// The version of each file that has been imported, by name.
type Taken = HashMap<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Transfer {
    action: Action,
    place: Place,
    #[serde(default)]
    secrets: Secrets,
    #[serde(default)]
    taken: Taken,
    /// On this machine: where a fetch writes, and what a delivery sends.
    #[serde(default)]
    file: PathBuf,
    /// Part of a delivery's temporary name, so that a sender overwrites only what it has left itself.
    #[serde(default)]
    sender: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    /// Tells what a fetch would find.
    List,
    Fetch,
    /// Moves away the files that are taken.
    Archive,
    /// Tells whether a delivery could be written.
    Probe,
    Deliver,
}

impl Transfer {
    pub fn run(&self, policy: Policy, monitor: &Monitor) -> Result<()> {
        let session = Session::new(&self.place, &self.secrets, policy, monitor)?;
        let is_test = matches!(self.action, Action::List | Action::Probe);
        // A second POST could count as a second delivery.
        let repeats = !is_test && self.place.method != place::Method::Post;
        let answer = match session.watched(repeats, || self.attempt(&session)) {
            Ok(answer) => answer,
            Err(_) if monitor.is_stopping() => return Err(Error::Stopped),
            Err(failure) => {
                let message = self.secrets.hidden_in(&format!("{} {failure}", self.place));
                // A profile's run has no such option.
                let message = message.split(" or pass --allow-host").next().unwrap_or_default().to_owned();
                if !is_test {
                    return Err(Error::File(message));
                }
                json!({"error": message, "fingerprint": *session.stranger.lock()})
            }
        };
        monitor.note_transfer(answer);
        Ok(())
    }

    fn attempt(&self, session: &Session) -> Outcome<Value> {
        let Self { action, taken, file, sender, .. } = self;
        if self.place.is_web() {
            let web = Web(session);
            return match action {
                Action::List => web.list(taken).map(|files| json!({"files": files})),
                Action::Fetch => self.describe(web.fetch(taken, file)?),
                Action::Archive => Err(Failure::Final("cannot be archived, as HTTP moves no files".into())),
                Action::Probe => web.probe().map(|()| json!({})),
                Action::Deliver => web.deliver(file).map(|()| json!({})),
            };
        }
        let address = self.place.address()?;
        archive::folder(&address, &self.place)?;
        let store = &mut *store::open(&address, session)?;
        let inbox = || Inbox::new(session, &address, taken);
        match action {
            Action::List => inbox()?.list(store).map(|files| json!({"files": files})),
            Action::Fetch => self.describe(inbox()?.fetch(store, file)?),
            Action::Archive => archive::move_taken(&inbox()?, store).map(|moved| json!({"archived": moved})),
            Action::Probe => delivery::probe(store, &address, sender).map(|()| json!({})),
            Action::Deliver => delivery::deliver(store, &address, &self.place, file, sender).map(|()| json!({})),
        }
    }

    /// Where only its calm speaks for a file, the host also learns how it ends.
    fn describe(&self, Fetch { file, files }: Fetch) -> Outcome<Value> {
        let is_unproven = file.is_some() && self.place.marker.is_none() && !self.place.stable_for().is_zero();
        let ends_line = if is_unproven { ends_line(&self.file).map_err(local("read", &self.file))? } else { None };
        Ok(json!({"file": file, "files": files, "endsLine": ends_line}))
    }
}

/// `None` for a file of a kind that shows a cut by itself, such as a zip.
fn ends_line(path: &Path) -> io::Result<Option<bool>> {
    let (mut file, mut head, mut tail) = (File::open(path)?, Vec::new(), Vec::new());
    (&file).take(64).read_to_end(&mut head)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(2)))?;
    file.read_to_end(&mut tail)?;
    // The second form is UTF-16's.
    Ok(infer::get(&head).is_none().then(|| matches!(tail[..], [.., b'\n' | b'\r'] | [b'\n', 0])))
}

/// For `map_err`, where a file of this machine fails.
fn local<'a>(verb: &'a str, file: &'a Path) -> impl Fn(io::Error) -> Failure + 'a {
    move |cause| Failure::Local(format!("failed here: cannot {verb} {}: {cause}", file.display()))
}
