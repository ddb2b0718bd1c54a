//! Gives siblings the order of the file.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use crate::catalog::category::rearranged;
use crate::catalog::{Action, Id, Work, tables};
use crate::deputy::{Comparison, Effect};
use crate::resolver::Resolver;

pub struct Mentions<'a> {
    resolver: &'a Resolver,
    /// The first row of each category. A new one without a row of its own goes by the first path through it.
    rows: HashMap<Id, usize>,
    /// By parent, in the order in which they would be appended.
    drafts: HashMap<Id, BTreeSet<Id>>,
}

impl<'a> Mentions<'a> {
    pub fn new(comparison: &Comparison, resolver: &'a Resolver) -> Self {
        let outcomes = || comparison.outcomes.iter().enumerate().filter_map(|(row, it)| Some((row, it.as_ref().ok()?)));
        let accepted = || outcomes().filter(|(_, it)| it.effect != Effect::Skipped);
        let mut mentions = Self { resolver, rows: HashMap::default(), drafts: HashMap::default() };
        accepted().for_each(|(row, accepted)| _ = mentions.rows.entry(accepted.entity).or_insert(row));
        for (row, accepted) in accepted() {
            for draft in resolver.lineage(accepted.entity).take_while(|&id| resolver.entry(id).is_none()) {
                mentions.rows.entry(draft).or_insert(row);
                mentions.drafts.entry(resolver.scope_of(draft).unwrap_or_default()).or_default().insert(draft);
            }
        }
        mentions
    }

    pub fn reorder(self, comparison: &mut Comparison) {
        let mut families: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        self.rows
            .keys()
            .for_each(|&id| families.entry(self.resolver.scope_of(id).unwrap_or_default()).or_default().push(id));
        let mut touched: HashSet<Id> = comparison.touched.iter().map(|(_, id)| *id).collect();
        for (parent, mut named) in families {
            named.sort_by_key(|id| self.rows[id]);
            let mut links = self.resolver.forest().children(parent).to_vec();
            for &draft in self.drafts.get(&parent).into_iter().flatten() {
                links.push((draft, links.last().map(|(last, _)| *last)));
            }
            let present: Vec<Id> = links.iter().map(|(id, _)| *id).collect();
            let wanted = rearranged(&present, &named);
            if wanted == present {
                continue;
            }
            let links: HashSet<_> = links.into_iter().collect();
            for link @ (id, before) in
                wanted.iter().copied().zip([None].into_iter().chain(wanted.iter().copied().map(Some)))
            {
                if !links.contains(&link) {
                    let columns = ["id", "after_category_id", "after_category_version_id"];
                    let cells = comparison.changes.cells(tables::CATEGORY.name, Action::Update, 1, &columns);
                    cells.extend([id.into(), before.into(), Id::LIVE_VERSION.into()]);
                    comparison.owed.add(Work::Categories, id);
                    comparison.touched.extend(touched.insert(id).then_some((tables::CATEGORY.name, id)));
                }
            }
            self.count_moves(&present, &wanted, comparison);
        }
    }

    /// A stored category is updated if it changes places with another, not if a new one merely comes before it.
    fn count_moves(&self, present: &[Id], wanted: &[Id], comparison: &mut Comparison) {
        let is_stored = |id: &&Id| self.resolver.entry(**id).is_some();
        for (_, moved) in present.iter().zip(wanted.iter().filter(is_stored)).filter(|(was, is)| was != is) {
            if let Some(Ok(accepted)) = self.rows.get(moved).map(|&row| &mut comparison.outcomes[row]) {
                accepted.effect = Effect::Updated;
            }
        }
    }
}
