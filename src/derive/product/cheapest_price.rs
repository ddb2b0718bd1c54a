//! `CheapestPriceUpdater`: each price that a family sells at, for the storefront and for sorting.

use serde_json::{Map, Value as Json};

use super::prelude::*;
use crate::catalog::{Id, Slot};
use crate::derive::php::serialized;

const CLASS: &str = r"Shopware\Core\Content\Product\DataAbstractionLayer\CheapestPrice\CheapestPriceContainer";
const MALFORMED: Doubt = "a stored price is malformed";

type Object = Map<String, Json>;

pub struct CheapestPrice {
    active: Place,
    price: Place,
    unit: Place,
    purchase_unit: Place,
    reference_unit: Place,
    min_purchase: Place,
    tier_rule: Slot,
    tier_price: Slot,
    tier_start: Slot,
    tier_end: Slot,
    /// From 6.7, a price names the sales channels that it holds in.
    channel: Option<Slot>,
    container: Output,
    accessor: Output,
}

impl CheapestPrice {
    pub fn new(basis: Basis, layout: &mut Layout) -> Self {
        Self {
            active: layout.input("active"),
            price: layout.input("price"),
            unit: layout.input("unit_id"),
            purchase_unit: layout.input("purchase_unit"),
            reference_unit: layout.input("reference_unit"),
            min_purchase: layout.input("min_purchase"),
            tier_rule: layout.cell(&tables::PRODUCT_PRICE, "rule_id"),
            tier_price: layout.cell(&tables::PRODUCT_PRICE, "price"),
            tier_start: layout.cell(&tables::PRODUCT_PRICE, "quantity_start"),
            tier_end: layout.cell(&tables::PRODUCT_PRICE, "quantity_end"),
            channel: (basis.edition >= Edition::V6_7)
                .then(|| layout.cell(&tables::PRODUCT_VISIBILITY, "sales_channel_id")),
            container: layout.output("cheapest_price"),
            accessor: layout.output("cheapest_price_accessor"),
        }
    }

    /// A row of the updater's queries. PDO hands it each number as text.
    fn row(&self, product: Product, rule: Option<Id>, price: Object, is_ranged: bool) -> Object {
        let hex = |id: Option<Id>| id.map(String::from).into();
        let decimal = |place, scale: usize| product.inherited(place).decimal().map(|it| format!("{it:.scale$}")).into();
        let cells = [
            ("parent_id", hex(Some(product.parent.unwrap_or(product.own).id()))),
            ("variant_id", hex(Some(product.own.id()))),
            ("rule_id", hex(rule)),
            ("is_ranged", if is_ranged { "1" } else { "0" }.into()),
            ("price", price.into()),
            ("min_purchase", product.inherited(self.min_purchase).int().map(|it| it.to_string()).into()),
            ("unit_id", hex(product.inherited(self.unit).id())),
            ("purchase_unit", decimal(self.purchase_unit, 4)),
            ("reference_unit", decimal(self.reference_unit, 3)),
        ];
        let channels = self.channel.map(|channel| {
            let holder = product.holder(channel.part);
            let ids = holder.keys(channel.part).map(|visibility| hex(holder.get(channel.at(visibility)).id()));
            ("sales_channel_ids", ids.collect())
        });
        let mut row = Object::with_capacity(cells.len() + 2);
        row.extend(cells.into_iter().chain(channels).map(|(name, value)| (name.to_owned(), value)));
        row
    }

    /// NULL where the product inherits its price.
    fn default_row(&self, product: Product, variants: Option<usize>) -> Result<Json, Doubt> {
        let stored = product.own.get(self.price);
        if stored.is_null() {
            return Ok(Json::Null);
        }
        let mut price: Object = stored.json().ok_or(MALFORMED)?;
        for entry in price.values_mut() {
            for side in ["net", "gross"] {
                let amount = entry.get_mut(side).ok_or(MALFORMED)?;
                *amount = amount.as_f64().ok_or(MALFORMED)?.into();
            }
        }
        let mut row = self.row(product, None, price, false);
        row.insert("child_count".into(), variants.map(|count| count.to_string()).into());
        Ok(row.into())
    }

    /// By rule. Of each rule's tiers only the last counts, which is the one without an end.
    fn rows(&self, product: Product) -> Result<Object, Doubt> {
        let holder = product.holder(self.tier_rule.part);
        let mut rows = Object::new();
        for tier in holder.keys(self.tier_rule.part).filter(|&tier| holder.get(self.tier_end.at(tier)).is_null()) {
            let rule = holder.get(self.tier_rule.at(tier)).id().ok_or(MALFORMED)?;
            let price = holder.get(self.tier_price.at(tier)).json().ok_or(MALFORMED)?;
            let row = self.row(product, Some(rule), price, holder.get(self.tier_start.at(tier)).int() != Some(1));
            if rows.insert(rule.into(), row.into()).is_some() {
                return Err("a rule has two tier prices without an end");
            }
        }
        rows.insert("default".into(), self.default_row(product, product.parent.is_none().then_some(0))?);
        Ok(rows)
    }
}

impl Derivation for CheapestPrice {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let (root, is_simple) = (scope.product, scope.variants.is_empty());
        let default = if is_simple { Json::Null } else { self.default_row(root, Some(scope.variants.len()))? };
        if !is_simple && default.is_null() {
            return Err("a parent has no price");
        }
        // Shopware leaves what is inactive as it is.
        let sellers = is_simple.then_some(root).into_iter().chain(scope.variants());
        let mut by_product = Object::new();
        for product in sellers.filter(|product| product.inherited(self.active).int() == Some(1)) {
            let rows = self.rows(product)?;
            let accessor = accessor(&rows, &default).ok_or(MALFORMED)?;
            if product.own.get(self.accessor.place).json::<Json>().as_ref() != Some(&accessor) {
                findings.set(product.own, self.accessor, Value::from_json(&accessor));
            }
            by_product.insert(product.own.id().into(), rows.into());
        }
        if is_simple && by_product.is_empty() {
            return Ok(());
        }
        let rule_ids = format!("\0{CLASS}\0ruleIds");
        let properties = [
            ("\0*\0extensions", Json::Array(Vec::new())),
            ("\0*\0value", by_product.into()),
            ("\0*\0default", default),
            (&rule_ids, Json::Null),
        ];
        let container = serialized::object(CLASS, &properties);
        if !root.own.get(self.container.place).text().is_some_and(|stored| serialized::are_alike(stored, &container)) {
            findings.set(root.own, self.container, Value::Text(container));
        }
        Ok(())
    }
}

fn accessor(rows: &Object, inherited: &Json) -> Option<Json> {
    let sides = |amounts: &Json| -> Option<Object> {
        ["gross", "net"].into_iter().map(|side| Some((side.to_owned(), amounts.get(side)?.clone()))).collect()
    };
    let mut accessor = Object::new();
    for (rule, row) in rows {
        let mut by_currency = Object::new();
        for entry in if row.is_null() { inherited } else { row }["price"].as_object()?.values() {
            let mut amounts = sides(entry)?;
            for name in ["listPrice", "percentage"].into_iter().filter(|name| !entry[name].is_null()) {
                amounts.insert(name.into(), sides(&entry[name])?.into());
            }
            by_currency.insert(format!("currency{}", entry["currencyId"].as_str()?), amounts.into());
        }
        accessor.insert(format!("rule{rule}"), by_currency.into());
    }
    Some(accessor.into())
}
