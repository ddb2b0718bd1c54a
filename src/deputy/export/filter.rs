use crate::catalog::{Id, Reference, tables};
use crate::channel::{Backend, Condition};
use crate::deputy::Scene;
use crate::error::{Error, Result};
use crate::mapping::{quote, time};
use crate::run::ExportOptions;

/// What an export is limited to.
pub struct Filter {
    pub sales_channel: Option<Id>,
    /// A category, and all below it.
    pub categories: Option<Vec<Id>>,
    manufacturer: Option<Id>,
    changed_since: Option<String>,
}

impl Filter {
    pub fn load(options: &ExportOptions, scene: &Scene, backend: &mut dyn Backend) -> Result<Self> {
        let mut find = |option: &str, given: &Option<String>, reference: Reference| {
            given.as_ref().map(|given| scene.find(option, given, reference, backend)).transpose()
        };
        let since = |given: &String| {
            time::read(given, time::DateStyle::Unsettled).map_err(|reason| invalid("--changed-since", given, reason))
        };
        Ok(Self {
            sales_channel: find("--sales-channel", &options.sales_channel, Reference::SalesChannel)?.map(|(id, _)| id),
            manufacturer: find("--manufacturer", &options.manufacturer, Reference::Manufacturer)?.map(|(id, _)| id),
            categories: find("--category", &options.category, Reference::Category)?
                .map(|(top, resolver)| [vec![top], resolver.forest().below(top)].concat()),
            changed_since: options.changed_since.as_ref().map(since).transpose()?,
        })
    }

    pub fn for_products(&self) -> Vec<Condition> {
        let linked = |table: &'static str, column: &'static str, ids| Condition::LinkedTo {
            table: table.into(),
            column: column.into(),
            ids,
        };
        let conditions = [
            self.changed(),
            self.manufacturer.map(|id| Condition::Inherits("product_manufacturer_id".into(), id.into())),
            self.sales_channel.map(|id| linked(tables::PRODUCT_VISIBILITY.name, "sales_channel_id", vec![id])),
            self.categories.clone().map(|ids| linked(tables::PRODUCT_CATEGORY.name, "category_id", ids)),
        ];
        conditions.into_iter().flatten().collect()
    }

    pub fn changed(&self) -> Option<Condition> {
        self.changed_since.clone().map(Condition::ChangedSince)
    }

    /// Refuses the filters that a type cannot apply, where passing over them would export too much.
    pub fn allow_only(&self, allowed: &[&str]) -> Result<()> {
        let given = [
            ("--sales-channel", self.sales_channel.is_some()),
            ("--category", self.categories.is_some()),
            ("--manufacturer", self.manufacturer.is_some()),
            ("--changed-since", self.changed_since.is_some()),
        ];
        let refused = given.into_iter().find(|(option, is_given)| *is_given && !allowed.contains(option));
        refused.map_or(Ok(()), |(option, _)| Err(Error::Option(format!("{option} does not apply to this type"))))
    }
}

fn invalid(option: &str, given: &str, reason: &str) -> Error {
    Error::Option(format!("{option}: {} {reason}", quote(given)))
}
