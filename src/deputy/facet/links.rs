//! Lists of names that are stored as rows of a mapping table. A filled cell replaces what it can speak of.

use super::Facet;
use crate::catalog::{Id, PartId, Reference, tables};
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::mapping::{CLEAR, Cell, Column, Kind, RowError};
use crate::resolver::Lookup;

/// Adds what is wanted, and removes the other links that are in scope.
fn replace(edit: &mut Edit, part: PartId, wanted: &[Id], in_scope: impl Fn(Id) -> bool) {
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
            let found = resolver.resolve_path(
                path,
                (edit.syntax(), &edit.context.scene.shop),
                &leads_to_stored,
                &mut edit.accepted.needs,
            );
            let (tree, category) = found.map_err(|reason| self.column.error(path, reason))?;
            trees.push(tree);
            wanted.push(category);
        }
        replace(edit, self.part, &wanted, |category| resolver.lineage(category).any(|above| trees.contains(&above)));
        Ok(())
    }
}

/// `properties` and each `property.<Group>` together, as they may name the same group.
pub struct Properties {
    columns: Vec<Column>,
    part: PartId,
}

impl Properties {
    pub fn new(blueprint: &Blueprint, layout: &mut Layout) -> Option<Self> {
        let columns: Vec<_> =
            blueprint.columns_of(|kind| matches!(kind, Kind::Properties | Kind::PropertyGroup)).cloned().collect();
        (!columns.is_empty()).then(|| Self { columns, part: layout.shape.part(&tables::PRODUCT_PROPERTY) })
    }
}

/// The options that a row names, and their groups.
#[derive(Default)]
struct Choice {
    stored: Vec<Id>,
    groups: Vec<Id>,
    options: Vec<Id>,
}

impl Choice {
    /// `None` empties the group.
    fn add(&mut self, group: &str, option: Option<&str>, edit: &mut Edit) -> Result<(), String> {
        let resolver = edit.context.resolver;
        let holds_stored = |group| self.stored.iter().any(|&option| resolver.scope_of(option) == Some(group));
        let group = Lookup::new(Reference::PropertyGroup, group).preferring(&holds_stored);
        let Some(option) = option else {
            let emptied = resolver.find_or_drafted(group)?.filter(|_| edit.may_remove());
            self.groups.extend(emptied);
            return Ok(());
        };
        let group = edit.resolve(group)?;
        let name = edit.syntax().unescape(option);
        let option = edit.resolve(
            Lookup::new(Reference::PropertyOption, &name).within(group).preferring(&|id| self.stored.contains(&id)),
        )?;
        self.groups.push(group);
        self.options.push(option);
        Ok(())
    }

    fn add_pair(&mut self, item: &str, edit: &mut Edit) -> Result<(), String> {
        match edit.syntax().at_first_colon(item).ok_or("is not of the form Group:Option")? {
            (_, "") => Ok(()),
            (group, option) => self.add(&edit.syntax().unescape(group), Some(option).filter(|it| *it != CLEAR), edit),
        }
    }
}

impl Facet for Properties {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let mut choice = Choice { stored: edit.entity.keys(self.part).collect(), ..Choice::default() };
        let mut all_groups = false;
        for column in &self.columns {
            let one_group = column.field.kind == Kind::PropertyGroup;
            match edit.cell(column) {
                Cell::Blank => {}
                Cell::Clear if one_group => {
                    choice.add(&column.name, None, edit).map_err(|reason| column.error(CLEAR, reason))?
                }
                Cell::Clear => all_groups = edit.may_remove(),
                Cell::Text(cell) => {
                    for item in edit.syntax().items(cell) {
                        let added = if one_group {
                            choice.add(&column.name, Some(item), edit)
                        } else {
                            choice.add_pair(item, edit)
                        };
                        added.map_err(|reason| column.error(item, reason))?;
                    }
                }
            }
        }
        let resolver = edit.context.resolver;
        let in_named_group = |option| resolver.scope_of(option).is_some_and(|group| choice.groups.contains(&group));
        replace(edit, self.part, &choice.options, |option| all_groups || in_named_group(option));
        Ok(())
    }
}
