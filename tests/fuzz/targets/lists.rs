//! The input's first two lines are the delimiters. Each further line is a cell to read, and a name to write and read back.

use fujin_shuttle::catalog::{Id, Shop};
use fujin_shuttle::mapping::{ListSyntax, MAX_PATH_LEVELS};
use fujin_shuttle::resolver::walk_path;

use super::Target;

const SAMPLES: &[&str] = &["|\n>\nA > B | C\nRatio:16:9\nC:\\temp\\", ";;\n/\n/ A / B;;C\n\\;", "¦\n→\nä¦ö→ü"];

pub const LISTS: Target = Target { name: "lists", check: lists, samples: SAMPLES };
pub const PATHS: Target = Target { name: "paths", check: paths, samples: SAMPLES };

fn split(input: &str) -> Option<(ListSyntax, Vec<&str>)> {
    let mut lines = input.split('\n');
    let syntax = ListSyntax::new(lines.next()?, lines.next()?).ok()?;
    Some((syntax, lines.map(str::trim).filter(|name| !name.is_empty()).collect()))
}

fn lists(input: &str) {
    let Some((syntax, names)) = split(input) else { return };
    let cell = Vec::from_iter(names.iter().map(|name| syntax.escape_item(name))).join(syntax.delimiter());
    assert_eq!(Vec::from_iter(syntax.items(&cell).map(|item| syntax.unescape(item))), names, "{cell:?}");

    for (group, option) in names.iter().zip(names.iter().rev()) {
        let unescaped =
            |pair: Option<(&str, &str)>| pair.map(|it| [it.0, it.1].map(|name| syntax.unescape(name).into_owned()));
        let expected = Some([group.to_string(), option.to_string()]);
        let pair = format!("{}:{}", syntax.escape_part(group), syntax.escape_item(option));
        assert_eq!(unescaped(syntax.at_first_colon(&pair)), expected);
        let pair = format!("{}:{}", syntax.escape_item(group), syntax.escape_part(option));
        assert_eq!(unescaped(syntax.at_last_colon(&pair)), expected);
        assert_eq!(syntax.at_first_colon(group).is_some(), syntax.parts(group).count() > 1);
    }
}

fn paths(input: &str) {
    let Some((syntax, names)) = split(input) else { return };
    let shop = Shop { parent_category: Some(Id::LIVE_VERSION), ..Shop::default() };
    let walk = |path: &str| {
        let mut walked = Vec::new();
        let found = walk_path(path, (&syntax, &shop), |lookup, _| {
            walked.push(lookup.name.to_owned());
            Ok(Id::NONE)
        });
        found.map(|(tree, _)| (tree == Id::NONE, walked))
    };
    for cell in &names {
        assert!(walk(cell).iter().all(|(_, walked)| (1..=MAX_PATH_LEVELS).contains(&walked.len())));
    }
    for starts_at_root in [false, true].into_iter().filter(|_| (1..MAX_PATH_LEVELS).contains(&names.len())) {
        let path = syntax.path(&Vec::from_iter(starts_at_root.then_some("").into_iter().chain(names.iter().copied())));
        assert_eq!(Vec::from_iter(syntax.items(&path)), [&path], "a path is one item of a list");
        assert_eq!(walk(&path), Ok((starts_at_root, names.iter().map(ToString::to_string).collect())), "{path:?}");
    }
}
