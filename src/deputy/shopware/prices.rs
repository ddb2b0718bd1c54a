//! `id;product_id;rule_id;price_net;price_gross;quantity_start;quantity_end`: one tier, stored as it is given.

use super::keyed::{Change, Species};
use super::owned::{Owned, PRODUCT_ID};
use crate::catalog::price::Role::Price;
use crate::catalog::price::Side::{Gross, Net};
use crate::catalog::{Place, Work, tables};
use crate::channel::Backend;
use crate::deputy::blueprint::Layout;
use crate::deputy::{Agent, Blueprint, Comparison, Context, Deputy, Pace};
use crate::error::Result;
use crate::mapping::{Field, Kind};
use crate::source::Record;

static FIELDS: &[Field] = &[
    Field::new("id", Kind::Key),
    PRODUCT_ID,
    Field::new("rule_id", Kind::Key).required(),
    Field::new("price_net", Kind::Price(Price, Net)).stored_in("price"),
    Field::new("price_gross", Kind::Price(Price, Gross)).stored_in("price").required(),
    Field::new("quantity_start", Kind::Integer { min: 0 }).required(),
    Field::new("quantity_end", Kind::Integer { min: 0 }),
];

static TIER: Species = Species {
    noun: "advanced price",
    fields: FIELDS,
    links: &[("product_id", "product", "product"), ("rule_id", "rule", "rule")],
    traits: &["product_id", "rule_id", "quantity_start"],
    product: Some("product_id"),
};

pub static AGENT: Agent = super::agent("advanced prices", FIELDS, deputy);

struct Prices {
    tiers: Owned,
    rule: Place,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let mut layout = Layout::new(&tables::TIER, &tables::TIER);
    Ok(Box::new(Prices { rule: TIER.place("rule_id", &mut layout), tiers: Owned::new(&TIER, blueprint, layout)? }))
}

impl Deputy for Prices {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        self.tiers.keys(record)
    }

    fn pace(&self) -> Pace {
        Pace::Parallel
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let (shelf, mut comparison) = self.tiers.compare(records, context, backend, |_| Ok(()))?;
        for Change { revision, .. } in shelf.finish(&mut comparison) {
            comparison.owe_product(Work::ProductPrices, self.tiers.owner(revision.after));
            // A rule's areas tell whether a tier price uses it.
            let [former, rule] = [revision.before, Some(revision.after)].map(|tier| tier?.get(self.rule).id());
            for rule in [former, rule].into_iter().flatten().filter(|_| former != rule) {
                comparison.owed.add(Work::Rules, rule);
            }
        }
        Ok(comparison)
    }
}
