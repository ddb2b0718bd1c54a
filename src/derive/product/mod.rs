//! The updaters of `ProductIndexer`.

mod availability;
mod category_tree;
mod cheapest_price;
mod family;
mod id_arrays;
mod inheritance;
mod listing;
mod states;
mod teaser;

use super::plan::{Basis, Derivation};
use super::search::Keywords;
use super::url::ProductUrls;
use super::{Layout, Part};

/// The error tells why this shop's part is beyond us.
pub(super) fn derivation(part: Part, basis: Basis, layout: &mut Layout) -> Result<Box<dyn Derivation>, String> {
    Ok(match part {
        Part::Inheritance => Box::new(inheritance::Pointers::new(basis, layout)?),
        Part::Availability => Box::new(availability::Availability::new(basis, layout)),
        Part::DisplayGroup => Box::new(listing::DisplayGroups::new(basis, layout)),
        Part::VariantCount => Box::new(family::VariantCount::new(layout)),
        Part::IdArrays => Box::new(id_arrays::IdArrays::new(basis, layout)?),
        Part::CategoryTree => Box::new(category_tree::CategoryTree::new(layout)),
        Part::CheapestPrice => Box::new(cheapest_price::CheapestPrice::new(basis, layout)),
        Part::Rating => Box::new(family::Rating::new(layout)),
        Part::Keywords => Box::new(Keywords::new(basis, layout)?),
        Part::States => Box::new(states::States::new(basis, layout)),
        Part::ProductUrls => Box::new(ProductUrls::new(basis, layout)?),
        Part::Teaser => Box::new(teaser::Teaser::new(basis, layout)),
        Part::ChildCount | Part::Path | Part::Breadcrumb | Part::CategoryUrls => unreachable!("a part of categories"),
    })
}

/// What each updater imports.
mod prelude {
    pub(super) use crate::catalog::{PartId, Place, Value, tables};
    pub(super) use crate::derive::findings::Doubt;
    pub(super) use crate::derive::layout::Output;
    pub(super) use crate::derive::plan::{Basis, Derivation, Scope};
    pub(super) use crate::derive::{Edition, Findings, Layout, Link, Product, Referent};
}
