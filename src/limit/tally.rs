//! What a whole file would do to the products that the shop has.

use super::{Breach, FALL, RISE};
use crate::catalog::Id;
use crate::deputy::Comparison;
use crate::run::Options;

/// What a batch would do to one existing product. A file may tell of it more than once.
#[derive(Debug, Clone, Copy)]
pub struct Stake {
    pub product: Id,
    pub price: Fate,
    pub active: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Spared,
    /// Its price jumps, or it is deactivated.
    Hit,
    /// That of this parent, whose row may be in another batch.
    Inherited(Id),
}

#[derive(Default)]
pub struct Tally {
    existing: Vec<Id>,
    prices: Casualties,
    active: Casualties,
    pub failed_rows: usize,
}

#[derive(Default)]
struct Casualties {
    hit: Vec<Id>,
    /// Each variant that inherits, with its parent.
    heirs: Vec<(Id, Id)>,
}

impl Tally {
    pub fn add(&mut self, comparison: &Comparison) {
        self.failed_rows += comparison.outcomes.iter().filter(|outcome| outcome.is_err()).count();
        for stake in &comparison.stakes {
            self.existing.push(stake.product);
            self.prices.add(stake.product, stake.price);
            self.active.add(stake.product, stake.active);
        }
    }

    /// Of a file with so many rows.
    pub fn breaches(self, rows: usize, options: &Options) -> Vec<Breach> {
        let (jumps, deactivated) = (self.prices.count(), self.active.count());
        let existing = if jumps + deactivated == 0 { 0 } else { distinct(self.existing).len() };
        let fall = if options.price_fall == FALL { "halve".into() } else { format!("fall by {}%", options.price_fall) };
        let rise =
            if options.price_rise == RISE { "rise tenfold".into() } else { format!("rise by {}%", options.price_rise) };
        let jumping = format!("existing products would have their price {fall}, drop to zero or {rise}");
        let of_products = [
            Breach::of("maxPriceJumps", (jumps, existing), options.max_price_jumps, &jumping),
            Breach::of(
                "maxDeactivated",
                (deactivated, existing),
                options.max_deactivated,
                "existing products would be deactivated",
            ),
        ];
        let of_rows = |percent| Breach::of("maxFailed", (self.failed_rows, rows), percent, "rows fail");
        let of_products = of_products.into_iter().flatten().filter(|_| existing >= options.limits_from);
        of_products.chain(options.max_failed.and_then(of_rows)).collect()
    }
}

impl Casualties {
    fn add(&mut self, product: Id, fate: Fate) {
        match fate {
            Fate::Spared => {}
            Fate::Hit => self.hit.push(product),
            Fate::Inherited(parent) => self.heirs.push((product, parent)),
        }
    }

    fn count(self) -> usize {
        let hit = distinct(self.hit);
        let heirs = self.heirs.into_iter().filter(|(_, parent)| hit.binary_search(parent).is_ok());
        distinct(heirs.map(|(variant, _)| variant).chain(hit.iter().copied()).collect()).len()
    }
}

fn distinct(mut ids: Vec<Id>) -> Vec<Id> {
    ids.sort_unstable();
    ids.dedup();
    ids
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tripped(hit: usize, existing: usize, times: usize) -> bool {
        let fate = |number| if number < hit { Fate::Hit } else { Fate::Spared };
        let stake = |number| Stake { product: Id::generate(), price: fate(number), active: Fate::Spared };
        let comparison = Comparison { stakes: (0..existing).map(stake).collect(), ..Comparison::default() };
        let mut tally = Tally::default();
        (0..times).for_each(|_| tally.add(&comparison));
        !tally.breaches(existing, &Options::default()).is_empty()
    }

    #[test]
    fn it_takes_more_than_a_fifth_of_at_least_a_hundred_products() {
        assert!(tripped(21, 100, 1));
        assert!(!tripped(20, 100, 1));
        assert!(!tripped(99, 99, 1));
        assert!(!tripped(99, 99, 2));
    }
}
