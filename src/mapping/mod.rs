//! Headers to fields, and cells to typed values.

mod aliases;
mod column;
mod expression;
mod field;
mod header;
mod list;
mod names;
mod number;
mod rewrite;
mod rules;
pub mod scalar;
mod style;
mod suggestion;
mod table;
mod tier;
pub mod time;
mod tree;

pub use aliases::Aliases;
pub use column::{CLEAR, Cell, Column, RowError, quote};
pub use field::{Field, Kind, Preset};
pub use header::{ERROR_COLUMN, Mapping, field_of, identify};
pub use list::{ListSyntax, MAX_PATH_LEVELS};
pub use number::{DecimalMark, Number, NumberStyle, is_digits};
pub use rewrite::{Conventions, Rewrite};
pub use rules::Rules;
pub use style::{Style, Survey};
pub use suggestion::suggest;
pub use tier::{Quantities, TierItem};
