use super::{Choice, Facet};
use crate::catalog::{Entity, PartId, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, RowError};

/// What sets a variant apart: `Size:M|Color:Red`. The cell is the whole set.
pub struct VariantOptions {
    column: Column,
    part: PartId,
}

impl VariantOptions {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        Self { column: column.clone(), part: layout.shape.part(&tables::PRODUCT_OPTION) }
    }
}

impl Facet for VariantOptions {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let cell = match edit.cell(&self.column) {
            Cell::Blank => return Ok(()),
            Cell::Clear if edit.is_variant => return Err(Edit::refuse_clearing(&self.column)),
            Cell::Clear => return Ok(()),
            Cell::Text(cell) if edit.is_variant => cell,
            Cell::Text(cell) => {
                return Err(self.column.error(cell, "is for variants, and this row has no parent_product_number"));
            }
        };
        let mut choice = Choice::new(&edit.entity, self.part);
        for item in edit.syntax().items(cell) {
            let before = choice.options.len();
            choice.add_pair(item, edit).map_err(|reason| self.column.error(item, reason))?;
            if choice.options.len() == before {
                return Err(self.column.error(item, "lacks the name of an option"));
            }
        }
        let stored: Vec<_> = edit.entity.keys(self.part).collect();
        let is_stored =
            choice.options.iter().all(|it| stored.contains(it)) && stored.iter().all(|it| choice.options.contains(it));
        if is_stored || choice.options.is_empty() {
            return Ok(());
        }
        if (1..choice.groups.len()).any(|index| choice.groups[..index].contains(&choice.groups[index])) {
            return Err(self.column.error(cell, "names a group twice, and a variant has one option of each"));
        }
        edit.entity.clear(self.part);
        choice.options.into_iter().for_each(|option| _ = edit.entity.add(self.part, option));
        Ok(())
    }

    fn export(&self, entity: &Entity, context: Context, cells: &mut Cells) {
        let pairs = entity.keys(self.part).map(|option| Choice::pair(option, context));
        cells.put(&self.column, &context.scene.syntax.join_sorted(pairs));
    }
}
