//! Finds the header among the first rows of a table.

use super::{Record, Role};

/// The header is looked for in this many rows.
pub const HEAD_ROWS: usize = 20;

/// How much a row looks like the header. Names that the run knows count before all else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub known: usize,
    /// For a supplier's file that has no mapping yet.
    words: usize,
}

/// The index of the likeliest row, or of the first of several.
pub fn find_header(rows: &[Record], role_of: &dyn Fn(&str) -> Role) -> (Likeness, usize) {
    let is_word = |cell: &&str| cell.len() <= 64 && cell.trim_start().starts_with(char::is_alphabetic);
    let mut best = (Likeness::default(), 0);
    for (index, row) in rows.iter().enumerate() {
        let known = row.cells().filter(|name| role_of(name).is_known()).count();
        let lines_up = rows.get(index + 1).map_or(index == 0, |next| next.width() == row.width());
        let words = if known == 0 && lines_up { row.cells().filter(is_word).count() } else { 0 };
        if (Likeness { known, words }) > best.0 {
            best = (Likeness { known, words }, index);
        }
    }
    best
}
