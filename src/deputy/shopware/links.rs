//! The columns of Shopware's product file that refer to other entities.

use super::{entries, list_cell};
use crate::catalog::{Entity, Id, PartId, Place, Reference, Table, Visibility, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::deputy::facet::{Facet, Facets, Levels};
use crate::mapping::{Cell, Column, RowError, quote, scalar};
use crate::resolver::{Detail, Lookup};

static ID_LISTS: [(&str, &Table, Reference); 3] = [
    ("categories", &tables::PRODUCT_CATEGORY, Reference::Category),
    ("propertyIds", &tables::PRODUCT_PROPERTY, Reference::PropertyOption),
    ("optionIds", &tables::PRODUCT_OPTION, Reference::PropertyOption),
];

pub fn facets(blueprint: &mut Blueprint, Layout { shape, .. }: &mut Layout) -> Facets {
    let mut facets = Facets::default();
    let mut column = |name, reference| {
        let column = blueprint.column(name)?.clone();
        blueprint.references.insert(reference);
        Some(column)
    };
    for (name, table, reference) in ID_LISTS {
        if let Some(column) = column(name, reference) {
            facets.add(IdList { column, part: shape.part(table), reference });
        }
    }
    if let Some(column) = column("category_paths", Reference::Category) {
        facets.add(CategoryPaths { column, part: shape.part(&tables::PRODUCT_CATEGORY) });
    }
    if let Some(column) = column("sales_channel", Reference::SalesChannel) {
        facets.add(SalesChannels { column, levels: Levels::new(shape) });
    }
    let [id, name] = ["manufacturer_id", "manufacturer_name"].map(|name| column(name, Reference::Manufacturer));
    if id.is_some() || name.is_some() {
        facets.add(Manufacturer { id, name, place: shape.place("product_manufacturer_id") });
    }
    facets
}

struct IdList {
    column: Column,
    part: PartId,
    reference: Reference,
}

impl Facet for IdList {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        for entry in entries(list_cell(&self.column, edit)) {
            let id = Id::named(entry);
            if !edit.entity.has(self.part, id) && !edit.context.resolver.has(self.reference, id) {
                return Err(self.column.error(entry, format_args!("is the id of no {}", self.reference.noun())));
            }
            edit.entity.add(self.part, id);
        }
        Ok(())
    }

    fn export(&self, product: &Entity, _: Context, cells: &mut Cells) {
        cells.put(&self.column, &list(product.keys(self.part).map(|id| id.to_string())));
    }
}

/// `Root>Level>Level|Root>Level`
struct CategoryPaths {
    column: Column,
    part: PartId,
}

impl Facet for CategoryPaths {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        for path in entries(list_cell(&self.column, edit)) {
            let (resolver, error) = (edit.context.resolver, |reason| self.column.error(path, reason));
            let mut levels =
                path.split('>').map(|name| Lookup::new(Reference::Category, name)).filter(|it| !it.name.is_empty());
            let root = levels.next().map(|root| resolver.find(root)).transpose().map_err(error)?.flatten();
            let root = root.ok_or_else(|| error("does not start with the name of a root category".into()))?;
            let category = levels.try_fold(root, |parent, level| edit.resolve(level.within(parent))).map_err(error)?;
            edit.entity.add(self.part, category);
        }
        Ok(())
    }

    fn export(&self, product: &Entity, Context { resolver, .. }: Context, cells: &mut Cells) {
        let path = |category| {
            let mut names: Vec<_> = resolver.lineage(category).map(|id| resolver.name_or_drafted(id)).collect();
            names.reverse();
            names.join(">")
        };
        cells.put(&self.column, &list(product.keys(self.part).map(path)));
    }
}

/// Ids or names of the channels where the product is visible everywhere.
struct SalesChannels {
    column: Column,
    levels: Levels,
}

impl Facet for SalesChannels {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        for entry in entries(list_cell(&self.column, edit)) {
            let (resolver, error) = (edit.context.resolver, |reason| self.column.error(entry, reason));
            let channel = match entry.parse() {
                Ok(id) if resolver.has(Reference::SalesChannel, id) => Some(id),
                Ok(_) => return Err(error("is the id of no sales channel".into())),
                Err(_) => resolver.find(Lookup::new(Reference::SalesChannel, entry)).map_err(error)?,
            };
            let Some(channel) = channel else {
                edit.warn(&self.column, entry, "names no sales channel of this shop, and is passed over");
                continue;
            };
            self.levels.set(channel, Visibility::Everywhere, &mut edit.entity);
        }
        Ok(())
    }

    fn export(&self, product: &Entity, Context { resolver, .. }: Context, cells: &mut Cells) {
        let channels = self.levels.channels_at(Visibility::Everywhere, product);
        cells.put(&self.column, &list(channels.map(|channel| resolver.name_of(channel).into())));
    }
}

struct Manufacturer {
    id: Option<Column>,
    name: Option<Column>,
    place: Place,
}

impl Facet for Manufacturer {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let (resolver, stored) = (edit.context.resolver, edit.entity.get(self.place).id());
        let cells = [&self.id, &self.name].map(|column| column.as_ref().map(|column| (column, edit.cell(column))));
        let manufacturer = match cells {
            [Some((column, Cell::Text(cell))), name] => {
                let (id, name) = (Id::named(cell), name.and_then(|(column, cell)| Some((column, cell.text()?.trim()))));
                let is_known = Some(id) == stored || resolver.has(Reference::Manufacturer, id);
                if !is_known {
                    scalar::check_identifier(cell).map_err(|reason| column.error(cell, reason))?;
                }
                match name {
                    None if !is_known => {
                        return Err(
                            column.error(cell, "is not in the shop, and a new manufacturer needs manufacturer_name")
                        );
                    }
                    Some((column, name)) if !is_known => {
                        let lookup = Lookup::new(Reference::Manufacturer, name);
                        let drafted = resolver.draft_as(id, lookup, Detail::None, &mut edit.accepted.needs);
                        drafted.map_err(|reason| column.error(name, reason))?;
                    }
                    Some((column, name)) if ![name, ""].contains(&resolver.name_of(id)) => {
                        let reason = format!("does not rename the manufacturer {}", quote(resolver.name_of(id)));
                        edit.warn(column, name, reason);
                    }
                    _ => {}
                }
                Some(id)
            }
            [_, Some((column, Cell::Text(name)))] => {
                let found =
                    edit.resolve(Lookup::new(Reference::Manufacturer, name).preferring(&|id| Some(id) == stored));
                Some(found.map_err(|reason| column.error(name, reason))?)
            }
            [Some((_, Cell::Clear)), _] | [_, Some((_, Cell::Clear))] => None,
            _ => return Ok(()),
        };
        edit.entity.set(self.place, manufacturer);
        Ok(())
    }

    fn export(&self, product: &Entity, Context { resolver, .. }: Context, cells: &mut Cells) {
        let Some(id) = product.get(self.place).id() else { return };
        self.id.iter().for_each(|column| cells.put(column, &id.to_string()));
        self.name.iter().for_each(|column| cells.put(column, &resolver.name_or_drafted(id)));
    }
}

fn list(entries: impl Iterator<Item = String>) -> String {
    let mut entries = Vec::from_iter(entries);
    entries.sort_unstable();
    entries.join("|")
}
