//! Lists of names that are stored as rows of a mapping table. A filled cell replaces what it can speak of.

use super::Facet;
use crate::catalog::{Entity, Id, PartId, Reference, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, RowError, scalar};
use crate::resolver::{Lookup, walk_path};

/// Taken for a name, it would make a category of its own, and replace the product's.
const ID_FOR_PATH: &str = "is an id, not a path; for a file of Shopware's Import/Export, pass --origin=shopware";

/// Adds what is wanted, and removes the other links that are in scope.
pub(super) fn replace(edit: &mut Edit, part: PartId, wanted: &[Id], in_scope: impl Fn(Id) -> bool) {
    if edit.replaces_lists() {
        let unwanted: Vec<Id> = edit.entity.keys(part).filter(|&id| !wanted.contains(&id) && in_scope(id)).collect();
        unwanted.into_iter().for_each(|id| edit.entity.remove(part, id));
    }
    for &id in wanted {
        edit.entity.add(part, id);
    }
}

/// The cell's text, once a `__CLEAR__` in it has been dealt with.
fn list_cell<'a>(column: &Column, part: PartId, edit: &mut Edit<'a>) -> Option<&'a str> {
    let cell = edit.cell(column);
    if cell == Cell::Clear && edit.may_remove() {
        edit.entity.clear(part);
    }
    cell.text()
}

pub struct Tags {
    column: Column,
    part: PartId,
}

impl Tags {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        Self { column: column.clone(), part: layout.shape.part(&tables::PRODUCT_TAG) }
    }
}

impl Facet for Tags {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let Some(cell) = list_cell(&self.column, self.part, edit) else { return Ok(()) };
        let stored: Vec<Id> = edit.entity.keys(self.part).collect();
        let mut wanted = Vec::new();
        for item in edit.syntax().items(cell) {
            let name = edit.syntax().unescape(item);
            let tag = edit.resolve(Lookup::new(Reference::Tag, &name).preferring(&|id| stored.contains(&id)));
            wanted.push(tag.map_err(|reason| self.column.error(item, reason))?);
        }
        replace(edit, self.part, &wanted, |_| !wanted.is_empty());
        Ok(())
    }

    fn export(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let tags = entity.keys(self.part).map(|tag| scene.syntax.escape_item(&resolver.name_or_drafted(tag)));
        cells.put(&self.column, &scene.syntax.join_sorted(tags));
    }
}

pub struct Categories {
    column: Column,
    part: PartId,
}

impl Categories {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        Self { column: column.clone(), part: layout.shape.part(&tables::PRODUCT_CATEGORY) }
    }
}

impl Facet for Categories {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let Some(cell) = list_cell(&self.column, self.part, edit) else { return Ok(()) };
        let resolver = edit.context.resolver;
        let stored: Vec<Id> = edit.entity.keys(self.part).collect();
        let leads_to_stored = |id| stored.iter().any(|&category| resolver.lineage(category).any(|above| above == id));
        let (mut trees, mut wanted) = (Vec::new(), Vec::new());
        for path in edit.syntax().items(cell) {
            let found = walk_path(path, edit.context.scene.paths(), |level, _| {
                let level = level.preferring(&leads_to_stored);
                if scalar::starts_with_id(level.name) && resolver.find(level)?.is_none() {
                    return Err(ID_FOR_PATH.into());
                }
                edit.resolve(level)
            });
            let (tree, category) = found.map_err(|reason| self.column.error(path, reason))?;
            trees.push(tree);
            wanted.push(category);
        }
        replace(edit, self.part, &wanted, |category| resolver.lineage(category).any(|above| trees.contains(&above)));
        Ok(())
    }

    fn export(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let paths: Option<Vec<String>> =
            entity.keys(self.part).map(|category| resolver.path_of(category, scene.paths())).collect();
        match paths {
            Some(paths) => cells.put(&self.column, &scene.syntax.join_sorted(paths)),
            // Importing the other paths would remove this one.
            None => {
                cells.warn("categories is left blank for products in a category without a name in the default language")
            }
        }
    }
}
