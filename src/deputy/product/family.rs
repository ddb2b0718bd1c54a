use super::ProductDeputy;
use crate::catalog::{Entity, Id, PartId, Shape, Slot, tables};
use crate::deputy::Blueprint;
use crate::mapping::Column;
use crate::source::Record;

/// What ties a variant to its parent.
pub struct Family {
    /// The parent's number or id.
    pub column: Option<Column>,
    is_by_id: bool,
    /// The variant's options, and the option of each of the parent's configurator settings.
    options: Option<(PartId, Slot)>,
}

impl Family {
    pub fn new(blueprint: &Blueprint, shape: &mut Shape) -> Option<Self> {
        let by_id = blueprint.column("parent_id");
        let column = by_id.or(blueprint.column("parent_product_number")).cloned();
        let options = blueprint.column("variant_options").or(blueprint.column("optionIds")).map(|_| {
            let settings = shape.part(&tables::PRODUCT_CONFIGURATOR_SETTING);
            (shape.part(&tables::PRODUCT_OPTION), shape.slot(settings, "property_group_option_id"))
        });
        (column.is_some() || options.is_some()).then_some(Self { column, is_by_id: by_id.is_some(), options })
    }

    /// Sorted.
    pub fn options(&self, variant: &Entity) -> Vec<Id> {
        let mut options: Vec<Id> = self.options.iter().flat_map(|(options, _)| variant.keys(*options)).collect();
        options.sort_unstable();
        options
    }

    /// The parent with a setting for each of the variant's options, if it lacks one: the switcher shows no others.
    /// A setting that is no longer used stays, as it may hold a surcharge or an image, and the storefront hides it.
    pub fn configured(&self, parent: &Entity, variant: &Entity) -> Option<Entity> {
        let (options, setting) = self.options?;
        let is_missing = |option: &Id| parent.rows(setting.part).iter().all(|row| row[1].id() != Some(*option));
        let mut missing = variant.keys(options).filter(is_missing).peekable();
        let mut parent = missing.peek().map(|_| parent.clone())?;
        missing.for_each(|option| parent.set(setting.at(Id::generate()), option));
        Some(parent)
    }
}

impl ProductDeputy {
    /// Untrimmed.
    pub(super) fn parent_number<'r>(&self, record: &'r Record) -> Option<&'r str> {
        self.family.as_ref().filter(|family| !family.is_by_id)?.column.as_ref()?.cell(record).text()
    }

    pub(super) fn parent_id(&self, record: &Record) -> Option<Id> {
        self.family.as_ref().filter(|family| family.is_by_id)?.column.as_ref()?.cell(record).text().map(Id::named)
    }
}
