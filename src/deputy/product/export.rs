use super::{ProductDeputy, Role, numbers_of};
use crate::catalog::{Entity, Value};
use crate::channel::{Backend, Condition, Lock, Select};
use crate::deputy::Context;
use crate::deputy::export::{Cells, Filter, Sheet, in_pages};
use crate::deputy::workset::Workset;
use crate::error::Result;

/// Reads the products that pass a filter, in the order of their numbers.
pub struct Pages<'a> {
    deputy: &'a ProductDeputy,
    conditions: Vec<Condition>,
    size: usize,
    after: Value,
}

impl<'a> Pages<'a> {
    pub fn next(&mut self, backend: &mut dyn Backend) -> Result<Option<Workset<'a>>> {
        let mut products = Workset::new(&self.deputy.shape, Lock::None, false);
        let page =
            |all: Select| all.page("product_number", self.after.clone(), self.size).meeting(self.conditions.clone());
        let Some(last) = products.load_selected(page, backend)?.last() else { return Ok(None) };
        self.after = products.get(last).get(self.deputy.number).clone();
        Ok(Some(products))
    }
}

impl ProductDeputy {
    pub fn pages(&self, filter: &Filter, context: Context) -> Pages<'_> {
        let mut conditions = filter.for_products();
        conditions.extend(match self.role {
            Role::Products => Some(Condition::Equals("parent_id".into(), Value::Null)),
            Role::Variants => Some(Condition::Present("parent_id".into())),
            Role::Inventory => None,
        });
        Pages { deputy: self, conditions, size: context.scene.options.batch_size, after: "".into() }
    }

    /// The cells that no facet fills.
    pub(super) fn export_own(&self, product: &Entity, context: Context, cells: &mut Cells) {
        for (column, place) in &self.labels {
            match product.get(*place) {
                Value::Id(id) => cells.put(column, &id.to_string()),
                label => cells.put(column, label.text().unwrap_or_default()),
            }
        }
        if let Some(taxation) = &self.taxation {
            taxation.export(product, context.resolver, cells);
        }
    }

    pub(super) fn export_products(
        &self,
        filter: &Filter,
        context: Context,
        backend: &mut dyn Backend,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let mut pages = self.pages(filter, context);
        let parent_column = self.family.as_ref().and_then(|family| family.column.as_ref());
        let read = || {
            let Some(products) = pages.next(backend)? else { return Ok(None) };
            let parents = products.iter().filter_map(|product| parent_column.and(product.get(self.parent).id()));
            let numbers = numbers_of(parents, backend)?;
            let media = self.media.as_ref().map(|media| media.page(products.iter().map(Entity::id), backend));
            Ok(Some((media.transpose()?, products, numbers)))
        };
        in_pages(read, |(media, products, parents)| {
            for product in products.iter() {
                self.export_own(product, context, sheet);
                if let Some((column, parent)) = parent_column.zip(product.get(self.parent).id()) {
                    sheet.put(column, parents.get(&parent).map_or("", String::as_str));
                }
                self.facets.export(product, context, sheet);
                media.iter().for_each(|page| page.export(product.id(), &context.scene.syntax, sheet));
                sheet.end_row()?;
            }
            Ok(())
        })
    }
}
