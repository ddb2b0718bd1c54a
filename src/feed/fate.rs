//! Decides about one product that its feed lacks. No I/O.

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::members::Standing;
use super::{Cleanup, Dossier, Feed};
use crate::catalog::Value;
use crate::run::{MatchBy, Options};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// No product has the key that the feed listed any more.
    Gone,
    /// Cleanup deactivated it, and someone has activated it again.
    Overruled,
    /// Someone else has deactivated it, so cleanup will neither delete nor activate it.
    Inactive,
    Wanted,
    Deactivate,
    /// Nothing is left to do for now.
    Settled,
    /// To be deleted, unless it has been ordered or keeps a variant.
    Expired,
}

pub struct Policy<'a> {
    feed: &'a Feed,
    goes_by_number: bool,
    /// What was deactivated until then has expired.
    expiry: Option<Value>,
}

impl<'a> Policy<'a> {
    /// The days count up to the start of the job, so that it never deletes what it has deactivated itself.
    pub fn new(feed: &'a Feed, options: &Options, job_start: Option<&Value>) -> Self {
        let start = job_start.and_then(|time| time.text()?.parse().ok());
        let start = start.unwrap_or_else(|| Offset::UTC.to_datetime(Timestamp::now()));
        let expiry = start.saturating_sub(SignedDuration::from_hours(24 * i64::from(options.delete_after)));
        let expiry = Value::Text(expiry.strftime("%Y-%m-%d %H:%M:%S%.3f").to_string());
        let expiry = (options.cleanup == Some(Cleanup::Delete)).then_some(expiry);
        Self { feed, goes_by_number: *options.match_by() == MatchBy::ProductNumber, expiry }
    }

    pub fn fate(&self, product: &Dossier) -> Fate {
        let is_off = product.active == Some(0);
        match &product.deactivation {
            _ if product.standing.is_none_or(|standing| standing == Standing::LeftAlone) => Fate::Settled,
            _ if product.number.is_none() || self.goes_by_number && product.number != product.listed_as => Fate::Gone,
            Some(_) if !is_off => Fate::Overruled,
            None if is_off => Fate::Inactive,
            _ if product.is_wanted => Fate::Wanted,
            None => Fate::Deactivate,
            Some((feed, since)) if *feed == self.feed.name && Some(since) <= self.expiry.as_ref() => Fate::Expired,
            Some(_) => Fate::Settled,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fate(options: &str, deactivation: (&str, &str)) -> Fate {
        let (feed, options) = (Feed::new("ERP", None), serde_json::from_str(options).unwrap());
        let product = Dossier {
            number: Some("A".into()),
            listed_as: Some("A".into()),
            active: Some(0),
            standing: Some(Standing::Missing),
            deactivation: Some((deactivation.0.into(), deactivation.1.into())),
            ..Dossier::default()
        };
        Policy::new(&feed, &options, Some(&"2027-03-31 02:00:00.500".into())).fate(&product)
    }

    #[test]
    fn only_the_feed_that_deactivated_a_product_deletes_it_and_only_after_the_set_days() {
        let deletes = r#"{"cleanup": "delete"}"#;
        assert_eq!(fate(deletes, ("erp", "2027-03-01 02:00:00.500")), Fate::Expired);
        assert_eq!(fate(deletes, ("erp", "2027-03-01 02:00:00.501")), Fate::Settled);
        assert_eq!(fate(deletes, ("pim", "2020-01-01 00:00:00.000")), Fate::Settled);
        assert_eq!(fate(r#"{"cleanup": "deactivate"}"#, ("erp", "2020-01-01 00:00:00.000")), Fate::Settled);

        let at_once = r#"{"cleanup": "delete", "deleteAfter": 0}"#;
        assert_eq!(fate(at_once, ("erp", "2027-03-31 02:00:00.000")), Fate::Expired);
        assert_eq!(fate(at_once, ("erp", "2027-03-31 02:00:01.000")), Fate::Settled);
    }
}
