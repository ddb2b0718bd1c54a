//! The depot and the resolvers for other plugins, with values as JSON.

mod depot;
mod resolver;
mod rows;

pub use depot::OpenDepot;
pub use resolver::OpenResolver;
pub use rows::{JsonWrite, changes_of};
