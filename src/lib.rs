//! The engine of Fujin Shuttle. `docs/architecture.md` tells how the modules work together.

pub mod catalog;
pub mod channel;
pub mod depot;
pub mod deputy;
pub mod derive;
pub mod error;
pub mod feed;
pub mod indexer;
pub mod limit;
pub mod mapping;
pub mod media;
pub mod outbound;
#[cfg(feature = "php")]
mod php;
pub mod preview;
pub mod remote;
pub mod resolver;
pub mod run;
pub mod seam;
pub mod source;
pub mod undo;

// Rows are many small values, made on one thread after another.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
