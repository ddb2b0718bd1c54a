use crate::catalog::{Entity, Id, Shape, Slot, tables};
use crate::deputy::Blueprint;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, ListSyntax, RowError};

/// The entities that a custom field set shows on: `product|category`, or `none`.
pub struct SetEntities {
    column: Option<Column>,
    entity: Slot,
}

pub const DEFAULT_ENTITY: &str = "product";
const NONE: &str = "none";

impl SetEntities {
    pub fn new(blueprint: &Blueprint, shape: &mut Shape) -> Self {
        let relations = shape.part(&tables::CUSTOM_FIELD_SET_RELATION);
        Self {
            column: blueprint.column("custom_field_set_entities").cloned(),
            entity: shape.slot(relations, "entity_name"),
        }
    }

    pub fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let cell = match self.column.as_ref().map_or(Cell::Blank, |column| edit.cell(column)) {
            Cell::Blank if edit.is_new => DEFAULT_ENTITY,
            Cell::Blank => return Ok(()),
            Cell::Clear => NONE,
            Cell::Text(cell) => cell,
        };
        let mut wanted: Vec<String> = edit.syntax().items(cell).map(str::to_lowercase).collect();
        let is_name =
            |name: &&String| name.len() <= 64 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if let Some((column, odd)) = self.column.as_ref().zip(wanted.iter().find(|name| !is_name(name))) {
            return Err(column.error(odd, "is not the name of an entity, such as product or category"));
        }
        for (name, row) in self.stored(&edit.entity) {
            if !wanted.is_empty() && !wanted.contains(&name) && edit.replaces_lists() {
                edit.entity.remove(self.entity.part, row);
            }
        }
        wanted.retain(|name| name != NONE);
        for name in wanted {
            if self.stored(&edit.entity).iter().all(|(stored, _)| *stored != name) {
                edit.entity.set(self.entity.at(Id::generate()), &*name);
            }
        }
        Ok(())
    }

    pub fn export(&self, set: &Entity, syntax: &ListSyntax, cells: &mut Cells) {
        let names = syntax.join_sorted(self.stored(set).into_iter().map(|(name, _)| name));
        if let Some(column) = &self.column {
            cells.put(column, if names.is_empty() { NONE } else { &names });
        }
    }

    fn stored(&self, set: &Entity) -> Vec<(String, Id)> {
        let name = |row| set.get(self.entity.at(row)).text().unwrap_or_default().to_lowercase();
        set.keys(self.entity.part).map(|row| (name(row), row)).collect()
    }
}
