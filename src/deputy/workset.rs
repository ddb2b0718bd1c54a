use foldhash::HashMap;

use crate::catalog::{Entity, Id, Revision, Shape, Value};
use crate::channel::{Backend, Lock, Select};
use crate::error::Result;

/// The entities that a batch is about, as stored and as its rows leave them.
pub struct Workset<'a> {
    shape: &'a Shape,
    lock: Lock,
    /// Whether the shape's on-demand parts are loaded too.
    complete: bool,
    items: Vec<Item>,
    by_id: HashMap<Id, usize>,
}

enum Item {
    Stored(Entity),
    Changed { before: Entity, after: Entity },
    New(Entity),
}

impl<'a> Workset<'a> {
    pub fn new(shape: &'a Shape, lock: Lock, complete: bool) -> Self {
        Self { shape, lock, complete, items: Vec::new(), by_id: HashMap::default() }
    }

    /// Adds the entities that have one of the values in this column. Returns the indexes of those not seen before.
    pub fn load(
        &mut self,
        column: &'static str,
        values: Vec<Value>,
        backend: &mut dyn Backend,
    ) -> Result<std::ops::Range<usize>> {
        if values.is_empty() {
            return Ok(self.len()..self.len());
        }
        self.load_selected(|all| all.among(column, values), backend)
    }

    pub fn load_ids(&mut self, ids: impl IntoIterator<Item = Id>, backend: &mut dyn Backend) -> Result<()> {
        let missing = ids.into_iter().filter(|&id| self.index_of(id).is_none()).map(Value::from).collect();
        self.load("id", missing, backend).map(drop)
    }

    pub fn load_selected(
        &mut self,
        narrow: impl FnOnce(Select) -> Select,
        backend: &mut dyn Backend,
    ) -> Result<std::ops::Range<usize>> {
        let (start, root) = (self.len(), self.shape.root());
        let rows =
            backend.select(narrow(Select::new(root.table.name, root.columns.iter().copied())).lock(self.lock))?;
        let (count, mut cells) = (rows.len(), rows.cells.into_iter());
        for _ in 0..count {
            let entity = Entity::from_row(self.shape, cells.by_ref().take(rows.width));
            if !self.by_id.contains_key(&entity.id()) {
                self.push(Item::Stored(entity));
            }
        }
        let ids: Vec<Id> = (start..self.items.len()).map(|index| self.get(index).id()).collect();
        for (id, part) in
            self.shape.parts().skip(1).filter(|(_, part)| !ids.is_empty() && (self.complete || !part.on_demand))
        {
            let columns = [part.table.owner].into_iter().chain(part.columns.iter().copied());
            let select = Select::new(part.table.name, columns).among(part.table.owner, ids.iter().copied());
            let rows = backend.select(select.lock(self.lock))?;
            let mut cells = rows.cells.into_iter();
            while let Some(owner) = cells.next() {
                let index = self.by_id[&owner.id().unwrap_or_default()];
                if let Item::Stored(entity) = &mut self.items[index] {
                    entity.push_row(id, cells.by_ref().take(rows.width - 1));
                }
            }
        }
        Ok(start..self.items.len())
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// With the rows so far applied.
    pub fn get(&self, index: usize) -> &Entity {
        let (Item::Stored(entity) | Item::Changed { after: entity, .. } | Item::New(entity)) = &self.items[index];
        entity
    }

    pub fn find(&self, id: Id) -> Option<&Entity> {
        self.index_of(id).map(|index| self.get(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Takes the entity as stored, since the same transaction will have inserted it.
    pub fn assume(&mut self, entity: Entity) -> usize {
        self.push(Item::Stored(entity))
    }

    pub fn add(&mut self, entity: Entity) -> usize {
        self.push(Item::New(entity))
    }

    /// Tells whether that changed anything.
    pub fn replace(&mut self, index: usize, entity: Entity) -> bool {
        if *self.get(index) == entity {
            return false;
        }
        match &mut self.items[index] {
            Item::Changed { after: current, .. } | Item::New(current) => *current = entity,
            Item::Stored(stored) => self.items[index] = Item::Changed { before: std::mem::take(stored), after: entity },
        }
        true
    }

    /// An entity that no row has changed is both.
    pub fn revision(&self, index: usize) -> Revision<'_> {
        match &self.items[index] {
            Item::Stored(entity) => Revision { before: Some(entity), after: entity },
            Item::Changed { before, after } => Revision { before: Some(before), after },
            Item::New(after) => Revision { before: None, after },
        }
    }

    /// Each entity that may differ from the stored one, with its index.
    pub fn revisions(&self) -> impl Iterator<Item = (usize, Revision<'_>)> {
        let touched = (0..self.len()).filter(|&index| !matches!(self.items[index], Item::Stored(_)));
        touched.map(|index| (index, self.revision(index)))
    }

    fn push(&mut self, item: Item) -> usize {
        let index = self.items.len();
        self.items.push(item);
        self.by_id.insert(self.get(index).id(), index);
        index
    }
}
