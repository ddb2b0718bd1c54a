//! What a batch of arrivals comes to, as rows.

use std::path::PathBuf;

use serde::Deserialize;

use super::content::Content;
use super::fetcher::{Arrival, Fetched};
use super::{Outcome, Thumbnails, Want, name};
use crate::catalog::{Action, Changes, Id, Owed, Value, Work, tables};
use crate::error::{Error, Result};
use crate::outbound::{Failure, Validators};

/// A file that the shop lacks.
pub struct Upload {
    pub want: Want,
    pub file: PathBuf,
    pub content: Content,
    pub validators: Validators,
    pub media: Id,
    /// Whether the media exists, and gets this file for its own.
    pub replaces: bool,
    pub name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Refused(String),
    /// By `FileSaver`, with its row.
    Saved,
    Stored(Stored),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Stored {
    path: String,
    folder_id: Option<Id>,
    meta_data: Option<serde_json::Value>,
    media_type: Option<String>,
    thumbnails: Option<String>,
}

/// One batch's results.
#[derive(Default)]
pub struct Harvest {
    pub outcomes: Vec<(Id, Outcome)>,
    pub changes: Changes,
    pub owed: Owed,
    pub created: Vec<Id>,
    pub replaced: Vec<Id>,
}

impl Harvest {
    /// Settles an arrival, unless its file must be stored.
    pub fn sort(&mut self, Arrival { want, result }: Arrival) -> Result<Option<Upload>> {
        let outcome = match result {
            Err(Failure::Local(cause)) => return Err(Error::File(cause)),
            Err(failure) => Outcome::Failed(failure.to_string().into()),
            Ok(Fetched::NotModified) => Outcome::Current,
            Ok(Fetched::Postponed) => Outcome::Postponed,
            Ok(Fetched::File(file, content, validators)) => {
                let twin = want.uploads.iter().find(|(hash, _)| *hash == content.hash);
                match (&want.known, twin) {
                    (Some(known), _) if known.hash == content.hash && known.validators == validators => {}
                    (Some(known), _) if known.hash == content.hash => self.remember(&want, &content, &validators, []),
                    (None, Some(&(_, media))) => {
                        self.remember(
                            &want,
                            &content,
                            &validators,
                            [("media_id", media.into()), ("is_imported", 0.into())],
                        );
                    }
                    (known, _) => {
                        let own = known.as_ref().filter(|known| known.is_imported).map(|known| known.media);
                        let (media, replaces) = (own.unwrap_or_else(Id::generate), own.is_some());
                        return Ok(Some(Upload {
                            want,
                            file,
                            content,
                            validators,
                            media,
                            replaces,
                            name: String::new(),
                        }));
                    }
                }
                let _ = std::fs::remove_file(file);
                Outcome::Current
            }
        };
        self.outcomes.push((want.source.key, outcome));
        Ok(None)
    }

    pub fn add(&mut self, upload: &Upload, answer: Answer, time: &str, thumbnails: Thumbnails) {
        let Upload { want, content, validators, media, replaces, name, .. } = upload;
        let is_saved = matches!(answer, Answer::Saved);
        match answer {
            Answer::Refused(reason) => return self.outcomes.push((want.source.key, Outcome::Failed(reason.into()))),
            Answer::Saved => {}
            Answer::Stored(stored) => self.write_media(upload, stored, time),
        }
        let name_key = name::key(name, content.extension).into();
        self.remember(
            want,
            content,
            validators,
            [("media_id", (*media).into()), ("is_imported", 1.into()), ("name_key", name_key)],
        );
        match thumbnails {
            // `FileSaver` has queued them.
            Thumbnails::Queued if is_saved => {}
            Thumbnails::Queued => self.owed.add(Work::QueuedThumbnails, *media),
            Thumbnails::Sync => self.owed.add(Work::Thumbnails, *media),
            Thumbnails::None => {}
        }
        if *replaces { &mut self.replaced } else { &mut self.created }.push(*media);
        self.outcomes.push((want.source.key, if *replaces { Outcome::Replaced } else { Outcome::Current }));
    }

    fn write_media(&mut self, Upload { content, media, replaces, name, .. }: &Upload, stored: Stored, time: &str) {
        let bytes = |serialized: Option<String>| serialized.map_or(Value::Null, |text| Value::Bytes(text.into()));
        let row = [
            ("id", (*media).into()),
            ("mime_type", content.mime_type.into()),
            ("file_extension", content.extension.into()),
            ("file_size", (content.bytes as i64).into()),
            ("file_name", name.as_str().into()),
            ("meta_data", stored.meta_data.as_ref().map_or(Value::Null, Value::from_json)),
            ("media_type", bytes(stored.media_type)),
            ("thumbnails_ro", bytes(stored.thumbnails)),
            ("uploaded_at", time.into()),
            ("path", Value::Text(stored.path)),
        ];
        if *replaces {
            self.write(tables::MEDIA.name, Action::Update, row);
            return self.owed.add(Work::StaleThumbnails, *media);
        }
        self.changes.insert(tables::MEDIA.name, row.into_iter().chain([("media_folder_id", stored.folder_id.into())]));
        let translation = [("media_id", (*media).into()), ("language_id", Id::SYSTEM_LANGUAGE.into())];
        self.changes.insert(tables::MEDIA_TRANSLATION.name, translation);
    }

    /// Without columns for its media, the source keeps the one that it has.
    fn remember<const N: usize>(
        &mut self,
        want: &Want,
        content: &Content,
        validators: &Validators,
        media: [(&'static str, Value); N],
    ) {
        let row = [
            ("id", want.source.key.into()),
            ("source", want.source.text.as_str().into()),
            ("hash", content.hash.as_str().into()),
            ("etag", validators.etag.as_deref().into()),
            ("last_modified", validators.last_modified.as_deref().into()),
        ];
        let action = if media.is_empty() { Action::Update } else { Action::Upsert };
        self.write(tables::MEDIA_SOURCE.name, action, row.into_iter().chain(media));
    }

    /// The first column is the key.
    fn write(&mut self, table: &'static str, action: Action, row: impl IntoIterator<Item = (&'static str, Value)>) {
        let (columns, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        self.changes.cells(table, action, 1, &columns).extend(values);
    }
}
