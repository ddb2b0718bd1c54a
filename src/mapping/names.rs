//! Finds the header that a mapping means.

use super::quote;
use crate::source::Record;

/// `preis_netto` is `Preis (netto)`.
pub fn same_name(name: &str, header: &str) -> bool {
    name.trim() == header.trim() || (letters(name).next().is_some() && letters(name).eq(letters(header)))
}

/// The exact spelling wins, so that `Rabatt %` and `Rabatt €` can be told apart.
pub fn position(name: &str, headers: &Record) -> Result<usize, String> {
    let fitting = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..headers.width()).filter(|&index| fits(headers.get(index).trim())).collect()
    };
    let exact = fitting(&|header| !header.is_empty() && header == name.trim());
    match if exact.is_empty() { fitting(&|header| !header.is_empty() && same_name(name, header)) } else { exact }[..] {
        [index] => Ok(index),
        [first, second, ..] => {
            let [first, second] = [first, second].map(|index| quote(headers.get(index).trim()));
            Err(format!("{} fits two of the file's columns, {first} and {second}", quote(name)))
        }
        [] => {
            let hint = nearest(name, headers.cells().map(str::trim)).map(|it| format!(" (nearest: {})", quote(it)));
            Err(format!("the file has no column {}{}", quote(name), hint.unwrap_or_default()))
        }
    }
}

/// `None` unless most of it is alike.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let start = |text: &str| String::from_iter(text.chars().take(64)).to_lowercase();
    let name = start(name);
    let rated = known.map(|known| (strsim::normalized_damerau_levenshtein(&name, &start(known)), known));
    rated.filter(|(likeness, _)| *likeness > 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}

pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
