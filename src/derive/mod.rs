//! What Shopware's indexers compute. No I/O. `docs/derived-data.md` lists the parts.

mod category;
mod facts;
mod findings;
mod layout;
mod member;
mod part;
mod php;
mod plan;
mod product;
mod references;
mod search;
mod settings;
mod url;

pub use category::Tree;
pub use facts::{Facts, Language, SearchConfig, SearchField, Storefront};
pub use findings::Findings;
pub use layout::{Column, Layout};
pub use member::{Member, Product};
pub use part::{Edition, Part, Parts};
pub use plan::Plan;
pub use references::{Link, References, Referent};
pub use search::Word;
pub use settings::Settings;
pub use url::{Claim, Holder};
