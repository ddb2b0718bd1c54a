use super::{Id, Value};

/// A table that holds entities, or rows that belong to one.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    pub name: &'static str,
    /// The column that names the entity which a row belongs to; `id` in the entity's own table.
    pub owner: &'static str,
    /// The id column that tells one entity's rows apart.
    pub key: &'static str,
}

/// The tables and columns of an entity that one run reads and writes: no more than its file needs.
#[derive(Debug)]
pub struct Shape {
    parts: Vec<Part>,
}

#[derive(Debug)]
pub struct Part {
    pub table: &'static Table,
    /// The table's key comes first.
    pub columns: Vec<&'static str>,
    /// Loaded only for the few batches that turn out to need it.
    pub on_demand: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PartId(pub(super) usize);

/// A column of a shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub part: PartId,
    pub(super) column: usize,
}

/// A column in one row of an entity.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub(super) slot: Slot,
    /// `None` for the entity's own row.
    pub(super) key: Option<Id>,
}

impl Shape {
    pub fn new(root: &'static Table) -> Self {
        let mut shape = Self { parts: Vec::new() };
        shape.part(root);
        shape
    }

    pub fn root(&self) -> &Part {
        &self.parts[0]
    }

    pub fn parts(&self) -> impl Iterator<Item = (PartId, &Part)> {
        self.parts.iter().enumerate().map(|(index, part)| (PartId(index), part))
    }

    pub fn part(&mut self, table: &'static Table) -> PartId {
        let part = self.part_on_demand(table);
        self.parts[part.0].on_demand = false;
        part
    }

    pub fn part_on_demand(&mut self, table: &'static Table) -> PartId {
        PartId(self.parts.iter().position(|part| part.table == table).unwrap_or_else(|| {
            self.parts.push(Part { table, columns: vec![table.key], on_demand: true });
            self.parts.len() - 1
        }))
    }

    pub fn slot(&mut self, part: PartId, name: &'static str) -> Slot {
        let columns = &mut self.parts[part.0].columns;
        let column = columns.iter().position(|known| *known == name).unwrap_or_else(|| {
            columns.push(name);
            columns.len() - 1
        });
        Slot { part, column }
    }

    /// A column of the entity's own row.
    pub fn place(&mut self, name: &'static str) -> Place {
        Place { slot: self.slot(PartId(0), name), key: None }
    }
}

impl Slot {
    /// The cell in one of the part's rows.
    pub fn of(self, row: &[Value]) -> &Value {
        &row[self.column]
    }

    pub fn at(self, key: Id) -> Place {
        Place { slot: self, key: Some(key) }
    }
}
