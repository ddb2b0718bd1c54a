//! Rules, found by their name.

use super::blueprint::Layout;
use super::export::{Filter, Sheet};
use super::register::{Register, Target};
use super::{Agent, Blueprint, Comparison, Context, Deputy, Pace};
use crate::catalog::{Id, Reference, Work, tables};
use crate::channel::Backend;
use crate::error::Result;
use crate::mapping::{Cell, Column, Field, Kind, Preset, RowError};
use crate::resolver::Lookup;
use crate::source::Record;

pub static AGENT: Agent = Agent {
    data_type: "rules",
    fields: &[
        Field::new("name", Kind::Key),
        Field::new("priority", Kind::ANY_INTEGER).preset(Preset::Int(1)).required(),
        Field::new("description", Kind::Text),
        Field::new("conditions", Kind::Conditions),
        Field::new("areas", Kind::Json).derived(),
        Field::new("module_types", Kind::Json),
    ],
    keys: &["name"],
    leading: &[],
    omitted: &[],
    creates: &[Reference::Rule],
    example: &[
        ("name", &["Cart from 100", "Everyone"]),
        ("priority", &["10", "1"]),
        ("description", &["For tier prices and free shipping", "Matches each cart"]),
        ("conditions", &[r#"[{"type":"cartCartAmount","value":{"operator":">=","amount":100}}]"#, "[]"]),
    ],
    deputy,
};

struct RuleDeputy {
    name: Column,
    conditions: Option<Column>,
    register: Register,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    Ok(Box::new(RuleDeputy {
        name: blueprint.required_column("name")?,
        conditions: blueprint.column("conditions").cloned(),
        register: Register::new(blueprint, Layout::new(&tables::RULE, &tables::RULE))?,
    }))
}

impl RuleDeputy {
    fn target(&self, record: &Record, context: Context) -> Result<Target, RowError> {
        let (name, mut needs) = (self.name.key(record)?, Vec::new());
        let id = context.resolver.resolve(Lookup::new(Reference::Rule, name), &mut needs);
        Ok(Target { id: id.map_err(|reason| self.name.error(name, reason))?, needs })
    }
}

impl Deputy for RuleDeputy {
    fn pace(&self) -> Pace {
        Pace::Whole
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let targets: Vec<_> = records.iter().map(|record| self.target(record, context)).collect();
        let mut rules = self.register.open(targets.iter().flatten().map(|target| target.id), context, backend)?;
        let mut comparison = Comparison::default();
        for (record, target) in records.iter().zip(targets) {
            // A rule without conditions matches everyone, which a mistyped name must not bring about.
            let has_conditions = self.conditions.as_ref().is_some_and(|column| column.cell(record) != Cell::Blank);
            let lacking = || {
                self.name.error(
                    record.get(self.name.index),
                    "is not in the shop, and a new rule needs conditions; [] always matches",
                )
            };
            let outcome = target.and_then(|target| {
                rules.apply(
                    record,
                    target,
                    |edit, _| if edit.is_new && !has_conditions { Err(lacking()) } else { Ok(()) },
                )
            });
            comparison.outcomes.push(outcome);
        }
        for (rule, _) in rules.finish(&mut comparison) {
            comparison.owed.add(Work::Rules, rule);
        }
        Ok(comparison)
    }

    fn export(&self, filter: &Filter, context: Context, backend: &mut dyn Backend, sheet: &mut Sheet) -> Result<()> {
        filter.allow_only(&["--changed-since"])?;
        let rules: Vec<Id> = context.resolver.all(Reference::Rule).into_iter().map(|(id, _)| id).collect();
        self.register.export((&rules, filter.changed()), context, backend, sheet, |rule, sheet| {
            sheet.put(&self.name, context.resolver.name_of(rule.id()))
        })
    }
}
