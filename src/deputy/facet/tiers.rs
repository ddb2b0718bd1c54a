//! Tier prices by rule: `Wholesale:1:9.90|Wholesale:10:8.90`, or JSON. A tier keeps its id while its start stays.

use serde_json::{Map, Value as Json, json};

use super::Facet;
use super::prices::{WITHOUT_DEFAULT_CURRENCY, note};
use crate::catalog::price::{PriceEdit, Prices, Role, Side};
use crate::catalog::tier::{self, Tier};
use crate::catalog::{Entity, Id, Place, Reference, Slot, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{CLEAR, Cell, Column, Field, Kind, NumberStyle, Quantities, RowError, TierItem, identify, quote};
use crate::resolver::Lookup;

pub struct Tiers {
    column: Column,
    fields: &'static [Field],
    rule: Slot,
    from: Slot,
    to: Slot,
    price: Slot,
    tax: Place,
}

/// The tiers of each rule that a cell names.
type Named = Vec<(Id, Vec<Tier>)>;

impl Tiers {
    pub fn new(column: &Column, blueprint: &Blueprint, layout: &mut Layout) -> Self {
        let part = layout.shape.part(&tables::PRODUCT_PRICE);
        let [rule, from, to, price] =
            ["rule_id", "quantity_start", "quantity_end", "price"].map(|name| layout.shape.slot(part, name));
        Self {
            column: column.clone(),
            fields: blueprint.fields,
            rule,
            from,
            to,
            price,
            tax: layout.shape.place("tax_id"),
        }
    }

    fn read_item(&self, item: &str, edit: &Edit, named: &mut Named) -> Result<(), String> {
        let TierItem { rule, quantities, amounts, currency } = TierItem::read(item, edit.syntax())?;
        let tiers = self.tiers_of(&rule, edit, named)?;
        let Some(quantities) = quantities else { return Ok(()) };
        let tier = tier_at(tiers, quantities);
        for (name, amount) in ["price", "price_net"].into_iter().zip(amounts) {
            self.read_price(tier, &format!("{name}.{currency}"), amount, edit.numbers(&self.column), edit)?;
        }
        Ok(())
    }

    /// Its keys are `rule`, `from`, `to` and the names of the price columns.
    fn read_object(&self, object: &Map<String, Json>, edit: &Edit, named: &mut Named) -> Result<(), String> {
        let text = |value: Option<&Json>| match value {
            None | Some(Json::Null) => String::new(),
            Some(Json::String(text)) => text.clone(),
            Some(other) => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
        };
        let [rule, from, to] = ["rule", "from", "to"].map(|key| text(object.get(key)));
        let tier = tier_at(self.tiers_of(&rule, edit, named)?, Quantities::read(&from, &to)?);
        for (key, value) in object.iter().filter(|(key, _)| !["rule", "from", "to"].contains(&key.as_str())) {
            let amount = if value.is_null() { CLEAR.into() } else { text(Some(value)) };
            self.read_price(tier, key, &amount, NumberStyle::Customary, edit)?;
        }
        Ok(())
    }

    fn read_price(
        &self,
        tier: &mut Tier,
        key: &str,
        amount: &str,
        numbers: NumberStyle,
        edit: &Edit,
    ) -> Result<(), String> {
        let unknown =
            |hint: Option<String>| format!("has the unknown price {} ({})", quote(key), hint.unwrap_or_default());
        let column = identify(key, self.fields, &edit.context.scene.shop).map_err(unknown)?;
        if column.field.column != "price" {
            return Err(unknown(Some("a tier has price, list_price and regulation_price".into())));
        }
        let change = entry(&mut tier.prices, column.currency, PriceEdit::default);
        let before = *change;
        note(change, &column, Cell::of(amount), numbers, &edit.context.scene.shop)
            .map_err(|reason| format!("has {}, which {reason}", quote(amount)))?;
        if change.contradicts(&before) {
            return Err(format!("gives a second price for the tier from {}", tier.from));
        }
        Ok(())
    }

    fn tiers_of<'n>(&self, rule: &str, edit: &Edit, named: &'n mut Named) -> Result<&'n mut Vec<Tier>, String> {
        let is_used = |rule| !self.stored(rule, &edit.entity).is_empty();
        let rule =
            edit.context.resolver.resolve(Lookup::new(Reference::Rule, rule).preferring(&is_used), &mut Vec::new())?;
        Ok(entry(named, rule, Vec::new))
    }

    /// The start and the row of each tier that the product has under the rule.
    fn stored(&self, rule: Id, product: &Entity) -> Vec<(i64, Id)> {
        let rows = product.keys(self.rule.part).filter(|&row| product.get(self.rule.at(row)).id() == Some(rule));
        let mut tiers: Vec<_> = rows.map(|row| (product.get(self.from.at(row)).int().unwrap_or(1), row)).collect();
        tiers.sort_unstable();
        tiers
    }

    fn write(&self, rule: Id, mut tiers: Vec<Tier>, edit: &mut Edit) -> Result<(), String> {
        let stored = self.stored(rule, &edit.entity);
        let replaces = if tiers.is_empty() { edit.may_remove() } else { edit.replaces_lists() };
        for &(from, _) in stored.iter().filter(|_| !replaces) {
            if tiers.iter().all(|tier| tier.from != from) {
                tiers.push(Tier { from, to: None, prices: Vec::new() });
            }
        }
        tiers.sort_by_key(|tier| tier.from);
        let ranges: Vec<_> = tiers.iter().map(|tier| (tier.from, tier.to)).collect();
        let stored_ranges: Vec<_> =
            stored.iter().map(|&(from, row)| (from, edit.entity.get(self.to.at(row)).int())).collect();
        // Ranges that are stored as the file spells them stay, even odd ones.
        let ends =
            if ranges == stored_ranges { ranges.iter().map(|(_, to)| *to).collect() } else { tier::ends(&ranges)? };

        let mut kept = Vec::new();
        for (tier, end) in tiers.iter().zip(ends) {
            let row = stored.iter().find(|(from, _)| *from == tier.from).map_or_else(Id::generate, |(_, row)| *row);
            let mut prices = Prices::read(edit.entity.get(self.price.at(row)));
            let in_tier = |reason: &dyn std::fmt::Display| format!("has a tier from {} that {reason}", tier.from);
            for (currency, change) in &tier.prices {
                prices.apply(*currency, change, edit.tax_rate).map_err(|problem| in_tier(&problem))?;
            }
            if prices.is_empty() || prices.lacks_default_currency() {
                return Err(in_tier(&WITHOUT_DEFAULT_CURRENCY));
            }
            edit.entity.set(self.rule.at(row), rule);
            edit.entity.set(self.from.at(row), tier.from);
            edit.entity.set(self.to.at(row), end);
            if let Some(value) = prices.changed() {
                let before = Prices::read(edit.entity.get(self.price.at(row)));
                if tier.prices.iter().any(|(currency, _)| prices.has_parted(&before, *currency, Role::Price)) {
                    let reason =
                        in_tier(&"has a net which no longer fits its gross; __CLEAR__ as the net derives it anew");
                    edit.warn(&self.column, edit.record.get(self.column.index), reason);
                }

                edit.entity.set(self.price.at(row), value);
            }
            kept.push(row);
        }
        for (_, row) in stored.into_iter().filter(|(_, row)| replaces && !kept.contains(row)) {
            edit.entity.remove(self.rule.part, row);
        }
        Ok(())
    }
}

impl Facet for Tiers {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        let cell = edit.cell(&self.column);
        if cell == Cell::Clear && edit.may_remove() {
            edit.entity.clear(self.rule.part);
        }
        let Some(cell) = cell.text() else { return Ok(()) };
        let mut named = Named::new();
        if is_json(cell) {
            let objects: Vec<Map<String, Json>> = serde_json::from_str(cell)
                .map_err(|cause| self.column.error(cell, format_args!("is not a JSON list of tiers: {cause}")))?;
            for object in objects {
                let read = self.read_object(&object, edit, &mut named);
                read.map_err(|reason| self.column.error(&Json::from(object).to_string(), reason))?;
            }
        } else {
            for item in edit.syntax().items(cell) {
                self.read_item(item, edit, &mut named).map_err(|reason| self.column.error(item, reason))?;
            }
        }
        named
            .into_iter()
            .try_for_each(|(rule, tiers)| self.write(rule, tiers, edit))
            .map_err(|reason| self.column.error(cell, reason))
    }

    /// As a list, unless a tier has more than its form holds.
    fn export(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let int = |slot: Slot, row| entity.get(slot.at(row)).int();
        let rule_of = |row| resolver.name_of(entity.get(self.rule.at(row)).id().unwrap_or_default());
        let tax_rate = entity.get(self.tax).id().and_then(|tax| resolver.tax_rate(tax));
        let mut rows: Vec<Id> = entity.keys(self.rule.part).collect();
        rows.sort_by_key(|&row| (rule_of(row), int(self.from, row)));
        let (mut items, mut objects, mut fits_list) = (Vec::new(), Vec::new(), true);
        for row in rows {
            let (rule, from, to) = (rule_of(row), int(self.from, row).unwrap_or(1), int(self.to, row));
            let range = to.map_or_else(|| from.to_string(), |to| format!("{from}-{to}"));
            let (prices, mut object) =
                (Prices::read(entity.get(self.price.at(row))), json!({"rule": rule, "from": from, "to": to}));
            for (code, currency) in &scene.shop.currencies {
                let suffix = |mark: char| {
                    if *currency == Id::DEFAULT_CURRENCY { String::new() } else { format!("{mark}{code}") }
                };
                let [Some(gross), Some(net)] =
                    [Side::Gross, Side::Net].map(|side| prices.amount(*currency, Role::Price, side))
                else {
                    continue;
                };
                // A net that merely follows is left out, so that it also follows a gross that someone edits.
                let is_stated = |role| !prices.is_derived(*currency, role, tax_rate);
                let net = if is_stated(Role::Price) { format!(":{}", cells.spell(net)) } else { String::new() };
                let gross = cells.spell(gross);
                items.push(format!("{}:{range}:{gross}{net}{}", scene.syntax.escape_part(rule), suffix(':')));
                for field in self.fields.iter().filter(|field| field.column == "price") {
                    if let Kind::Price(role, side) = field.kind
                        && (side == Side::Gross || is_stated(role))
                        && let Some(amount) = prices.amount(*currency, role, side)
                    {
                        object[format!("{}{}", field.name, suffix('.'))] = amount.into();
                        fits_list &= role == Role::Price;
                    }
                }
            }
            objects.push(object);
        }
        match items.join(scene.syntax.delimiter()) {
            list if list.is_empty() => {}
            list if fits_list && !is_json(&list) && !self.column.field.name.ends_with("json") => {
                cells.put(&self.column, &list)
            }
            _ => cells.put(&self.column, &Json::from(objects).to_string()),
        }
    }
}

/// A rule's name may begin with a bracket too.
fn is_json(cell: &str) -> bool {
    cell.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

fn tier_at(tiers: &mut Vec<Tier>, Quantities { from, to }: Quantities) -> &mut Tier {
    let index = tiers.iter().position(|tier| tier.from == from).unwrap_or_else(|| {
        tiers.push(Tier { from, to, prices: Vec::new() });
        tiers.len() - 1
    });
    tiers[index].to = to.or(tiers[index].to);
    &mut tiers[index]
}

fn entry<T>(entries: &mut Vec<(Id, T)>, id: Id, new: impl FnOnce() -> T) -> &mut T {
    let index = entries.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
        entries.push((id, new()));
        entries.len() - 1
    });
    &mut entries[index].1
}
