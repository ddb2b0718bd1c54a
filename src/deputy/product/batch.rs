//! Applies the rows of one batch to their products.

use foldhash::{HashMap, HashSet};

use super::{Founding, ProductDeputy};
use crate::catalog::{Entity, Id, Owed, Revision, Value, Work};
use crate::channel::Backend;
use crate::deputy::edit::Edit;
use crate::deputy::workset::Workset;
use crate::deputy::{Accepted, Comparison, Context, Deputy, Effect};
use crate::error::Result;
use crate::mapping::RowError;
use crate::resolver::Key;
use crate::source::Record;

pub struct Batch<'a> {
    deputy: &'a ProductDeputy,
    context: Context<'a>,
    products: Workset<'a>,
    /// The key of each row.
    keys: Vec<Key>,
    by_key: HashMap<Key, usize>,
    /// The digest of each product's key.
    digests: Vec<u64>,
    retaxed: Vec<Id>,
    /// Each row's result, with its product.
    outcomes: Vec<Result<(usize, Accepted), RowError>>,
}

impl<'a> Batch<'a> {
    /// With `retaxed`, also loads all that a new tax rate of those products affects.
    pub fn load(
        deputy: &'a ProductDeputy,
        records: &[Record],
        context: Context<'a>,
        retaxed: Option<Vec<Id>>,
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let collation = &context.scene.collation;
        let numbers = || records.iter().map(|record| deputy.keys(record).0);
        let keys = numbers().map(|number| collation.key(number, backend)).collect::<Result<_>>()?;
        let mut products = Workset::new(&deputy.shape, context.lock, retaxed.is_some());
        let named = products.load("product_number", numbers().map(Value::from).collect(), backend)?;
        if deputy.taxation.is_some() {
            let parents = named.filter_map(|index| products.get(index).get(deputy.parent).id());
            let missing = parents.filter(|&parent| products.index_of(parent).is_none()).map(Value::from).collect();
            products.load("id", missing, backend)?;
        }
        products.load("parent_id", retaxed.into_iter().flatten().map(Value::from).collect(), backend)?;

        let (by_key, digests, retaxed, outcomes) = Default::default();
        let mut batch = Self { deputy, context, products, keys, by_key, digests, retaxed, outcomes };
        for index in 0..batch.products.len() {
            let number = batch.products.get(index).get(deputy.number).text().unwrap_or_default();
            batch.register(collation.key(number, backend)?, index);
        }
        Ok(batch)
    }

    fn register(&mut self, key: Key, index: usize) {
        self.digests.push(key.digest());
        self.by_key.insert(key, index);
    }

    pub fn apply(&mut self, records: &[Record]) {
        self.outcomes = records.iter().enumerate().map(|(row, record)| self.apply_row(row, record)).collect();
    }

    /// The products whose tax rate the rows have changed, if any.
    pub fn retaxed(&self) -> Option<Vec<Id>> {
        (!self.retaxed.is_empty()).then(|| self.retaxed.clone())
    }

    fn apply_row(&mut self, row: usize, record: &Record) -> Result<(usize, Accepted), RowError> {
        let deputy = self.deputy;
        let number = deputy.keys(record).0;
        let key_error = |reason: String| deputy.key.error(number, reason);
        if self.keys[row].is_empty() {
            return Err(deputy.key.error(record.get(deputy.key.index), "is no product number, and each row needs one"));
        }
        let index = self.by_key.get(&self.keys[row]).copied();
        let stored = index.map(|index| self.products.get(index));
        let founding = match (stored, &deputy.founding) {
            (None, None) => return Err(key_error(Founding::lacking(&["name", "price"]))),
            (_, founding) => founding.as_ref().filter(|_| stored.is_none()),
        };
        let parent_id = stored.and_then(|product| product.get(deputy.parent).id());
        let parent = parent_id.and_then(|parent| self.products.index_of(parent));
        let mut edit = Edit {
            record,
            context: self.context,
            entity: stored.cloned().unwrap_or_else(|| Entity::blank(&deputy.shape, Id::generate())),
            is_new: stored.is_none(),
            is_variant: parent_id.is_some(),
            parent: parent.map(|parent| self.products.get(parent)),
            tax_rate: None,
            accepted: Accepted { parent: parent.map(|parent| self.digests[parent]), ..Accepted::default() },
        };

        if let Some(founding) = founding {
            founding.begin(number, &mut edit).map_err(key_error)?;
            edit.entity.set(deputy.number, number);
        }
        let retaxed = deputy.taxation.as_ref().map_or(Ok(false), |taxation| taxation.apply(&mut edit))?;
        deputy.facets.apply(&mut edit)?;
        founding.map_or(Ok(()), |founding| founding.complete(&mut edit)).map_err(key_error)?;
        // As `AvailableStockMirrorSubscriber` does.
        if let Some((stock, available)) = deputy.stock
            && stored.is_none_or(|stored| stored.get(stock) != edit.entity.get(stock))
        {
            edit.entity.set(available, edit.entity.get(stock).clone());
        }

        let Edit { entity, mut accepted, tax_rate, .. } = edit;
        let Some(index) = index else {
            let index = self.products.add(entity);
            self.register(self.keys[row].clone(), index);
            return Ok((index, Accepted { effect: Effect::Created, ..accepted }));
        };
        if let Some(rate) = tax_rate.filter(|_| retaxed) {
            self.pass_on_tax(entity.id(), rate);
        }
        if self.products.replace(index, entity) {
            accepted.effect = Effect::Updated;
        }
        Ok((index, accepted))
    }

    fn pass_on_tax(&mut self, parent: Id, rate: f64) {
        self.retaxed.push(parent);
        let Some(taxation) = &self.deputy.taxation else { return };
        for index in 0..self.products.len() {
            let product = self.products.get(index);
            if product.get(self.deputy.parent).id() == Some(parent) && taxation.own_tax(product).is_none() {
                let mut variant = product.clone();
                taxation.relink(&mut variant, rate);
                self.products.replace(index, variant);
            }
        }
    }

    pub fn finish(self) -> Comparison {
        let mut comparison = Comparison::default();
        // Repeats of a number may cancel out.
        let mut restored = HashSet::default();
        for (index, revision) in self.products.revisions().filter(|(_, it)| it.before.is_some() || !self.context.rough)
        {
            let changed = revision.write(&self.deputy.shape, &mut comparison.changes);
            let Some(work) = changed.into_iter().map(work_for).max() else {
                restored.insert(index);
                continue;
            };
            comparison.touched += 1;
            comparison.owed.add(work, revision.after.id());
            self.owe_rules(revision, &mut comparison.owed);
        }
        let settle = |(index, accepted): (usize, Accepted)| match restored.contains(&index) {
            true => Accepted { parent: accepted.parent, ..Accepted::default() },
            false => accepted,
        };
        comparison.outcomes = self.outcomes.into_iter().map(|outcome| outcome.map(settle)).collect();
        comparison
    }

    /// A rule's areas tell whether a tier price uses it, and caches rely on them.
    fn owe_rules(&self, revision: Revision, owed: &mut Owed) {
        let Some(rule) = self.deputy.tier_rule else { return };
        let rules =
            |product: &Entity| product.keys(rule.part).filter_map(|tier| product.get(rule.at(tier)).id()).collect();
        let (before, after): (HashSet<Id>, HashSet<Id>) =
            (revision.before.map(rules).unwrap_or_default(), rules(revision.after));
        before.symmetric_difference(&after).for_each(|&rule| owed.add(Work::Rules, rule));
    }
}

fn work_for(changed: (&str, &str)) -> Work {
    match changed {
        ("product", "stock" | "available_stock") => Work::ProductStock,
        ("product", "price" | "purchase_prices") | ("product_price", _) => Work::ProductPrices,
        _ => Work::Products,
    }
}
