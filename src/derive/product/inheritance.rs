//! `InheritanceUpdater`: the columns through which the storefront joins what a variant inherits.

use super::prelude::*;
use crate::catalog::Table;

static TO_MANY: [(&str, &Table); 10] = [
    ("prices", &tables::PRODUCT_PRICE),
    ("media", &tables::PRODUCT_MEDIA),
    ("crossSellings", &tables::PRODUCT_CROSS_SELLING),
    ("visibilities", &tables::PRODUCT_VISIBILITY),
    ("properties", &tables::PRODUCT_PROPERTY),
    ("categories", &tables::PRODUCT_CATEGORY),
    ("tags", &tables::PRODUCT_TAG),
    ("customFieldSets", &tables::PRODUCT_CUSTOM_FIELD_SET),
    ("translations", &tables::PRODUCT_TRANSLATION),
    ("mainCategories", &tables::MAIN_CATEGORY),
];

const TO_ONE: [(&str, &str); 9] = [
    ("tax", "tax_id"),
    ("manufacturer", "product_manufacturer_id"),
    ("unit", "unit_id"),
    ("cover", "product_media_id"),
    ("deliveryTime", "delivery_time_id"),
    ("featureSet", "product_feature_set_id"),
    ("cmsPage", "cms_page_id"),
    ("canonicalProduct", "canonical_product_id"),
    ("openGraphMedia", "open_graph_media_id"),
];

pub struct Pointers {
    to_many: Vec<(Output, PartId)>,
    to_one: Vec<(Output, Place)>,
}

impl Pointers {
    pub fn new(basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        let known = || TO_MANY.iter().map(|(name, _)| *name).chain(TO_ONE.map(|(name, _)| name));
        if let Some(unknown) = basis.settings.inherited_associations.iter().find(|name| known().all(|it| it != *name)) {
            return Err(format!("products have the inherited association {unknown}"));
        }
        let to_many = TO_MANY.iter().filter(|(name, _)| basis.facts.product_has(name));
        let to_one = TO_ONE.iter().filter(|(name, _)| basis.facts.product_has(name));
        Ok(Self {
            to_many: to_many.map(|(name, table)| (layout.output(name), layout.rows(table))).collect(),
            to_one: to_one.map(|(name, column)| (layout.output(name), layout.input(column))).collect(),
        })
    }
}

impl Derivation for Pointers {
    fn derive(&self, Scope { product, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        for &(pointer, rows) in &self.to_many {
            findings.set(product.own, pointer, product.holder(rows).id());
        }
        for &(pointer, column) in &self.to_one {
            findings.set(product.own, pointer, product.inherited(column).id());
        }
        Ok(())
    }
}
