//! Applies rows to the images of entities that the passes before have found or created.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::row::Row;
use super::turn::Turn;
use super::{Due, MediaColumns};
use crate::catalog::{Entity, Id, Owed, Reference, Work, tables};
use crate::channel::{Backend, Lock};
use crate::deputy::metadata::owe_products;
use crate::deputy::workset::Workset;
use crate::deputy::{Accepted, Comparison, Context, Deputy, Effect, Pace, Scene};
use crate::error::Result;
use crate::mapping::Cell;
use crate::media::{self, Outcome, Source, Want};
use crate::outbound::Policy;
use crate::source::Record;

pub struct MediaDeputy<'a> {
    pub(super) columns: &'a MediaColumns,
    pub(super) scene: &'a Scene,
    pub(super) files: &'a Path,
    pub(super) policy: Policy,
    due: Option<Due>,
    /// Each row's entity, in the order of the rows.
    entities: Vec<(u32, Id)>,
    /// The last row that gives a source a caption. Products that share an image would otherwise take turns for ever.
    pub(super) last_words: HashMap<u64, u32>,
    /// By source, as far as the database does not tell it.
    pub(super) outcomes: Mutex<HashMap<Id, Outcome>>,
}

/// What a row would do with the media that the shop has, and what else it needs.
#[derive(Default)]
pub struct Finding {
    pub accepted: Accepted,
    pub wants: Vec<Want>,
    /// Whether an image that it names is not at hand.
    pub lacks: bool,
    /// Whether it changes which images its entity shows.
    pub rearranges: bool,
    /// Whether its entity ceases to count as new.
    pub settles: bool,
}

impl<'a> MediaDeputy<'a> {
    pub fn new(columns: &'a MediaColumns, scene: &'a Scene, files: &'a Path) -> Result<Self> {
        let (entities, last_words, outcomes) = Default::default();
        let (policy, due) = (scene.options.policy()?, Due::new(columns, scene));
        Ok(Self { columns, scene, files, policy, due, entities, last_words, outcomes })
    }

    /// Takes rows in the file's order, and tells which of them say anything.
    pub fn admit(&mut self, record: &Record, entity: Id) -> bool {
        if self.due.is_none() && self.columns.all().all(|column| column.cell(record) == Cell::Blank) {
            return false;
        }
        self.entities.push((record.row, entity));
        let (mut captions, syntax) = (self.columns.captions.iter(), &self.scene.syntax);
        if captions.any(|caption| !record.get(caption.column.index).is_empty()) {
            let row = Row::new(record, self.columns, syntax, self.files);
            for caption in &self.columns.captions {
                let items = if caption.is_list { &row.list[..] } else { std::slice::from_ref(&row.main) };
                let entries = caption.entries(record, items.len(), syntax);
                let said = items.iter().zip(entries).filter(|(_, entry)| !entry.is_empty());
                self.last_words.extend(said.filter_map(|(item, _)| Some((caption.topic(item.as_ref()?)?, record.row))));
            }
        }
        true
    }

    pub fn learn(&self, source: Id, outcome: Outcome) {
        if outcome != Outcome::Current || self.scene.options.media_recheck {
            self.outcomes.lock().insert(source, outcome);
        }
    }

    pub fn survey(&self, records: &[Record], backend: &mut dyn Backend) -> Result<Vec<Finding>> {
        let (mut findings, _) = self.apply(records, Lock::None, backend)?;
        if self.scene.options.dry_run {
            self.portray(records, &mut findings, backend)?;
        }
        Ok(findings)
    }

    fn owe(&self, changed: &HashSet<Id>, owed: &mut Owed, backend: &mut dyn Backend) -> Result<()> {
        let work = match self.columns.shape.root().table {
            table if *table == tables::PRODUCT => Work::Products,
            table if *table == tables::CATEGORY => Work::Categories,
            _ => {
                let options = changed.iter().map(|&id| id.into()).collect();
                return owe_products(Reference::PropertyOption, options, Work::ProductPages, owed, backend);
            }
        };
        changed.iter().for_each(|&id| owed.add(work, id));
        Ok(())
    }

    fn entity_of(&self, record: &Record) -> Id {
        self.entities.binary_search_by_key(&record.row, |(row, _)| *row).map_or(Id::NONE, |at| self.entities[at].1)
    }

    fn apply(&self, records: &[Record], lock: Lock, backend: &mut dyn Backend) -> Result<(Vec<Finding>, Comparison)> {
        let MediaColumns { shape, holder, library, captions, .. } = self.columns;
        let mut holders = Workset::new(shape, lock, true);
        holders.load_ids(records.iter().map(|record| self.entity_of(record)), backend)?;
        let due = self.due.as_ref().map(|due| due.among(holders.iter().map(Entity::id), backend)).transpose()?;
        let is_old = |id| holders.index_of(id).is_some() && due.as_ref().is_some_and(|due| !due.contains(&id));
        let blanked =
            |record| self.due.as_ref().filter(|_| is_old(self.entity_of(record))).map(|due| due.blanked(record));
        let blanked: Vec<Option<Record>> = records.iter().map(blanked).collect();
        let records = records.iter().zip(&blanked).map(|(record, blanked)| blanked.as_ref().unwrap_or(record));
        let rows: Vec<Row> = records.map(|it| Row::new(it, self.columns, &self.scene.syntax, self.files)).collect();
        let shown = holders.iter().flat_map(|entity| holder.media(entity));
        let shown = shown.chain(rows.iter().filter_map(|row| Some(Id::named(row.main_id?.1)))).collect();
        let sources: Vec<&Source> = rows.iter().flat_map(Row::sources).collect();
        let mut shelf = library.shelf(shown, &sources, if captions.is_empty() { Lock::None } else { lock }, backend)?;

        let (mut findings, mut stored) = (Vec::new(), HashMap::default());
        for row in &rows {
            let id = self.entity_of(row.record);
            let finding = Finding { accepted: Accepted { entity: id, ..Accepted::default() }, ..Finding::default() };
            let mut turn = Turn { deputy: self, row, shelf: &mut shelf, finding };
            // Without a dry run, an entity that is missing has been deleted or was not stored.
            let assumed = || self.scene.options.dry_run.then(|| Entity::blank(shape, id));
            let index = holders.index_of(id).or_else(|| Some(holders.assume(assumed()?)));
            let rearranges = index.is_some_and(|index| {
                let mut entity = holders.get(index).clone();
                let stored = stored.entry(id).or_insert_with(|| entity.clone());
                turn.apply(&mut entity, stored);
                holders.replace(index, entity)
            });
            findings.push(Finding { rearranges, ..turn.finding });
        }

        let mut comparison = Comparison::default();
        let mut changed = HashSet::default();
        for (_, revision) in holders.revisions() {
            if !revision.write(shape, &mut comparison.changes).is_empty() {
                changed.insert(revision.after.id());
            }
        }
        self.owe(&changed, &mut comparison.owed, backend)?;
        // Repeats of an entity may cancel out.
        for Finding { accepted, rearranges, .. } in &mut findings {
            if *rearranges && changed.contains(&accepted.entity) {
                accepted.effect = Effect::Updated;
            }
        }
        if let Some((rule, mut due)) = self.due.as_ref().zip(due) {
            for finding in findings.iter().filter(|finding| finding.lacks) {
                due.remove(&finding.accepted.entity);
            }
            findings.iter_mut().for_each(|finding| finding.settles = due.contains(&finding.accepted.entity));
            due.into_iter().for_each(|entity| rule.settle(entity, &mut comparison.changes));
        }
        let recaptioned = shelf.media.revisions().map(|(_, revision)| revision);
        let recaptioned = recaptioned.filter(|it| !it.write(&library.shape, &mut comparison.changes).is_empty());
        let recaptioned: Vec<Id> = recaptioned.map(|revision| revision.after.id()).collect();
        if lock != Lock::None {
            media::owe_pages(&recaptioned, &mut comparison.owed, backend)?;
        }
        Ok((findings, comparison))
    }
}

impl Deputy for MediaDeputy<'_> {
    fn pace(&self) -> Pace {
        Pace::Serial
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let (findings, comparison) = self.apply(records, context.lock, backend)?;
        Ok(Comparison { outcomes: findings.into_iter().map(|finding| Ok(finding.accepted)).collect(), ..comparison })
    }
}
