//! The shop's media, found by what a cell says.

use foldhash::HashMap;
use parking_lot::Mutex;

use super::gallery::Facts;
use crate::catalog::{Entity, Id, Place, Shape, Slot, Value, tables};
use crate::channel::{Backend, Lock, Select};
use crate::deputy::blueprint::Layout;
use crate::deputy::workset::Workset;
use crate::error::Result;
use crate::media::{Source, Version, digest, each_public, shop_url};
use crate::outbound::Validators;

pub struct Library {
    pub shape: Shape,
    path: Place,
    private: Place,
    mime_type: Place,
    meta_data: Place,
    source: Slot,
    is_imported: Slot,
    /// The hash, the ETag and the time.
    version: [Slot; 3],
    /// Below which the shop serves its files.
    url: String,
    /// All public media by their URL's digest. The path has no index, so they are read once, if a cell needs that.
    by_url: Mutex<Option<HashMap<Id, Id>>>,
}

/// The media that one batch is about.
pub struct Shelf<'a> {
    library: &'a Library,
    pub media: Workset<'a>,
    by_source: HashMap<Id, Id>,
}

impl Library {
    pub fn layout() -> Layout {
        Layout::new(&tables::MEDIA, &tables::MEDIA_TRANSLATION)
    }

    pub fn new(mut shape: Shape, url: &str) -> Self {
        let [path, private, mime_type, meta_data] =
            ["path", "private", "mime_type", "meta_data"].map(|name| shape.place(name));
        let part = shape.part(&tables::MEDIA_SOURCE);
        let [source, is_imported, version @ ..] =
            ["source", "is_imported", "hash", "etag", "last_modified"].map(|name| shape.slot(part, name));
        let (url, by_url) = (shop_url(url, ""), Mutex::default());
        Self { shape, path, private, mime_type, meta_data, source, is_imported, version, url, by_url }
    }

    /// Loads the media with these ids, and those that the sources stand for.
    pub fn shelf(&self, ids: Vec<Id>, sources: &[&Source], lock: Lock, backend: &mut dyn Backend) -> Result<Shelf<'_>> {
        let mut shelf =
            Shelf { library: self, media: Workset::new(&self.shape, lock, true), by_source: HashMap::default() };
        shelf.media.load_ids(ids, backend)?;
        if sources.is_empty() {
            return Ok(shelf);
        }
        for media in shelf.media.iter() {
            let url = self.imported_from(media).is_none().then(|| self.address(media)).flatten();
            let keys = media.keys(self.source.part).chain(url.as_deref().map(digest));
            shelf.by_source.extend(keys.map(|key| (key, media.id())));
        }
        let others: Vec<&Source> =
            sources.iter().copied().filter(|it| !shelf.by_source.contains_key(&it.key)).collect();
        let select = Select::new(tables::MEDIA_SOURCE.name, ["id", "media_id"]);
        let remembered = backend.select(select.among("id", others.iter().map(|source| source.key)))?;
        let mut found = Vec::new();
        for source in others.iter().filter(|source| source.text.starts_with(&self.url)) {
            found.extend(self.served_as(source, backend)?.map(|media| (source.key, media)));
        }
        found.extend(remembered.iter().filter_map(|row| row[0].id().zip(row[1].id())));
        shelf.media.load_ids(found.iter().map(|(_, media)| *media), backend)?;
        shelf.by_source.extend(found.into_iter().filter(|(_, media)| shelf.media.find(*media).is_some()));
        Ok(shelf)
    }

    fn served_as(&self, source: &Source, backend: &mut dyn Backend) -> Result<Option<Id>> {
        let mut by_url = self.by_url.lock();
        if by_url.is_none() {
            let mut all = HashMap::default();
            each_public(["path", "id"], backend, |row| {
                all.extend(row[0].text().map(|path| digest(&shop_url(&self.url, path))).zip(row[1].id()));
            })?;
            *by_url = Some(all);
        }
        Ok(by_url.as_ref().and_then(|all| all.get(&source.key).copied()))
    }

    fn imported_from<'e>(&self, media: &'e Entity) -> Option<&'e str> {
        let mut sources = media.rows(self.source.part).iter();
        self.source.of(sources.find(|row| self.is_imported.of(row).int() == Some(1))?).text()
    }

    /// What names it in a cell: its source, or else its URL. A private upload has neither.
    fn address(&self, media: &Entity) -> Option<String> {
        let path = media.get(self.path).text().filter(|_| media.get(self.private).int() == Some(0));
        self.imported_from(media).map(Into::into).or_else(|| Some(shop_url(&self.url, path?)))
    }
}

impl Shelf<'_> {
    pub fn find(&self, source: &Source) -> Option<Id> {
        self.by_source.get(&source.key).copied()
    }

    pub fn address(&self, media: Id) -> Option<String> {
        self.library.address(self.media.find(media)?)
    }

    /// `None` for a URL of the shop itself.
    pub fn version(&self, source: &Source) -> Option<Version> {
        let media = self.media.find(self.find(source)?)?;
        let text = |slot: Slot| media.get(slot.at(source.key)).text().map(String::from);
        let [hash, etag, last_modified] = self.library.version.map(text);
        Some(Version {
            media: media.id(),
            is_imported: *media.get(self.library.is_imported.at(source.key)) == Value::Int(1),
            hash: hash?,
            validators: Validators { etag, last_modified },
        })
    }

    /// The MD5 that Shopware has noted of an upload.
    pub fn upload_hash(&self, media: Id) -> Option<String> {
        let upload = self.media.find(media).filter(|_| !self.is_imported(media))?;
        upload.get(self.library.meta_data).json::<serde_json::Value>()?["hash"].as_str().map(Into::into)
    }
}

impl Facts for Shelf<'_> {
    fn is_imported(&self, media: Id) -> bool {
        self.media.find(media).and_then(|media| self.library.imported_from(media)).is_some()
    }

    fn is_video(&self, media: Id) -> bool {
        let mime_type = self.media.find(media).and_then(|media| media.get(self.library.mime_type).text());
        mime_type.is_some_and(|it| it.starts_with("video/"))
    }
}
