//! Where new products land, and whether they start active.

use crate::catalog::{Id, PartId, Place, Reference, Slot, Visibility, tables};
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::facet::Facet;
use crate::error::Result;
use crate::mapping::RowError;

/// Applied after the row's cells.
pub struct Landing {
    active: Option<(Place, bool)>,
    category: Option<(PartId, Id)>,
    /// The slots of the sales channel and the level, and the channels.
    visibility: Option<([Slot; 2], Vec<Id>)>,
}

impl Landing {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Option<Self>> {
        let (scene, shape) = (blueprint.scene, &mut layout.shape);
        let options = &scene.options;
        let mut find = |option, given: &str, reference| scene.find(option, given, reference, blueprint.backend);
        let mut landing =
            Self { active: options.new_active.map(|it| (shape.place("active"), it)), category: None, visibility: None };
        // On demand, since a new product has no rows to load.
        if let Some(given) = &options.new_category {
            let (category, _) = find("--new-category", given, Reference::Category)?;
            landing.category = Some((shape.part_on_demand(&tables::PRODUCT_CATEGORY), category));
        }
        if let Some(given) = &options.new_sales_channel {
            let channel = |item| find("--new-sales-channel", &scene.syntax.unescape(item), Reference::SalesChannel);
            let mut channels: Vec<Id> =
                scene.syntax.items(given).map(channel).map(|it| Ok(it?.0)).collect::<Result<_>>()?;
            channels.sort_unstable();
            channels.dedup();
            let part = shape.part_on_demand(&tables::PRODUCT_VISIBILITY);
            landing.visibility = Some((["sales_channel_id", "visibility"].map(|it| shape.slot(part, it)), channels));
        }
        Ok((landing.active.is_some() || landing.category.is_some() || landing.visibility.is_some()).then_some(landing))
    }
}

impl Facet for Landing {
    fn apply(&self, Edit { entity: product, is_new, is_variant, parent, .. }: &mut Edit) -> Result<(), RowError> {
        if !*is_new {
            return Ok(());
        }
        if let Some((place, active)) = self.active {
            // A variant inherits where that publishes nothing, so that one switch in the admin publishes the family.
            let would_show = !active && parent.is_some_and(|parent| parent.get(place).int() == Some(1));
            let stays_off = would_show || product.get(place).int() == Some(0);
            product.set(place, if *is_variant { stays_off.then_some(0) } else { Some(i64::from(active)) });
        }
        if *is_variant {
            return Ok(());
        }
        if let Some((part, category)) = self.category.filter(|(part, _)| product.rows(*part).is_empty()) {
            product.add(part, category);
        }
        if let Some(([channel, level], channels)) = &self.visibility
            && product.rows(channel.part).is_empty()
        {
            for &id in channels {
                let row = Id::generate();
                product.set(channel.at(row), id);
                product.set(level.at(row), Visibility::Everywhere as i64);
            }
        }
        Ok(())
    }
}
