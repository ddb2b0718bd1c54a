use foldhash::HashMap;

use super::Facet;
use super::links::replace;
use crate::catalog::{Entity, Id, PartId, Reference, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{CLEAR, Cell, Column, Kind, RowError};
use crate::resolver::Lookup;

/// `properties` and each `property.<Group>` together, as they may name the same group.
pub struct Properties {
    columns: Vec<Column>,
    /// The position of each column by its group, which is empty for `properties`.
    by_group: HashMap<String, usize>,
    part: PartId,
}

impl Properties {
    pub fn new(blueprint: &Blueprint, layout: &mut Layout) -> Option<Self> {
        let columns: Vec<_> =
            blueprint.columns_of(|kind| matches!(kind, Kind::Properties | Kind::PropertyGroup)).cloned().collect();
        let by_group = columns.iter().enumerate().map(|(position, column)| (column.name.clone(), position)).collect();
        (!columns.is_empty()).then(|| Self { columns, by_group, part: layout.shape.part(&tables::PRODUCT_PROPERTY) })
    }

    /// An export's header spells the group as the shop does, and an import's may not.
    fn column_of(&self, group: Id, Context { scene, resolver, .. }: Context) -> Option<usize> {
        let names_it = |column: &Column| {
            resolver.find_or_drafted(Lookup::new(Reference::PropertyGroup, &column.name)) == Ok(Some(group))
        };
        let spelled = self.by_group.get(&*resolver.name_or_drafted(group)).copied();
        spelled.or_else(|| scene.options.dry_run.then(|| self.columns.iter().position(names_it))?)
    }
}

/// The options that a row names, and their groups.
#[derive(Default)]
pub struct Choice {
    stored: Vec<Id>,
    pub groups: Vec<Id>,
    pub options: Vec<Id>,
}

impl Choice {
    pub fn new(entity: &Entity, part: PartId) -> Self {
        Self { stored: entity.keys(part).collect(), ..Self::default() }
    }

    /// `Group:Option`, for a list.
    pub fn pair(option: Id, Context { scene, resolver, .. }: Context) -> String {
        let group = resolver.name_or_drafted(resolver.scope_of(option).unwrap_or_default());
        format!("{}:{}", scene.syntax.escape_part(&group), scene.syntax.escape_item(&resolver.name_or_drafted(option)))
    }

    /// `None` empties the group.
    pub fn add(&mut self, group: &str, option: Option<&str>, edit: &mut Edit) -> Result<(), String> {
        let resolver = edit.context.resolver;
        let holds_stored = |group| self.stored.iter().any(|&option| resolver.scope_of(option) == Some(group));
        let group = Lookup::new(Reference::PropertyGroup, group).preferring(&holds_stored);
        let Some(option) = option else {
            let emptied = resolver.find_or_drafted(group)?.filter(|_| edit.may_remove());
            self.groups.extend(emptied);
            return Ok(());
        };
        let group = edit.resolve(group)?;

        let option = edit.resolve(
            Lookup::new(Reference::PropertyOption, option).within(group).preferring(&|id| self.stored.contains(&id)),
        )?;
        self.groups.push(group);
        self.options.push(option);
        Ok(())
    }

    pub fn add_pair(&mut self, item: &str, edit: &mut Edit) -> Result<(), String> {
        match edit.syntax().at_first_colon(item).ok_or("is not of the form Group:Option")? {
            (_, "") => Ok(()),
            (group, option) => {
                let [group, option] = [group, option].map(|name| edit.syntax().unescape(name));
                self.add(&group, Some(&*option).filter(|it| *it != CLEAR), edit)
            }
        }
    }
}

impl Facet for Properties {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let mut choice = Choice::new(&edit.entity, self.part);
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
                            choice.add(&column.name, Some(&edit.syntax().unescape(item)), edit)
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

    /// `properties` takes the groups that have no column of their own.
    fn export(&self, entity: &Entity, context: Context, cells: &mut Cells) {
        let (syntax, resolver) = (&context.scene.syntax, context.resolver);
        let place = |option: Id| {
            let own = self.column_of(resolver.scope_of(option)?, context);
            let own = own.map(|column| (column, syntax.escape_item(&resolver.name_or_drafted(option))));
            own.or_else(|| Some((*self.by_group.get("")?, Choice::pair(option, context))))
        };
        let mut items: Vec<(usize, String)> = entity.keys(self.part).filter_map(place).collect();
        items.sort_unstable();
        for (column, item) in items {
            cells.append(&self.columns[column], &item, syntax);
        }
    }
}
