//! One row being applied to its entity's images.

use super::Holder;
use super::captions::Caption;
use super::gallery::{Cover, Removal, Wish};
use super::library::Shelf;
use super::pass::{Finding, MediaDeputy};
use super::row::{Item, Row};
use crate::catalog::{Entity, Id};
use crate::deputy::Effect;
use crate::mapping::CLEAR;
use crate::media::{Origin, Outcome, Source, Version, Want};
use crate::run::ListMode;

pub struct Turn<'t, 's> {
    pub deputy: &'t MediaDeputy<'t>,
    pub row: &'t Row<'t>,
    pub shelf: &'t mut Shelf<'s>,
    pub finding: Finding,
}

impl Turn<'_, '_> {
    pub fn apply(&mut self, entity: &mut Entity, stored: &Entity) {
        let (columns, row) = (self.deputy.columns, self.row);
        let list: Vec<Option<Id>> = row.list.iter().map(|item| self.resolve(item.as_ref()?, entity)).collect();
        let main = row.main.as_ref().and_then(|item| self.resolve(item, entity)).or_else(|| self.by_id());
        match &columns.holder {
            Holder::Single(image) if main.is_some() || row.clears(&columns.main) => entity.set(*image, main),
            Holder::Single(_) => {}
            Holder::Product(gallery) => gallery.apply(&self.wish(&list, main), entity, stored, self.shelf),
        }
        if columns.captions.is_empty() {
            return;
        }
        // Without a cell of images, captions speak of what an export would name.
        let (shown, shown_main) = columns.holder.shown(entity);
        let shown = shown.into_iter().filter(|&media| self.shelf.address(media).is_some()).map(Some);
        let list = if row.list.is_empty() { shown.collect() } else { list };
        let main = if row.main.is_none() && row.main_id.is_none() { shown_main } else { main };
        for caption in &columns.captions {
            match caption.is_list {
                true => self.describe(caption, &list, &row.list),
                false => self.describe(caption, &[main], std::slice::from_ref(&row.main)),
            }
        }
    }

    /// While an image is missing nothing is removed, since it may be what replaces a present one.
    fn wish(&mut self, list: &[Option<Id>], main: Option<Id>) -> Wish {
        let (MediaDeputy { columns, scene, .. }, row) = (self.deputy, self.row);
        let mut named = row.list.iter().zip(list).filter(|(item, _)| item.is_some()).map(|(_, media)| media.is_some());
        let (lacks_cover, starts_well) = (row.main.is_some() && main.is_none(), named.next() == Some(true));
        let removes = match scene.options.lists {
            ListMode::Replace if row.clears(&columns.list) => Removal::All,
            ListMode::Replace if starts_well && named.all(|is_there| is_there) && !lacks_cover => Removal::Imported,
            _ => Removal::Nothing,
        };
        let unsaid = if row.clears(&columns.main) { Cover::None } else { Cover::Unsaid };
        Wish {
            listed: list.iter().flatten().copied().collect(),
            cover: main.map_or(unsaid, Cover::Media),
            removes,
            keeps_cover: lacks_cover || !starts_well || scene.options.lists == ListMode::Add,
        }
    }

    fn by_id(&mut self) -> Option<Id> {
        let (column, cell) = self.row.main_id?;
        let media = self.shelf.media.find(Id::named(cell)).map(Entity::id);
        let warning =
            media.is_none().then(|| column.about(cell, "is the id of no media, and the row has no URL for it"));
        self.finding.accepted.warnings.extend(warning);
        media
    }

    /// The item's media, if the shop has it. Notes what is to be loaded, and what could not be.
    fn resolve(&mut self, item: &Item, entity: &Entity) -> Option<Id> {
        let (options, Finding { accepted, .. }) = (&self.deputy.scene.options, &mut self.finding);
        let Ok(source) = &item.source else {
            accepted.warnings.push(item.warning(""));
            return None;
        };
        let (media, outcome) = (self.shelf.find(source), self.deputy.outcomes.lock().get(&source.key).cloned());
        let known = options.media_recheck.then(|| self.shelf.version(source)).flatten();
        let result = match outcome {
            Some(Outcome::Failed(reason)) => Err(reason.to_string()),
            Some(Outcome::Replaced) => {
                accepted.effect = Effect::Updated;
                Ok(())
            }
            Some(Outcome::Current | Outcome::Postponed) => Ok(()),
            None if media.is_some() && known.is_none() => Ok(()),
            None if !options.media_download => {
                accepted.notices.push("mediaDownload is off, so images that the shop lacks are left out");
                Ok(())
            }
            None => self.want(source, known, entity),
        };
        let warnings = &mut self.finding.accepted.warnings;
        warnings.extend(result.err().map(|reason| item.warning(&reason)));
        self.finding.lacks |= media.is_none();
        media
    }

    /// Refuses at once what needs no network, so that a dry run tells it too.
    fn want(&mut self, source: &Source, known: Option<Version>, entity: &Entity) -> Result<(), String> {
        match &source.origin {
            Origin::Web(link) => self.deputy.policy.check(link).map_err(|refusal| refusal.to_string())?,
            Origin::File => drop(source.locate(self.deputy.files)?),
        }
        let shown = self.deputy.columns.holder.media(entity);
        let uploads = shown.filter_map(|media| Some((self.shelf.upload_hash(media)?, media))).collect();
        self.finding.wants.push(Want { source: source.clone(), known, uploads });
        Ok(())
    }

    fn describe(&mut self, caption: &Caption, media: &[Option<Id>], items: &[Option<Item>]) {
        let (record, accepted) = (self.row.record, &mut self.finding.accepted);
        let entries = caption.entries(record, media.len(), &self.deputy.scene.syntax);
        for (position, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_empty()) {
            let item = items.get(position).and_then(Option::as_ref);
            let last_word = item.and_then(|item| self.deputy.last_words.get(&caption.topic(item)?));
            let index = media.get(position).and_then(|media| self.shelf.media.index_of((*media)?));
            let applied = match index {
                _ if last_word.is_some_and(|row| *row != record.row) => continue,
                Some(index) => {
                    caption.apply(entry, self.shelf.media.get(index)).map(|media| media.map(|it| (index, it)))
                }
                None if item.is_some() || entry == CLEAR => continue,
                None => Err("has no image to go with".into()),
            };
            match applied.map(|media| media.is_some_and(|(index, media)| self.shelf.media.replace(index, media))) {
                Ok(true) => accepted.effect = Effect::Updated,
                Ok(false) => {}
                Err(reason) => accepted.warnings.push(caption.column.about(entry, reason)),
            }
        }
    }
}
