//! Tier prices: the quantity ranges of one rule.

use super::Id;
use super::price::PriceEdit;

/// A tier as a file gives it.
#[derive(Debug, Clone, PartialEq)]
pub struct Tier {
    pub from: i64,
    pub to: Option<i64>,
    pub prices: Vec<(Id, PriceEdit)>,
}

/// The end of each range, given their starts in order. An end that is not stated lies just before the next start.
pub fn ends(ranges: &[(i64, Option<i64>)]) -> Result<Vec<Option<i64>>, String> {
    // `ProductCartProcessor` takes the first tier whose end is not exceeded, whatever its start.
    if let Some((from, _)) = ranges.first().filter(|(from, _)| *from != 1) {
        return Err(format!(
            "starts at quantity {from}, but Shopware would apply that price from 1; add a tier from 1"
        ));
    }
    let next_starts = ranges.iter().skip(1).map(|(from, _)| Some(*from)).chain([None]);
    let end = |(&(from, to), next): (&(i64, Option<i64>), Option<i64>)| match (to, next) {
        (Some(to), _) if to < from => Err(format!("has a tier from {from} that ends at {to}")),
        (Some(to), Some(next)) if to + 1 != next => {
            Err(format!("has a tier that ends at {to}, and the next starts at {next}"))
        }
        _ => Ok(to.or(next.map(|next| next - 1))),
    };
    ranges.iter().zip(next_starts).map(end).collect()
}

#[cfg(test)]
mod tests {
    use super::ends;

    #[test]
    fn tiers_cover_each_quantity_once() {
        assert_eq!(ends(&[(1, None), (10, Some(49)), (50, None)]), Ok(vec![Some(9), Some(49), None]));
        assert!(ends(&[(10, None)]).is_err());
        assert!(ends(&[(1, Some(10)), (10, None)]).is_err());
        assert!(ends(&[(1, Some(5)), (10, None)]).is_err());
    }
}
