//! A link's content as a file, with limits and retries.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reqwest::header::{self, HeaderMap, HeaderName};
use reqwest::{Response, StatusCode};

use super::{Client, Failure, Link};

pub const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// A server that drips bytes is never silent for long, so the whole transfer has this many timeouts.
pub const TIMEOUTS_A_TRANSFER: u32 = 15;

/// What a server has said of a file's version.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Validators {
    pub etag: Option<String>,
    pub last_modified: Option<String>,
}

impl Validators {
    pub fn of(response: &Response) -> Self {
        Self { etag: text(response, header::ETAG), last_modified: text(response, header::LAST_MODIFIED) }
    }

    /// The headers that ask for another version only.
    pub fn conditions(&self) -> HeaderMap {
        let conditions = [(header::IF_NONE_MATCH, &self.etag), (header::IF_MODIFIED_SINCE, &self.last_modified)];
        conditions.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?.parse().ok()?))).collect()
    }
}

pub struct Download<'a> {
    pub link: &'a Link,
    /// Makes the request conditional.
    pub known: &'a Validators,
    pub max_bytes: u64,
    pub target: &'a Path,
}

impl Client {
    /// `None` if the known version is current. After a failure, the target may hold a part.
    pub async fn download(&self, download: &Download<'_>) -> Result<Option<Validators>, Failure> {
        let (mut pauses, limit) = (PAUSES.into_iter(), self.timeout * TIMEOUTS_A_TRANSFER);
        loop {
            let too_slow = |_| Failure::Final(format!("takes longer than {} s", limit.as_secs_f32()));
            let result = tokio::time::timeout(limit, self.attempt(download)).await.map_err(too_slow)?;
            match (&result, pauses.next()) {
                (Err(Failure::Busy(_, Some(asked))), Some(_)) if *asked > LONGEST_PAUSE => return result,
                (Err(Failure::Busy(_, asked)), Some(pause)) => tokio::time::sleep(asked.unwrap_or(pause)).await,
                (Err(Failure::Silent(_)), Some(pause)) => tokio::time::sleep(pause).await,
                _ => return result,
            }
        }
    }

    async fn attempt(&self, download: &Download<'_>) -> Result<Option<Validators>, Failure> {
        let Download { link, known, max_bytes, target } = *download;
        let conditions = known.conditions();
        let mut response = self.get(link, &conditions).await?;
        match response.status() {
            StatusCode::OK | StatusCode::NON_AUTHORITATIVE_INFORMATION => {}
            StatusCode::NOT_MODIFIED if !conditions.is_empty() => return Ok(None),
            _ => return Err(Failure::of_status(&response)),
        }
        Failure::unless_within(response.content_length().unwrap_or(0), max_bytes)?;
        let unwritable = |cause| Failure::Local(format!("cannot write {}: {cause}", target.display()));
        let (mut file, mut bytes) = (File::create(target).map_err(unwritable)?, 0);
        while let Some(chunk) = response.chunk().await.map_err(|error| self.failure(error))? {
            bytes += chunk.len() as u64;
            Failure::unless_within(bytes, max_bytes)?;
            file.write_all(&chunk).map_err(unwritable)?;
        }
        Ok(Some(Validators::of(&response)))
    }
}

impl Failure {
    pub fn unless_within(bytes: u64, max_bytes: u64) -> Result<(), Self> {
        let too_large = || Self::Final(format!("is larger than the limit of {} MB", max_bytes as f64 / 1e6));
        if bytes > max_bytes { Err(too_large()) } else { Ok(()) }
    }

    pub fn of_status(response: &Response) -> Self {
        let reason = format!("answers {}", response.status());
        let pause =
            text(response, header::RETRY_AFTER).and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
        match response.status().as_u16() {
            408 | 429 | 500 | 502..=504 => Self::Busy(reason, pause),
            _ => Self::Final(reason),
        }
    }
}

/// A header of a length that is fit to be stored.
fn text(response: &Response, name: HeaderName) -> Option<String> {
    response.headers().get(name)?.to_str().ok().filter(|value| value.len() <= 255).map(Into::into)
}
