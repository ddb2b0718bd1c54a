use foldhash::HashMap;

use super::{MAX_PATH_LEVELS, quote};

const MAX_BYTES: usize = 64 << 20;

/// The nodes of a file that gives each row an id and its parent's id, instead of a path.
#[derive(Debug, Default)]
pub struct Tree {
    /// Name and parent by id. `None` where two rows disagree.
    nodes: HashMap<String, Option<(String, String)>>,
    bytes: usize,
}

impl Tree {
    pub fn add(&mut self, [name, id, parent]: [&str; 3]) -> Result<(), String> {
        if id.is_empty() {
            return Ok(());
        }
        let node = Some((name.into(), parent.into()));
        match self.nodes.get_mut(id) {
            Some(known) if *known != node => *known = None,
            Some(_) => {}
            None => {
                self.bytes += size_of::<[String; 3]>() + name.len() + id.len() + parent.len();
                self.nodes.insert(id.into(), node);
            }
        }
        if self.bytes > MAX_BYTES { Err("the ids and names of a tree may take at most 64 MB".into()) } else { Ok(()) }
    }

    /// From the top down. The top has a blank parent, or `0`.
    pub fn path<'a>(&'a self, name: &'a str, mut parent: &'a str) -> Result<Vec<&'a str>, String> {
        let mut names = vec![name];
        while !parent.is_empty() {
            let fault = |reason| Err(format!("the parent {} {reason}", quote(parent)));
            match self.nodes.get(parent) {
                None if parent == "0" => break,
                None => return fault("is the id of no row"),
                Some(None) => return fault("is the id of several rows"),
                Some(Some((name, _))) if name.is_empty() => return fault("has no name"),
                Some(_) if names.len() == MAX_PATH_LEVELS => return fault("is its own ancestor, or over 50 levels up"),
                Some(Some((name, above))) => {
                    names.push(name);
                    parent = above;
                }
            }
        }
        names.reverse();
        Ok(names)
    }
}
