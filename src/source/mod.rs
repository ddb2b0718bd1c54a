//! Bytes to records, each with its position.

mod csv_file;
mod decoder;
mod flat;
pub mod formula;
mod head;
mod json;
mod limits;
mod original;
mod outline;
mod php_quotes;
mod reader;
mod record;
mod settings;
mod spool;
mod table;
#[cfg(test)]
mod tests;
mod unpack;
mod unspaced;
mod xlsx;
mod xml;

pub use limits::MAX_ROW_BYTES;
pub use original::Original;
pub use reader::{Header, Reader};
pub use record::{CellType, Record};
pub use settings::{Delimiter, Format, Role, Settings};
pub use spool::{Span, Spool, SpoolWriter};

/// Why a file cannot be read. The reader puts the file's name before it.
type Flaw = Box<dyn std::error::Error>;

/// A float without the noise of its arithmetic, as in `0.30000000000000004`. One with over 15 digits before its point
/// has lost some, and keeps the exponent by which an identifier is refused.
pub fn number_text(number: f64) -> String {
    let rounded = format!("{number:.14E}");
    match () {
        () if number.abs() >= 1e15 => rounded.replace('E', "E+"),
        () if rounded.contains("000E") => rounded.parse().unwrap_or(number).to_string(),
        () => number.to_string(),
    }
}
