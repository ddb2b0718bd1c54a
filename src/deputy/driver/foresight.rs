//! Hands what a dry run finds to its preview.

use foldhash::HashSet;

use super::Driver;
use super::lanes::Line;
use crate::deputy::{Accepted, Agent, Effect};
use crate::error::Result;
use crate::mapping::{Column, Kind, quote};
use crate::preview::{Action, Entry, Preview};
use crate::resolver::{self, Resolver};
use crate::run::Level;

pub struct Foresight {
    pub preview: Preview,
    data_type: &'static str,
    /// The first of them that is filled names a row, if its deputy does not.
    keys: Vec<Column>,
}

impl Foresight {
    pub fn new(preview: Preview, agent: &Agent, columns: &[Column]) -> Self {
        let is_main = |column: &Column| agent.keys.contains(&column.field.name);
        let names = |it: &&Column| it.field.name != "_row_type" && (is_main(it) || it.field.kind == Kind::Key);
        let mut keys: Vec<Column> = columns.iter().filter(names).cloned().collect();
        keys.sort_by_key(|column| (column.field.name != "product_number", !is_main(column)));
        Self { preview, data_type: agent.data_type, keys }
    }
}

impl Driver<'_> {
    /// Each row that would be written has an entry, also where its deputy cannot tell what changes.
    pub(super) fn foresee(&self, line: &Line, accepted: &mut Accepted) -> Result<()> {
        let Some(Foresight { data_type, .. }) = self.foresight else { return Ok(()) };
        match accepted.effect {
            _ if !accepted.entries.is_empty() => {}
            Effect::Created => accepted.entries.push(Entry::new(Action::Create, data_type, "")),
            Effect::Updated => accepted.entries.push(Entry::new(Action::Update, data_type, "")),
            Effect::Unchanged | Effect::Skipped => {}
        }
        self.list(line, std::mem::take(&mut accepted.entries))
    }

    pub(super) fn list(&self, line: &Line, entries: Vec<Entry>) -> Result<()> {
        let Some(Foresight { preview, keys, .. }) = self.foresight else { return Ok(()) };
        for mut entry in entries {
            if entry.key.is_empty() {
                let record = &self.spool().read(&[line.span])?[0];
                entry.key = keys.iter().find_map(|column| column.key(record).ok()).unwrap_or_default().into();
            }
            preview.add(line.span.row, &entry)?;
        }
        Ok(())
    }

    /// In place of pass B, for the variants whose parent only the shop has told: its new tax changes what their rows
    /// do. The other lines are counted already.
    pub(super) fn rehearse(&self, mut arranged: Vec<Line>, resolver: &Resolver) -> Result<()> {
        let families: HashSet<u64> = arranged.iter().filter_map(|line| line.parent).collect();
        arranged.retain(|line| families.contains(&line.family()));
        self.crew().spread(&self.lanes(&arranged), |lane, backend| {
            self.compare_lane(lane, resolver, backend, |batch, comparison| {
                let mut variants = batch.iter().zip(comparison.outcomes).filter(|(line, _)| line.parent.is_some());
                variants.try_for_each(|(line, outcome)| self.settle(line, outcome))
            })
        })
    }

    /// Names the references that a run would create, as that is where typos show.
    pub(super) fn announce(&self, mut drafts: Vec<&resolver::Entry>, resolver: &Resolver) -> Result<()> {
        const MAX_NAMES: usize = 10;
        let Some(Foresight { preview, .. }) = self.foresight else { return Ok(()) };
        self.monitor.count_references(&drafts);
        drafts.sort_by_key(|draft| (draft.reference, &draft.name));
        for drafts in drafts.chunk_by(|a, b| a.reference == b.reference) {
            let names: Vec<String> = drafts.iter().take(MAX_NAMES).map(|draft| quote(&draft.name)).collect();
            let (reference, more) = (drafts[0].reference, if drafts.len() > MAX_NAMES { ", …" } else { "" });
            let notice = format!("would create as {}: {}{more}", reference.noun(), names.join(", "));
            self.monitor.log(Level::Info, 0, notice);

            let mut titles: Vec<String> = drafts.iter().map(|it| resolver.title(it, self.scene.paths())).collect();
            titles.sort_unstable();
            titles.into_iter().try_for_each(|it| preview.add(0, &Entry::new(Action::Create, reference.table(), it)))?;
        }
        Ok(())
    }
}
