use std::collections::BTreeMap;

use foldhash::HashMap;

use super::layout::Output;
use super::{Claim, Member, Part, Parts, Word};
use crate::catalog::{Action, Changes, Id, Name, Owed, Rows, Table, Value, Write};

/// Why a part cannot vouch for an entity. It follows "because".
pub type Doubt = &'static str;

type Cells = Vec<(&'static str, Value)>;
/// By the row's owner and key.
type Edits = BTreeMap<(Id, Id), Cells>;

/// Where the derived data that are stored differ from what they should be.
#[derive(Default)]
pub struct Findings {
    /// New values for rows that exist or are being inserted.
    edits: Vec<(&'static Table, Edits)>,
    pub rows: Changes,
    /// Frees unique keys, and so must run before any insert.
    pub clearance: Changes,
    pub claims: Vec<Claim>,
    /// For the dictionary. A later spelling wins.
    pub words: Vec<Word>,
    pub owed: Owed,
    pub stale: HashMap<Id, Parts>,
    /// What Shopware must compute.
    pub left: HashMap<Id, Parts>,
    pub doubts: BTreeMap<Part, Doubt>,
    /// Whether the part at work has found a difference in its current entity.
    pub(super) differs: bool,
}

impl Findings {
    /// Runs one part for one entity.
    pub(super) fn examine(&mut self, part: Part, id: Id, derive: impl FnOnce(&mut Self) -> Result<(), Doubt>) {
        if let Err(doubt) = derive(self) {
            self.leave(id, part.into(), doubt);
        }
        if std::mem::take(&mut self.differs) {
            *self.stale.entry(id).or_default() |= part.into();
        }
    }

    pub fn leave(&mut self, id: Id, parts: Parts, doubt: Doubt) {
        *self.left.entry(id).or_default() |= parts;
        parts.iter().for_each(|part| _ = self.doubts.insert(part, doubt));
    }

    pub(super) fn set(&mut self, member: &Member, output: Output, value: impl Into<Value>) {
        let value = value.into();
        // A new row gets each value, so that one statement inserts all of a batch.
        if member.is_new || *member.get(output.place) != value {
            self.edit(output.table, (member.id(), member.id()), output.name, value);
        }
    }

    /// A JSON list whose order means nothing. An empty one is NULL.
    pub(super) fn set_ids(&mut self, member: &Member, output: Output, ids: &[Id]) {
        let is_stored = |stored: Vec<Id>| stored.len() == ids.len() && ids.iter().all(|id| stored.contains(id));
        match ids {
            [] => self.set(member, output, Value::Null),
            _ if member.get(output.place).json().is_some_and(is_stored) => {}
            _ => self.set(member, output, Value::from_json(&ids)),
        }
    }

    pub(super) fn edit(&mut self, table: &'static Table, row: (Id, Id), column: &'static str, value: Value) {
        let index = self.edits.iter().position(|(known, _)| *known == table).unwrap_or_else(|| {
            self.edits.push((table, BTreeMap::new()));
            self.edits.len() - 1
        });
        self.edits[index].1.entry(row).or_default().push((column, value));
        self.differs = true;
    }

    /// The leading `keys` columns find the row to update or delete.
    pub(super) fn write<const N: usize>(
        &mut self,
        action: Action,
        table: &'static str,
        keys: usize,
        row: [(&'static str, Value); N],
    ) {
        let columns = row.each_ref().map(|(name, _)| *name);
        self.rows.cells(table, action, keys, &columns).extend(row.map(|(_, value)| value));
        self.differs = true;
    }

    /// Adds the findings to a transaction's writes. A row that is written anyway takes its derived columns along.
    pub fn merge_into(&mut self, changes: &mut Changes) {
        for (table, mut edits) in std::mem::take(&mut self.edits) {
            for write in std::mem::take(&mut changes.writes) {
                if write.table == table.name && write.action != Action::Delete {
                    changes.writes.extend(widened(write, table, &mut edits));
                } else {
                    changes.writes.push(write);
                }
            }
            for ((owner, key), cells) in edits {
                let keys = [(table.owner, owner.into()), (table.key, key.into())];
                let count = if table.owner == table.key { 1 } else { 2 };
                let (columns, values): (Vec<_>, Vec<_>) = keys.into_iter().take(count).chain(cells).unzip();
                changes.cells(table.name, Action::Update, count, &columns).extend(values);
            }
        }
        changes.append(std::mem::take(&mut self.rows));
    }
}

/// One write for each set of columns that the rows gain. New rows keep their order, which Shopware's is based on.
fn widened(write: Write, table: &Table, edits: &mut Edits) -> Vec<Write> {
    let position = |name: &str| write.columns.iter().position(|column| column == name);
    let (Some(owner), Some(key)) = (position(table.owner), position(table.key)) else { return vec![write] };
    let mut take = |row: &[Value]| edits.remove(&(row[owner].id()?, row[key].id()?));
    let gains: Vec<Cells> = write.rows.iter().map(|row| take(row).unwrap_or_default()).collect();
    let mut shared: Vec<&'static str> = Vec::new();
    for (name, _) in gains.iter().flatten().filter(|_| write.action == Action::Insert) {
        if !shared.contains(name) {
            shared.push(name);
        }
    }

    let mut groups: Vec<(Vec<&'static str>, Vec<usize>, Write)> = Vec::new();
    let mut cells = write.rows.cells.into_iter();
    for gain in gains {
        let is_alike = write.action == Action::Insert && !gain.is_empty();
        let names = if is_alike { shared.clone() } else { gain.iter().map(|(name, _)| *name).collect() };
        let index = groups.iter().position(|(known, ..)| *known == names).unwrap_or_else(|| {
            let mut columns = write.columns.clone();
            let positions = names.iter().map(|name| position_in(&mut columns, name)).collect();
            let rows = Rows::new(columns.len());
            groups.push((
                names,
                positions,
                Write { table: write.table.clone(), action: write.action, columns, keys: write.keys, rows },
            ));
            groups.len() - 1
        });
        let (names, positions, Write { rows, .. }) = &mut groups[index];
        let start = rows.cells.len();
        rows.cells.extend(cells.by_ref().take(write.rows.width));
        rows.cells.resize(start + rows.width, Value::Null);
        for (name, value) in gain {
            if let Some(index) = names.iter().position(|known| *known == name) {
                rows.cells[start + positions[index]] = value;
            }
        }
    }
    groups.into_iter().map(|(.., write)| write).collect()
}

fn position_in(columns: &mut Vec<Name>, name: &'static str) -> usize {
    columns.iter().position(|column| column == name).unwrap_or_else(|| {
        columns.push(name.into());
        columns.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::tables::PRODUCT;

    #[test]
    fn a_row_is_written_once_with_its_derived_columns() {
        let [new, sold_out, restocked, sibling] = [(); 4].map(|()| Id::generate());
        let mut changes = Changes::default();
        changes.insert("product", [("id", new.into()), ("stock", 1.into())]);
        changes.cells("product", Action::Update, 1, &["id", "stock"]).extend([
            sold_out.into(),
            0.into(),
            restocked.into(),
            9.into(),
        ]);
        let mut findings = Findings::default();
        for (id, available) in [(new, 1), (sold_out, 0), (sibling, 1)] {
            findings.edit(&PRODUCT, (id, id), "available", available.into());
        }

        findings.merge_into(&mut changes);

        let written: Vec<_> =
            changes.writes.into_iter().map(|it| (it.action, it.columns.join(","), it.rows.cells)).collect();
        assert_eq!(
            written,
            [
                (Action::Insert, "id,stock,available".into(), vec![new.into(), 1.into(), 1.into()]),
                (Action::Update, "id,stock,available".into(), vec![sold_out.into(), 0.into(), 0.into()]),
                (Action::Update, "id,stock".into(), vec![restocked.into(), 9.into()]),
                (Action::Update, "id,available".into(), vec![sibling.into(), 1.into()]),
            ]
        );
    }
}
