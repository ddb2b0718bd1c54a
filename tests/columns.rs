//! Holds `docs/columns.md` against the field declarations.

use std::collections::BTreeMap;

use fujin_shuttle::deputy::Agent;
use fujin_shuttle::mapping::Preset;

const MANUAL: &str = include_str!("../docs/columns.md");

/// Each name in the first cells of a type's column table: whether it is marked as translated, and its default.
fn documented(data_type: &str) -> BTreeMap<&'static str, (bool, &'static str)> {
    let section = MANUAL.split("\n## ").find(|section| section.starts_with(&format!("`{data_type}`\n")));
    let lines = section.unwrap_or_else(|| panic!("{data_type} has no section")).lines();
    let mut columns = BTreeMap::new();
    for row in lines.skip_while(|line| !line.starts_with("| Column |")).take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let parts: Vec<&str> = cells[1].split('`').skip(1).collect();
        columns.extend(parts.chunks(2).map(|it| (it[0], (it[1].starts_with('†'), cells[cells.len() - 2].trim()))));
    }
    columns
}

#[test]
fn the_manual_lists_each_column_with_its_aliases_translation_and_default() {
    for agent in Agent::all() {
        // Variants take the columns of products, and their section says so.
        let mut columns = documented(agent.data_type);
        if agent.data_type == "product_variants" {
            columns.extend(documented("product"));
        }
        for field in agent.fields {
            let place = format!("{}: {}", agent.data_type, field.name);
            let (translated, default) = columns.remove(field.name).unwrap_or_else(|| panic!("{place} is missing"));
            assert_eq!(translated, field.translated, "{place}: the mark for translations");
            match field.preset {
                Some(Preset::Int(int)) => assert_eq!(default, format!("`{int}`"), "{place}"),
                Some(Preset::Text(text)) => assert_eq!(default, format!("`{text}`"), "{place}"),
                None => {}
            }
            for alias in field.aliases {
                assert!(columns.remove(alias).is_some(), "{place} lacks the alias {alias}");
            }
        }
        assert!(columns.is_empty(), "{} has no columns {:?}", agent.data_type, columns.keys());
    }
}
