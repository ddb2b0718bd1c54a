use super::Facet;
use crate::catalog::{Entity, Id, Reference, Shape, Slot, Visibility, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, RowError};
use crate::resolver::Lookup;

/// A product's level in each of its sales channels.
pub struct Levels {
    channel: Slot,
    level: Slot,
}

impl Levels {
    pub fn new(shape: &mut Shape) -> Self {
        let part = shape.part(&tables::PRODUCT_VISIBILITY);
        let [channel, level] = ["sales_channel_id", "visibility"].map(|name| shape.slot(part, name));
        Self { channel, level }
    }

    pub fn set(&self, channel: Id, level: Visibility, product: &mut Entity) {
        let row = self.row_of(channel, product).unwrap_or_else(Id::generate);
        product.set(self.channel.at(row), channel);
        product.set(self.level.at(row), level as i64);
    }

    pub fn channels_at(&self, level: Visibility, product: &Entity) -> impl Iterator<Item = Id> {
        let rows = product.rows(self.channel.part).iter();
        rows.filter(move |row| self.level.of(row).int() == Some(level as i64)).filter_map(|it| self.channel.of(it).id())
    }

    fn row_of(&self, channel: Id, product: &Entity) -> Option<Id> {
        product.keys(self.channel.part).find(|&row| product.get(self.channel.at(row)).id() == Some(channel))
    }
}

/// `Storefront:all|Outlet:none`. Channels that the cell does not name stay as they are.
pub struct Visibilities {
    column: Column,
    levels: Levels,
}

impl Visibilities {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        Self { column: column.clone(), levels: Levels::new(&mut layout.shape) }
    }

    fn apply_item(&self, item: &str, edit: &mut Edit) -> Result<(), String> {
        let (name, level) = edit.syntax().at_last_colon(item).unwrap_or((item, ""));
        let level = match Visibility::named(level) {
            None if !level.eq_ignore_ascii_case("none") => {
                return Err("has an unknown level; use visible, hidden_in_listings, link_only or none".into());
            }
            level => level,
        };
        let name = edit.syntax().unescape(name);
        let is_assigned = |channel| self.levels.row_of(channel, &edit.entity).is_some();
        let lookup = Lookup::new(Reference::SalesChannel, &name).preferring(&is_assigned);
        let channel = edit.context.resolver.resolve(lookup, &mut edit.accepted.needs)?;
        if let Some(level) = level {
            self.levels.set(channel, level, &mut edit.entity);
        } else if let Some(row) = self.levels.row_of(channel, &edit.entity)
            && edit.may_remove()
        {
            edit.entity.remove(self.levels.channel.part, row);
        }
        Ok(())
    }
}

impl Facet for Visibilities {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        match edit.cell(&self.column) {
            Cell::Clear if edit.may_remove() => edit.entity.clear(self.levels.channel.part),
            Cell::Blank | Cell::Clear => {}
            Cell::Text(cell) => {
                for item in edit.syntax().items(cell) {
                    self.apply_item(item, edit).map_err(|reason| self.column.error(item, reason))?;
                }
            }
        }
        Ok(())
    }

    fn export(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let item = |row: Id| {
            let channel = Some(resolver.name_of(entity.get(self.levels.channel.at(row)).id()?))
                .filter(|name| !name.is_empty())?;
            Some(format!(
                "{}:{}",
                scene.syntax.escape_item(channel),
                Visibility::label(entity.get(self.levels.level.at(row)).int()?)
            ))
        };
        cells.put(&self.column, &scene.syntax.join_sorted(entity.keys(self.levels.channel.part).filter_map(item)));
    }
}
