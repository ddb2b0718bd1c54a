//! What all protocols share during one transfer: the stop, the limits, the retries and the progress.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use bytes::Bytes;
use http_body::{Frame, SizeHint};
use parking_lot::Mutex;
use reqwest::header::{CONTENT_LENGTH, HeaderMap};
use reqwest::{Body, Method, Response};

use super::place::{Place, Secrets};
use super::{Outcome, local};
use crate::error::{Error, Result};
use crate::outbound::{Client, Download, Failure, Line, Link, PAUSES, Policy, TIMEOUTS_A_TRANSFER, Validators};
use crate::run::Monitor;

/// SFTP asks for several times a buffer ahead, which hides the round trips.
const CHUNK: usize = 1 << 19;

const TICK: Duration = Duration::from_millis(50);

/// After a stop, the time for taking a half-written file away.
const GRACE: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    pub place: &'a Place,
    pub secrets: &'a Secrets,
    pub line: Arc<Line>,
    pub client: Client,
    /// The fingerprint of a server that was not trusted.
    pub stranger: Arc<Mutex<Option<String>>>,
    monitor: &'a Monitor,
}

impl<'a> Session<'a> {
    pub fn new(place: &'a Place, secrets: &'a Secrets, policy: Policy, monitor: &'a Monitor) -> Result<Self> {
        let timeout = Duration::from_secs(place.timeout);
        let client = Client::new(policy.clone(), timeout);
        let line = Line::new(policy, timeout).map_err(|cause| Error::Engine(format!("cannot connect: {cause}")))?;
        Ok(Self { place, secrets, line: line.into(), client, stranger: Arc::default(), monitor })
    }

    /// Does the work, again after a passing failure if it `repeats`. Cuts the line at a stop, or once the time is up.
    pub fn watched<T>(&self, repeats: bool, work: impl Fn() -> Outcome<T>) -> Outcome<T> {
        let limit = self.line.timeout * TIMEOUTS_A_TRANSFER + self.place.patience();
        let (deadline, (working, ended)) = (Instant::now() + limit, mpsc::channel::<()>());
        let (line, monitor) = (&self.line, self.monitor);
        let result = std::thread::scope(|scope| {
            let _working = working;
            scope.spawn(move || {
                let goes_on = |time| ended.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout);
                while goes_on(TICK) {
                    if Instant::now() > deadline || monitor.is_stopping() && goes_on(GRACE) {
                        return line.cut();
                    }
                }
            });
            let mut pauses = PAUSES.into_iter().filter(|_| repeats);
            loop {
                match (work(), pauses.next()) {
                    (Err(Failure::Silent(_) | Failure::Busy(..)), Some(pause)) => self.sleep(pause)?,
                    (result, _) => return result,
                }
            }
        });
        let too_slow = Failure::Final(format!("takes longer than {} s", limit.as_secs()));
        result.map_err(|failure| if Instant::now() > deadline { too_slow } else { failure })
    }

    pub fn sleep(&self, time: Duration) -> Outcome<()> {
        let sleeping = async {
            tokio::time::sleep(time).await;
            Ok(())
        };
        self.wait(sleeping)
    }

    pub fn wait<T>(&self, future: impl Future<Output = Outcome<T>>) -> Outcome<T> {
        self.line.wait(future, || self.unless_stopping())
    }

    /// Writes a server's stream to a file of this machine.
    pub fn receive(&self, stream: &mut dyn Read, size: u64, file: &Path) -> Outcome<()> {
        let mut target = File::create(file).map_err(local("write", file))?;
        self.copy(stream, &mut target, size, &|cause| self.broken(cause), &local("write", file))
    }

    pub fn send(&self, file: &Path, stream: &mut dyn Write) -> Outcome<()> {
        let (mut source, size) = self.open(file)?;
        self.copy(&mut source, stream, size, &local("read", file), &|cause| self.broken(cause))
    }

    /// `None` if the known version is current.
    pub fn download(&self, link: &Link, known: &Validators, size: u64, file: &Path) -> Outcome<Option<Validators>> {
        let download = Download { link, known, max_bytes: self.place.max_bytes(), target: file };
        let tick = || self.advance(file.metadata().map_or(0, |it| it.len()), size);
        // It has had its retries.
        self.line.wait(self.client.download(&download), tick).map_err(|failure| Failure::Final(failure.to_string()))
    }

    pub fn upload(&self, method: Method, link: &Link, mut headers: HeaderMap, file: &Path) -> Outcome<Response> {
        let ((file, size), sent) = (self.open(file)?, Arc::<AtomicU64>::default());
        headers.insert(CONTENT_LENGTH, size.into());
        let body = Body::wrap(FileBody { file, size, sent: sent.clone() });
        // A client's timeout would count the whole upload as silence.
        let client = Client::new(self.line.policy.clone(), self.line.timeout * TIMEOUTS_A_TRANSFER);
        let (mut before, mut since) = (0, Instant::now());
        self.line.wait(client.send(method, link, &headers, Some(body)), || {
            let sent = sent.load(Ordering::Relaxed);
            if sent > before {
                (before, since) = (sent, Instant::now());
            }
            let timeout = self.line.timeout;
            if since.elapsed() > timeout { Err(Failure::silent_for(timeout)) } else { self.advance(sent, size) }
        })
    }

    pub fn broken(&self, cause: io::Error) -> Failure {
        match cause.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => Failure::silent_for(self.line.timeout),
            _ => Failure::Silent(format!("broke off: {cause}")),
        }
    }

    fn open(&self, file: &Path) -> Outcome<(File, u64)> {
        File::open(file)
            .and_then(|it| Ok((it.metadata()?.len(), it)))
            .map(|(size, it)| (it, size))
            .map_err(local("read", file))
    }

    fn copy(
        &self,
        from: &mut dyn Read,
        to: &mut dyn Write,
        size: u64,
        unreadable: &dyn Fn(io::Error) -> Failure,
        unwritable: &dyn Fn(io::Error) -> Failure,
    ) -> Outcome<()> {
        let (mut buffer, mut done) = (vec![0; CHUNK], 0);
        loop {
            let bytes = from.read(&mut buffer).map_err(unreadable)?;
            done += bytes as u64;
            // Also what keeps a server from sending without end.
            if done > size || bytes == 0 && done < size {
                return Err(Failure::Silent(format!("broke off or changed: {done} bytes came of {size}")));
            }
            if bytes == 0 {
                return Ok(());
            }
            to.write_all(&buffer[..bytes]).map_err(unwritable)?;
            self.advance(done, size)?;
        }
    }

    fn advance(&self, done: u64, size: u64) -> Outcome<()> {
        self.monitor.count_bytes(done, size);
        self.unless_stopping()
    }

    fn unless_stopping(&self) -> Outcome<()> {
        if self.monitor.is_stopping() { Err(Failure::Final("was stopped".into())) } else { Ok(()) }
    }
}

struct FileBody {
    file: File,
    size: u64,
    sent: Arc<AtomicU64>,
}

impl http_body::Body for FileBody {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let mut chunk = Vec::with_capacity(CHUNK);
        let read = (&mut self.file).take(CHUNK as u64).read_to_end(&mut chunk);
        self.sent.fetch_add(chunk.len() as u64, Ordering::Relaxed);
        Poll::Ready(read.map(|bytes| (bytes > 0).then(|| Frame::data(chunk.into()))).transpose())
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.size.saturating_sub(self.sent.load(Ordering::Relaxed)))
    }
}
