//! The category trees. Siblings form a chain: each names the one before it.

use foldhash::{HashMap, HashSet};

use super::Id;

/// A category and the sibling before it.
pub type Link = (Id, Option<Id>);

#[derive(Debug, Default)]
pub struct Forest {
    /// By parent, in order. Roots are under [`Id::NONE`].
    children: HashMap<Id, Vec<Link>>,
}

impl Forest {
    /// From the parent of each category.
    pub fn new(categories: impl IntoIterator<Item = (Id, Link)>) -> Self {
        let mut children: HashMap<Id, Vec<Link>> = HashMap::default();
        for (parent, link) in categories {
            children.entry(parent).or_default().push(link);
        }
        Self { children: children.into_iter().map(|(parent, links)| (parent, chain(links))).collect() }
    }

    pub fn children(&self, parent: Id) -> &[Link] {
        self.children.get(&parent).map_or(&[], Vec::as_slice)
    }

    pub fn last_child(&self, parent: Id) -> Option<Id> {
        self.children(parent).last().map(|(id, _)| *id)
    }

    pub fn append(&mut self, parent: Id, child: Id) {
        let link = (child, self.last_child(parent));
        self.children.entry(parent).or_default().push(link);
    }

    /// Depth first, without the category itself.
    pub fn below(&self, top: Id) -> Vec<Id> {
        let (mut found, mut pending) = (Vec::new(), vec![top]);
        while let Some(category) = pending.pop() {
            found.push(category);
            // Shopware does not rule out a cycle, which would lead back to the top.
            pending.extend(self.children(category).iter().rev().map(|(id, _)| *id).filter(|id| *id != top));
        }
        found.split_off(1)
    }
}

/// Where the chain forks, breaks or loops, ids decide.
fn chain(mut links: Vec<Link>) -> Vec<Link> {
    links.sort_unstable();
    let mut unplaced: HashSet<Id> = links.iter().map(|(id, _)| *id).collect();
    let mut followers: HashMap<Option<Id>, Vec<Link>> = HashMap::default();
    for &link in &links {
        followers.entry(link.1.filter(|before| unplaced.contains(before))).or_default().push(link);
    }
    let mut pending: Vec<Link> = followers.remove(&None).into_iter().flatten().chain(links).rev().collect();
    let mut ordered = Vec::new();
    while let Some(link) = pending.pop() {
        if unplaced.remove(&link.0) {
            ordered.push(link);
            pending.extend(followers.remove(&Some(link.0)).into_iter().flatten().rev());
        }
    }
    ordered
}

/// Puts the named siblings in their order, into the places that they hold. The others do not move.
pub fn rearranged(siblings: &[Id], named: &[Id]) -> Vec<Id> {
    let (present, moving): (HashSet<&Id>, HashSet<&Id>) = (siblings.iter().collect(), named.iter().collect());
    let mut named = named.iter().filter(|id| present.contains(id));
    siblings.iter().filter_map(|id| if moving.contains(id) { named.next() } else { Some(id) }).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(number: u8) -> Id {
        Id([number; 16])
    }

    #[test]
    fn a_damaged_chain_still_lists_each_sibling_once() {
        for (links, expected) in [
            (vec![(1, 3), (2, 0), (3, 2)], [2, 3, 1]),
            (vec![(1, 9), (2, 0), (3, 1)], [1, 3, 2]),
            (vec![(1, 2), (2, 1), (3, 0)], [3, 1, 2]),
        ] {
            let links = links.into_iter().map(|(own, before)| (Id::NONE, (id(own), (before > 0).then(|| id(before)))));
            assert_eq!(Forest::new(links).below(Id::NONE), expected.map(id));
        }
    }

    #[test]
    fn siblings_that_are_not_named_keep_their_place() {
        assert_eq!(rearranged(&[1, 2, 3, 4].map(id), &[4, 1, 3].map(id)), [4, 2, 1, 3].map(id));
    }
}
