//! The order of an undo. Each entity is taken back once, with all that the job did to it in whichever batch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::case::{Case, cases};
use super::journal;
use crate::catalog::{Id, Reference};
use crate::channel::Backend;
use crate::error::Result;

/// One transaction. Later steps go first, and new references wait until nothing of the job uses them any more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    is_for_references: bool,
    step: Reverse<u32>,
}

/// Cases that are decided together: a new parent with its variants, or any other entity alone.
pub type Group = Vec<Case>;

#[derive(Default)]
pub struct Agenda {
    pub steps: Vec<Id>,
    /// By a case's digest: its turn, and whether the job created it.
    entities: HashMap<u64, (Turn, bool)>,
    /// The steps that hold each turn's cases.
    sources: BTreeMap<Turn, BTreeSet<u32>>,
}

impl Agenda {
    /// Takes the steps oldest first.
    pub fn add(&mut self, step: Id, backend: &mut dyn Backend) -> Result<()> {
        let number = self.steps.len() as u32;
        for case in cases(journal::load(step, backend)?) {
            let is_new = case.creation().is_some();
            let is_for_references = is_new && Reference::in_table(&case.table).is_some();
            let own = Turn { is_for_references, step: Reverse(number) };
            let turn = self.new_parent(&case).map_or(own, |parent| self.entities[&parent].0);
            let (turn, _) = *self.entities.entry(case.digest()).or_insert((turn, is_new));
            self.sources.entry(turn).or_default().insert(number);
        }
        self.steps.push(step);
        Ok(())
    }

    pub fn entities(&self) -> usize {
        self.entities.len()
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.sources.keys().copied()
    }

    /// The latest first, since it may refer to earlier ones.
    pub fn groups(&self, turn: Turn, backend: &mut dyn Backend) -> Result<Vec<Group>> {
        let mut sections = Vec::new();
        for &number in &self.sources[&turn] {
            sections.extend(journal::load(self.steps[number as usize], backend)?);
        }
        let (mut groups, mut positions) = (Vec::<Group>::new(), HashMap::default());
        let is_due = |case: &Case| self.entities.get(&case.digest()).is_some_and(|(own, _)| *own == turn);
        for case in cases(sections).into_iter().filter(is_due) {
            let position = *positions.entry(self.new_parent(&case).unwrap_or(case.digest())).or_insert(groups.len());
            groups.resize_with(groups.len().max(position + 1), Vec::new);
            groups[position].push(case);
        }
        groups.reverse();
        Ok(groups)
    }

    fn new_parent(&self, case: &Case) -> Option<u64> {
        case.parent().filter(|parent| self.entities.get(parent).is_some_and(|(_, is_new)| *is_new))
    }
}
