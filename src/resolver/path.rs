//! Category paths.

use super::{Lookup, Needs, Resolver};
use crate::catalog::{Id, Reference, Shop};
use crate::mapping::ListSyntax;

const MAX_LEVELS: usize = 50;

impl Resolver {
    /// The top of the tree that the path speaks of, and the category. A path starts below the parent category, or at
    /// a root if it begins with the delimiter.
    pub fn resolve_path(
        &self,
        path: &str,
        (syntax, shop): (&ListSyntax, &Shop),
        is_current: &dyn Fn(Id) -> bool,
        needs: &mut Needs,
    ) -> Result<(Id, Id), String> {
        let mut levels = syntax.levels(path).peekable();
        let mut tree = match levels.next_if_eq(&"") {
            Some(_) => None,
            None => Some(
                shop.parent_category
                    .ok_or("has no place to start: the shop has no storefront, so pass --parent-category")?,
            ),
        };
        let mut category = tree.unwrap_or(Id::NONE);
        for (depth, level) in levels.enumerate() {
            if depth == MAX_LEVELS {
                return Err(format!("has more than {MAX_LEVELS} levels"));
            }
            let name = syntax.unescape(level);
            category =
                self.resolve(Lookup::new(Reference::Category, &name).within(category).preferring(is_current), needs)?;
            tree.get_or_insert(category);
        }
        Ok((tree.ok_or("lacks the name of a category")?, category))
    }
}
