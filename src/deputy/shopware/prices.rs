//! `id;product_id;rule_id;price_net;price_gross;quantity_start;quantity_end`: one tier, stored as it is given.

use super::keyed::{Change, Species};
use super::owned::{Owned, PRODUCT_ID};
use crate::catalog::price::Role::Price;
use crate::catalog::price::Side::{Gross, Net};
use crate::catalog::{Place, Revision, Value, Work, tables};
use crate::channel::{Backend, Lock};
use crate::deputy::blueprint::Layout;
use crate::deputy::{Agent, Blueprint, Comparison, Context, Deputy, Pace};
use crate::error::Result;
use crate::limit::{Fate, Jump, Stake};
use crate::mapping::{Field, Kind};
use crate::preview::Entry;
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
    price: Place,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let mut layout = Layout::new(&tables::TIER, &tables::TIER);
    let [rule, price] = ["rule_id", "price_gross"].map(|name| TIER.place(name, &mut layout));
    Ok(Box::new(Prices { rule, price, tiers: Owned::new(&TIER, blueprint, layout)? }))
}

impl Deputy for Prices {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        self.tiers.keys(record)
    }

    fn pace(&self) -> Pace {
        Pace::Parallel
    }

    fn has_stakes(&self) -> bool {
        true
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let (shelf, mut comparison) = self.tiers.compare(records, context, backend, |_| Ok(()))?;
        for accepted in comparison.outcomes.iter_mut().flatten().filter(|_| context.lock == Lock::None) {
            let Some(index) = shelf.entities.index_of(accepted.entity) else { continue };
            let Revision { before, after } = shelf.entities.revision(index);
            let old = before.map_or(&Value::Null, |tier| tier.get(self.price));
            let jump = Jump::between(old, after.get(self.price), (&context.scene.options, &context.scene.shop));
            if let Some((jump, Entry { key, .. })) = jump.zip(accepted.entries.first()) {
                accepted.entries.push(Entry::of_jump(jump, "advanced_prices", key, &context.scene.shop));
            }
            let price = if jump.is_some() { Fate::Hit } else { Fate::Spared };
            comparison.stakes.push(Stake { product: self.tiers.owner(after), price, active: Fate::Spared });
        }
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
