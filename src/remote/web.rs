//! One file behind an HTTP link, which has no folder to list.

use std::fs::File;
use std::path::Path;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, Response, StatusCode, Url};
use tempfile::NamedTempFile;

use super::inbox::{Fetch, Found, State, Vigil};
use super::session::Session;
use super::{Outcome, Taken, local, place};
use crate::outbound::{Failure, Link, Validators};
use crate::source::Original;

/// In bytes. A longer text is a feed, whose links may well carry the key.
const LONGEST_COMPLAINT: u64 = 16_000;

pub struct Web<'a>(pub &'a Session<'a>);

/// The content's hash decides what is new. The validators only spare a download.
#[derive(Clone, Default)]
struct Version {
    hash: String,
    validators: Validators,
}

impl Version {
    fn parse(text: &str) -> Self {
        let mut lines = text.split('\n').map(|line| Some(line.to_owned()).filter(|line| !line.is_empty()));
        let mut next = || lines.next().flatten();
        Self { hash: next().unwrap_or_default(), validators: Validators { etag: next(), last_modified: next() } }
    }

    fn text(&self) -> String {
        let Validators { etag, last_modified } = self.validators.clone();
        [self.hash.clone(), etag.unwrap_or_default(), last_modified.unwrap_or_default()].join("\n")
    }
}

impl Web<'_> {
    /// Loads the content only where nothing else tells whether it is the known one.
    pub fn list(&self, taken: &Taken) -> Outcome<Vec<Found>> {
        let known = self.known(taken);
        let response = self.get("", &known.validators.conditions())?;
        let (state, size) = match response.status() {
            StatusCode::NOT_MODIFIED => (State::Taken, None),
            StatusCode::OK if self.is_still(&known)? => (State::Taken, response.content_length()),
            StatusCode::OK => (state(self.marked_at()?, &Validators::of(&response)), response.content_length()),
            _ => return Err(Failure::of_status(&response)),
        };
        Ok(vec![self.found(state, size, String::new())])
    }

    pub fn fetch(&self, taken: &Taken, target: &Path) -> Outcome<Fetch> {
        let (known, mut vigil) = (self.known(taken), Vigil::new(self.0));
        let mut latest = known.clone();
        loop {
            // Before the file, or it could vouch for a part that was loaded earlier.
            let marked_at = self.marked_at()?;
            if let Some(validators) = self.0.download(&self.link("")?, &latest.validators, 0, target)? {
                self.refuse_echo(target)?;
                latest = Version { hash: hash(target)?, validators };
            }
            if latest.hash == known.hash {
                return Ok(Fetch { file: None, files: vec![self.found(State::Taken, None, known.text())] });
            }
            let size = target.metadata().ok().map(|it| it.len());
            let mut seen = self.found(state(marked_at, &latest.validators), size, latest.hash.clone());
            seen.markers.extend(marked_at.and(self.0.place.marker.clone()));
            if vigil.is_whole(&seen)? {
                let file = self.found(State::New, size, latest.text());
                return Ok(Fetch { files: vec![file.clone()], file: Some(file) });
            }
        }
    }

    /// Nothing may be sent, so it shows only that the server answers, and does not turn the login down.
    pub fn probe(&self) -> Outcome<()> {
        let response = self.0.wait(self.0.client.send(Method::OPTIONS, &self.link("")?, &HeaderMap::new(), None))?;
        if response.status() == StatusCode::UNAUTHORIZED { Err(Failure::of_status(&response)) } else { Ok(()) }
    }

    pub fn deliver(&self, file: &Path) -> Outcome<()> {
        let method = if self.0.place.method == place::Method::Post { Method::POST } else { Method::PUT };
        let response = self.0.upload(method, &self.link("")?, content_type(file), file)?;
        if response.status().is_success() { Ok(()) } else { Err(Failure::of_status(&response)) }
    }

    fn is_still(&self, known: &Version) -> Outcome<bool> {
        if known.hash.is_empty() {
            return Ok(false);
        }
        let file = NamedTempFile::new().map_err(local("write to", &std::env::temp_dir()))?;
        self.0.download(&self.link("")?, &Validators::default(), 0, file.path())?;
        Ok(hash(file.path())? == known.hash)
    }

    /// Many scripts answer "Invalid key …" with the status 200, and an import's messages would quote that.
    fn refuse_echo(&self, file: &Path) -> Outcome<()> {
        let Session { place, secrets, .. } = self.0;
        if file.metadata().map_err(local("read", file))?.len() > LONGEST_COMPLAINT {
            return Ok(());
        }
        let answer = std::fs::read(file).map_err(local("read", file))?;
        match secrets.quoted_in(&String::from_utf8_lossy(&answer)).find(|&name| Some(name) != place.user.as_ref()) {
            Some(name) => Err(Failure::Final(format!("answers with a text that quotes {name}, and not with a feed"))),
            None => Ok(()),
        }
    }

    /// `None` while the marker is missing.
    fn marked_at(&self) -> Outcome<Option<Timestamp>> {
        let Some(marker) = &self.0.place.marker else { return Ok(Some(Timestamp::MAX)) };
        match self.get(marker, &HeaderMap::new())? {
            response if response.status().is_success() => {
                Ok(Some(time(&Validators::of(&response)).unwrap_or(Timestamp::MAX)))
            }
            response if response.status() == StatusCode::NOT_FOUND => Ok(None),
            response => Err(Failure::of_status(&response)),
        }
    }

    fn get(&self, ending: &str, headers: &HeaderMap) -> Outcome<Response> {
        self.0.wait(self.0.client.get(&self.link(ending)?, headers))
    }

    fn known(&self, taken: &Taken) -> Version {
        taken.get(&self.name()).map(|text| Version::parse(text)).unwrap_or_default()
    }

    fn found(&self, state: State, size: Option<u64>, version: String) -> Found {
        Found { name: self.name(), size, modified_at: None, version, state, markers: Vec::new() }
    }

    /// From the URL as it is written, where secrets are still names.
    fn name(&self) -> String {
        let path = self.0.place.url.split(['?', '#']).next().unwrap_or_default();
        path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().into()
    }

    /// With its login, and an ending after its path.
    fn link(&self, ending: &str) -> Outcome<Link> {
        let Session { place, secrets, .. } = self.0;
        let url = Url::parse(&secrets.filled_into(&place.url));
        let mut url = url.map_err(|cause| Failure::Final(format!("is not a URL: {cause}")))?;
        url.set_path(&format!("{}{ending}", url.path()));
        // They are decoded before they are sent.
        let _ = secrets.of(&place.user).map(|user| url.set_username(&place::encoded(user)));
        let _ = url.set_password(secrets.of(&place.password).map(place::encoded).as_deref());
        let link = Link::of(url).map_err(Failure::Final)?;
        let Some(token) = secrets.of(&place.token) else { return Ok(link) };
        let (name, value) = match &place.token_header {
            Some(name) => (HeaderName::try_from(name).ok(), token.into()),
            None => (Some(AUTHORIZATION), format!("Bearer {token}")),
        };
        let header = name.zip(HeaderValue::try_from(value).ok());
        let header =
            header.ok_or_else(|| Failure::Final("has a token or a tokenHeader that HTTP cannot carry".into()))?;
        Ok(link.with_login([header].into_iter().collect()))
    }
}

fn state(marked_at: Option<Timestamp>, file: &Validators) -> State {
    if marked_at.is_some() && marked_at >= time(file) { State::New } else { State::Waiting }
}

fn time(validators: &Validators) -> Option<Timestamp> {
    DateTimeParser::new().parse_timestamp(validators.last_modified.as_ref()?).ok()
}

pub fn content_type(file: &Path) -> HeaderMap {
    let name = match file.extension().and_then(|it| it.to_str()) {
        Some("csv") => "text/csv",
        Some("jsonl") => "application/x-ndjson",
        Some("xlsx") => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        _ => "application/octet-stream",
    };
    [(CONTENT_TYPE, HeaderValue::from_static(name))].into_iter().collect()
}

fn hash(file: &Path) -> Outcome<String> {
    let original = File::open(file).and_then(|opened| Original::of(&opened, file)).map_err(local("read", file))?;
    let digest = original.ok_or_else(|| local("read", file)(std::io::ErrorKind::Unsupported.into()))?.digest();
    digest.map_err(|cause| Failure::Local(format!("failed here: {cause}")))
}
