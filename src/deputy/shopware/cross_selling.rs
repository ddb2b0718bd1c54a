//! `id;name;product_id;active;position;limit;type;sort_by;sort_direction;assigned_products`

use foldhash::HashMap;

use super::entries;
use super::keyed::{Change, Species};
use super::owned::{Owned, PRODUCT_ID};
use crate::catalog::{Entity, Id, Slot, tables};
use crate::channel::Backend;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::deputy::extra::work_for;
use crate::deputy::facet::Facet;
use crate::deputy::metadata::NAME;
use crate::deputy::product::numbers_of;
use crate::deputy::{Agent, Blueprint, Comparison, Context, Deputy, Pace};
use crate::error::Result;
use crate::mapping::{Column, Field, Kind, Preset, RowError};
use crate::source::Record;

/// With the defaults of `ProductCrossSellingDefinition`.
static FIELDS: &[Field] = &[
    Field::new("id", Kind::Key),
    NAME,
    PRODUCT_ID,
    Field::new("active", Kind::Flag).preset(Preset::Int(0)),
    Field::new("position", Kind::ANY_INTEGER).preset(Preset::Int(0)),
    Field::new("limit", Kind::Integer { min: 0 }).preset(Preset::Int(24)),
    Field::new("type", Kind::Choice(&["productStream", "productList"])).preset(Preset::Text("productStream")),
    Field::new("sort_by", Kind::Text).preset(Preset::Text("cheapestPrice")),
    Field::new("sort_direction", Kind::Choice(&["ASC", "DESC"])).preset(Preset::Text("ASC")),
    Field::new("assigned_products", Kind::Key),
];

static CROSS_SELLING: Species = Species {
    noun: "cross-selling",
    fields: FIELDS,
    links: &[("product_id", "product", "product")],
    traits: &["product_id", "name"],
    product: Some("product_id"),
};

pub static AGENT: Agent = super::agent("cross-sellings", FIELDS, deputy);

struct CrossSellings {
    lists: Owned,
    members: Option<Members>,
}

/// With the slots of a member's product and position. Applying them takes the batch's products, so as a facet it
/// only shows them.
#[derive(Clone)]
struct Members(Column, [Slot; 2]);

impl Members {
    fn of(&self, list: &Entity) -> Vec<Id> {
        let Self(_, [member, position]) = self;
        let mut stored: Vec<_> = list.rows(member.part).iter().map(|row| (position.of(row), member.of(row))).collect();
        stored.sort_unstable();
        stored.into_iter().filter_map(|(_, product)| product.id()).collect()
    }
}

impl Facet for Members {
    fn apply(&self, _: &mut Edit) -> Result<(), RowError> {
        Ok(())
    }

    fn export(&self, list: &Entity, _: Context, cells: &mut Cells) {
        cells.put(&self.0, &Vec::from_iter(self.of(list).iter().map(Id::to_string)).join("|"));
    }
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let mut layout = Layout::new(&tables::CROSS_SELLING, &tables::CROSS_SELLING_TRANSLATION);
    let members = blueprint.column("assigned_products").map(|column| {
        let part = layout.shape.part(&tables::CROSS_SELLING_PRODUCT);
        Members(column.clone(), ["product_id", "position"].map(|name| layout.shape.slot(part, name)))
    });
    let mut lists = Owned::new(&CROSS_SELLING, blueprint, layout)?;
    members.iter().for_each(|members| lists.keyed.register.facets.add(members.clone()));
    Ok(Box::new(CrossSellings { members, lists }))
}

impl CrossSellings {
    /// Each product gets its place in the cell, from 0, and the others stay.
    fn assign(&self, products: &HashMap<Id, String>, edit: &mut Edit) -> Result<(), RowError> {
        let Some(members @ Members(column, [member, position])) = &self.members else { return Ok(()) };
        let cell = super::list_cell(column, edit);
        // The admin counts from 1, which is no reason to write.
        if members.of(&edit.entity).into_iter().eq(entries(cell).map(Id::named)) {
            return Ok(());
        }
        for (entry, place) in entries(cell).zip(0_i64..) {
            let (product, list) = (Id::named(entry), &mut edit.entity);
            if !products.contains_key(&product) {
                return Err(column.error(entry, "is the id of no product"));
            }
            let row = list.keys(member.part).find(|&row| list.get(member.at(row)).id() == Some(product));
            let row = row.unwrap_or_else(Id::generate);
            list.set(member.at(row), product);
            list.set(position.at(row), place);
        }
        Ok(())
    }
}

impl Deputy for CrossSellings {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        self.lists.keys(record)
    }

    fn pace(&self) -> Pace {
        Pace::Serial
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let cells = records.iter().filter_map(|record| self.members.as_ref()?.0.cell(record).text());
        let products = numbers_of(cells.flat_map(entries).map(Id::named), backend)?;
        let (shelf, mut comparison) =
            self.lists.compare(records, context, backend, |edit| self.assign(&products, edit))?;
        for Change { revision, .. } in shelf.finish(&mut comparison) {
            comparison.owe_product(work_for(revision), self.lists.owner(revision.after));
        }
        Ok(comparison)
    }
}
