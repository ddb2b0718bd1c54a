//! Where the records of a JSON or XML document are: as `--record-path` says, or as the document's head shows.

use std::collections::{BTreeMap, BTreeSet};

use super::{Flaw, Role};

/// Enough for any real document, and it bounds the work of choosing.
const MAX_PATHS: usize = 2000;

/// The keys or elements that lead to a value, each behind a slash.
#[derive(Default)]
pub struct Trail {
    path: String,
    starts: Vec<usize>,
}

/// The paths in a document.
#[derive(Default)]
pub struct Outline {
    values: BTreeSet<String>,
    /// What could be a record, and whether there is a list of them.
    holders: BTreeMap<String, bool>,
}

/// The end of a trail, so that `product` finds `/catalog/product`.
pub struct RecordPath(String);

struct Candidate<'a> {
    path: &'a str,
    is_list: bool,
    known: usize,
    has_key: bool,
}

impl Trail {
    pub fn enter(&mut self, name: &str) -> Result<(), Flaw> {
        self.starts.push(self.path.len());
        self.path.push('/');
        self.path.extend(name.chars().take(200).map(|c| if c == '.' { '/' } else { c }));
        super::limits::check_depth(self.depth())
    }

    pub fn leave(&mut self) {
        self.path.truncate(self.starts.pop().unwrap_or(0));
    }

    pub fn depth(&self) -> usize {
        self.starts.len()
    }
}

impl RecordPath {
    pub fn new(given: &str) -> Self {
        let names = given.split(['/', '.']).map(str::trim).filter(|name| !matches!(*name, "" | "$"));
        Self(names.flat_map(|name| ["/", name]).collect())
    }

    pub fn is_at(&self, trail: &Trail) -> bool {
        trail.path.ends_with(&self.0)
    }

    pub fn note(&self) -> Option<String> {
        self.0.get(1..).map(|path| format!("the records are read from {path}; --record-path names another place"))
    }
}

impl Outline {
    pub fn note_value(&mut self, trail: &Trail) {
        if self.values.len() < MAX_PATHS && !self.values.contains(&trail.path) {
            self.values.insert(trail.path.clone());
        }
    }

    pub fn note_holder(&mut self, trail: &Trail, is_list: bool) {
        if let Some(known) = self.holders.get_mut(&trail.path) {
            *known |= is_list;
        } else if self.holders.len() < MAX_PATHS {
            self.holders.insert(trail.path.clone(), is_list);
        }
    }

    /// The outermost place with a key column. Failing that, the list with most known columns. A rival stops the run.
    pub fn choose(&self, role_of: &dyn Fn(&str) -> Role) -> Result<RecordPath, Flaw> {
        let all = Vec::from_iter(self.holders.iter().map(|(path, &is_list)| self.judge(path, is_list, role_of)));
        let any_key = all.iter().any(|it| it.has_key);
        let any_known = all.iter().any(|it| it.known > 0 && it.is_list);
        let holds_a_key = |outer: &Candidate| all.iter().any(|it| it.has_key && below(outer.path, it.path).is_some());
        let may_be_records = |it: &&Candidate| match () {
            () if any_key => it.has_key && (it.is_list || it.known > 1 || !holds_a_key(it)),
            () if any_known => it.known > 0 && it.is_list,
            () => it.is_list || all.iter().all(|it| !it.is_list) && it.known > 0,
        };
        let fitting = Vec::from_iter(all.iter().filter(may_be_records));
        let is_outermost = |it: &&&Candidate| fitting.iter().all(|outer| below(outer.path, it.path).is_none());
        let mut fitting = Vec::from_iter(fitting.iter().filter(is_outermost));
        let most = fitting.iter().map(|it| it.known).max();
        fitting.retain(|it| it.has_key || Some(it.known) == most);
        match fitting[..] {
            [only] => Ok(RecordPath(only.path.into())),
            _ => Err(self.unclear()),
        }
    }

    /// For the outline of all that lies outside the chosen records, as a rival may come long after the head.
    pub fn confirm(&self, chosen: &RecordPath, role_of: &dyn Fn(&str) -> Role) -> Result<(), Flaw> {
        let mut others = self.holders.keys().filter(|path| below(path, &chosen.0).is_none());
        if others.any(|path| self.judge(path, false, role_of).has_key) { Err(self.unclear()) } else { Ok(()) }
    }

    fn unclear(&self) -> Flaw {
        format!("it does not show where its records are; name them with --record-path{}", self.hint()).into()
    }

    pub fn nothing_at(&self, given: &str) -> Flaw {
        format!("it has no records at the --record-path {given:?}{}", self.hint()).into()
    }

    fn judge<'a>(&self, path: &'a str, is_list: bool, role_of: &dyn Fn(&str) -> Role) -> Candidate<'a> {
        let names = self.values.iter().filter_map(|value| below(path, value));
        let roles = Vec::from_iter(names.map(|name| role_of(&name.replace('/', "."))));
        let known = roles.iter().filter(|role| role.is_known()).count();
        Candidate { path, is_list, known, has_key: roles.contains(&Role::Key) }
    }

    fn hint(&self) -> String {
        let any_list = self.holders.values().any(|is_list| *is_list);
        let paths = self.holders.iter().filter(|(_, is_list)| **is_list == any_list);
        match Vec::from_iter(paths.filter_map(|(path, _)| path.get(1..)).take(8)) {
            paths if paths.is_empty() => String::new(),
            paths => format!(" (it has {})", paths.join(", ")),
        }
    }
}

fn below<'a>(outer: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(outer)?.strip_prefix('/')
}
