use super::{Link, Part, Parts, Referent};
use crate::catalog::{PartId, Place, Shape, Slot, Table};

/// The columns that the parts use. It tells what to load for a part, and which parts a write makes due.
pub struct Layout {
    pub shape: Shape,
    pub columns: Vec<Column>,
    /// The other entities that parts look at.
    pub lookups: Vec<(Part, Link, Referent)>,
    /// The part that is declaring its columns.
    pub(super) part: Part,
}

pub struct Column {
    pub table: &'static Table,
    pub name: &'static str,
    pub slot: Slot,
    pub users: Parts,
    /// The users whose result depends on it.
    pub dependents: Parts,
}

impl Column {
    /// Whether it must be loaded for an entity with these parts due, which others read for the `supported` ones.
    pub fn serves(&self, due: Parts, supported: Parts) -> bool {
        self.users.meets(due) || self.dependents.meets(supported)
    }
}

/// A derived column of the entity's own row.
#[derive(Clone, Copy)]
pub struct Output {
    pub table: &'static Table,
    pub name: &'static str,
    pub place: Place,
}

impl Layout {
    pub fn new(root: &'static Table) -> Self {
        Self { shape: Shape::new(root), columns: Vec::new(), lookups: Vec::new(), part: Part::Inheritance }
    }

    pub fn column(&self, table: &str, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name && column.table.name == table)
    }

    pub(super) fn input(&mut self, name: &'static str) -> Place {
        self.cell(self.shape.root().table, name);
        self.shape.place(name)
    }

    /// For a result that depends on which rows there are.
    pub(super) fn rows(&mut self, table: &'static Table) -> PartId {
        self.cell(table, table.key).part
    }

    pub(super) fn cell(&mut self, table: &'static Table, name: &'static str) -> Slot {
        self.declare(table, table.key, true);
        self.declare(table, name, true)
    }

    pub(super) fn output(&mut self, name: &'static str) -> Output {
        let table = self.shape.root().table;
        self.declare(table, name, false);
        Output { table, name, place: self.shape.place(name) }
    }

    pub(super) fn output_cell(&mut self, table: &'static Table, name: &'static str) -> Slot {
        self.declare(table, table.key, false);
        self.declare(table, name, false)
    }

    pub(super) fn look_up(&mut self, link: Link, referent: Referent) -> Link {
        self.lookups.push((self.part, link, referent));
        link
    }

    fn declare(&mut self, table: &'static Table, name: &'static str, is_input: bool) -> Slot {
        let part = self.shape.part(table);
        let slot = self.shape.slot(part, name);
        let index = self.columns.iter().position(|column| column.slot == slot).unwrap_or_else(|| {
            self.columns.push(Column { table, name, slot, users: Parts::NONE, dependents: Parts::NONE });
            self.columns.len() - 1
        });
        let column = &mut self.columns[index];
        column.users |= self.part.into();
        if is_input {
            column.dependents |= self.part.into();
        }
        slot
    }
}
