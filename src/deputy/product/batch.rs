//! Applies the rows of one batch to their products.

use foldhash::{HashMap, HashSet};

use super::ProductDeputy;
use super::roster::{Parent, Roster};
use super::stock::OpenQuantities;
use crate::catalog::{Entity, Id, Owed, Revision, Work, tables};
use crate::channel::{Backend, Lock};
use crate::deputy::edit::Edit;
use crate::deputy::{Accepted, Comparison, Context, Deputy, Effect};
use crate::error::Result;
use crate::limit::{Fate, Stake};
use crate::mapping::{RowError, quote};
use crate::preview::{Action, Entry};
use crate::source::Record;

pub struct Batch<'a> {
    deputy: &'a ProductDeputy,
    context: Context<'a>,
    roster: Roster<'a>,
    open_quantities: OpenQuantities,
    retaxed: Vec<Id>,
    /// Each row's result, with its product unless it is passed over.
    outcomes: Vec<Result<(Option<usize>, Accepted), RowError>>,
}

impl<'a> Batch<'a> {
    pub fn load(
        deputy: &'a ProductDeputy,
        records: &[Record],
        context: Context<'a>,
        retaxed: Option<Vec<Id>>,
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let roster = Roster::load(deputy, records, context, retaxed, backend)?;
        let open = deputy.stock.as_ref().map(|stock| stock.open_quantities(&roster.products, backend)).transpose()?;
        Ok(Self {
            deputy,
            context,
            roster,
            open_quantities: open.unwrap_or_default(),
            retaxed: Vec::new(),
            outcomes: Vec::new(),
        })
    }

    pub fn apply(&mut self, records: &[Record]) {
        let apply = |(row, record)| self.apply_row(row, record).inspect_err(|_| self.roster.note_failure(row, record));
        self.outcomes = records.iter().enumerate().map(apply).collect();
        self.configure_parents();
        self.warn_of_twins();
    }

    /// Only at the end, as two variants may swap their options.
    fn warn_of_twins(&mut self) {
        let Some(family) = &self.deputy.family else { return };
        let mut first_with = HashMap::default();
        for (index, accepted) in self.outcomes.iter_mut().flatten() {
            let Some(index) = index else { continue };
            let variant = self.roster.products.get(*index);
            let options = family.options(variant);
            let first = *first_with.entry((variant.get(self.deputy.parent), options.clone())).or_insert(*index);
            if first != *index && !options.is_empty() {
                let twin = quote(self.roster.number(first));
                accepted
                    .warnings
                    .push(format!("variant_options: {twin} has the same, so the switcher reaches only one of the two"));
            }
        }
    }

    /// The products whose tax rate the rows have changed, if any.
    pub fn retaxed(&self) -> Option<Vec<Id>> {
        (!self.retaxed.is_empty()).then(|| self.retaxed.clone())
    }

    fn apply_row(&mut self, row: usize, record: &Record) -> Result<(Option<usize>, Accepted), RowError> {
        let (deputy, roster, scene) = (self.deputy, &self.roster, self.context.scene);
        let parent_number = deputy.keys(record).1.unwrap_or_default();
        let parent_error =
            |reason: String| RowError(format!("parent_product_number: {} {reason}", quote(parent_number)));
        let founding = || deputy.founding(record);
        let index = roster.product_of(row, record)?;
        if scene.options.mode.passes_over(index.is_none()) {
            return Ok(self.pass_over(record, index));
        }
        let (is_variant, parent_index, mut stub) =
            match roster.parent_of(row, record, index, scene.options.auto_create_variant_parents)? {
                Parent::None => (false, None, None),
                Parent::Known(index) => (true, index, None),
                Parent::Stub => {
                    deputy.matching.check_number(parent_number).map_err(parent_error)?;
                    (true, None, Some(founding()?.begin_stub(parent_number, scene.shop.default_tax, &deputy.shape)))
                }
            };
        let before = index.map(|index| roster.products.get(index));
        let parent = parent_index.map(|index| roster.products.get(index)).or(stub.as_ref());
        let mut product = match before {
            Some(before) => deputy.revival.as_ref().and_then(|it| it.revived(before)).unwrap_or_else(|| before.clone()),
            None => founding()?.begin(roster.identity(row, record)?, parent, &deputy.shape),
        };
        if let Some(parent) = parent {
            product.set(deputy.parent, parent.id());
        }
        deputy.check_ownership(record, [index, parent_index].map(|index| roster.stored(index)), self.context)?;

        let mut edit = Edit { is_variant, parent, ..Edit::new(record, self.context, product, before.is_none()) };
        roster.renumber(row, index, &mut edit)?;
        let retaxed = deputy.taxation.as_ref().map_or(Ok(false), |taxation| taxation.apply(&mut edit))?;
        deputy.facets.apply(&mut edit)?;
        deputy.revival.iter().for_each(|revival| revival.take_over(&mut edit));
        if edit.is_new && !is_variant {
            founding()?.complete(&mut edit).map_err(|reason| deputy.key_error(record, reason))?;
        } else if edit.is_new && deputy.family.as_ref().is_none_or(|family| family.options(&edit.entity).is_empty()) {
            edit.accepted.notices.push("new variants without variant_options cannot be chosen in the storefront");
        }
        // The DAL joins each language onto the system language's row (`TranslationFieldResolver`).
        if let Some(part) = deputy.translations
            && edit.entity.rows(part).len() > before.map_or(0, |it| it.rows(part).len())
        {
            edit.entity.add(part, Id::SYSTEM_LANGUAGE);
        }
        if let Some(stock) = &deputy.stock {
            stock.complete(&mut edit, before, &self.open_quantities);
        }

        let number = |product: &Entity| product.get(deputy.number).text().unwrap_or_default().into();
        let baseline = deputy.revival.as_ref().and_then(|revival| revival.baseline(before?, &edit.entity));
        edit.portray(baseline.as_ref().or(before), (&deputy.shape, &deputy.columns), number, |product, cells| {
            deputy.export_own(product, self.context, cells);
            deputy.facets.portray(product, record, self.context, cells);
        });

        let Edit { entity: product, mut accepted, tax_rate, .. } = edit;
        if let Some((revival, before)) = deputy.revival.as_ref().zip(before) {
            revival.count(before, &product, &mut accepted);
        }
        if let Some(stub) = &mut stub {
            founding()?.complete_stub(stub, &product).map_err(parent_error)?;
            accepted.notices.push("missing parents are created inactive; fill them in and activate them");
            let entry = || Entry::new(Action::Create, tables::PRODUCT.name, parent_number);
            accepted.entries.extend(scene.options.dry_run.then(entry));
        }
        if let Some(parent) = parent_index.or_else(|| Some(self.roster.add_parent(row, stub?))) {
            accepted.parent = Some(self.roster.digest(parent));
            self.revive(parent, &mut accepted);
        }
        let Some(index) = index else {
            return Ok((Some(self.roster.add_product(row, product)), Accepted { effect: Effect::Created, ..accepted }));
        };
        if let Some(rate) = tax_rate.filter(|_| retaxed) {
            self.pass_on_tax(product.id(), rate);
        }
        if self.roster.products.replace(index, product) {
            accepted.effect = Effect::Updated;
        }
        Ok((Some(index), accepted))
    }

    /// Only at the end, so that an option which a repeat takes back leaves no setting behind.
    fn configure_parents(&mut self) {
        let (Some(family), products) = (&self.deputy.family, &mut self.roster.products) else { return };
        for (index, accepted) in self.outcomes.iter_mut().flatten() {
            let Some(Revision { before, after }) = index.map(|index| products.revision(index)) else { continue };
            let Some(parent) = after.get(self.deputy.parent).id().and_then(|id| products.index_of(id)) else {
                continue;
            };
            let Some(configured) = family.configured(products.get(parent), after) else { continue };
            if before == Some(after) {
                accepted.effect = Effect::Updated;
            }
            products.replace(parent, configured);
        }
    }

    /// The row changes nothing, but its product has returned all the same.
    fn pass_over(&mut self, record: &Record, index: Option<usize>) -> (Option<usize>, Accepted) {
        let products = &self.roster.products;
        let entity = index.map(|index| products.get(index).id()).unwrap_or_default();
        let mut accepted = Accepted { entity, ..Accepted::skipped() };
        let parent = index.and_then(|index| products.index_of(products.get(index).get(self.deputy.parent).id()?));
        let family = [index, parent].map(|index| self.roster.stored(index));
        let has_returned = |product: &&Entity| self.deputy.revival.as_ref().is_some_and(|it| it.awaits(product));
        if !family.iter().flatten().any(has_returned)
            || self.deputy.check_ownership(record, family, self.context).is_err()
        {
            return (None, accepted);
        }
        accepted.parent = parent.map(|parent| self.roster.digest(parent));
        [index, parent].into_iter().flatten().for_each(|index| self.revive(index, &mut accepted));
        (index, accepted)
    }

    fn revive(&mut self, index: usize, accepted: &mut Accepted) {
        let (Some(revival), products) = (&self.deputy.revival, &mut self.roster.products) else { return };
        if let Some(revived) = revival.revived(products.get(index)) {
            revival.count(products.get(index), &revived, accepted);
            products.replace(index, revived);
            accepted.effect = Effect::Updated;
        }
    }

    fn pass_on_tax(&mut self, parent: Id, rate: f64) {
        self.retaxed.push(parent);
        let (Some(taxation), products) = (&self.deputy.taxation, &mut self.roster.products) else { return };
        for index in 0..products.len() {
            let product = products.get(index);
            if product.get(self.deputy.parent).id() == Some(parent) && taxation.own_tax(product).is_none() {
                let mut variant = product.clone();
                taxation.relink(&mut variant, rate);
                products.replace(index, variant);
            }
        }
    }

    /// A dry run also points out each product that is hit, at the last row that changes it.
    fn stakes(&mut self) -> Vec<Stake> {
        let Some(watch) = self.deputy.watch.as_ref().filter(|_| self.context.lock == Lock::None) else {
            return Vec::new();
        };
        let (scene, mut shown) = (self.context.scene, HashSet::default());
        let stake = |(index, accepted): &mut (Option<usize>, Accepted)| {
            let index = (*index)?;
            let (stake, jump) = watch.stake(&self.roster.products, index, scene)?;
            if scene.options.dry_run && accepted.effect == Effect::Updated && shown.insert(index) {
                let number = self.roster.number(index);
                let deactivation =
                    || Entry::new(Action::Deactivate, tables::PRODUCT.name, number).with("active", "1", "0");
                accepted.entries.extend(jump.map(|(jump, column)| Entry::of_jump(jump, column, number, &scene.shop)));
                accepted.entries.extend((stake.active == Fate::Hit).then(deactivation));
            }
            Some(stake)
        };
        self.outcomes.iter_mut().rev().flatten().filter_map(stake).collect()
    }

    pub fn finish(mut self) -> Comparison {
        let mut comparison = Comparison { stakes: self.stakes(), ..Comparison::default() };
        // Repeats of a number may cancel out.
        let mut restored = HashSet::default();
        for (index, revision) in
            self.roster.products.revisions().filter(|(_, it)| it.before.is_some() || !self.context.rough)
        {
            let changed = revision.write(&self.deputy.shape, &mut comparison.changes);
            let Some(work) = changed.into_iter().map(Work::for_product).max() else {
                restored.insert(index);
                continue;
            };
            comparison.touched.push((tables::PRODUCT.name, revision.after.id()));
            comparison.owed.add(work, revision.after.id());
            self.owe_rules(revision, &mut comparison.owed);
        }
        let settle = |(index, accepted): (Option<usize>, Accepted)| match index.is_some_and(|it| restored.contains(&it))
        {
            true => Accepted { entity: accepted.entity, parent: accepted.parent, ..Accepted::default() },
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
