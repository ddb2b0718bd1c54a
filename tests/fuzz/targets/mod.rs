//! What must hold of our own parsers for any input, beyond not panicking.

mod cells;
mod files;
mod lists;
mod prices;

pub struct Target {
    pub name: &'static str,
    pub check: fn(&str),
    /// Where the fuzzer starts. An input that it has found is added here.
    pub samples: &'static [&'static str],
}

pub const TARGETS: &[Target] = &[
    cells::NUMBERS,
    cells::DATES,
    lists::LISTS,
    lists::PATHS,
    prices::PRICES,
    files::TEXT_FILES,
    files::SHEETS,
    files::HTML,
];
