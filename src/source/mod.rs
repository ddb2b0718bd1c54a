//! Bytes to records, each with its position.

mod csv_file;
mod decoder;
pub mod formula;
mod record;
mod spool;

pub use csv_file::{CsvFile, Header};
pub use record::Record;
pub use spool::{Span, Spool, SpoolWriter};
