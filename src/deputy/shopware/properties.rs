//! `id;color_hex_code;name;position;group_id;…`: an option, and with it its group.

use std::sync::LazyLock;

use super::keyed::{Keyed, Revised, Shelf, Species};
use crate::catalog::{Id, Place, Reference, tables};
use crate::channel::Backend;
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::metadata::{DISPLAY_TYPE, NAME, SORTING_TYPE, owe_changes};
use crate::deputy::{Accepted, Agent, Blueprint, Comparison, Context, Deputy, Effect, MediaColumns, Pace};
use crate::error::Result;
use crate::mapping::{Column, Field, Kind, Preset, RowError};
use crate::source::Record;

const POSITION: Field = Field::new("position", Kind::ANY_INTEGER).translated().preset(Preset::Int(1));

static OPTION: Species = Species {
    noun: "option",
    fields: &[
        Field::new("id", Kind::Key),
        Field::new("color_hex_code", Kind::Text),
        NAME,
        POSITION,
        Field::new("custom_fields", Kind::CustomFields).translated(),
        Field::new("group_id", Kind::Key).stored_in("property_group_id").required(),
    ],
    links: &[],
    traits: &["group_id", "name"],
    product: None,
};

static GROUP: Species = Species {
    noun: "property group",
    fields: &[
        Field::new("group_id", Kind::Key),
        Field { name: "group_display_type", ..DISPLAY_TYPE },
        Field { name: "group_sorting_type", ..SORTING_TYPE },
        Field { name: "group_name", ..NAME },
        Field::new("group_description", Kind::Text).stored_in("description").translated(),
        Field { name: "group_position", ..POSITION },
    ],
    links: &[],
    traits: &["group_name"],
    product: None,
};

static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| [OPTION.fields, &GROUP.fields[1..], &super::MEDIA].concat());

pub static AGENT: LazyLock<Agent> = LazyLock::new(|| super::agent("properties", &FIELDS, deputy));

struct Properties {
    options: Keyed,
    groups: Keyed,
    group: Place,
    group_columns: Vec<Column>,
    media: Option<MediaColumns>,
}

fn deputy(blueprint: &mut Blueprint) -> Result<Box<dyn Deputy>> {
    let mut layout = Layout::new(&tables::PROPERTY_OPTION, &tables::PROPERTY_OPTION_TRANSLATION);
    Ok(Box::new(Properties {
        group: OPTION.place("group_id", &mut layout),
        group_columns: blueprint.columns.iter().filter(|it| it.field.name.starts_with("group_")).cloned().collect(),
        media: MediaColumns::new(blueprint, &tables::PROPERTY_OPTION),
        options: Keyed::new(&OPTION, blueprint, layout)?,
        groups: Keyed::new(
            &GROUP,
            blueprint,
            Layout::new(&tables::PROPERTY_GROUP, &tables::PROPERTY_GROUP_TRANSLATION),
        )?,
    }))
}

impl Properties {
    fn has_group(&self, record: &Record) -> bool {
        self.group_columns.iter().any(|column| column.cell(record).text().is_some())
    }

    fn apply(
        &self,
        record: &Record,
        [options, groups]: &mut [Shelf; 2],
        context: Context,
    ) -> Result<Accepted, RowError> {
        let passes_over = |is_new| context.scene.options.mode.passes_over(is_new);
        if self.options.id(record).is_some_and(|id| passes_over(options.entities.index_of(id).is_none())) {
            return Ok(options.skipped(record));
        }
        let group = self.has_group(record).then(|| groups.revise(record, |_| false, |_| Ok(()))).transpose()?.flatten();
        let join = |edit: &mut Edit| self.join(group.as_ref().map(|it| it.edit.entity.id()), edit);
        let Some(option) = options.revise(record, passes_over, join)? else { return Ok(options.skipped(record)) };
        let mut accepted = options.put_back(option);
        if let Some(mut group) = group.map(|group: Revised| groups.put_back(group)) {
            accepted.warnings.append(&mut group.warnings);
            accepted.entries.append(&mut group.entries);
            if accepted.effect == Effect::Unchanged && group.effect != Effect::Unchanged {
                accepted.effect = Effect::Updated;
            }
        }
        Ok(accepted)
    }

    fn join(&self, group: Option<Id>, edit: &mut Edit) -> Result<(), RowError> {
        match group {
            Some(group) if edit.is_new => edit.entity.set(self.group, group),
            Some(_) if edit.entity.get(self.group).id() != group => {
                return Err(RowError("it names another group than the option's, which cannot move".into()));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Deputy for Properties {
    fn pace(&self) -> Pace {
        Pace::Whole
    }

    fn media(&self) -> Option<&MediaColumns> {
        self.media.as_ref()
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let groups = self.groups.open(records.iter().filter(|record| self.has_group(record)), context, backend)?;
        let mut shelves = [self.options.open(records.iter(), context, backend)?, groups];
        let outcomes = records.iter().map(|record| self.apply(record, &mut shelves, context)).collect();
        let mut comparison = Comparison { outcomes, ..Comparison::default() };
        let [options, groups] = shelves;
        for (shelf, reference) in [(groups, Reference::PropertyGroup), (options, Reference::PropertyOption)] {
            let changed = shelf.finish(&mut comparison).into_iter();
            let changed: Vec<_> = changed.filter_map(|it| Some((it.revision.before?.id(), it.differences))).collect();
            owe_changes(reference, &changed, context, &mut comparison.owed, backend)?;
        }
        Ok(comparison)
    }
}
