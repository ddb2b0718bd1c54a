//! A source or a target as a profile describes it.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use reqwest::Url;
use serde::Deserialize;

use super::Outcome;
use crate::outbound::{Failure, Link};

/// It holds no secret, only the names of [`Secrets`].
#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Place {
    /// Or an absolute path of this machine.
    pub url: String,
    pub user: Option<String>,
    pub password: Option<String>,
    pub private_key: Option<String>,
    pub token: Option<String>,
    pub token_header: Option<String>,
    pub fingerprint: Option<String>,
    pub endpoint: Option<String>,
    pub region: String,
    pub method: Method,
    pub marker: Option<String>,
    stable_seconds: Option<u64>,
    pub wait_seconds: u64,
    pub archive: Option<String>,
    /// In seconds.
    pub timeout: u64,
    /// In megabytes.
    pub max_size: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Put,
    Post,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            url: String::new(),
            user: None,
            password: None,
            private_key: None,
            token: None,
            token_header: None,
            fingerprint: None,
            endpoint: None,
            region: "us-east-1".into(),
            method: Method::Put,
            marker: None,
            stable_seconds: None,
            wait_seconds: 60,
            archive: None,
            timeout: 60,
            max_size: 1000,
        }
    }
}

/// The parts of a URL that names files in a folder.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Address {
    /// Empty for this machine.
    pub scheme: String,
    pub user: Option<String>,
    pub host: String,
    pub port: Option<u16>,
    /// Ends with a slash, unless it is empty. A relative one starts at the login's folder.
    pub folder: String,
    /// Or a pattern.
    pub name: String,
}

impl Place {
    pub fn is_web(&self) -> bool {
        self.url.starts_with("http://") || self.url.starts_with("https://")
    }

    /// For how long a file must not have changed. S3 shows no object before it is whole, and a link may differ each time.
    pub fn stable_for(&self) -> Duration {
        let is_known_to_be_whole = self.marker.is_some() || self.is_web() || self.url.starts_with("s3://");
        Duration::from_secs(self.stable_seconds.unwrap_or(if is_known_to_be_whole { 0 } else { 10 }))
    }

    /// For how long a fetch waits until a file is whole.
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.wait_seconds) + self.stable_for()
    }

    pub fn max_bytes(&self) -> u64 {
        self.max_size.saturating_mul(1_000_000)
    }

    /// The path is taken as it is typed, since `?` belongs to patterns and `%` or `#` to names.
    pub fn address(&self) -> Outcome<Address> {
        let path_at = self.url.find("://").filter(|_| !self.url.starts_with('/')).map_or(Some(0), |at| {
            let server_at = at + "://".len();
            Some(server_at + self.url[server_at..].find('/')?)
        });
        let (server, path) = self.url.split_at(path_at.unwrap_or(self.url.len()));
        let path = path.strip_prefix("/~/").filter(|_| !server.is_empty()).unwrap_or(path);
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        if name.is_empty() {
            return Err(Failure::Final("names no file; end it with a name, or a pattern such as *.csv".into()));
        }
        let files = Address { folder: folder.into(), name: name.into(), ..Address::default() };
        if server.is_empty() {
            return Ok(files);
        }
        let url = Url::parse(server).map_err(|cause| Failure::Final(format!("is not a URL: {cause}")))?;
        Ok(Address {
            scheme: url.scheme().into(),
            user: Some(percent_decode_str(url.username()).decode_utf8_lossy().into())
                .filter(|it: &String| !it.is_empty()),
            host: url.host_str().unwrap_or_default().to_lowercase(),
            port: url.port(),
            ..files
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_web() { f.write_str(&Link::redact(&self.url)) } else { f.write_str(&self.url) }
    }
}

impl Address {
    pub fn path_of(&self, name: &str) -> String {
        format!("{}{name}", self.folder)
    }
}

/// The values of the environment variables that a place names.
#[derive(Default, Deserialize)]
pub struct Secrets(HashMap<String, String>);

impl Secrets {
    /// The secret of that name. A user's name may also stand for itself.
    pub fn of<'a>(&'a self, name: &'a Option<String>) -> Option<&'a str> {
        name.as_ref().map(|name| self.0.get(name).unwrap_or(name).as_str())
    }

    /// Puts each in the place of its `{NAME}`.
    pub fn filled_into(&self, url: &str) -> String {
        self.0.iter().fold(url.into(), |url, (name, value)| url.replace(&format!("{{{name}}}"), &encoded(value)))
    }

    /// The names of those that a text holds. A very short one would be there by chance.
    pub fn quoted_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a String> {
        let is_quoted = |value: &str| value.len() >= 6 && (text.contains(value) || text.contains(&encoded(value)));
        self.0.iter().filter(move |(_, value)| is_quoted(value)).map(|(name, _)| name)
    }

    /// A server's answer may quote what it was sent.
    pub fn hidden_in(&self, message: &str) -> String {
        let mut values: Vec<_> = self.0.values().flat_map(|value| [value.clone(), encoded(value)]).collect();
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        values.iter().filter(|value| !value.is_empty()).fold(message.into(), |text, value| text.replace(value, "***"))
    }
}

pub fn encoded(text: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}
