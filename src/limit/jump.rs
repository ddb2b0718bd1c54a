//! A price that changes too much to be taken on trust.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::catalog::price::{Side, number};
use crate::catalog::{Id, Shop, Value};
use crate::run::Options;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum JumpKind {
    Zero,
    Fall,
    Rise,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Jump {
    pub kind: JumpKind,
    pub currency: Id,
    pub side: Side,
    /// `None` for a new tier.
    pub old: Option<f64>,
    pub new: f64,
}

/// Reads no more of a price than is judged, as a real run does this for each one that changes.
#[derive(Deserialize)]
struct Amounts {
    #[serde(default)]
    gross: Json,
    #[serde(default)]
    net: Json,
}

/// By the currency's id behind a `c`.
type Currencies<'a> = BTreeMap<&'a str, Option<Amounts>>;

impl Jump {
    /// The first between two price JSONs, in what customers pay. List prices do not count.
    pub fn between(before: &Value, after: &Value, (options, shop): (&Options, &Shop)) -> Option<Self> {
        if before == after {
            return None;
        }
        let [before, after] = [before, after]
            .map(|json| json.text().and_then(|text| serde_json::from_str::<Currencies>(text).ok()).unwrap_or_default());
        let mut sides = shop.factors.iter().flat_map(|it| [Side::Gross, Side::Net].map(|side| (*it, side)));
        sides.find_map(|((currency, factor), side)| {
            let [old, new] = [&before, &after].map(|prices| amount(prices, currency, side));
            old.or(new)?;
            // Without an amount of its own, a currency is converted from the default one.
            let converted = |prices| Some(amount(prices, Id::DEFAULT_CURRENCY, side)? * factor);
            let (old, new) = (old.or_else(|| converted(&before)), new.or_else(|| converted(&after))?);
            Some(Self { kind: JumpKind::of(old, new, options)?, currency, side, old, new })
        })
    }
}

impl JumpKind {
    fn of(old: Option<f64>, new: f64, options: &Options) -> Option<Self> {
        /// Half of 19.99 is written as 10.00.
        const ROUNDING: f64 = 0.0051;
        let share = |percent: usize| percent as f64 / 100.0;
        match old {
            Some(old) if old <= 0.0 => None,
            _ if new <= 0.0 => Some(Self::Zero),
            Some(old) if new < old && new <= old * (1.0 - share(options.price_fall)) + ROUNDING => Some(Self::Fall),
            Some(old) if new > old && new >= old * (1.0 + share(options.price_rise)) - ROUNDING => Some(Self::Rise),
            _ => None,
        }
    }
}

fn amount(prices: &Currencies, currency: Id, side: Side) -> Option<f64> {
    let (_, amounts) = prices.iter().find(|(key, _)| key.get(1..).and_then(|id| id.parse().ok()) == Some(currency))?;
    amounts.as_ref().and_then(|amounts| number(if side == Side::Gross { &amounts.gross } else { &amounts.net }))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::JumpKind::{Fall, Rise, Zero};
    use super::*;
    use crate::catalog::price::key_of;

    #[test]
    fn a_price_jumps_when_it_is_halved_zeroed_or_tenfold() {
        for (old, new, expected) in [
            (Some(10.0), 5.0, Some(Fall)),
            (Some(19.99), 10.0, Some(Fall)),
            (Some(10.0), 5.01, None),
            (Some(19.99), 199.9, Some(Rise)),
            (Some(10.0), 99.99, None),
            (Some(10.0), 0.0, Some(Zero)),
            (Some(10.0), -10.0, Some(Zero)),
            (Some(0.01), 0.01, None),
            (Some(0.0), 10.0, None),
            (None, 0.0, Some(Zero)),
            (None, 1.0, None),
        ] {
            assert_eq!(JumpKind::of(old, new, &Options::default()), expected, "{old:?} to {new}");
        }
    }

    #[test]
    fn a_currency_without_an_amount_is_converted() {
        let (euro, krone) = (Id::DEFAULT_CURRENCY, Id::generate());
        let shop = Shop { factors: vec![(euro, 1.0), (krone, 7.5)], ..Shop::default() };
        let prices =
            |kroner: Json| Value::from_json(&json!({key_of(euro): {"gross": 10, "net": "8.4"}, key_of(krone): kroner}));
        let jump = |kroner| Jump::between(&prices(Json::Null), &prices(kroner), (&Options::default(), &shop));

        assert_eq!(jump(json!({"gross": 79, "net": 66})), None);
        let jump = jump(json!({"gross": "10", "net": 8.4})).unwrap();
        assert_eq!((jump.kind, jump.currency, jump.old, jump.new), (Fall, krone, Some(75.0), 10.0));
    }
}
