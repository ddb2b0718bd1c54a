//! Finds out which of the rows that a job inserted are in use by now, and keeps them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Shop;
use super::layout::{DERIVED_TABLES, identity, is_derived, noun};
use super::likeness::as_key;
use super::ruling::{Move, Reason, Ruling};
use crate::catalog::{Id, Value, tables};
use crate::channel::{Backend, Condition, Select};
use crate::error::Result;

const VARIANTS: &str = "variant";

/// What goes or stays as one: a ruling, and for a row that was added to an older entity, its trace.
type Unit = (usize, Option<usize>);

struct Uses<'a, 'r> {
    rulings: &'a [Ruling<'r>],
    shop: &'a Shop,
    backend: &'a mut dyn Backend,
    /// The unit of each inserted row, by table and key.
    units: HashMap<(&'r str, Vec<Value>), Unit>,
    /// Those that have an id, by table.
    targets: BTreeMap<&'r str, HashMap<Id, Unit>>,
    /// What stays, and why.
    staying: Vec<(Unit, Reason)>,
    /// What else stays if a unit does.
    held_by: HashMap<Unit, Vec<(Unit, Reason)>>,
}

/// After the former values are back, and with the inserted rows locked, so that no new use can slip in.
pub fn keep_what_is_in_use(rulings: &mut [Ruling], shop: &Shop, backend: &mut dyn Backend) -> Result<()> {
    let (units, targets, staying, held_by) = Default::default();
    let mut uses = Uses { rulings, shop, backend, units, targets, staying, held_by };
    uses.list_units();
    uses.follow_pointers()?;
    uses.follow_mentions()?;
    uses.follow_custom_fields()?;
    uses.follow_variant_options()?;
    uses.keep_families_whole();

    let (Uses { mut staying, mut held_by, .. }, mut settled) = (uses, HashSet::default());
    while let Some((unit @ (index, trace), reason)) = staying.pop() {
        let ruling = &mut rulings[index];
        ruling.reasons.insert(reason);
        if settled.insert(unit) {
            let moves = trace.map_or(0..ruling.moves.len(), |trace| trace..trace + 1);
            ruling.moves[moves].fill_with(|| Move::Stay);
            staying.extend(held_by.remove(&unit).into_iter().flatten());
        }
    }
    Ok(())
}

impl Uses<'_, '_> {
    fn list_units(&mut self) {
        for (index, ruling) in self.rulings.iter().enumerate() {
            let is_new = ruling.case.creation().is_some();
            if is_new {
                self.staying.extend(ruling.reasons.iter().map(|reason| ((index, None), reason.clone())));
            }
            for (position, (trace, it)) in ruling.case.traces.iter().zip(&ruling.moves).enumerate() {
                if is_new || matches!(it, Move::Remove) {
                    let unit = (index, Some(position).filter(|_| !is_new));
                    self.units.insert((&trace.table, trace.key.as_key()), unit);
                    self.targets.entry(&trace.table).or_default().extend(trace.key.id("id").map(|id| (id, unit)));
                }
            }
        }
    }

    /// Notes that the row with this key uses the target.
    fn add(&mut self, (table, key): (&str, &[Value]), target: Unit, reason: Reason) {
        match self.units.get(&(table, as_key(key))) {
            Some(&user) if user == target => {}
            Some(&user) => self.held_by.entry(user).or_default().push((target, reason)),
            None if self.staying.last() == Some(&(target, reason.clone())) => {}
            None => self.staying.push((target, reason)),
        }
    }

    fn follow_pointers(&mut self) -> Result<()> {
        for pointer in &self.shop.pointers {
            let Some(targets) = self.targets.get(&*pointer.target).filter(|it| !it.is_empty()) else { continue };
            // The next sibling is linked anew.
            if DERIVED_TABLES.contains(&&*pointer.table) || pointer.column == "after_category_id" {
                continue;
            }
            let reason = match (&*pointer.table, &*pointer.column) {
                ("order_line_item", "product_id") => Reason::Ordered,
                ("product", "parent_id") => Reason::UsedBy(VARIANTS.into()),
                (table, _) => match tables::as_part(table) {
                    Some((_, part)) if part.owner == pointer.column => Reason::Changed(noun(table)),
                    _ => used_by(table),
                },
            };
            let schema = self.backend.describe(pointer.table.clone())?;
            let key = identity(&schema);
            // The indexer gives a category a row in each language, for its breadcrumb alone.
            let may_be_blank = pointer.table == tables::CATEGORY_TRANSLATION.name;
            let texts =
                schema.columns.iter().filter(|it| may_be_blank && !is_derived(&schema.name, it)).map(|it| &*it.name);
            let texts = texts.filter(|name| !key.contains(name));
            let columns = [&*pointer.column].into_iter().chain(key.iter().copied()).chain(texts).map(String::from);
            let select =
                Select::new(pointer.table.clone(), columns).among(pointer.column.clone(), targets.keys().copied());
            let rows = self.backend.select(select)?;
            let users = rows.iter().filter(|row| !may_be_blank || !row[1 + key.len()..].iter().all(Value::is_null));
            let users =
                Vec::from_iter(users.filter_map(|row| Some((*targets.get(&row[0].id()?)?, &row[1..=key.len()]))));
            users.into_iter().for_each(|(target, key)| self.add((&pointer.table, key), target, reason.clone()));
        }
        Ok(())
    }

    /// Uses that no foreign key tells of.
    fn follow_mentions(&mut self) -> Result<()> {
        let targets: HashMap<Id, Unit> = self.targets.values().flatten().map(|(id, unit)| (*id, *unit)).collect();
        let mentions = targets.iter().filter_map(|(id, unit)| Some((*unit, *self.shop.mentions.get(id)?)));
        self.staying.extend(mentions.map(|(unit, table)| (unit, used_by(table))));
        let chosen = Select::new(tables::SEO_URL.name, ["foreign_key"]).with("is_modified", 1);
        let chosen = self.backend.select(chosen.among("foreign_key", targets.keys().copied()))?;
        let chosen = chosen.cells.iter().filter_map(|id| targets.get(&id.id()?));
        self.staying.extend(chosen.map(|unit| (*unit, Reason::Changed(noun(tables::SEO_URL.name)))));
        Ok(())
    }

    /// Without its definition, a value would vanish from the admin.
    fn follow_custom_fields(&mut self) -> Result<()> {
        for &unit in self.targets.get(tables::CUSTOM_FIELD.name).into_iter().flat_map(HashMap::values) {
            let Some(field) = self.rulings[unit.0].row else { continue };
            let key = serde_json::Value::from(field.get("name").and_then(Value::text)).to_string();
            let entities = Select::new(tables::CUSTOM_FIELD_SET_RELATION.name, ["entity_name"]);
            for entity in self.backend.select(entities.among("set_id", field.id("set_id")))?.cells {
                let entity = entity.text().unwrap_or_default();
                for table in [entity.to_owned(), format!("{entity}_translation")] {
                    if !self.shop.has_column(&table, "custom_fields", self.backend)? {
                        continue;
                    }
                    let holders = Select::new(table.clone(), ["created_at"]);
                    let holders = holders.meeting([Condition::Contains("custom_fields".into(), key.clone())]);
                    if !self.backend.select(holders)?.is_empty() {
                        self.staying.push((unit, used_by(&table)));
                    }
                }
            }
        }
        Ok(())
    }

    /// The switcher reaches a variant only through its parent's settings.
    fn follow_variant_options(&mut self) -> Result<()> {
        let mut settings = HashMap::default();
        for &unit in self.targets.get(tables::PRODUCT_CONFIGURATOR_SETTING.name).into_iter().flat_map(HashMap::values) {
            let case = self.rulings[unit.0].case;
            let option = unit.1.and_then(|trace| case.traces[trace].after.as_ref()?.id("property_group_option_id"));
            settings.extend(case.id().zip(option).map(|setting| (setting, unit)));
        }
        let variants = Select::new(tables::PRODUCT.name, ["id", "parent_id"]);
        let variants = self.backend.select(variants.among("parent_id", settings.keys().map(|(parent, _)| *parent)))?;
        let parents: HashMap<Id, Id> = variants.iter().filter_map(|row| row[0].id().zip(row[1].id())).collect();
        let table = &tables::PRODUCT_OPTION;
        let options = Select::new(table.name, [table.owner, table.key]).among(table.owner, parents.keys().copied());
        for row in self.backend.select(options)?.iter() {
            let setting = row[0].id().and_then(|variant| parents.get(&variant).copied()).zip(row[1].id());
            if let Some(&unit) = setting.and_then(|setting| settings.get(&setting)) {
                self.add((table.name, row), unit, Reason::UsedBy(VARIANTS.into()));
            }
        }
        Ok(())
    }

    /// Without its variants, a parent that someone has worked on would be for sale itself.
    fn keep_families_whole(&mut self) {
        let is_its_own = |reason: &Reason| *reason != Reason::Ordered && *reason != Reason::UsedBy(VARIANTS.into());
        let kept = self.staying.iter().filter(|((_, trace), reason)| trace.is_none() && is_its_own(reason));
        let kept: HashSet<u64> = kept.map(|((index, _), _)| self.rulings[*index].case.digest()).collect();
        for (index, ruling) in self.rulings.iter().enumerate() {
            if ruling.row.is_some() && ruling.case.parent().is_some_and(|parent| kept.contains(&parent)) {
                self.staying.push(((index, None), Reason::ParentStays));
            }
        }
    }
}

fn used_by(table: &str) -> Reason {
    Reason::UsedBy(noun(tables::as_part(table).map_or(table, |(entity, _)| entity.name)))
}
