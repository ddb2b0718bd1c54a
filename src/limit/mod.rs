//! The limits that end a run before its first write. No I/O.

mod jump;
mod tally;

use std::collections::BTreeMap;

pub use jump::{Jump, JumpKind};
use serde::{Deserialize, Deserializer, Serialize};
pub use tally::{Fate, Stake, Tally};

use crate::error::{Error, Result};
use crate::run::Options;

/// The defaults, which an option can only tighten. All but the first are in percent.
pub const FROM_PRODUCTS: usize = 100;
pub const SHARE: usize = 20;
pub const FALL: usize = 50;
pub const RISE: usize = 900;

/// A limit that a run exceeds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Breach {
    /// The option that sets it.
    limit: &'static str,
    count: usize,
    of: usize,
    percent: usize,
    pub message: String,
}

impl Breach {
    /// If `count` is more than `percent` of `of`. `what` continues "3 of 10".
    pub fn of(limit: &'static str, (count, of): (usize, usize), percent: usize, what: &str) -> Option<Self> {
        let message = || format!("{count} of {of} {what}, and the limit is {percent}%");
        (count * 100 > of * percent).then(|| Self { limit, count, of, percent, message: message() })
    }

    pub fn is_overridden(&self, options: &Options) -> bool {
        options.force || options.confirmed.get(self.limit).is_some_and(|confirmed| self.count <= *confirmed)
    }
}

/// An option is a plain value, so an object comes as JSON text.
pub fn counts_from_text<'de, D: Deserializer<'de>>(text: D) -> Result<BTreeMap<String, usize>, D::Error> {
    serde_json::from_str(&String::deserialize(text)?).map_err(serde::de::Error::custom)
}

pub fn check_options(options: &Options) -> Result<()> {
    let ranges = [
        ("--max-price-jumps", options.max_price_jumps, 0..=SHARE),
        ("--max-deactivated", options.max_deactivated, 0..=SHARE),
        ("--max-failed", options.max_failed.unwrap_or(0), 0..=100),
        ("--limits-from", options.limits_from, 1..=FROM_PRODUCTS),
        ("--price-fall", options.price_fall, 1..=FALL),
        ("--price-rise", options.price_rise, 1..=RISE),
    ];
    ranges.into_iter().find(|(_, value, range)| !range.contains(value)).map_or(Ok(()), |(option, _, range)| {
        Err(Error::Option(format!("{option} must be between {} and {}", range.start(), range.end())))
    })
}
