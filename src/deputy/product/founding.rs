//! What it takes to create a product.

use crate::catalog::{Id, PartId, Place, tables, text};
use crate::channel::ColumnType;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::facet::Presets;
use crate::error::Result;
use crate::mapping::{Column, Kind, scalar};

pub struct Founding {
    presets: Presets,
    number_limits: ColumnType,
    required: [(Place, &'static str); 3],
    visibilities: Option<PartId>,
}

impl Founding {
    pub fn new(key: &Column, blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Option<Self>> {
        let name = blueprint.columns.iter().find(|it| it.field.name == "name" && it.language == Id::SYSTEM_LANGUAGE);
        let Some(name) = name.filter(|_| blueprint.columns.iter().any(|it| it.field.column == "price")) else {
            return Ok(None);
        };
        let has_visibility = blueprint.columns_of(|kind| kind == Kind::Visibility).next().is_some();
        Ok(Some(Self {
            presets: Presets::new(blueprint, layout)?,
            number_limits: blueprint.limits(layout, key.field)?.unwrap_or(ColumnType::Other),
            required: [
                (layout.place(name), "name"),
                (layout.shape.place("price"), "price"),
                (layout.shape.place("tax_id"), "tax_rate"),
            ],
            visibilities: has_visibility.then(|| layout.shape.part(&tables::PRODUCT_VISIBILITY)),
        }))
    }

    /// Before the row is applied.
    pub fn begin(&self, number: &str, edit: &mut Edit) -> Result<(), String> {
        scalar::check_length(number, self.number_limits)?;
        scalar::check_identifier(number)?;
        if number.contains(char::is_control) || text::plain(number)?.text != number {
            return Err("holds markup or control characters".into());
        }
        self.presets.apply(edit);
        Ok(())
    }

    /// After the row is applied.
    pub fn complete(&self, edit: &mut Edit) -> Result<(), String> {
        let missing: Vec<&str> = self
            .required
            .iter()
            .filter(|(place, _)| edit.entity.get(*place).is_null())
            .map(|(_, name)| *name)
            .collect();
        if !missing.is_empty() {
            return Err(Self::lacking(&missing));
        }
        if self.visibilities.is_none_or(|part| edit.entity.rows(part).is_empty()) {
            edit.accepted.notices.push("new products without a visibility do not show in any sales channel");
        }
        Ok(())
    }

    pub fn lacking(columns: &[&str]) -> String {
        format!("is not in the shop, and a new product needs {}", columns.join(" and "))
    }
}
