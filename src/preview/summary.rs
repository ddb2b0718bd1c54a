//! Counts with a few examples, of a size that does not depend on the number of rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Action, Change, Entry};

const EXAMPLES: usize = 3;
const OUTLIERS: usize = 10;
const GROUPS_WITH_EXAMPLES: usize = 100;
const CHARACTERS: usize = 60;

#[derive(Default)]
pub struct Summary(BTreeMap<(Action, &'static str), BTreeMap<String, Group>>);

/// One action on one column of one kind of entity. New entities are not told apart by column.
#[derive(Debug, Clone, Serialize)]
pub struct Group {
    action: Action,
    entity: &'static str,
    column: String,
    count: usize,
    /// From the first rows, whichever thread came first.
    examples: Vec<Example>,
}

#[derive(Debug, Clone, Serialize)]
struct Example {
    row: u32,
    key: String,
    old: String,
    new: String,
}

impl Summary {
    pub fn add(&mut self, row: u32, entry: &Entry) {
        let (&Entry { action, entity, .. }, whole) = (entry, [Change::default()]);
        let groups = self.0.entry((action, entity)).or_default();
        for change in if action == Action::Create || entry.changes.is_empty() { &whole } else { &entry.changes[..] } {
            match groups.get_mut(&change.column) {
                Some(group) => group.add(row, &entry.key, change),
                None => {
                    let column = change.column.clone();
                    let group = Group { action, entity, column: column.clone(), count: 0, examples: Vec::new() };
                    groups.entry(column).or_insert(group).add(row, &entry.key, change);
                }
            }
        }
    }

    /// Of each action, the largest first.
    pub fn groups(self) -> Vec<Group> {
        let mut groups: Vec<Group> = self.0.into_values().flat_map(BTreeMap::into_values).collect();
        groups.sort_by_key(|group| (group.action, Reverse(group.count)));
        groups.iter_mut().skip(GROUPS_WITH_EXAMPLES).for_each(|group| group.examples.clear());
        groups
    }
}

impl Group {
    fn add(&mut self, row: u32, key: &str, Change { old, new, .. }: &Change) {
        self.count += 1;
        let most = if matches!(self.action, Action::Outlier(_)) { OUTLIERS } else { EXAMPLES };
        let position = self.examples.partition_point(|example| example.row <= row);
        if position < most {
            let [old, new] = excerpts(old, new);
            self.examples.insert(position, Example { row, key: excerpt(key, 0), old, new });
            self.examples.truncate(most);
        }
    }
}

/// Long texts start shortly before their first difference.
fn excerpts(old: &str, new: &str) -> [String; 2] {
    const LEAD: usize = 15;
    let is_long = [old, new].iter().any(|text| text.chars().nth(CHARACTERS).is_some());
    let alike = old.chars().zip(new.chars()).take_while(|(old, new)| is_long && old == new).count();
    [old, new].map(|text| excerpt(text, alike.saturating_sub(LEAD)))
}

fn excerpt(text: &str, start: usize) -> String {
    let mut rest = text.chars().skip(start);
    let shown: String = rest.by_ref().take(CHARACTERS).collect();
    format!("{}{shown}{}", if start > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_shown_where_it_differs() {
        let text = |word| format!("{} {word} {}", "ä".repeat(100), "z".repeat(100));
        let [old, new] = excerpts(&text("red"), &text("blue"));
        assert!(old.starts_with("…ä") && old.contains(" red z") && old.ends_with("z…"), "{old}");
        assert!(new.contains(" blue z") && new.chars().count() == CHARACTERS + 2, "{new}");
        assert_eq!(excerpts("a text of thirty characters: 1", "a text of thirty characters: 2")[1].len(), 30);
    }

    #[test]
    fn the_examples_are_the_first_rows_in_whatever_order_they_come() {
        let mut summary = Summary::default();
        for row in [9, 4, 7, 2, 8] {
            summary.add(row, &Entry::new(Action::Update, "product", "A").with("stock", "1", "2"));
        }
        let [Group { count, examples, .. }] = &summary.groups()[..] else { panic!() };
        assert_eq!((*count, Vec::from_iter(examples.iter().map(|it| it.row))), (5, vec![2, 4, 7]));
    }
}
