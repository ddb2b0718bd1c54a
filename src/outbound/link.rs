use std::fmt;

use reqwest::Url;
use reqwest::header::HeaderMap;

const MAX_BYTES: usize = 4096;

/// An http or https URL. It may hold credentials, also as headers, so it prints without them and its query.
#[derive(Clone, PartialEq, Eq)]
pub struct Link(pub(super) Url, pub(super) Option<Box<HeaderMap>>);

impl Link {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("is longer than {MAX_BYTES} bytes"));
        }
        Self::of(Url::parse(text).map_err(|cause| format!("is not a URL: {cause}"))?)
    }

    pub fn of(mut url: Url) -> Result<Self, String> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err("is refused: only http and https are loaded".into());
        }
        url.set_fragment(None);
        Ok(Self(url, None))
    }

    pub fn with_login(self, headers: HeaderMap) -> Self {
        Self(self.0, Some(headers.into()))
    }

    /// The target of a redirect. The credentials go along only to the same scheme, host and port.
    pub(super) fn follow(&self, location: &str) -> Result<Self, String> {
        let mut next = Self::of(self.0.join(location).map_err(|cause| format!("is not a URL: {cause}"))?)?;
        if next.0.origin() == self.0.origin() && next.0.username().is_empty() {
            let _ = (next.0.set_username(self.0.username()), next.0.set_password(self.0.password()));
            next.1.clone_from(&self.1);
        }
        Ok(next)
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    /// The host with its port.
    pub fn authority(&self) -> String {
        format!("{}:{}", self.host(), self.0.port_or_known_default().unwrap_or_default())
    }

    /// Still percent-encoded.
    pub fn path(&self) -> &str {
        self.0.path()
    }

    pub fn without_login(&self) -> String {
        let mut url = self.0.clone();
        let _ = (url.set_username(""), url.set_password(None));
        url.into()
    }

    /// For messages about text that may be a URL, also a malformed one, where no parser tells what is a password.
    pub fn redact(text: &str) -> String {
        let (scheme, rest) = text.find("://").map_or(("", text), |at| text.split_at(at + 3));
        let rest = rest
            .rsplit_once('@')
            .filter(|(login, _)| login.contains(':') || !login.contains('/'))
            .map_or(rest, |(_, after)| after);
        match rest.split_once('?') {
            Some((before, _)) => format!("{scheme}{before}?…"),
            None => format!("{scheme}{rest}"),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let query = if self.0.query().is_some() { "?…" } else { "" };
        write!(f, "{}{}{query}", self.0.origin().ascii_serialization(), self.0.path())
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
