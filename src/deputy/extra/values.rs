//! The rows that add one property to a product, or set one of its custom fields.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{CUSTOM_FIELD, PROPERTY, row_type};
use crate::catalog::{Entity, PartId, Reference, tables};
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::{Cells, Sheet};
use crate::deputy::facet::{Choice, CustomFields, Facet};
use crate::deputy::{Blueprint, Context};
use crate::error::Result;
use crate::mapping::{Cell, Column, Field, Kind, RowError};
use crate::resolver::Lookup;
use crate::source::Record;

static VALUE: [Field; 1] =
    [Field::new("custom_field_value", Kind::CustomField).stored_in("custom_fields").translated()];

pub struct Values {
    row_type: Column,
    /// The columns of the group and of the option.
    property: Option<(Column, Column, PartId)>,
    /// The column of the name, and the values in each language.
    custom_field: Option<(Column, Vec<CustomFields>)>,
}

impl Values {
    pub fn new(row_type: Column, blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let property = blueprint.column("group_name").zip(blueprint.column("option_name")).map(|(group, option)| {
            blueprint.references.extend(Kind::Properties.references());
            (group.clone(), option.clone(), layout.shape.part(&tables::PRODUCT_PROPERTY))
        });
        let values = blueprint.with_fields(&VALUE, |blueprint| Ok(CustomFields::all(blueprint, layout)))?;
        let custom_field = blueprint.column("custom_field_name").filter(|_| !values.is_empty()).map(|name| {
            blueprint.references.extend(Kind::CustomField.references());
            (name.clone(), values)
        });
        Ok(Self { row_type, property, custom_field })
    }

    fn add_property(&self, edit: &mut Edit) -> Result<(), RowError> {
        let lacking = || self.row_type.error(PROPERTY, "needs the columns group_name and option_name");
        let (group, option, part) = self.property.as_ref().ok_or_else(lacking)?;
        let name = (edit.cell(option) != Cell::Clear).then(|| option.key(edit.record)).transpose()?;
        let mut choice = Choice::new(&edit.entity, *part);
        let group = group.key(edit.record)?;
        choice
            .add(group, name, edit)
            .map_err(|reason| option.error(&format!("{group}:{}", edit.record.get(option.index)), reason))?;
        let is_emptied =
            |id| name.is_none() && edit.context.resolver.scope_of(id).is_some_and(|it| choice.groups.contains(&it));
        let emptied: Vec<_> = edit.entity.keys(*part).filter(|&id| is_emptied(id)).collect();
        emptied.into_iter().for_each(|id| edit.entity.remove(*part, id));
        choice.options.into_iter().for_each(|id| _ = edit.entity.add(*part, id));
        Ok(())
    }

    fn set_custom_field(&self, edit: &mut Edit) -> Result<(), RowError> {
        let lacking =
            || self.row_type.error(CUSTOM_FIELD, "needs the columns custom_field_name and custom_field_value");
        let (name, languages) = self.custom_field.as_ref().ok_or_else(lacking)?;
        let name = name.key(edit.record)?;
        languages.iter().try_for_each(|values| values.apply_to_field(name, edit))
    }

    pub fn export_rows(
        &self,
        product: &Entity,
        context: Context,
        sheet: &mut Sheet,
        end_row: &dyn Fn(&str, &mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let resolver = context.resolver;
        if let Some((group_column, option_column, part)) = &self.property {
            let names =
                |option| (resolver.name_of(resolver.scope_of(option).unwrap_or_default()), resolver.name_of(option));
            for (group, option) in BTreeSet::from_iter(product.keys(*part).map(names)) {
                sheet.put(group_column, group);
                sheet.put(option_column, option);
                end_row(PROPERTY, sheet)?;
            }
        }
        let Some((name_column, languages)) = &self.custom_field else { return Ok(()) };
        let stored: Vec<_> = languages.iter().map(|values| (values.column(), values.filled(product))).collect();
        for name in BTreeSet::from_iter(stored.iter().flat_map(|(_, fields)| fields.keys())) {
            sheet.put(name_column, name);
            for (column, value) in stored.iter().filter_map(|(column, fields)| Some((column, fields.get(name)?))) {
                CustomFields::put(name, value, column, context, sheet);
            }
            end_row(CUSTOM_FIELD, sheet)?;
        }
        Ok(())
    }
}

impl Facet for Arc<Values> {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        match row_type(&self.row_type, edit.record)? {
            PROPERTY => self.add_property(edit),
            CUSTOM_FIELD => self.set_custom_field(edit),
            _ => Ok(()),
        }
    }

    fn portray(&self, product: &Entity, record: &Record, context: Context, cells: &mut Cells) {
        let (syntax, resolver) = (&context.scene.syntax, context.resolver);
        match (row_type(&self.row_type, record), &self.property, &self.custom_field) {
            (Ok(PROPERTY), Some((group, column, part)), _) => {
                let name = group.key(record).unwrap_or_default();
                let group = resolver.find_or_drafted(Lookup::new(Reference::PropertyGroup, name)).ok().flatten();
                let options = product.keys(*part).filter(|&option| resolver.scope_of(option) == group);
                cells.put(
                    column,
                    &syntax.join_sorted(options.map(|it| syntax.escape_item(&resolver.name_or_drafted(it)))),
                );
                cells.topic = Some(name.into());
            }
            (Ok(CUSTOM_FIELD), _, Some((name, languages))) => {
                let name = name.key(record).unwrap_or_default();
                languages.iter().for_each(|values| values.export_field(name, product, context, cells));
                cells.topic = Some(name.into());
            }
            _ => {}
        }
    }
}
