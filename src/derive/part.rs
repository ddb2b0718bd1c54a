use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

/// One updater of Shopware's indexers, under the name that skips it. The order is that of the bits in pending work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    #[serde(rename = "product.inheritance")]
    Inheritance,
    #[serde(rename = "product.stock")]
    Availability,
    #[serde(rename = "product.variant-listing")]
    DisplayGroup,
    #[serde(rename = "product.child-count")]
    VariantCount,
    #[serde(rename = "product.many-to-many-id-field")]
    IdArrays,
    #[serde(rename = "product.category-denormalizer")]
    CategoryTree,
    #[serde(rename = "product.cheapest-price")]
    CheapestPrice,
    #[serde(rename = "product.rating-average")]
    Rating,
    #[serde(rename = "product.search-keyword")]
    Keywords,
    #[serde(rename = "product.states")]
    States,
    #[serde(rename = "product.seo-url")]
    ProductUrls,
    #[serde(rename = "product.description-teaser")]
    Teaser,
    #[serde(rename = "category.child-count")]
    ChildCount,
    #[serde(rename = "category.tree")]
    Path,
    #[serde(rename = "category.breadcrumb")]
    Breadcrumb,
    #[serde(rename = "category.seo-url")]
    CategoryUrls,
}

use Part::*;

const ALL: [Part; 16] = [
    Inheritance,
    Availability,
    DisplayGroup,
    VariantCount,
    IdArrays,
    CategoryTree,
    CheapestPrice,
    Rating,
    Keywords,
    States,
    ProductUrls,
    Teaser,
    ChildCount,
    Path,
    Breadcrumb,
    CategoryUrls,
];

/// A set of parts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Parts(u16);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::of(&ALL);
    pub const OF_CATEGORIES: Self = Self::of(&[ChildCount, Path, Breadcrumb, CategoryUrls]);
    pub const OF_PRODUCTS: Self = Self(Self::ALL.0 & !Self::OF_CATEGORIES.0);
    /// One member's change reaches all the others through these.
    pub const OF_FAMILIES: Self = Self::of(&[DisplayGroup, VariantCount, CheapestPrice, Rating]);

    pub const fn of(parts: &[Part]) -> Self {
        match parts {
            [] => Self::NONE,
            [first, others @ ..] => Self((1 << *first as u16) | Self::of(others).0),
        }
    }

    pub fn has(self, part: Part) -> bool {
        self.meets(part.into())
    }

    pub fn meets(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Part> {
        ALL.into_iter().filter(move |&part| self.has(part))
    }

    pub fn mask(self) -> u16 {
        self.0
    }
}

impl From<Part> for Parts {
    fn from(part: Part) -> Self {
        Self(1 << part as u16)
    }
}

impl FromIterator<Parts> for Parts {
    fn from_iter<I: IntoIterator<Item = Parts>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl BitOrAssign for Parts {
    fn bitor_assign(&mut self, others: Self) {
        *self = *self | others;
    }
}

impl BitAnd for Parts {
    type Output = Self;

    fn bitand(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }
}

impl Sub for Parts {
    type Output = Self;

    fn sub(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

/// Whose rules a part follows. Shopware changed its updaters in different releases, so each part has its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Edition {
    #[serde(rename = "6.6")]
    V6_6,
    #[serde(rename = "6.7")]
    V6_7,
    #[serde(rename = "6.7.13")]
    V6_7_13,
}

impl Edition {
    pub const ALL: [Self; 3] = [Self::V6_7_13, Self::V6_7, Self::V6_6];
}
