use std::collections::BTreeMap;

use serde::Deserialize;

/// The column that a file's own header stands for. An empty one passes over the header.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Aliases(BTreeMap<String, String>);

impl Aliases {
    /// A header without an alias keeps its name.
    pub fn column_of<'a>(&'a self, header: &'a str) -> &'a str {
        let wanted = header.trim().to_lowercase();
        let alias =
            self.0.get(header).or_else(|| Some(self.0.iter().find(|(it, _)| it.trim().to_lowercase() == wanted)?.1));
        alias.map_or(header, String::as_str).trim()
    }

    /// For an export.
    pub fn header_of(&self, is_column: impl Fn(&str) -> bool) -> Option<&str> {
        self.0.iter().find(|(_, column)| is_column(column.trim())).map(|(header, _)| header.as_str())
    }
}
