//! `ManyToManyIdFieldUpdater`: the lists that filters read. `stream_ids` stays with Shopware, as the streams do.

use super::prelude::*;

const KNOWN: [&str; 5] = ["property_ids", "category_ids", "tag_ids", "option_ids", "stream_ids"];

pub struct IdArrays([(Output, Link); 4]);

impl IdArrays {
    pub fn new(basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        if let Some(unknown) = basis.settings.id_fields.iter().find(|name| !KNOWN.contains(&name.as_str())) {
            return Err(format!("products have the id list {unknown}"));
        }
        Ok(Self([
            (layout.output("property_ids"), Link::InheritedRows(layout.rows(&tables::PRODUCT_PROPERTY))),
            (layout.output("category_ids"), Link::InheritedRows(layout.rows(&tables::PRODUCT_CATEGORY))),
            (layout.output("tag_ids"), Link::InheritedRows(layout.rows(&tables::PRODUCT_TAG))),
            (layout.output("option_ids"), Link::OwnRows(layout.rows(&tables::PRODUCT_OPTION))),
        ]))
    }
}

impl Derivation for IdArrays {
    fn derive(&self, Scope { product, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        self.0.iter().for_each(|&(output, link)| findings.set_ids(product.own, output, &link.ids(product)));
        Ok(())
    }
}
