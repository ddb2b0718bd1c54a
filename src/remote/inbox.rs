//! Which of a folder's files is next, and when it is whole.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use glob::{MatchOptions, Pattern};
use serde::Serialize;

use super::place::{Address, Place};
use super::session::Session;
use super::store::{Entry, Store, Wanted};
use super::{Outcome, Taken};
use crate::outbound::Failure;

/// The names under which upload programs write.
const UNFINISHED: [&str; 4] = [".filepart", ".part", ".partial", ".tmp"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    New,
    /// It lacks its marker.
    Waiting,
    Taken,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub name: String,
    pub size: Option<u64>,
    pub modified_at: Option<String>,
    pub version: String,
    pub state: State,
    #[serde(skip)]
    pub markers: Vec<String>,
}

pub struct Fetch {
    /// `None` if none is new.
    pub file: Option<Found>,
    /// All that match, oldest first.
    pub files: Vec<Found>,
}

pub struct Inbox<'a> {
    pub session: &'a Session<'a>,
    pub address: &'a Address,
    pattern: Pattern,
    taken: &'a Taken,
}

impl<'a> Inbox<'a> {
    pub fn new(session: &'a Session, address: &'a Address, taken: &'a Taken) -> Outcome<Self> {
        let unreadable = |cause: glob::PatternError| Failure::Final(format!("is not a pattern: {}", cause.msg));
        Ok(Self { session, address, pattern: Pattern::new(&address.name).map_err(unreadable)?, taken })
    }

    /// Oldest first, and then by name.
    pub fn list(&self, store: &mut dyn Store) -> Outcome<Vec<Found>> {
        let is_marker = |name: &str| self.session.place.marker.as_ref().is_some_and(|marker| name.ends_with(marker));
        let wanted = Wanted {
            prefix: self.address.name.split(['*', '?', '[', '.']).next().unwrap_or_default(),
            test: &|name| !name.contains(['/', '\r', '\n']) && (is_marker(name) || self.matches(name)),
        };
        let (markers, mut files): (Vec<_>, Vec<_>) =
            store.list(&self.address.folder, &wanted)?.into_iter().partition(|entry| is_marker(&entry.name));
        let markers: HashMap<_, _> = markers.into_iter().map(|marker| (marker.name.clone(), marker)).collect();
        files.sort_by(|one, other| (one.modified, &one.name).cmp(&(other.modified, &other.name)));
        Ok(files.into_iter().map(|file| self.judge(file, &markers)).collect())
    }

    pub fn fetch(&self, store: &mut dyn Store, target: &Path) -> Outcome<Fetch> {
        let mut vigil = Vigil::new(self.session);
        let file = loop {
            let files = self.list(store)?;
            // A later file never overtakes, since it may build on this one.
            let Some(next) = files.iter().find(|file| file.state != State::Taken) else {
                return Ok(Fetch { file: None, files });
            };
            let too_large = |failure| Failure::Final(format!("has {}, which {failure}", next.name));
            Failure::unless_within(next.size.unwrap_or(0), self.session.place.max_bytes()).map_err(too_large)?;
            if vigil.is_whole(next)? {
                break next.clone();
            }
        };
        store.get(&self.address.path_of(&file.name), file.size.unwrap_or(0), target)?;
        let files = self.list(store)?;
        if !files.contains(&file) {
            return Err(Failure::Silent(format!("has {}, which changed while it was loaded", file.name)));
        }
        Ok(Fetch { file: Some(file), files })
    }

    fn matches(&self, name: &str) -> bool {
        let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        let is_unfinished = UNFINISHED.iter().any(|end| name.ends_with(end) && !self.address.name.ends_with(end));
        name == self.address.name || self.pattern.matches_with(name, options) && !is_unfinished
    }

    fn judge(&self, file: Entry, markers: &HashMap<String, Entry>) -> Found {
        let (place, version) = (self.session.place, file.version());
        let own: Vec<_> = marker_names(place, &file.name).iter().filter_map(|name| markers.get(name)).collect();
        // An older marker is that of the file's former version.
        let is_marked = own.iter().any(|marker| marker.modified >= file.modified);
        let state = match place.marker {
            _ if self.taken.get(&file.name) == Some(&version) => State::Taken,
            Some(_) if !is_marked => State::Waiting,
            _ => State::New,
        };
        Found {
            size: Some(file.size),
            modified_at: Some(format!("{:.0}", file.modified)),
            version,
            state,
            markers: own.iter().map(|marker| marker.name.clone()).collect(),
            name: file.name,
        }
    }
}

/// For `feed.csv`, these are `feed.csv.ok` and `feed.ok`.
fn marker_names(place: &Place, name: &str) -> Vec<String> {
    let Some(marker) = &place.marker else { return Vec::new() };
    let stems = std::iter::once(name).chain(name.rsplit_once('.').map(|(stem, _)| stem));
    stems.map(|stem| format!("{stem}{marker}")).collect()
}

/// Watches a file over several looks.
pub struct Vigil<'a> {
    session: &'a Session<'a>,
    start: Instant,
    /// Since when it is as it is.
    last: Option<(Found, Instant)>,
}

impl<'a> Vigil<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, start: Instant::now(), last: None }
    }

    /// If not, it returns when the next look is due, or fails once it has waited long enough.
    pub fn is_whole(&mut self, file: &Found) -> Outcome<bool> {
        let place = self.session.place;
        let is_first_look = self.last.is_none();
        let since = self.last.take().filter(|(last, _)| last == file).map(|(_, since)| since);
        let stable = self.last.insert((file.clone(), since.unwrap_or_else(Instant::now))).1.elapsed();
        if file.state == State::New && stable >= place.stable_for() {
            return Ok(true);
        }
        let waited = self.start.elapsed();
        // A file that has not changed since the first look gets its full time, however long that look took.
        let is_calm = file.state == State::New && (is_first_look || since.is_some());
        if waited >= place.patience() && !is_calm {
            let flaw = match (&place.marker, file.state) {
                (Some(marker), State::Waiting) if file.markers.is_empty() => {
                    format!("lacks its marker {}{marker}", file.name)
                }
                (_, State::Waiting) => "is newer than its marker".into(),
                _ => "still changes".into(),
            };
            let (name, seconds) = (&file.name, waited.as_secs());
            return Err(Failure::Final(format!("has {name}, which may be half uploaded: after {seconds} s it {flaw}")));
        }
        let pause = (waited / 4).clamp(Duration::from_millis(250), Duration::from_secs(5));
        let left = place.stable_for().saturating_sub(stable);
        self.session.sleep(if left.is_zero() { pause } else { left.min(Duration::from_secs(30)) })?;
        Ok(false)
    }
}
