//! A facet applies one column, or a few that belong together, to an entity.

mod conditions;
mod custom_fields;
mod custom_value;
mod links;
mod options;
mod prices;
mod properties;
mod scalar;
mod tax;
mod tax_by_id;
mod tiers;
mod visibility;

pub use custom_fields::CustomFields;
pub use properties::Choice;
pub use tax::Taxation;
pub use visibility::Levels;

use super::Context;
use super::blueprint::{Blueprint, Layout};
use super::edit::Edit;
use super::export::Cells;
use crate::catalog::{Entity, Id, Place};
use crate::error::Result;
use crate::mapping::{Field, Kind, RowError};
use crate::source::Record;

pub trait Facet: Send + Sync {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError>;

    /// Fills its cells so that applying them changes nothing.
    fn export(&self, _entity: &Entity, _context: Context, _cells: &mut Cells) {}

    /// For a dry run, which may show what no export has: the cells that this row speaks of.
    fn portray(&self, entity: &Entity, _record: &Record, context: Context, cells: &mut Cells) {
        self.export(entity, context, cells);
    }
}

/// The facets of all the file's columns but the keys and the tax, which the deputy applies first, and media.
#[derive(Default)]
pub struct Facets(Vec<Box<dyn Facet>>);

impl Facets {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let mut facets: Vec<Box<dyn Facet>> = Vec::new();
        for column in blueprint.columns {
            blueprint.references.extend(column.field.kind.references());
            match column.field.kind {
                Kind::Key | Kind::Tax | Kind::Media => {}
                Kind::Price(..) | Kind::Properties | Kind::PropertyGroup | Kind::CustomFields | Kind::CustomField => {}
                Kind::VariantOptions => facets.push(Box::new(options::VariantOptions::new(column, layout))),
                Kind::Conditions => facets.push(Box::new(conditions::Conditions::new(column, layout))),
                Kind::Categories => facets.push(Box::new(links::Categories::new(column, layout))),
                Kind::Tags => facets.push(Box::new(links::Tags::new(column, layout))),
                Kind::Visibility => facets.push(Box::new(visibility::Visibilities::new(column, layout))),
                Kind::Tiers => facets.push(Box::new(tiers::Tiers::new(column, blueprint, layout))),
                _ => facets.extend(scalar::Scalar::new(column, blueprint, layout)?.map(boxed)),
            }
        }
        facets.extend(prices::PriceColumns::all(blueprint, layout).into_iter().map(boxed));
        facets.extend(properties::Properties::new(blueprint, layout).map(boxed));
        facets.extend(custom_fields::CustomFields::all(blueprint, layout).into_iter().map(boxed));
        Ok(Self(facets))
    }

    pub fn add(&mut self, facet: impl Facet + 'static) {
        self.0.push(Box::new(facet));
    }

    pub fn prepend(&mut self, Self(earlier): Self) {
        self.0.splice(..0, earlier);
    }

    pub fn export(&self, entity: &Entity, context: Context, cells: &mut Cells) {
        self.0.iter().for_each(|facet| facet.export(entity, context, cells));
    }

    pub fn portray(&self, entity: &Entity, record: &Record, context: Context, cells: &mut Cells) {
        self.0.iter().for_each(|facet| facet.portray(entity, record, context, cells));
    }

    pub fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        self.0.iter().try_for_each(|facet| facet.apply(edit))
    }
}

fn boxed(facet: impl Facet + 'static) -> Box<dyn Facet> {
    Box::new(facet)
}

/// The values that a new entity starts with. The DAL fills these in; the schema has no such defaults.
pub struct Presets(Vec<(Place, &'static Field)>);

impl Presets {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let mut presets = Vec::new();
        for field in blueprint.fields.iter().filter(|field| field.preset.is_some()) {
            if blueprint.limits(layout, field)?.is_some() {
                presets.push((layout.place_of(field, Id::SYSTEM_LANGUAGE), field));
            }
        }
        Ok(Self(presets))
    }

    pub fn apply(&self, entity: &mut Entity, is_variant: bool) {
        for (place, field) in self.0.iter().filter(|(_, field)| !is_variant || !field.inherited) {
            entity.set(*place, field.preset);
        }
    }
}
