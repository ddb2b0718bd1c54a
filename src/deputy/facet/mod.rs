//! A facet applies one column, or a few that belong together, to an entity.

mod custom_fields;
mod custom_value;
mod links;
mod prices;
mod scalar;
mod tax;
mod tiers;
mod visibility;

pub use tax::Taxation;

use super::blueprint::{Blueprint, Layout};
use super::edit::Edit;
use crate::catalog::Place;
use crate::error::Result;
use crate::mapping::{Field, Kind, RowError};

pub trait Facet: Send + Sync {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError>;
}

/// The facets of all the file's columns but the keys and the tax, which the deputy applies first.
pub struct Facets(Vec<Box<dyn Facet>>);

impl Facets {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let mut facets: Vec<Box<dyn Facet>> = Vec::new();
        for column in blueprint.columns {
            match column.field.kind {
                Kind::Key | Kind::Tax => {}
                Kind::Price(..) | Kind::Properties | Kind::PropertyGroup | Kind::CustomFields | Kind::CustomField => {}
                Kind::Unsupported => blueprint
                    .warnings
                    .push(format!("the column {} is ignored: media is not imported yet", column.header)),
                Kind::Categories => facets.push(Box::new(links::Categories::new(column, layout))),
                Kind::Tags => facets.push(Box::new(links::Tags::new(column, layout))),
                Kind::Visibility => facets.push(Box::new(visibility::Visibilities::new(column, layout))),
                Kind::Tiers => facets.push(Box::new(tiers::Tiers::new(column, blueprint, layout))),
                _ => facets.extend(scalar::Scalar::new(column, blueprint, layout)?.map(boxed)),
            }
        }
        facets.extend(prices::PriceColumns::all(blueprint, layout).into_iter().map(boxed));
        facets.extend(links::Properties::new(blueprint, layout).map(boxed));
        facets.extend(custom_fields::CustomFields::all(blueprint, layout).into_iter().map(boxed));
        Ok(Self(facets))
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
                presets.push((layout.shape.place(field.column), field));
            }
        }
        Ok(Self(presets))
    }

    pub fn apply(&self, edit: &mut Edit) {
        for (place, field) in self.0.iter().filter(|(_, field)| !edit.is_variant || !field.inherited) {
            edit.entity.set(*place, field.preset);
        }
    }
}
