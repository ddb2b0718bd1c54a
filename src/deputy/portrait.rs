//! Tells a dry run what a row does to its entity, by the cells that an export would have before and after.

use super::edit::Edit;
use super::export::Cells;
use crate::catalog::{Entity, Shape};
use crate::mapping::{Column, Kind};
use crate::preview::{Action, Entry};

impl Edit<'_> {
    /// For a row that is accepted. A real run pays for none of the closures.
    pub fn portray<'c>(
        &mut self,
        before: Option<&Entity>,
        (shape, columns): (&Shape, impl IntoIterator<Item = &'c Column>),
        key: impl FnOnce(&Entity) -> String,
        fill: impl Fn(&Entity, &mut Cells),
    ) {
        let options = &self.context.scene.options;
        if !options.dry_run || before == Some(&self.entity) {
            return;
        }
        let action = if before.is_some() { Action::Update } else { Action::Create };
        let mut entry = Entry::new(action, shape.root().table.name, key(&self.entity));
        // Only the full list has the cells of new entities.
        if before.is_some() || options.changes_file.is_some() {
            let (mut old, mut new) = (Cells::default(), Cells::default());
            before.inspect(|before| fill(before, &mut old));
            fill(&self.entity, &mut new);
            for column in columns {
                // A new entity's ids are not final.
                let is_given = before.is_none() && column.field.kind == Kind::Key;
                let cell = if is_given { column.cell(self.record).text().unwrap_or_default() } else { new.get(column) };
                if cell != old.get(column) {
                    entry = entry.with(&column.header, old.get(column), cell);
                }
            }
            entry.key.extend(new.topic.iter().flat_map(|topic| [" / ", topic]));
        }
        self.accepted.entries.push(entry);
    }
}
