//! The rows of one type.

use super::fields::{MANUFACTURER_WITH_ONE_LINK, RowType};
use super::sets::SetEntities;
use crate::catalog::custom_field::{FieldType, IMPORT_SET};
use crate::catalog::{Entity, Id, Place, Reference, Slot, tables};
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::deputy::register::{Register, Target};
use crate::deputy::{Blueprint, Context};
use crate::error::Result;
use crate::mapping::{Column, RowError};
use crate::resolver::{Detail, Lookup, Needs, Renames};
use crate::source::Record;

pub struct Section {
    pub row_type: &'static RowType,
    pub key: Column,
    owner: Option<Column>,
    pub register: Register,
    particular: Particular,
}

enum Particular {
    None,
    /// An option's position, which each of its translations must have.
    Position(Slot),
    Set(SetEntities),
    Field {
        set: Place,
        kind: Option<Column>,
    },
}

impl Section {
    /// `None` if the file lacks the column that names such entities.
    pub fn new(row_type: &'static RowType, blueprint: &mut Blueprint) -> Result<Option<Self>> {
        let Some(key) = blueprint.column(row_type.key).cloned() else { return Ok(None) };
        let mut layout = Layout::new(row_type.tables.0, row_type.tables.1);
        let (mut fields, shape) = (row_type.fields, &mut layout.shape);
        let particular = match row_type.reference {
            Reference::PropertyOption => {
                let translations = shape.part(&tables::PROPERTY_OPTION_TRANSLATION);
                Particular::Position(shape.slot(translations, "position"))
            }
            Reference::CustomFieldSet => Particular::Set(SetEntities::new(blueprint, shape)),
            Reference::CustomField => {
                Particular::Field { set: shape.place("set_id"), kind: blueprint.column("custom_field_type").cloned() }
            }
            _ => Particular::None,
        };
        if row_type.reference == Reference::Manufacturer
            && blueprint.backend.describe(row_type.tables.1.name)?.column("link").is_none()
        {
            fields = MANUFACTURER_WITH_ONE_LINK;
        }
        let owner = row_type.owner.and_then(|name| blueprint.column(name)).cloned();
        let mut register = blueprint.with_fields(fields, |blueprint| Register::new(blueprint, layout))?;
        let entities =
            blueprint.column("custom_field_set_entities").filter(|_| matches!(particular, Particular::Set(_)));
        register.columns.extend(owner.iter().chain(entities).cloned());
        Ok(Some(Self { row_type, key, owner, register, particular }))
    }

    /// With the group or set that the row puts it in.
    pub fn target(
        &self,
        record: &Record,
        context: Context,
        renames: &mut Renames,
    ) -> Result<(Target, Option<Id>), RowError> {
        let (name, mut needs) = (self.key.key(record)?, Needs::new());
        let mut lookup = Lookup::new(self.row_type.reference, name);
        if let Particular::Field { kind, .. } = &self.particular {
            return self.field(
                lookup,
                kind.as_ref().and_then(|kind| kind.cell(record).text()),
                record,
                context,
                renames,
            );
        }
        if self.row_type.owner.is_some() {
            let column = self.owner.as_ref().ok_or_else(|| self.key.error(name, "needs the column group_name"))?;
            let group = column.key(record)?;
            let found =
                renames.resolve(context.resolver, Lookup::new(Reference::PropertyGroup, group), None, &mut needs);
            lookup = lookup.within(found.map_err(|reason| column.error(group, reason))?);
        }
        let id = renames.resolve(context.resolver, lookup, self.register.new_name(record), &mut needs);
        Ok((Target { id: id.map_err(|reason| self.key.error(name, reason))?, needs }, None))
    }

    fn field(
        &self,
        lookup: Lookup,
        kind: Option<&str>,
        record: &Record,
        context: Context,
        renames: &mut Renames,
    ) -> Result<(Target, Option<Id>), RowError> {
        let (resolver, mut needs) = (context.resolver, Needs::new());
        let error = |reason: String| self.key.error(lookup.name, reason);
        let known = renames.find(resolver, lookup).map_err(error)?;
        let set_name =
            self.owner.as_ref().and_then(|column| column.cell(record).text()).or(known.is_none().then_some(IMPORT_SET));
        let set = set_name.map(|name| resolver.resolve(Lookup::new(Reference::CustomFieldSet, name), &mut needs));
        let set = set.transpose().map_err(|reason| error(format!("has a set that {reason}")))?;
        if let Some(draft) = known.and_then(|id| resolver.drafted(id)) {
            needs.push(draft.scope);
        }
        let id = match known {
            Some(id) => id,
            None => {
                let kind = FieldType::stored(&kind.unwrap_or("text").trim().to_lowercase(), &Default::default());
                resolver
                    .draft(lookup.within(set.unwrap_or_default()), Detail::CustomField(kind), &mut needs)
                    .map_err(error)?
            }
        };
        renames.add(lookup, id);
        needs.push(id);
        Ok((Target { id, needs }, set))
    }

    /// The cells that no facet fills.
    pub fn export_own(&self, entity: &Entity, Context { scene, resolver, .. }: Context, cells: &mut Cells) {
        let owner = match &self.particular {
            Particular::Set(entities) => return entities.export(entity, &scene.syntax, cells),
            Particular::Field { set, .. } => entity.get(*set).id(),
            _ => resolver.scope_of(entity.id()),
        };
        self.owner.iter().for_each(|column| cells.put(column, &resolver.name_or_drafted(owner.unwrap_or_default())));
    }

    pub fn complete(&self, edit: &mut Edit, before: &Entity, set: Option<Id>) -> Result<(), RowError> {
        match &self.particular {
            Particular::None => {}
            Particular::Position(slot) => {
                let [former, position] =
                    [before, &edit.entity].map(|option| option.get(slot.at(Id::SYSTEM_LANGUAGE)).int());
                for place in Vec::from_iter(edit.entity.keys(slot.part).map(|language| slot.at(language))) {
                    if edit.entity.get(place).int().is_none_or(|own| Some(own) == former) {
                        edit.entity.set(place, position.unwrap_or(1));
                    }
                }
            }
            Particular::Set(entities) => entities.apply(edit)?,
            Particular::Field { set: place, .. } => set.into_iter().for_each(|set| edit.entity.set(*place, set)),
        }
        Ok(())
    }
}
