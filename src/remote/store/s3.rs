use std::path::Path;
use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{Method, Response, Url};
use rusty_s3::actions::ListObjectsV2;
use rusty_s3::{Bucket, Credentials, S3Action, UrlStyle};

use super::{Address, Entry, Failure, Outcome, Session, Store, Wanted, refused, unless_too_many};
use crate::outbound::{Link, Validators};
use crate::remote::{local, place, web};

/// Of a signature, which is checked as a request begins. It leaves room for retries and for clocks that differ.
const VALIDITY: Duration = Duration::from_secs(3600);

const MAX_ANSWER_BYTES: u64 = 10_000_000;

const COPY_SOURCE: &str = "x-amz-copy-source";

pub struct S3<'a> {
    session: &'a Session<'a>,
    bucket: Bucket,
    /// `None` for a public bucket.
    credentials: Option<Credentials>,
}

impl<'a> S3<'a> {
    pub fn open(address: &Address, session: &'a Session) -> Outcome<Self> {
        let Session { place, secrets, .. } = session;
        let endpoint = place.endpoint.clone().unwrap_or_else(|| format!("https://s3.{}.amazonaws.com", place.region));
        // Amazon's certificate does not cover a name with a dot.
        let is_in_path = place.endpoint.is_some() || address.host.contains('.');
        let style = if is_in_path { UrlStyle::Path } else { UrlStyle::VirtualHost };
        let endpoint = Url::parse(&endpoint).map_err(|cause| refused("use the endpoint", cause))?;
        let bucket = Bucket::new(endpoint, style, address.host.clone(), place.region.clone());
        let keys = secrets.of(&place.user).zip(secrets.of(&place.password));
        Ok(Self {
            session,
            bucket: bucket.map_err(|cause| refused("use the endpoint", cause))?,
            credentials: keys.map(|(key, secret)| Credentials::new(key, secret)),
        })
    }

    fn ask(&self, method: Method, link: &Link, headers: &HeaderMap, action: &str) -> Outcome<String> {
        let body = (method == Method::PUT).then(|| "".into());
        self.read(self.session.wait(self.session.client.send(method, link, headers, body))?, action)
    }

    /// The body of an answer. A copy can fail after its status has been sent.
    fn read(&self, mut response: Response, action: &str) -> Outcome<String> {
        let body = self.session.wait(async {
            let mut body = Vec::new();
            while let Some(chunk) = response.chunk().await.map_err(|error| self.session.client.failure(error))? {
                body.extend(chunk);
                Failure::unless_within(body.len() as u64, MAX_ANSWER_BYTES)?;
            }
            Ok(String::from_utf8_lossy(&body).into_owned())
        })?;
        if response.status().is_success() && !body.contains("<Error>") {
            return Ok(body);
        }
        let code = body.split_once("<Code>").and_then(|(_, rest)| rest.split_once('<')).map_or("", |(code, _)| code);
        let refusal = refused(action, format!("{} {code:.100}", response.status()).trim_end());
        Err(match Failure::of_status(&response) {
            Failure::Busy(_, pause) => Failure::Busy(refusal.to_string(), pause),
            _ => refusal,
        })
    }
}

fn key(path: &str) -> &str {
    path.trim_start_matches('/')
}

fn signed<'a>(action: &impl S3Action<'a>) -> Outcome<Link> {
    Link::of(action.sign(VALIDITY)).map_err(Failure::Final)
}

impl Store for S3<'_> {
    fn list(&mut self, folder: &str, wanted: &Wanted) -> Outcome<Vec<Entry>> {
        let (mut entries, mut count, verb) = (Vec::new(), 0, format!("list {folder}"));
        let mut action = self.bucket.list_objects_v2(self.credentials.as_ref());
        action.with_prefix(format!("{}{}", key(folder), wanted.prefix));
        action.with_delimiter("/");
        loop {
            let page = self.ask(Method::GET, &signed(&action)?, &HeaderMap::new(), &verb)?;
            let page = ListObjectsV2::parse_response(&page).map_err(|cause| refused(&verb, cause))?;
            count += page.contents.len().max(1);
            unless_too_many(count)?;
            entries.extend(page.contents.into_iter().filter_map(|object| {
                let name =
                    object.key.strip_prefix(key(folder)).filter(|name| !name.is_empty() && (wanted.test)(name))?;
                let (modified, tag) = (object.last_modified.unwrap_or_default(), object.etag.unwrap_or_default());
                Some(Entry { name: name.into(), size: object.size.unwrap_or(0), modified, tag })
            }));
            match page.next_continuation_token {
                Some(token) => action.with_continuation_token(token),
                None => return Ok(entries),
            }
        }
    }

    fn get(&mut self, path: &str, size: u64, file: &Path) -> Outcome<()> {
        let link = signed(&self.bucket.get_object(self.credentials.as_ref(), key(path)))?;
        self.session.download(&link, &Validators::default(), size, file)?;
        match file.metadata().map_err(local("read", file))?.len() {
            bytes if bytes == size => Ok(()),
            bytes => Err(Failure::Silent(format!("broke off or changed: {bytes} bytes came of {size}"))),
        }
    }

    fn put(&mut self, file: &Path, path: &str) -> Outcome<()> {
        let link = signed(&self.bucket.put_object(self.credentials.as_ref(), key(path)))?;
        let response = self.session.upload(Method::PUT, &link, web::content_type(file), file)?;
        self.read(response, &format!("write {path}")).map(drop)
    }

    fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        let source = Vec::from_iter(key(from).split('/').map(place::encoded)).join("/");
        let (source, verb) = (format!("/{}/{source}", self.bucket.name()), format!("copy {from} to {to}"));
        let mut action = self.bucket.put_object(self.credentials.as_ref(), key(to));
        action.headers_mut().insert(COPY_SOURCE, source.clone());
        let mut headers = HeaderMap::new();
        headers.insert(COPY_SOURCE, source.parse().map_err(|cause| refused(&verb, cause))?);
        // A server that knows no copying would have stored an empty object.
        if !self.ask(Method::PUT, &signed(&action)?, &headers, &verb)?.contains("CopyObjectResult") {
            return Err(refused(&verb, "the server does not confirm it"));
        }
        self.remove(from)
    }

    fn remove(&mut self, path: &str) -> Outcome<()> {
        let link = signed(&self.bucket.delete_object(self.credentials.as_ref(), key(path)))?;
        self.ask(Method::DELETE, &link, &HeaderMap::new(), &format!("delete {path}")).map(drop)
    }

    fn make_folder(&mut self, _: &str) {}

    fn shows_only_whole_files(&self) -> bool {
        true
    }
}
