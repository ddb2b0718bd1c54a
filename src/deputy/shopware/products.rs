//! `id;parent_id;product_number;…`: our product deputy, with facets for the columns that hold ids.

use std::sync::LazyLock;

use super::product_columns::FIELDS;
use super::{links, variants};
use crate::deputy::product::{ProductDeputy, Role};
use crate::deputy::{Agent, Blueprint, Deputy};
use crate::error::Result;

pub static AGENT: LazyLock<Agent> =
    LazyLock::new(|| Agent { keys: &["product_number", "id"], ..super::agent("products", &FIELDS, deputy) });

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    match blueprint.column("variants") {
        Some(column) => Ok(Box::new(variants::Variants::new(column, blueprint)?)),
        None => Ok(Box::new(products(blueprint)?)),
    }
}

pub fn products(blueprint: &mut Blueprint) -> Result<ProductDeputy> {
    let mut layout = ProductDeputy::layout();
    let links = links::facets(blueprint, &mut layout);
    let mut products = ProductDeputy::with_layout(blueprint, Role::Products, layout)?;
    products.facets.prepend(links);
    Ok(products)
}
