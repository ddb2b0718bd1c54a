//! Headers to fields, and cells to typed values.

mod aliases;
mod column;
mod field;
mod header;
mod list;
mod number;
pub mod scalar;
mod style;
pub mod time;

pub use aliases::Aliases;
pub use column::{CLEAR, Cell, Column, RowError, quote};
pub use field::{Field, Kind, Preset};
pub use header::{ERROR_COLUMN, Mapping, field_of, identify};
pub use list::ListSyntax;
pub use number::{DecimalMark, Number, NumberStyle};
pub use style::{Style, Survey};
