//! Reads the shop as a transaction will leave it: what is stored, with the pending writes applied.

use foldhash::{HashMap, HashSet};

use super::Job;
use crate::catalog::{Action, Entity, Id, Name, Part, PartId, Table, Value, Write};
use crate::channel::{Lock, Select};
use crate::derive::{Layout, Member, Parts};
use crate::error::Result;

/// An entity to load.
pub struct Wish {
    pub id: Id,
    pub is_new: bool,
    pub due: Parts,
    /// The parts that are due for others and read it.
    pub supports: Parts,
    pub lock: Lock,
}

impl Job<'_> {
    /// Leaves out the entities that do not exist.
    pub(super) fn members(&mut self, layout: &Layout, wishes: &[Wish]) -> Result<HashMap<Id, Member>> {
        let (new, stored): (Vec<&Wish>, Vec<&Wish>) = wishes.iter().partition(|wish| wish.is_new);
        let mut entities: HashMap<Id, Entity> = HashMap::with_capacity_and_hasher(wishes.len(), Default::default());
        entities.extend(new.iter().map(|wish| (wish.id, Entity::blank(&layout.shape, wish.id))));
        for lock in [Lock::UpdateOrFail, Lock::Update, Lock::Share, Lock::None] {
            let wishes: Vec<&Wish> = stored.iter().copied().filter(|wish| wish.lock == lock).collect();
            let rows = self.read(layout, layout.shape.root(), &wishes, lock)?;
            entities.extend(rows.map(|(id, row)| (id, Entity::from_row(&layout.shape, row))));
        }
        // Whoever changes these rows holds the entity's own.
        for (part_id, part) in layout.shape.parts().skip(1) {
            let Some(key) = layout.column(part.table.name, part.table.key) else { continue };
            let wishes: Vec<&Wish> =
                stored.iter().copied().filter(|wish| key.serves(wish.due, wish.supports)).collect();
            for (id, row) in self.read(layout, part, &wishes, Lock::None)? {
                entities.entry(id).and_modify(|entity| entity.push_row(part_id, row));
            }
        }
        for (part_id, part) in layout.shape.parts() {
            for write in self.changes.writes.iter().filter(|write| write.table == part.table.name) {
                let owners = self.owners(write, part.table)?;
                replay(write, &owners, (layout, part_id, part.table), &mut entities);
            }
        }
        let member = |&Wish { id, is_new, due, .. }| Some((id, Member { entity: entities.remove(&id)?, is_new, due }));
        Ok(wishes.iter().filter_map(member).collect())
    }

    /// Yields rows of the part's full width, with NULL in the columns that nobody uses.
    fn read(
        &mut self,
        layout: &Layout,
        part: &Part,
        wishes: &[&Wish],
        lock: Lock,
    ) -> Result<impl Iterator<Item = (Id, Vec<Value>)> + use<>> {
        let due: Parts = wishes.iter().map(|wish| wish.due).collect();
        let supports: Parts = wishes.iter().map(|wish| wish.supports).collect();
        let is_used = |name: &&str| {
            let column = layout.column(part.table.name, name);
            *name == part.table.key || column.is_some_and(|it| it.serves(due, supports))
        };
        let used: Vec<bool> = part.columns.iter().map(is_used).collect();
        let columns = [part.table.owner].into_iter().chain(part.columns.iter().copied().filter(is_used));
        let select = Select::new(part.table.name, columns).among(part.table.owner, wishes.iter().map(|wish| wish.id));
        let mut cells = self.backend.select(select.lock(lock))?.cells.into_iter();
        Ok(std::iter::from_fn(move || {
            let owner = cells.next()?.id()?;
            Some((
                owner,
                used.iter().map(|is_used| is_used.then(|| cells.next()).flatten().unwrap_or_default()).collect(),
            ))
        }))
    }

    /// The entity that each row of a write belongs to.
    pub(super) fn owners(&mut self, write: &Write, table: &Table) -> Result<Vec<Option<Id>>> {
        if let Some(owner) = write.position(table.owner) {
            return Ok(write.rows.iter().map(|row| row[owner].id()).collect());
        }
        let keys = || write.position(table.key).into_iter().flat_map(|key| write.rows.iter().map(move |row| &row[key]));
        let stored =
            self.backend.select(Select::new(table.name, [table.key, table.owner]).among(table.key, keys().cloned()))?;
        let owners: HashMap<&Value, Option<Id>> = stored.iter().map(|row| (&row[0], row[1].id())).collect();
        Ok(keys().map(|key| owners.get(key).copied().flatten()).collect())
    }

    /// These columns of the rows whose first one has one of the ids, the rows about to be inserted included.
    pub(super) fn rows_with<const N: usize>(
        &mut self,
        table: &'static str,
        columns: [&'static str; N],
        ids: &HashSet<Id>,
        lock: Lock,
    ) -> Result<Vec<[Value; N]>> {
        let mut rows = self.inserted(table, columns);
        rows.retain(|row| row[0].id().is_some_and(|id| ids.contains(&id)));
        let stored =
            self.backend.select(Select::new(table, columns).among(columns[0], ids.iter().copied()).lock(lock))?;
        let (count, mut cells) = (stored.len(), stored.cells.into_iter());
        rows.extend((0..count).map(|_| std::array::from_fn(|_| cells.next().unwrap_or_default())));
        Ok(rows)
    }

    pub(super) fn inserted_ids(&self, table: &Table) -> HashSet<Id> {
        self.inserted(table.name, ["id"]).iter().filter_map(|[id]| id.id()).collect()
    }

    pub(super) fn inserted<const N: usize>(&self, table: &str, columns: [&str; N]) -> Vec<[Value; N]> {
        let mut rows = Vec::new();
        for write in self.changes.writes.iter().filter(|write| write.table == table && write.action == Action::Insert) {
            let positions = columns.map(|name| write.position(name));
            rows.extend(write.rows.iter().map(|row| positions.map(|at| at.map_or(Value::Null, |at| row[at].clone()))));
        }
        rows
    }
}

fn replay(
    write: &Write,
    owners: &[Option<Id>],
    (layout, part, table): (&Layout, PartId, &Table),
    entities: &mut HashMap<Id, Entity>,
) {
    let Some(key) = write.position(table.key) else { return };
    let slot = |(position, name): (usize, &Name)| Some((position, layout.column(table.name, name)?.slot));
    let slots: Vec<_> =
        write.columns.iter().enumerate().filter(|(position, _)| *position != key).filter_map(slot).collect();
    for (row, owner) in write.rows.iter().zip(owners) {
        let Some((entity, key)) = owner.and_then(|owner| entities.get_mut(&owner)).zip(row[key].id()) else {
            continue;
        };
        match write.action {
            Action::Delete if table.owner == table.key => drop(entities.remove(&key)),
            Action::Delete => entity.remove(part, key),
            _ => {
                entity.add(part, key);
                slots.iter().for_each(|&(position, slot)| entity.set(slot.at(key), row[position].clone()));
            }
        }
    }
}
