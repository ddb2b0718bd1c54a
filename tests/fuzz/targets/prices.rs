//! The input is a cell of `advanced_prices`. Its amounts edit one stored price after another, in changing roles.

use fujin_shuttle::catalog::price::{Given, PriceEdit, Prices, Role, Side};
use fujin_shuttle::catalog::{Id, Value, tier};
use fujin_shuttle::mapping::{Cell, ListSyntax, TierItem};

use super::Target;
use super::cells::STYLES;

pub const PRICES: Target = Target {
    name: "prices",
    check: prices,
    samples: &[
        "Trade:1-9:9.90|Trade:10:8,90 €:7.48|A\\:B:none",
        "T:1:0.01:0:USD|T:2:1E-9|T:5-7:__CLEAR__:-3|T:8:999999999999",
    ],
};

/// Larger ones are refused before they reach a price.
const LIMIT: f64 = 1e12;

fn prices(cell: &str) {
    let syntax = ListSyntax::new("|", ">").unwrap();
    let items = Vec::from_iter(syntax.items(cell).filter_map(|item| TierItem::read(item, &syntax).ok()));
    check_ranges(&items);
    let style = STYLES[cell.len() % STYLES.len()];
    for tax_rate in [0.0, 7.7, 19.0] {
        let mut stored = Value::Null;
        for (item, role) in items.iter().zip([Role::Price, Role::ListPrice, Role::RegulationPrice].iter().cycle()) {
            let mut edit = PriceEdit::default();
            let mut amounts = Vec::new();
            for (side, amount) in [Side::Gross, Side::Net].into_iter().zip(&item.amounts) {
                match (Cell::of(amount), style.read_amount(amount, || "EUR")) {
                    (Cell::Clear, _) => edit.set(*role, side, Given::Clear),
                    (_, Ok(amount)) if amount.abs() < LIMIT => amounts.push((side, amount)),
                    _ => {}
                }
            }
            amounts.iter().for_each(|&(side, amount)| edit.set(*role, side, Given::Set(amount)));
            let mut prices = Prices::read(&stored);
            if prices.apply(Id::DEFAULT_CURRENCY, &edit, Some(tax_rate)).is_err() {
                continue;
            }
            stored = prices.changed().unwrap_or(stored);

            let mut again = Prices::read(&stored);
            for (side, amount) in amounts {
                assert_eq!(again.amount(Id::DEFAULT_CURRENCY, *role, side), Some(amount), "{stored:?}");
            }
            for key in ["gross", "net"] {
                assert!(!stored.text().unwrap_or_default().contains(&format!("\"{key}\":null")), "{stored:?}");
            }
            assert_eq!(again.apply(Id::DEFAULT_CURRENCY, &edit, Some(tax_rate)), Ok(()));
            assert_eq!(again.changed(), None, "the same cell again changes {stored:?}");
        }
    }
}

/// Each quantity has exactly one tier, up to the last one's end.
fn check_ranges(items: &[TierItem]) {
    let mut ranges = Vec::from_iter(items.iter().filter_map(|item| item.quantities).map(|it| (it.from, it.to)));
    ranges.sort_unstable();
    ranges.dedup_by_key(|(from, _)| *from);
    let mut next = Some(1);
    for ((from, _), end) in ranges.iter().zip(tier::ends(&ranges).unwrap_or_default()) {
        assert!(next == Some(*from) && end.is_none_or(|end| end >= *from), "{ranges:?}");
        next = end.map(|end| end + 1);
    }
}
