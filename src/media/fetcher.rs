//! Brings many sources into a folder at once, on one thread.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, UNIX_EPOCH};

use foldhash::HashMap;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;

use super::content::Content;
use super::{Origin, Source, Want};
use crate::error::{Error, Result};
use crate::outbound::{Client, Download, Failure, Link, Validators};
use crate::run::Options;

/// The limit of all downloads together, in those of one host.
const HOSTS_AT_ONCE: usize = 4;

/// After this many links in a row without an answer, a host's other links are not waited for.
const SILENCES_OF_A_DEAD_HOST: u32 = 16;

/// Copying and hashing large files takes threads beside the one that downloads.
const FILE_THREADS: usize = 4;

pub struct Fetcher {
    client: Client,
    /// Where a cell's path starts.
    files: PathBuf,
    /// Where the loaded files wait.
    folder: PathBuf,
    max_bytes: u64,
    connections_a_host: usize,
    connections: Semaphore,
    disk: Semaphore,
}

struct Host {
    connections: Semaphore,
    silences: AtomicU32,
}

pub struct Arrival {
    pub want: Want,
    pub result: Result<Fetched, Failure>,
}

pub enum Fetched {
    File(PathBuf, Content, Validators),
    NotModified,
    Postponed,
}

impl Fetcher {
    pub fn new(options: &Options, files: &Path, folder: PathBuf) -> Result<Self> {
        Ok(Self {
            client: Client::new(options.policy()?, Duration::from_secs(options.media_timeout as u64)),
            files: files.into(),
            folder,
            max_bytes: options.media_max_size as u64 * 1_000_000,
            connections_a_host: options.media_connections,
            connections: Semaphore::new(HOSTS_AT_ONCE * options.media_connections),
            disk: Semaphore::new(FILE_THREADS),
        })
    }

    /// Each order says until when it may start. Once their sender is dropped, what is under way is abandoned.
    pub fn run(
        self,
        mut orders: UnboundedReceiver<(Want, Option<Instant>)>,
        arrivals: mpsc::Sender<Arrival>,
    ) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|cause| Error::Engine(format!("cannot start the downloads: {cause}")))?;
        let (fetcher, mut hosts) = (Arc::new(self), HashMap::<String, Arc<Host>>::default());
        runtime.block_on(async {
            while let Some((want, deadline)) = orders.recv().await {
                let name = if let Origin::Web(link) = &want.source.origin { link.authority() } else { String::new() };
                let new = || Host { connections: Semaphore::new(fetcher.connections_a_host), silences: 0.into() };
                let host = hosts.entry(name).or_insert_with(|| new().into()).clone();
                let (fetcher, arrivals) = (fetcher.clone(), arrivals.clone());
                tokio::spawn(async move {
                    let result = fetcher.fetch(&want, deadline, &host).await;
                    let _ = arrivals.send(Arrival { want, result });
                });
            }
        });
        // The system's resolver cannot be interrupted.
        runtime.shutdown_timeout(Duration::from_millis(500));
        Ok(())
    }

    async fn fetch(&self, want: &Want, deadline: Option<Instant>, host: &Host) -> Result<Fetched, Failure> {
        let turn = (host.connections.acquire().await, self.connections.acquire().await);
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Ok(Fetched::Postponed);
        }
        let target = self.folder.join(want.source.key.to_string());
        let known = &want.known.as_ref().map(|version| version.validators.clone()).unwrap_or_default();
        let loaded = match &want.source.origin {
            Origin::Web(link) => self.download(link, known, &target, host).await,
            Origin::File => self.copy(&want.source, known, &target).await,
        };
        drop(turn);
        let fetched = match loaded {
            Ok(Some(validators)) => {
                let file = target.clone();
                self.on_disk(move || Content::of(&file).map(|content| Fetched::File(file, content, validators))).await
            }
            other => other.map(|_| Fetched::NotModified),
        };
        fetched.inspect_err(|_| drop(std::fs::remove_file(&target)))
    }

    async fn download(&self, link: &Link, known: &Validators, target: &Path, host: &Host) -> Loaded {
        if host.silences.load(Ordering::Relaxed) >= SILENCES_OF_A_DEAD_HOST {
            return Err(Failure::Final(format!("is left for the next run, as {} does not answer", link.host())));
        }
        let loaded = self.client.download(&Download { link, known, max_bytes: self.max_bytes, target }).await;
        match loaded {
            Err(Failure::Silent(_)) => drop(host.silences.fetch_add(1, Ordering::Relaxed)),
            _ => host.silences.store(0, Ordering::Relaxed),
        }
        loaded
    }

    /// What is judged must be what is stored, whatever happens to the original meanwhile.
    async fn copy(&self, source: &Source, known: &Validators, target: &Path) -> Loaded {
        let original = source.locate(&self.files).map_err(Failure::Final)?;
        let unreadable = |cause| Failure::Final(format!("cannot be read: {cause}"));
        let mut file = std::fs::File::open(original).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        let time = metadata.modified().map_err(unreadable)?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let version = Validators { etag: Some(format!("{}-{}", metadata.len(), time.as_nanos())), last_modified: None };
        if version == *known {
            return Ok(None);
        }
        Failure::unless_within(metadata.len(), self.max_bytes)?;
        let target = target.to_owned();
        self.on_disk(move || {
            let copied = std::fs::File::create(&target).and_then(|mut copy| std::io::copy(&mut file, &mut copy));
            copied
                .map(|_| Some(version))
                .map_err(|cause| Failure::Local(format!("cannot write {}: {cause}", target.display())))
        })
        .await
    }

    async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let _turn = self.disk.acquire().await;
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Failure::Final("is a damaged file".into())))
    }
}

/// `None` if the known version is current.
type Loaded = Result<Option<Validators>, Failure>;
