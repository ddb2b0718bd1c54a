//! One row for each property, custom field and cross-selling of a product.

mod cross_selling;
mod values;

use std::sync::Arc;

use cross_selling::CrossSellings;
pub use cross_selling::work_for;
use values::Values;

use super::export::{Filter, Sheet, in_pages};
use super::product::{ProductDeputy, Role};
use super::{Agent, Blueprint, Comparison, Context, Deputy, Effect, Pace};
use crate::channel::Backend;
use crate::error::Result;
use crate::mapping::{Column, Field, Kind, RowError, scalar};
use crate::source::Record;

const PROPERTY: &str = "PRODUCT_PROPERTY";
const CUSTOM_FIELD: &str = "PRODUCT_CUSTOM_FIELD";
const CROSS_SELLING: &str = "CROSS_SELLING";

pub static AGENT: Agent = Agent {
    data_type: "product_extra",
    fields: &[
        Field::new("_row_type", Kind::Key),
        Field::new("product_number", Kind::Key),
        Field::new("group_name", Kind::Key),
        Field::new("option_name", Kind::Key),
        Field::new("custom_field_name", Kind::Key),
        Field::new("custom_field_value", Kind::Key).translated(),
        Field::new("cross_selling_name", Kind::Key).translated(),
        Field::new("cross_selling_products", Kind::Key),
        Field::new("cross_selling_position", Kind::Key),
        Field::new("cross_selling_active", Kind::Key),
        Field::new("cross_selling_limit", Kind::Key),
        Field::new("cross_selling_sort_by", Kind::Key),
        Field::new("cross_selling_sort_direction", Kind::Key),
        Field::new("cross_selling_stream", Kind::Key),
    ],
    keys: &["_row_type", "product_number"],
    leading: &[],
    omitted: &[],
    creates: &[],
    example: &[
        ("_row_type", &[PROPERTY, CUSTOM_FIELD, CROSS_SELLING]),
        ("product_number", &["KETTLE-200", "KETTLE-200", "KETTLE-200"]),
        ("group_name", &["Material"]),
        ("option_name", &["Walnut"]),
        ("custom_field_name", &["", "care"]),
        ("custom_field_value", &["", "Descale monthly"]),
        ("cross_selling_name", &["", "", "Goes well with"]),
        ("cross_selling_products", &["", "", "SHIRT-100"]),
    ],
    deputy,
};

struct ExtraDeputy {
    row_type: Column,
    number: Column,
    products: ProductDeputy,
    values: Arc<Values>,
    cross_sellings: Option<CrossSellings>,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let (row_type, mut layout) = (blueprint.required_column("_row_type")?, ProductDeputy::layout());
    let values = Arc::new(Values::new(row_type.clone(), blueprint, &mut layout)?);
    let mut products = ProductDeputy::with_layout(blueprint, Role::Inventory, layout)?;
    products.facets.add(values.clone());
    let number = blueprint.required_column("product_number")?;
    Ok(Box::new(ExtraDeputy { row_type, number, products, values, cross_sellings: CrossSellings::new(blueprint)? }))
}

fn row_type(column: &Column, record: &Record) -> Result<&'static str, RowError> {
    let cell = record.get(column.index);
    scalar::choice(cell, &[PROPERTY, CUSTOM_FIELD, CROSS_SELLING]).map_err(|reason| column.error(cell, reason))
}

impl Deputy for ExtraDeputy {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        self.products.keys(record)
    }

    fn pace(&self) -> Pace {
        if self.cross_sellings.is_some() { Pace::Serial } else { Pace::Parallel }
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let mut comparison = self.products.compare(records, context, backend)?;
        let is_cross_selling = |row: &usize| row_type(&self.row_type, &records[*row]) == Ok(CROSS_SELLING);
        let has_product = |row: &usize| comparison.outcomes[*row].as_ref().is_ok_and(|it| it.effect != Effect::Skipped);
        let rows: Vec<usize> = (0..records.len()).filter(has_product).filter(is_cross_selling).collect();
        match &self.cross_sellings {
            Some(cross_sellings) => cross_sellings.compare(records, &rows, context, &mut comparison, backend)?,
            None => rows.into_iter().for_each(|row| {
                comparison.outcomes[row] =
                    Err(self.row_type.error(CROSS_SELLING, "needs the column cross_selling_name"))
            }),
        }
        Ok(comparison)
    }

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        let mut pages = self.products.pages(filter, context);
        let read = || {
            let Some(products) = pages.next(backend)? else { return Ok(None) };
            let lists = self
                .cross_sellings
                .as_ref()
                .map(|it| it.page(products.iter().map(|it| it.id()), backend))
                .transpose()?;
            Ok(Some((products, lists)))
        };
        in_pages(read, |(products, lists)| {
            for product in products.iter() {
                let end_row = |row_type: &str, sheet: &mut Sheet| {
                    sheet.put(&self.row_type, row_type);
                    sheet.put(&self.number, product.get(self.products.number).text().unwrap_or_default());
                    sheet.end_row()
                };
                self.values.export_rows(product, context, sheet, &end_row)?;
                if let Some(lists) = &lists {
                    lists.export_rows(product.id(), context, sheet, |sheet| end_row(CROSS_SELLING, sheet))?;
                }
            }
            Ok(())
        })
    }
}
