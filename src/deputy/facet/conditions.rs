use serde_json::json;

use super::Facet;
use crate::catalog::condition::{Condition, MAX_DEPTH};
use crate::catalog::{Entity, Id, Place, Slot, Value, tables};
use crate::deputy::Context;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Cell, Column, RowError};

/// A rule's conditions. A tree that differs replaces the stored one.
pub struct Conditions {
    column: Column,
    kind: Slot,
    parent: Slot,
    position: Slot,
    value: Slot,
    script: Slot,
    payload: Place,
    invalid: Place,
}

impl Conditions {
    pub fn new(column: &Column, layout: &mut Layout) -> Self {
        let shape = &mut layout.shape;
        let part = shape.part(&tables::RULE_CONDITION);
        let [kind, parent, position, value, script] =
            ["type", "parent_id", "position", "value", "script_id"].map(|name| shape.slot(part, name));
        let [payload, invalid] = ["payload", "invalid"].map(|name| shape.place(name));
        Self { column: column.clone(), kind, parent, position, value, script, payload, invalid }
    }

    fn stored(&self, rule: &Entity) -> Condition {
        Condition::all_of(self.children(rule, None, 0))
    }

    fn children(&self, rule: &Entity, parent: Option<Id>, depth: usize) -> Vec<Condition> {
        let is_child = |row: &Id| depth < 2 * MAX_DEPTH && rule.get(self.parent.at(*row)).id() == parent;
        let mut rows: Vec<Id> = rule.keys(self.kind.part).filter(is_child).collect();
        rows.sort_by_key(|&row| (rule.get(self.position.at(row)).int(), row));
        let condition = |row: Id| Condition {
            kind: rule.get(self.kind.at(row)).text().unwrap_or_default().into(),
            value: rule.get(self.value.at(row)).json().unwrap_or_default(),
            script_id: rule.get(self.script.at(row)).id(),
            children: self.children(rule, Some(row), depth + 1),
        };
        rows.into_iter().map(condition).collect()
    }

    fn store(&self, condition: &Condition, parent: Option<Id>, position: i64, rule: &mut Entity) {
        let row = Id::generate();
        rule.set(self.kind.at(row), &*condition.kind);
        rule.set(self.parent.at(row), parent);
        rule.set(self.position.at(row), position);
        rule.set(self.value.at(row), (!condition.value.is_null()).then(|| Value::from_json(&condition.value)));
        rule.set(self.script.at(row), condition.script_id);
        condition.children.iter().zip(0..).for_each(|(child, position)| self.store(child, Some(row), position, rule));
    }

    fn replace(&self, cell: &str, edit: &mut Edit) -> Result<(), String> {
        let tree = Condition::read(cell)?;
        if !edit.is_new && tree.same_as(&self.stored(&edit.entity)) {
            return Ok(());
        }
        tree.check(0)?;
        if edit.context.scene.host.rule_conditions {
            let item = || json!({"row": edit.record.row, "conditions": tree.flattened()});
            let verdict = edit.context.inquiry.verdict("ruleConditions", (edit.record.row, [None; 2]), item);
            verdict.map_err(|reason| format!("is refused by Shopware: {reason}"))?;
        }
        edit.entity.clear(self.kind.part);
        self.store(&tree, None, 0, &mut edit.entity);
        // `RulePayloadSubscriber` builds a missing payload on load, so the old conditions end with this commit.
        edit.entity.set(self.payload, Value::Null);
        edit.entity.set(self.invalid, 0);
        Ok(())
    }
}

impl Facet for Conditions {
    fn apply(&self, edit: &mut Edit) -> Result<(), RowError> {
        match edit.cell(&self.column) {
            Cell::Blank => Ok(()),
            Cell::Clear => Err(Edit::refuse_clearing(&self.column)),
            Cell::Text(cell) => self.replace(cell, edit).map_err(|reason| self.column.error(cell, reason)),
        }
    }

    fn export(&self, entity: &Entity, _: Context, cells: &mut Cells) {
        cells.put(&self.column, &self.stored(entity).text());
    }
}
