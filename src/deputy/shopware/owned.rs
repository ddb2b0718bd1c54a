//! What advanced prices and cross-sellings share: each belongs to a product.

use super::keyed::{Keyed, Revised, Shelf, Species};
use crate::catalog::{Entity, Id, Place, Shape, tables};
use crate::channel::Backend;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::product::ask_guard;
use crate::deputy::workset::Workset;
use crate::deputy::{Accepted, Blueprint, Comparison, Context};
use crate::error::Result;
use crate::mapping::{Column, Field, Kind, RowError};
use crate::preview::Entry;
use crate::source::Record;

pub const PRODUCT_ID: Field = Field::new("product_id", Kind::Key).required().immutable();

pub struct Owned {
    pub keyed: Keyed,
    columns: Vec<Column>,
    owner: Place,
    product_shape: Shape,
    number: Place,
    parent: Place,
    tax: Place,
}

impl Owned {
    pub fn new(species: &'static Species, blueprint: &mut Blueprint, mut layout: Layout) -> Result<Self> {
        let mut product_shape = Shape::new(&tables::PRODUCT);
        let [number, parent, tax] = ["product_number", "parent_id", "tax_id"].map(|name| product_shape.place(name));
        let owner = species.place(PRODUCT_ID.name, &mut layout);
        let (keyed, columns) = (Keyed::new(species, blueprint, layout)?, blueprint.columns.to_vec());
        Ok(Self { keyed, columns, owner, product_shape, number, parent, tax })
    }

    pub fn owner(&self, entity: &Entity) -> Id {
        entity.get(self.owner).id().unwrap_or_default()
    }

    /// A row's product stands for its parent, so that one thread takes all rows of a product.
    pub fn keys<'r>(&self, record: &'r Record) -> (&'r str, Option<&'r str>) {
        let [id, product] =
            [self.keyed.id.as_ref(), self.keyed.column(PRODUCT_ID.name)].map(|it| it?.cell(record).text());
        (id.or(product).unwrap_or_default().trim(), product.map(str::trim))
    }

    /// `complete` may add to each edit. The comparison still lacks the writes of the shelf.
    pub fn compare<'a>(
        &'a self,
        records: &[Record],
        context: Context<'a>,
        backend: &mut dyn Backend,
        complete: impl Fn(&mut Edit) -> Result<(), RowError>,
    ) -> Result<(Shelf<'a>, Comparison)> {
        let mut shelf = self.keyed.open(records.iter(), context, backend)?;
        let mut products = Workset::new(&self.product_shape, context.lock, true);
        let named = records.iter().filter_map(|record| self.keyed.linked(PRODUCT_ID.name, record));
        products.load_ids(named.chain(shelf.entities.iter().map(|it| self.owner(it))), backend)?;
        products.load_ids(Vec::from_iter(products.iter().filter_map(|it| it.get(self.parent).id())), backend)?;
        let family = |entity: &Entity| {
            let product = products.find(self.owner(entity));
            [product, product.and_then(|it| products.find(it.get(self.parent).id()?))]
        };
        let begin = |edit: &mut Edit| {
            let tax = family(&edit.entity).into_iter().flatten().find_map(|it| it.get(self.tax).id());
            edit.tax_rate = tax.and_then(|tax| context.resolver.tax_rate(tax));
            Ok(())
        };
        let mut apply = |record: &Record| {
            let passes_over = |is_new| context.scene.options.mode.passes_over(is_new);
            let Some(Revised { mut edit, index }) = shelf.revise(record, passes_over, begin)? else {
                return Ok((Accepted::skipped(), None));
            };
            let family = family(&edit.entity).map(|it| it.map(|it| (it.id(), it.get(self.number).text())));
            let [product, parent] = family.map(|it| it.map_or((None, None), |(id, number)| (Some(id), number)));
            ask_guard(record, &self.columns, [product, parent], context)
                .map_err(|reason| RowError(format!("it is refused: {reason}")))?;
            complete(&mut edit)?;
            let mut accepted = shelf.put_back(Revised { edit, index });
            for Entry { key, .. } in &mut accepted.entries {
                *key =
                    Vec::from_iter(product.1.into_iter().chain(Some(&**key).filter(|it| !it.is_empty()))).join(" / ");
            }
            Ok((accepted, parent.0.or(product.0)))
        };
        let mut comparison = Comparison::default();
        for record in records {
            let outcome = apply(record);
            let root = outcome.as_ref().ok().and_then(|(_, root)| *root);
            let parent = root.map(|root| context.scene.collation.key(&root.to_string(), backend)).transpose()?;
            comparison.outcomes.push(outcome.map(|(it, _)| Accepted { parent: parent.map(|key| key.digest()), ..it }));
        }
        Ok((shelf, comparison))
    }
}
