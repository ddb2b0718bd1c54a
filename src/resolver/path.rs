//! Category paths. One starts below the parent category, or at a root if it begins with the delimiter.

use super::{Entry, Lookup, Resolver};
use crate::catalog::{Id, Reference, Shop};
use crate::mapping::{ListSyntax, MAX_PATH_LEVELS};

/// Finds each level with `step`, which also learns whether it is the last. Returns the top of the tree that the path
/// speaks of, and the category.
pub fn walk_path(
    path: &str,
    (syntax, shop): (&ListSyntax, &Shop),
    mut step: impl FnMut(Lookup, bool) -> Result<Id, String>,
) -> Result<(Id, Id), String> {
    let mut levels = syntax.levels(path).enumerate().peekable();
    let mut tree = match levels.next_if(|(_, level)| level.is_empty()) {
        Some(_) => None,
        None => Some(
            shop.parent_category
                .ok_or("has no place to start: the shop has no storefront, so pass --parent-category")?,
        ),
    };
    let mut category = tree.unwrap_or(Id::NONE);
    while let Some((depth, level)) = levels.next() {
        if depth >= MAX_PATH_LEVELS {
            return Err(format!("has more than {MAX_PATH_LEVELS} levels"));
        }
        let name = syntax.unescape(level);
        category = step(Lookup::new(Reference::Category, &name).within(category), levels.peek().is_none())?;
        tree.get_or_insert(category);
    }
    Ok((tree.ok_or("lacks the name of a category")?, category))
}

impl Resolver {
    /// `None` if a category on the way has no name.
    pub fn path_of(&self, category: Id, (syntax, shop): (&ListSyntax, &Shop)) -> Option<String> {
        let mut lineage: Vec<Id> = self.lineage(category).collect();
        let start = lineage.iter().position(|id| Some(*id) == shop.parent_category).filter(|levels| *levels > 0);
        lineage.truncate(start.unwrap_or(usize::MAX));
        let names = lineage.iter().rev().map(|&id| Some(self.name_or_drafted(id)).filter(|name| !name.is_empty()));
        let names: Vec<_> = names.collect::<Option<_>>()?;
        Some(
            syntax.path(&Vec::from_iter(start.is_none().then_some("").into_iter().chain(names.iter().map(|it| &**it)))),
        )
    }

    /// The name, with what tells it from others that have it.
    pub fn title(&self, Entry { reference, scope, name, .. }: &Entry, (syntax, shop): (&ListSyntax, &Shop)) -> String {
        match reference {
            Reference::Category if Some(*scope) != shop.parent_category => {
                let above = self.path_of(*scope, (syntax, shop)).unwrap_or_default();
                format!("{above} {} {}", syntax.path_delimiter(), syntax.path(&[name])).trim_start().into()
            }
            Reference::PropertyOption => format!("{}:{name}", self.name_or_drafted(*scope)),
            _ => name.to_string(),
        }
    }
}
