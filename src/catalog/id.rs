use std::fmt;
use std::str::FromStr;

use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A Shopware id: 16 bytes in the database, lower-case hex everywhere else.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(pub [u8; 16]);

impl Id {
    pub const NONE: Id = Id([0; 16]);
    pub const LIVE_VERSION: Id = Id(0x0fa91ce3e96a4bc2be4bd9ce752c3425_u128.to_be_bytes());
    pub const SYSTEM_LANGUAGE: Id = Id(0x2fbb5fe2e29a4d70aa5854ce7ce3e20b_u128.to_be_bytes());
    pub const DEFAULT_CURRENCY: Id = Id(0xb7d2554b0ce847cd82f3ac9bd1c0dfca_u128.to_be_bytes());
    pub const STOREFRONT_TYPE: Id = Id(0x8a243080f92e4c719546314b577cf82b_u128.to_be_bytes());
    pub const HEADLESS_TYPE: Id = Id(0xf183ee5650cf4bdb8a774337575067a6_u128.to_be_bytes());

    /// Greater than each id that this process made before, so inserts append to their indexes.
    pub fn generate() -> Self {
        Self(Uuid::now_v7().into_bytes())
    }

    /// As Shopware's importer reads an id (`FieldSerializer`): text other than 32 hex digits stands for its MD5.
    pub fn named(text: &str) -> Self {
        let mut id = Self::NONE;
        match hex::decode_to_slice(text.trim(), &mut id.0) {
            Ok(()) => id,
            Err(_) => Self(Md5::digest(text.trim().to_lowercase()).into()),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uuid::from_bytes(self.0).simple().fmt(f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(hex: &str) -> Result<Self, Self::Err> {
        Uuid::try_parse(hex).map(|uuid| Self(uuid.into_bytes())).map_err(|_| "is not an id of 32 hex digits")
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(hex: String) -> Result<Self, String> {
        hex.parse().map_err(|reason| format!("{hex:?} {reason}"))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}
