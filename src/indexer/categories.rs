//! Runs the category parts.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Job;
use super::preview::Wish;
use crate::catalog::{Action, Id, Value, tables};
use crate::channel::Lock;
use crate::derive::{Parts, Tree};
use crate::error::Result;

impl Job<'_> {
    /// Whoever writes a category owes its parent and descendants too, where they are affected.
    pub(super) fn derive_categories(&mut self, categories: BTreeSet<Id>) -> Result<()> {
        let plan = &self.indexer.plan;
        self.categories.extend(categories.iter().map(|&id| (id, plan.foreign() & Parts::OF_CATEGORIES)));
        let native = plan.native() & Parts::OF_CATEGORIES;
        if categories.is_empty() || native.is_empty() {
            return Ok(());
        }
        let due: HashSet<Id> = categories.into_iter().collect();
        let (new, parents) = (self.inserted_ids(&tables::CATEGORY), self.category_parents(due.clone())?);
        // Waiting is safe, as no checkout locks a category, and needed, as each batch of products holds the root.
        let lock = if self.lock == Lock::None { Lock::None } else { Lock::Update };
        let wish = |id: Id| {
            let (due, lock) = if due.contains(&id) { (native, lock) } else { (Parts::NONE, self.share_lock()) };
            Wish { id, is_new: new.contains(&id), due, supports: native, lock }
        };
        let all: BTreeSet<Id> = due.iter().chain(parents.values()).copied().collect();
        let wishes: Vec<Wish> = all.into_iter().map(wish).collect();
        let mut tree = Tree {
            members: self.members(&plan.categories, &wishes)?.into_iter().collect(),
            parents,
            ..Tree::default()
        };
        let (moved, children) =
            (self.moved_categories(), self.rows_with(tables::CATEGORY.name, ["parent_id", "id"], &due, Lock::None)?);
        let staying = children.iter().filter(|[_, id]| !moved.contains_key(id)).map(|[parent, _]| parent);
        for parent in staying.chain(moved.values()) {
            *tree.child_counts.entry(parent.id().unwrap_or_default()).or_default() += 1;
        }
        plan.derive_tree(&tree, &mut self.findings);
        Ok(())
    }

    /// The new parent of each category that the transaction is about to move.
    pub(super) fn moved_categories(&self) -> HashMap<Value, Value> {
        let updates =
            self.changes.writes.iter().filter(|it| it.table == tables::CATEGORY.name && it.action == Action::Update);
        let moves = updates.filter_map(|write| Some((write, write.position("parent_id")?)));
        moves
            .flat_map(|(write, parent)| write.rows.iter().map(move |row| (row[0].clone(), row[parent].clone())))
            .collect()
    }
}
