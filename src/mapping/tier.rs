//! A tier in a list: `Wholesale:10-49:8.90:7.48:USD`, or `Wholesale:none`.

use std::borrow::Cow;

use super::{ListSyntax, quote};

const FORM: &str = "is not of the form Rule:from:gross, with :net and :currency if needed";

#[derive(Debug, PartialEq, Eq)]
pub struct TierItem<'a> {
    pub rule: Cow<'a, str>,
    /// `None` if the rule is to have no tier.
    pub quantities: Option<Quantities>,
    /// The gross, and perhaps the net.
    pub amounts: Vec<&'a str>,
    /// Empty for the default one.
    pub currency: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quantities {
    pub from: i64,
    pub to: Option<i64>,
}

impl<'a> TierItem<'a> {
    pub fn read(item: &'a str, syntax: &'a ListSyntax) -> Result<Self, String> {
        let mut parts: Vec<&str> = syntax.parts(item).collect();
        let currency = parts.pop_if(|last| last.len() == 3 && last.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let (quantities, amounts) = match parts[..] {
            [_, none] if none.eq_ignore_ascii_case("none") => (None, Vec::new()),
            [_, range, ref amounts @ ..] if (1..=2).contains(&amounts.len()) => {
                let (from, to) = range.split_once('-').unwrap_or((range, ""));
                (Some(Quantities::read(from, to)?), amounts.to_vec())
            }
            _ => return Err(FORM.into()),
        };
        Ok(Self { rule: syntax.unescape(parts[0]), quantities, amounts, currency: currency.unwrap_or_default() })
    }
}

impl Quantities {
    /// A blank `to` leaves the end open.
    pub fn read(from: &str, to: &str) -> Result<Self, String> {
        let quantity = |text: &str| {
            let number = text.trim().parse::<i32>().ok().filter(|number| *number >= 0);
            number.map(i64::from).ok_or_else(|| format!("has {} where a quantity belongs", quote(text)))
        };
        Ok(Self { from: quantity(from)?, to: Some(to).filter(|to| !to.trim().is_empty()).map(quantity).transpose()? })
    }
}
