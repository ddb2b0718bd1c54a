use std::borrow::Cow;

use crate::error::{Error, Result};

/// Of a category path.
pub const MAX_PATH_LEVELS: usize = 50;

/// How a cell holds several values. A backslash makes a delimiter, a colon or another backslash part of a name.
#[derive(Debug, Clone)]
pub struct ListSyntax {
    list: String,
    path: String,
}

const PAIR: &str = ":";

impl ListSyntax {
    pub fn new(list: &str, path: &str) -> Result<Self> {
        let (list, path) = (list.trim(), path.trim());
        if [list, path].iter().any(|it| it.is_empty() || it.contains([':', '\\']))
            || list.contains(path)
            || path.contains(list)
        {
            return Err(Error::Option(format!(
                "listDelimiter {list:?} and categoryPathDelimiter {path:?} must differ, and neither may be blank or hold : or \\"
            )));
        }
        Ok(Self { list: list.into(), path: path.into() })
    }

    /// The entries that are not blank, still escaped.
    pub fn items<'a>(&'a self, cell: &'a str) -> impl Iterator<Item = &'a str> {
        self.entries(cell).filter(|item| !item.is_empty())
    }

    /// With the blank ones, for lists that run side by side.
    pub fn entries<'a>(&'a self, cell: &'a str) -> impl Iterator<Item = &'a str> {
        self.split(cell, &self.list)
    }

    pub fn levels<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        self.split(path, &self.path)
    }

    /// The parts of `Rule:10:9.99`.
    pub fn parts<'a>(&'a self, item: &'a str) -> impl Iterator<Item = &'a str> {
        self.split(item, PAIR)
    }

    /// `Ratio:16:9` is the option `16:9`.
    pub fn at_first_colon<'a>(&self, item: &'a str) -> Option<(&'a str, &'a str)> {
        self.find(item, PAIR).map(|colon| (item[..colon].trim_end(), item[colon + 1..].trim_start()))
    }

    /// `Shop: DE:all` is the channel `Shop: DE`.
    pub fn at_last_colon<'a>(&self, item: &'a str) -> Option<(&'a str, &'a str)> {
        let next = |from: usize| self.find(&item[from..], PAIR).map(|colon| from + colon);
        let colon = std::iter::successors(next(0), |colon| next(colon + 1)).last()?;
        Some((item[..colon].trim_end(), item[colon + 1..].trim_start()))
    }

    pub fn unescape<'a>(&self, name: &'a str) -> Cow<'a, str> {
        if !name.contains('\\') {
            return name.into();
        }
        let mut characters = name.chars().peekable();
        let next = || match characters.next()? {
            '\\' => characters.next_if(|&c| self.is_special(c)).or(Some('\\')),
            other => Some(other),
        };
        std::iter::from_fn(next).collect()
    }

    /// A name as an entry of a list.
    pub fn escape_item(&self, name: &str) -> String {
        escape(name, &[&self.list])
    }

    /// A name that a colon follows.
    pub fn escape_part(&self, name: &str) -> String {
        escape(name, &[&self.list, PAIR])
    }

    /// The names of a path, from the top down. An empty first one starts it at a root.
    pub fn path(&self, names: &[&str]) -> String {
        let levels: Vec<String> = names.iter().map(|name| escape(name, &[&self.list, &self.path])).collect();
        levels.join(&format!(" {} ", self.path)).trim_start().into()
    }

    pub fn delimiter(&self) -> &str {
        &self.list
    }

    pub fn path_delimiter(&self) -> &str {
        &self.path
    }

    /// For a list without an order of its own, so that equal shops give equal cells.
    pub fn join_sorted(&self, escaped: impl IntoIterator<Item = String>) -> String {
        let mut items = Vec::from_iter(escaped);
        items.sort_unstable();
        items.join(&self.list)
    }

    fn is_special(&self, character: char) -> bool {
        matches!(character, '\\' | ':') || self.list.contains(character) || self.path.contains(character)
    }

    fn split<'a>(&'a self, text: &'a str, delimiter: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest = Some(text);
        std::iter::from_fn(move || {
            let text = rest?;
            let end = self.find(text, delimiter);
            rest = end.map(|end| &text[end + delimiter.len()..]);
            Some(text[..end.unwrap_or(text.len())].trim())
        })
    }

    /// The first delimiter behind an even number of backslashes.
    fn find(&self, text: &str, delimiter: &str) -> Option<usize> {
        let (text, delimiter) = (text.as_bytes(), delimiter.as_bytes());
        let is_escaped = |at: usize| text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        (0..text.len()).find(|&at| text[at] == delimiter[0] && text[at..].starts_with(delimiter) && !is_escaped(at))
    }
}

fn escape(name: &str, delimiters: &[&str]) -> String {
    let mut escaped = String::with_capacity(name.len());
    for character in name.trim().chars() {
        if character == '\\' || delimiters.iter().any(|delimiter| delimiter.contains(character)) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_keeps_a_delimiter_in_a_name() {
        let syntax = ListSyntax::new("|", ">").unwrap();
        for (cell, expected) in [
            ("A > B | C||", vec!["A/B", "C"]),
            (r"Either \| or > Over \> 5", vec!["Either | or/Over > 5"]),
            (r"C:\temp\\|D", vec![r"C:\temp\", "D"]),
        ] {
            let path = |item| syntax.levels(item).map(|level| syntax.unescape(level)).collect::<Vec<_>>().join("/");
            assert_eq!(syntax.items(cell).map(path).collect::<Vec<_>>(), expected);
        }
        assert_eq!(syntax.at_first_colon("Ratio: 16:9"), Some(("Ratio", "16:9")));
        assert_eq!(syntax.at_last_colon(r"Shop: DE:a\:b"), Some(("Shop: DE", r"a\:b")));
    }
}
