//! Entities that a row names by id. A row without one goes by what else tells such entities apart.

use foldhash::{HashMap, HashSet};

use crate::catalog::{Entity, Id, Place, Revision, Table, Value};
use crate::channel::{Backend, Select};
use crate::deputy::blueprint::Layout;
use crate::deputy::edit::Edit;
use crate::deputy::register::Register;
use crate::deputy::workset::Workset;
use crate::deputy::{Accepted, Blueprint, Comparison, Context, Effect};
use crate::error::Result;
use crate::mapping::{Cell, Column, Field, RowError, scalar};
use crate::source::Record;

/// Fields are given by their names.
pub struct Species {
    pub noun: &'static str,
    /// The first is the id.
    pub fields: &'static [Field],
    /// The fields that hold the id of another entity, with its table and noun.
    pub links: &'static [(&'static str, &'static str, &'static str)],
    /// What stands in for a missing id.
    pub traits: &'static [&'static str],
    /// The field of the product that it belongs to, if there is one.
    pub product: Option<&'static str>,
}

pub struct Keyed {
    species: &'static Species,
    pub register: Register,
    pub id: Option<Column>,
    links: Vec<Link>,
    traits: Vec<Place>,
    required: Vec<(Place, &'static str)>,
}

struct Link {
    column: Column,
    place: Place,
    table: &'static str,
    noun: &'static str,
}

/// The entities of one comparison.
pub struct Shelf<'a> {
    keyed: &'a Keyed,
    context: Context<'a>,
    pub entities: Workset<'a>,
    by_traits: Option<HashMap<Vec<Value>, Vec<usize>>>,
    /// Those that the rows link to and the shop has, by table.
    targets: HashSet<(&'static str, Id)>,
    failed: HashSet<Id>,
}

/// A row as applied to its entity, which stays as it is until this is put back.
pub struct Revised<'r> {
    pub edit: Edit<'r>,
    pub index: Option<usize>,
}

/// An entity that is new or changed.
pub struct Change<'a> {
    pub revision: Revision<'a>,
    pub differences: Vec<(&'static str, &'static str)>,
}

impl Species {
    pub fn place(&self, name: &str, layout: &mut Layout) -> Place {
        let field = self.fields.iter().find(|field| field.name == name).unwrap_or(&self.fields[0]);
        layout.place_of(field, Id::SYSTEM_LANGUAGE)
    }
}

impl Keyed {
    pub fn new(species: &'static Species, blueprint: &mut Blueprint, mut layout: Layout) -> Result<Self> {
        blueprint.with_fields(species.fields, |blueprint| {
            let link = |&(name, table, noun): &_| {
                let column = blueprint.column(name)?;
                Some(Link { column: column.clone(), place: layout.place(column), table, noun })
            };
            let links = species.links.iter().filter_map(link).collect();
            let required = species.fields.iter().filter(|field| field.required);
            Ok(Self {
                species,
                id: blueprint.column(species.fields[0].name).cloned(),
                links,
                traits: species.traits.iter().map(|name| species.place(name, &mut layout)).collect(),
                required: required.map(|field| (species.place(field.name, &mut layout), field.name)).collect(),
                register: Register::new(blueprint, layout)?,
            })
        })
    }

    pub fn id(&self, record: &Record) -> Option<Id> {
        self.id.as_ref()?.cell(record).text().map(Id::named)
    }

    pub fn column(&self, link: &str) -> Option<&Column> {
        self.links.iter().map(|it| &it.column).find(|column| column.field.name == link)
    }

    pub fn linked(&self, link: &str, record: &Record) -> Option<Id> {
        self.column(link)?.cell(record).text().map(Id::named)
    }

    fn table(&self) -> &'static Table {
        self.register.shape.root().table
    }

    pub fn open<'a, 'r>(
        &'a self,
        records: impl Iterator<Item = &'r Record> + Clone,
        context: Context<'a>,
        backend: &mut dyn Backend,
    ) -> Result<Shelf<'a>> {
        let mut entities = Workset::new(&self.register.shape, context.lock, true);
        let without_id = || records.clone().filter(|record| self.id(record).is_none());
        let needs_traits = without_id().next().is_some();
        if let Some(product) = self.species.product {
            let products = without_id().filter_map(|record| self.linked(product, record));
            entities.load(product, products.map(Value::from).collect(), backend)?;
        } else if needs_traits {
            entities.load_selected(|all| all, backend)?;
        }
        entities.load_ids(records.clone().filter_map(|record| self.id(record)), backend)?;

        let mut targets = HashSet::default();
        for Link { column, table, .. } in &self.links {
            let named = records.clone().filter_map(|record| column.cell(record).text()).map(Id::named);
            let found = backend.select(Select::new(*table, ["id"]).among("id", named))?;
            targets.extend(found.cells.iter().filter_map(|id| Some((*table, id.id()?))));
        }
        let by_traits = needs_traits.then(HashMap::default);
        let mut shelf = Shelf { keyed: self, context, entities, by_traits, targets, failed: HashSet::default() };
        (0..shelf.entities.len()).for_each(|index| shelf.note_traits(index));
        Ok(shelf)
    }
}

impl<'a> Shelf<'a> {
    /// `begin` runs between the links and the other cells. `None` if `passes_over` the entity, by whether it is new.
    pub fn revise<'r>(
        &self,
        record: &'r Record,
        passes_over: impl Fn(bool) -> bool,
        begin: impl Fn(&mut Edit) -> Result<(), RowError>,
    ) -> Result<Option<Revised<'r>>, RowError>
    where
        'a: 'r,
    {
        let id = self.keyed.id(record);
        let index = match id {
            Some(id) => self.entities.index_of(id),
            None => self.alike(&self.edit(record, None, &begin)?.entity)?,
        };
        if passes_over(index.is_none()) {
            return Ok(None);
        }
        let edit = self.edit(record, index, &begin)?;
        let missing = self.keyed.required.iter().filter(|(place, _)| edit.is_new && edit.entity.get(*place).is_null());
        let missing: Vec<&str> = missing.map(|(_, name)| *name).collect();
        if missing.is_empty() {
            return Ok(Some(Revised { edit, index }));
        }
        let reason = format!("a new {} needs {}", self.keyed.species.noun, missing.join(" and "));
        Err(match self.keyed.id.as_ref().filter(|_| id.is_some()) {
            Some(column) => column.error(record.get(column.index), format_args!("is not in the shop, and {reason}")),
            None => RowError(format!("it has no {}, and {reason}", self.keyed.species.fields[0].name)),
        })
    }

    pub fn put_back(&mut self, Revised { mut edit, index }: Revised) -> Accepted {
        let Keyed { register, links, .. } = self.keyed;
        let name = |entity: &Entity| register.name_of(entity).unwrap_or_default().into();
        register.portray(&mut edit, index.map(|index| self.entities.get(index)), name, |entity, cells| {
            for Link { column, place, .. } in links {
                entity.get(*place).id().inspect(|id| cells.put(column, &id.to_string()));
            }
        });
        let Edit { entity, accepted, .. } = edit;
        let effect = match index {
            Some(index) if self.entities.replace(index, entity.clone()) => Effect::Updated,
            Some(_) => Effect::Unchanged,
            None => {
                self.targets.insert((self.keyed.table().name, entity.id()));
                let index = self.entities.add(entity);
                self.note_traits(index);
                Effect::Created
            }
        };
        Accepted { effect, ..accepted }
    }

    /// With the entity, if the shop has it: one that a run has created may still lack its image.
    pub fn skipped(&self, record: &Record) -> Accepted {
        let stored = self.keyed.id(record).filter(|&id| self.entities.index_of(id).is_some());
        Accepted { entity: stored.unwrap_or_default(), ..Accepted::skipped() }
    }

    pub fn note_failure(&mut self, record: &Record) {
        self.failed.extend(self.keyed.id(record));
    }

    /// Adds the writes.
    pub fn finish(&self, comparison: &mut Comparison) -> Vec<Change<'_>> {
        let shape = &self.keyed.register.shape;
        let write = |(_, revision): (usize, Revision<'_>)| revision.write(shape, &mut comparison.changes);
        let differences: Vec<_> = self.entities.revisions().map(write).collect();
        let changes = self
            .entities
            .revisions()
            .zip(differences)
            .map(|((_, revision), differences)| Change { revision, differences });
        let changes: Vec<_> = changes.filter(|change| !change.differences.is_empty()).collect();
        comparison.touched.extend(changes.iter().map(|change| (self.keyed.table().name, change.revision.after.id())));
        changes
    }

    fn edit<'r>(
        &self,
        record: &'r Record,
        index: Option<usize>,
        begin: impl Fn(&mut Edit) -> Result<(), RowError>,
    ) -> Result<Edit<'r>, RowError>
    where
        'a: 'r,
    {
        let Keyed { register, links, id: id_column, .. } = self.keyed;
        let entity = match index {
            Some(index) => self.entities.get(index).clone(),
            None => {
                if let Some(column) = id_column {
                    let id = record.get(column.index);
                    scalar::check_identifier(id).map_err(|reason| column.error(id, reason))?;
                }
                let mut entity = Entity::blank(&register.shape, self.keyed.id(record).unwrap_or_else(Id::generate));
                register.presets.apply(&mut entity, false);
                entity
            }
        };
        let mut edit = Edit::new(record, Context { rough: false, ..self.context }, entity, index.is_none());
        links.iter().try_for_each(|link| self.follow(link, &mut edit))?;
        begin(&mut edit)?;
        register.facets.apply(&mut edit)?;
        Ok(edit)
    }

    fn follow(&self, Link { column, place, table, noun }: &Link, edit: &mut Edit) -> Result<(), RowError> {
        let target = match edit.cell(column) {
            Cell::Blank => return Ok(()),
            Cell::Clear if column.field.required => return Err(Edit::refuse_clearing(column)),
            cell => cell.text().map(Id::named),
        };
        let error = |reason: String| Err(column.error(edit.record.get(column.index), reason));
        match target.filter(|&id| !self.targets.contains(&(*table, id))) {
            Some(id) if self.failed.contains(&id) => error("is not in the shop, and its own row has failed".into()),
            Some(_) => error(format!("is the id of no {noun}")),
            None if column.field.immutable && !edit.is_new && edit.entity.get(*place).id() != target => {
                error(format!("is not the {noun} of this {}, which cannot move to another", self.keyed.species.noun))
            }
            None => {
                edit.entity.set(*place, target);
                Ok(())
            }
        }
    }

    fn traits(&self, entity: &Entity) -> Vec<Value> {
        let fold =
            |value: &Value| value.text().map_or_else(|| value.clone(), |text| Value::Text(text.trim().to_lowercase()));
        self.keyed.traits.iter().map(|place| fold(entity.get(*place))).collect()
    }

    fn note_traits(&mut self, index: usize) {
        let traits = self.by_traits.is_some().then(|| self.traits(self.entities.get(index)));
        if let Some((by_traits, traits)) = self.by_traits.as_mut().zip(traits) {
            by_traits.entry(traits).or_default().push(index);
        }
    }

    fn alike(&self, entity: &Entity) -> Result<Option<usize>, RowError> {
        let Species { noun, fields, traits, .. } = self.keyed.species;
        match self.by_traits.as_ref().and_then(|all| all.get(&self.traits(entity))).map_or(&[][..], Vec::as_slice) {
            [_, _, ..] => Err(RowError(format!(
                "it has no {}, and more than one {noun} has its {}",
                fields[0].name,
                traits.join(" and ")
            ))),
            found => Ok(found.first().copied()),
        }
    }
}
