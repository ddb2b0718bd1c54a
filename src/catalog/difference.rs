//! The difference between an entity as stored and as it should be, as writes.

use smallvec::SmallVec;

use super::{Action, Changes, Entity, Part, Rows, Shape, Value};

/// An entity before and after. `before` is `None` for a new one.
#[derive(Debug, Clone, Copy)]
pub struct Revision<'a> {
    pub before: Option<&'a Entity>,
    pub after: &'a Entity,
}

impl Revision<'_> {
    /// Adds the writes that turn `before` into `after`. Returns the table and column of each difference; the column
    /// of an added or removed row is the table's key.
    pub fn write(&self, shape: &Shape, changes: &mut Changes) -> Vec<(&'static str, &'static str)> {
        let mut writer = Writer { changes, owner: self.after.id().into(), columns: Vec::new(), changed: Vec::new() };
        for (id, part) in shape.parts() {
            let none = Rows::new(part.columns.len());
            writer.part(part, self.before.map_or(&none, |before| before.rows(id)), self.after.rows(id));
        }
        // An update of no column still sets `updated_at`, which tells others that the entity has changed.
        let root = shape.root();
        if writer.changed.first().is_some_and(|(table, _)| *table != root.table.name) {
            writer.row(root, Action::Update, &[self.after.id().into()], []);
        }
        writer.changed
    }
}

struct Writer<'a> {
    changes: &'a mut Changes,
    owner: Value,
    columns: Vec<&'static str>,
    changed: Vec<(&'static str, &'static str)>,
}

impl Writer<'_> {
    fn part(&mut self, part: &Part, before: &Rows, after: &Rows) {
        let table = part.table;
        // InnoDB fills pages best in the order of the primary key. Rows with ids of their own have that already.
        let mut rows: SmallVec<[&[Value]; 16]> = after.iter().collect();
        rows.sort_unstable_by_key(|row| row[0].id());
        for row in rows {
            match before.iter().find(|stored| stored[0] == row[0]) {
                None => {
                    self.changed.push((table.name, table.key));
                    self.row(part, Action::Insert, row, 1..row.len());
                }
                Some(stored) if stored != row => {
                    let differing = (1..row.len()).filter(|&column| stored[column] != row[column]);
                    self.changed.extend(differing.clone().map(|column| (table.name, part.columns[column])));
                    self.row(part, Action::Update, row, differing);
                }
                Some(_) => {}
            }
        }
        for stored in before.iter().filter(|stored| after.iter().all(|row| row[0] != stored[0])) {
            self.changed.push((table.name, table.key));
            self.row(part, Action::Delete, stored, []);
        }
    }

    fn row(&mut self, part: &Part, action: Action, row: &[Value], columns: impl IntoIterator<Item = usize> + Clone) {
        let table = part.table;
        let with_owner = table.owner != table.key && (action == Action::Insert || table.key != "id");
        self.columns.clear();
        self.columns.extend(with_owner.then_some(table.owner));
        self.columns.push(table.key);
        let keys = self.columns.len();
        self.columns.extend(columns.clone().into_iter().map(|column| part.columns[column]));

        let cells = self.changes.cells(table.name, action, keys, &self.columns);
        cells.extend(with_owner.then(|| self.owner.clone()));
        cells.push(row[0].clone());
        cells.extend(columns.into_iter().map(|column| row[column].clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Id, tables};
    use super::*;

    fn statements(shape: &Shape, before: &Entity, after: &Entity) -> Vec<String> {
        let mut changes = Changes::default();
        Revision { before: Some(before), after }.write(shape, &mut changes);
        changes
            .writes
            .iter()
            .map(|write| format!("{:?} {} {}", write.action, write.table, write.columns.join(",")))
            .collect()
    }

    #[test]
    fn only_what_differs_is_written() {
        let mut shape = Shape::new(&tables::PRODUCT);
        let (stock, ean, tags) = (shape.place("stock"), shape.place("ean"), shape.part(&tables::PRODUCT_TAG));
        let (kept, lost) = (Id::generate(), Id::generate());
        let mut before = Entity::blank(&shape, Id::generate());
        before.set(ean, "4006381333931");
        before.add(tags, lost);
        before.add(tags, kept);

        let mut after = before.clone();
        after.remove(tags, lost);
        assert_eq!(statements(&shape, &before, &after), ["Delete product_tag product_id,tag_id", "Update product id"]);

        after.add(tags, lost);
        assert!(statements(&shape, &before, &after).is_empty());

        after.set(stock, 3);
        assert_eq!(statements(&shape, &before, &after), ["Update product id,stock"]);
    }
}
