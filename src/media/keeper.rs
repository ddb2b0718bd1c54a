//! Makes media of loaded files. The host stores a file first and the row follows, so no row names a missing file.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use foldhash::HashSet;
use serde_json::json;

use super::fetcher::Arrival;
use super::harvest::{Answer, Harvest, Upload};
use super::name::Names;
use super::{Mode, Outcome, owe_pages};
use crate::catalog::{Changes, Id, Value, tables};
use crate::channel::{Backend, Lock, Request, Select};
use crate::error::{Error, Result, Setback};
use crate::run::{self, Monitor, Patience, misfit};

/// Under it, two runs cannot take one name or store one source twice.
const LOCK: &str = "media";

/// The host cannot pass on a stop while it stores, so batches are sized to take about this long.
const TIME_A_BATCH: Duration = Duration::from_millis(500);
const MAX_FILES_A_BATCH: usize = 250;
const LULL: Duration = Duration::from_millis(60);

pub struct Keeper<'a> {
    pub request: &'a run::Request,
    pub monitor: &'a Monitor,
    /// Whose default folder takes new media.
    pub entity: &'static str,
}

impl Keeper<'_> {
    /// Tells each source's outcome once it is committed.
    pub fn run(
        &self,
        arrivals: Receiver<Arrival>,
        outcomes: Sender<Vec<(Id, Outcome)>>,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let (mut names, mut size) = (None, 8);
        while let Some(batch) = gather(&arrivals, size).filter(|_| !self.monitor.is_stopping()) {
            let (start, mut harvest) = (Instant::now(), Harvest::default());
            let uploads = batch.into_iter().filter_map(|arrival| harvest.sort(arrival).transpose());
            let mut uploads: Vec<Upload> = uploads.collect::<Result<_>>()?;
            let (count, files) = (uploads.len(), Vec::from_iter(uploads.iter().map(|it| it.file.clone())));
            if count > 0 {
                // The connection may also have been closed for idling during slow downloads.
                let time = Patience::insist(self.monitor, || {
                    self.lock(backend)?;
                    let names = if let Some(names) = &names { names } else { names.insert(Names::load(backend)?) };
                    leave_to_others(&mut uploads, &mut harvest, backend)?;
                    prepare(&mut uploads, names, backend)
                })?;
                self.store(&uploads, &time, &mut harvest)?;
            }
            self.record(&mut harvest, backend)?;
            // A connection that fails here has given up the lock anyway.
            let _ = backend.send(Request::Release(LOCK.into()));
            files.iter().for_each(|file| drop(std::fs::remove_file(file)));
            if count > 0 {
                let fitting = count as f64 * TIME_A_BATCH.div_duration_f64(start.elapsed());
                size = (fitting as usize)
                    .clamp(self.fewest_files(), MAX_FILES_A_BATCH.min(4 * size).max(self.fewest_files()));
            }
            let _ = outcomes.send(harvest.outcomes);
        }
        Ok(())
    }

    fn fewest_files(&self) -> usize {
        let options = &self.request.options;
        if options.media_import_mode == Mode::Worker { options.media_workers } else { 1 }
    }

    fn lock(&self, backend: &mut dyn Backend) -> Result<()> {
        // The server counts how often a lock is taken.
        backend.send(Request::Release(LOCK.into()))?;
        while !self.monitor.is_stopping() {
            match backend.send(Request::Acquire(LOCK.into())) {
                Err(Error::Database(Setback::Contention, _)) => {}
                result => return result,
            }
        }
        Err(Error::Stopped)
    }

    fn store(&self, uploads: &[Upload], time: &str, harvest: &mut Harvest) -> Result<()> {
        let options = &self.request.options;
        let files = uploads.iter().map(|Upload { file, content, media, replaces, name, .. }| {
            json!({
                "id": media, "file": file, "name": name, "extension": content.extension, "mimeType": content.mime_type,
                "size": content.bytes, "hash": content.hash, "replaces": replaces,
            })
        });
        let question = json!({
            "entity": self.entity, "uploadedAt": time, "mode": options.media_import_mode, "workers": options.media_workers,
            "thumbnails": options.media_thumbnails, "files": Vec::from_iter(files),
        });
        let answers: Vec<Answer> = self.monitor.mailbox.ask("storeMedia", question)?;
        if answers.len() != uploads.len() {
            return Err(misfit("storeMedia", format!("{} answers for {} files", answers.len(), uploads.len())));
        }
        for (upload, answer) in uploads.iter().zip(answers) {
            harvest.add(upload, answer, time, options.media_thumbnails);
        }
        Ok(())
    }

    fn record(&self, harvest: &mut Harvest, backend: &mut dyn Backend) -> Result<()> {
        let Harvest { changes, owed, created, replaced, .. } = harvest;
        let Some(host) = self.request.media.as_ref().filter(|_| !changes.is_empty()) else { return Ok(()) };
        let mut attempt = |is_repeat: bool| {
            // The answer to the commit may be all that got lost.
            let sources = Select::new(tables::MEDIA_SOURCE.name, ["id"]).among("media_id", created.iter().copied());
            if is_repeat && !backend.select(sources.lock(Lock::Share))?.is_empty() {
                return Ok(());
            }
            if self.request.owner.is_some() {
                owe_pages(replaced, owed, backend)?;
            }
            let mut changes = changes.clone();
            owed.record(&host.owner, &mut changes);
            self.commit(changes, backend).inspect_err(|_| drop(backend.send(Request::Rollback)))
        };
        let mut patience = Patience::new();
        while let Err(error) = attempt(patience.attempts > 0) {
            patience.wait(error)?;
        }
        self.monitor.count_created(tables::MEDIA.name, created.len());
        self.monitor.note_changed(created.iter().chain(&*replaced).map(|&id| (tables::MEDIA.name, id)));
        Ok(())
    }

    fn commit(&self, changes: Changes, backend: &mut dyn Backend) -> Result<()> {
        backend.send(Request::Begin)?;
        backend.send(Request::Write(changes))?;
        run::commit(self.request.job.as_ref(), self.monitor, backend)
    }
}

/// Waits for one arrival, and takes those that follow it closely.
fn gather(arrivals: &Receiver<Arrival>, size: usize) -> Option<Vec<Arrival>> {
    let (first, start) = (arrivals.recv().ok()?, Instant::now());
    let more = std::iter::from_fn(|| (start.elapsed() < TIME_A_BATCH).then(|| arrivals.recv_timeout(LULL).ok())?);
    Some([first].into_iter().chain(more).take(size).collect())
}

/// Drops the uploads that another run has stored meanwhile.
fn leave_to_others(uploads: &mut Vec<Upload>, harvest: &mut Harvest, backend: &mut dyn Backend) -> Result<()> {
    let new = uploads.iter().filter(|it| it.want.known.is_none()).map(|it| it.want.source.key);
    let stored = backend.select(Select::new(tables::MEDIA_SOURCE.name, ["id"]).among("id", new))?;
    let stored: HashSet<Id> = stored.cells.iter().filter_map(Value::id).collect();
    uploads.retain(|upload| !stored.contains(&upload.want.source.key));
    harvest.outcomes.extend(stored.into_iter().map(|source| (source, Outcome::Current)));
    Ok(())
}

/// Names the uploads, and tells their time. Paths hold its second, so it must differ from that of a replaced file.
fn prepare(uploads: &mut [Upload], names: &Names, backend: &mut dyn Backend) -> Result<String> {
    let files: Vec<_> = uploads.iter().map(|upload| (&upload.want.source, upload.content.extension)).collect();
    let chosen = names.choose(&files, backend)?;
    let replaced = uploads.iter().filter(|upload| upload.replaces).map(|upload| upload.media);
    let former = Select::new(tables::MEDIA.name, ["id", "file_name", "file_extension", "uploaded_at"]);
    let former = backend.select(former.among("id", replaced))?;
    for (upload, name) in uploads.iter_mut().zip(chosen) {
        let own = former.iter().find(|row| row[0].id() == Some(upload.media));
        upload.replaces = own.is_some();
        let own_name = own.filter(|row| row[2].text() == Some(upload.content.extension)).and_then(|row| row[1].text());
        upload.name = own_name.map_or(name, Into::into);
    }
    loop {
        let now = jiff::Timestamp::now().strftime("%F %T%.3f").to_string();
        let second = &now[..now.len() - ".000".len()];
        if !former.iter().any(|row| row[3].text().is_some_and(|time| time.starts_with(second))) {
            return Ok(now);
        }
        std::thread::sleep(LULL);
    }
}
