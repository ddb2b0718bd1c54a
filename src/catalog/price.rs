//! The price JSON of `PriceFieldSerializer`. It is edited in place, so that keys which we do not know survive.

use serde_json::{Map, Value as Json, json};

use super::{Id, Value};

/// What a file says about one value.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Given<T> {
    #[default]
    Keep,
    Clear,
    Set(T),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Price,
    ListPrice,
    RegulationPrice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Gross,
    Net,
}

/// What a file says about the prices in one currency.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PriceEdit {
    amounts: [[Given<f64>; 2]; 3],
    /// Whether a gross and a net that are both given stay unlinked even if they fit, as Shopware's importer has it.
    pub never_links: bool,
}

impl PriceEdit {
    pub fn set(&mut self, role: Role, side: Side, amount: Given<f64>) {
        self.amounts[role as usize][side as usize] = amount;
    }

    /// Whether this has overwritten an amount of the earlier edit.
    pub fn contradicts(&self, earlier: &Self) -> bool {
        self.amounts
            .as_flattened()
            .iter()
            .zip(earlier.amounts.as_flattened())
            .any(|(now, before)| *before != Given::Keep && now != before)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PriceProblem {
    #[error("needs a price of the product's own in the same currency")]
    WithoutPrice(Role),
    #[error("cannot be cleared while its net amount is set")]
    HalfCleared(Role),
    #[error("needs the product's tax to work out gross and net")]
    WithoutTax(Role),
}

impl PriceProblem {
    pub fn role(self) -> Role {
        let (Self::WithoutPrice(role) | Self::HalfCleared(role) | Self::WithoutTax(role)) = self;
        role
    }
}

type Amounts = Map<String, Json>;

/// The prices of a product or tier, in all of its currencies.
#[derive(Debug, Clone, Default)]
pub struct Prices {
    currencies: Map<String, Json>,
    changed: bool,
}

impl Prices {
    pub fn read(stored: &Value) -> Self {
        Self { currencies: stored.json().unwrap_or_default(), changed: false }
    }

    /// The value to store, if it differs from the one that was read.
    pub fn changed(&self) -> Option<Value> {
        self.changed.then(|| if self.is_empty() { Value::Null } else { Value::from_json(&self.currencies) })
    }

    pub fn is_empty(&self) -> bool {
        self.currencies.is_empty()
    }

    /// Shopware cannot load prices without the default currency.
    pub fn lacks_default_currency(&self) -> bool {
        !self.is_empty() && !self.currencies.contains_key(&key_of(Id::DEFAULT_CURRENCY))
    }

    pub fn amount(&self, currency: Id, role: Role, side: Side) -> Option<f64> {
        amount(self.amounts(currency, role), if side == Side::Gross { "gross" } else { "net" })
    }

    /// Whether an import of the gross alone would give this very net.
    pub fn is_derived(&self, currency: Id, role: Role, tax_rate: Option<f64>) -> bool {
        let [gross, net] = [Side::Gross, Side::Net].map(|side| self.amount(currency, role, side));
        self.amounts(currency, role).is_some_and(is_linked)
            && tax_rate.is_some_and(|rate| gross.map(|it| net_of(it, rate)) == net)
    }

    /// Whether gross and net followed each other before, and now only one of them has moved.
    pub fn has_parted(&self, before: &Self, currency: Id, role: Role) -> bool {
        let [was_linked, is_linked] = [before, self].map(|prices| prices.amounts(currency, role).map(is_linked));
        let stays = |side| self.amount(currency, role, side) == before.amount(currency, role, side);
        (was_linked, is_linked) == (Some(true), Some(false)) && (stays(Side::Gross) || stays(Side::Net))
    }

    fn amounts(&self, currency: Id, role: Role) -> Option<&Amounts> {
        let entry = self.currencies.get(&key_of(currency))?;
        NESTED.iter().find(|(nested, _)| *nested == role).map_or(entry, |(_, name)| &entry[name]).as_object()
    }

    pub fn apply(&mut self, currency: Id, edit: &PriceEdit, tax_rate: Option<f64>) -> Result<(), PriceProblem> {
        let key = key_of(currency);
        let price = edit_amounts(&mut self.currencies, &key, currency, Role::Price, edit, tax_rate)?;
        let mut changed = price;
        for (role, name) in NESTED {
            if let Some(entry) = self.currencies.get_mut(&key).and_then(Json::as_object_mut) {
                changed |= edit_amounts(entry, name, currency, role, edit, tax_rate)?;
            } else if edit.amounts[role as usize].iter().any(|amount| matches!(amount, Given::Set(_))) {
                return Err(PriceProblem::WithoutPrice(role));
            }
        }
        if changed && let Some(entry) = self.currencies.get_mut(&key).and_then(Json::as_object_mut) {
            update_percentage(entry);
        }
        self.changed |= changed;
        Ok(())
    }

    /// Works out the net amount of each linked price anew, as the admin does for a new tax.
    pub fn relink(&mut self, tax_rate: f64) {
        for entry in self.currencies.values_mut().filter_map(Json::as_object_mut) {
            let mut changed = relink(entry, tax_rate);
            for (_, name) in NESTED {
                changed |= entry.get_mut(name).and_then(Json::as_object_mut).is_some_and(|it| relink(it, tax_rate));
            }
            if changed {
                update_percentage(entry);
            }
            self.changed |= changed;
        }
    }
}

/// What the DAL stores for a list of prices as its API takes them, or `None` if it would refuse them.
pub fn from_api(prices: &Json) -> Option<Json> {
    let entries = prices.as_array().into_iter().flatten().chain(prices.as_object().into_iter().flat_map(Map::values));
    let mut stored = Map::new();
    for entry in entries {
        let mut entry = entry.as_object()?.clone();
        for side in ["gross", "net"] {
            entry.insert(side.into(), amount(Some(&entry), side)?.into());
        }
        entry.entry("linked").or_insert(false.into());
        update_percentage(&mut entry);
        stored.insert(key_of(entry.get("currencyId")?.as_str()?.parse().ok()?), entry.into());
    }
    stored.contains_key(&key_of(Id::DEFAULT_CURRENCY)).then(|| stored.into())
}

const NESTED: [(Role, &str); 2] = [(Role::ListPrice, "listPrice"), (Role::RegulationPrice, "regulationPrice")];

pub fn key_of(currency: Id) -> String {
    format!("c{currency}")
}

/// Edits the gross and net pair at `holder[key]`, and tells whether that changed it.
fn edit_amounts(
    holder: &mut Map<String, Json>,
    key: &str,
    currency: Id,
    role: Role,
    edit: &PriceEdit,
    tax_rate: Option<f64>,
) -> Result<bool, PriceProblem> {
    use Given::{Clear, Keep, Set};

    let stored = holder.get(key).and_then(Json::as_object);
    let (stored_gross, stored_net) = (amount(stored, "gross"), amount(stored, "net"));
    let rate = tax_rate.ok_or(PriceProblem::WithoutTax(role));
    let (gross, net, linked) = match (edit.amounts[role as usize], stored_gross) {
        ([Keep, Keep], _) | ([Keep, Clear], None) => return Ok(false),
        ([Clear, Set(_)], _) => return Err(PriceProblem::HalfCleared(role)),
        ([Clear, _], _) => return Ok(stored.is_some() && holder.shift_remove(key).is_some()),
        ([Set(gross), Keep], _) if Some(gross) == stored_gross => return Ok(false),
        ([Keep, Set(net)], _) if Some(net) == stored_net => return Ok(false),
        ([Set(gross), Set(net)], _) if (Some(gross), Some(net)) == (stored_gross, stored_net) => return Ok(false),
        ([Set(gross), Keep | Clear], _) | ([Keep, Clear], Some(gross)) => (gross, net_of(gross, rate?), true),
        ([Keep, Set(net)], _) => (significant(net * (1.0 + rate? / 100.0), PHP_PRECISION), net, true),
        ([Set(gross), Set(net)], _) if edit.never_links => (gross, net, false),
        ([Set(gross), Set(net)], _) => (gross, net, rate.is_ok_and(|rate| (net_of(gross, rate) - net).abs() < CENT)),
    };
    if (Some(gross), Some(net), linked) == (stored_gross, stored_net, stored.is_some_and(is_linked)) {
        return Ok(false);
    }
    let amounts = holder.entry(key).or_insert(Json::Null);
    if !amounts.is_object() {
        *amounts = json!({"currencyId": currency});
    }
    amounts["gross"] = gross.into();
    amounts["net"] = net.into();
    amounts["linked"] = linked.into();
    Ok(true)
}

fn relink(amounts: &mut Amounts, tax_rate: f64) -> bool {
    let net = amount(Some(amounts), "gross").map(|gross| net_of(gross, tax_rate));
    let changed = is_linked(amounts) && net.is_some() && net != amount(Some(amounts), "net");
    if changed {
        amounts.insert("net".into(), net.into());
    }
    changed
}

fn update_percentage(entry: &mut Amounts) {
    let Some(list_price) = entry.get("listPrice").and_then(Json::as_object) else {
        entry.shift_remove("percentage");
        return;
    };
    let [net, gross] = ["net", "gross"].map(|side| {
        let list = amount(Some(list_price), side).filter(|list| *list > 0.0)?;
        let percent = 100.0 - amount(Some(entry), side)? / list * 100.0;
        // PHP's round() first drops the binary noise, so that 1.005 becomes 1.01.
        Some(significant(percent * 100.0, 15).round() / 100.0)
    });
    let percentage = net.or(gross).map(|_| json!({"net": net.unwrap_or(0.0), "gross": gross.unwrap_or(0.0)}));
    entry.insert("percentage".into(), percentage.into());
}

fn amount(amounts: Option<&Amounts>, side: &str) -> Option<f64> {
    number(amounts?.get(side)?)
}

/// The DAL stores list prices as they come, numeric strings included.
pub fn number(amount: &Json) -> Option<f64> {
    amount.as_f64().or_else(|| amount.as_str()?.parse().ok())
}

fn is_linked(amounts: &Amounts) -> bool {
    amounts.get("linked") == Some(&Json::Bool(true))
}

const CENT: f64 = 0.01;
/// The digits that Shopware's `FloatComparator::cast` keeps of a calculated price.
const PHP_PRECISION: usize = 14;

fn net_of(gross: f64, tax_rate: f64) -> f64 {
    significant(gross / (1.0 + tax_rate / 100.0), PHP_PRECISION)
}

fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::Given::{Clear, Keep, Set};
    use super::*;

    fn edited(stored: &Value, role: Role, gross: Given<f64>, net: Given<f64>) -> Option<Value> {
        let mut edit = PriceEdit::default();
        edit.set(role, Side::Gross, gross);
        edit.set(role, Side::Net, net);
        let mut prices = Prices::read(stored);
        prices.apply(Id::DEFAULT_CURRENCY, &edit, Some(19.0)).unwrap();
        prices.changed()
    }

    fn entry(prices: &Value) -> Json {
        prices.json::<Json>().unwrap()[key_of(Id::DEFAULT_CURRENCY)].clone()
    }

    #[test]
    fn the_missing_side_follows_from_the_tax() {
        for (gross, net, expected) in [
            (Set(19.99), Keep, (19.99, 16.798319327731, true)),
            (Keep, Set(16.8), (19.992, 16.8, true)),
            (Set(19.99), Set(16.8), (19.99, 16.8, true)),
            (Set(19.99), Set(15.0), (19.99, 15.0, false)),
        ] {
            let price = entry(&edited(&Value::Null, Role::Price, gross, net).unwrap());
            assert_eq!(
                (&price["gross"], &price["net"], &price["linked"]),
                (&json!(expected.0), &json!(expected.1), &json!(expected.2))
            );
        }
    }

    #[test]
    fn the_stored_gross_leaves_a_net_set_by_hand() {
        let stored = edited(&Value::Null, Role::Price, Set(19.99), Set(15.0)).unwrap();
        assert_eq!(edited(&stored, Role::Price, Set(19.99), Keep), None);
    }

    #[test]
    fn the_percentage_comes_and_goes_with_the_list_price() {
        let plain = edited(&Value::Null, Role::Price, Set(10.0), Keep).unwrap();
        let reduced = edited(&plain, Role::ListPrice, Set(15.0), Keep).unwrap();
        assert_eq!(entry(&reduced)["percentage"], json!({"net": 33.33, "gross": 33.33}));
        assert_eq!(edited(&reduced, Role::ListPrice, Clear, Keep), Some(plain));
    }
}
