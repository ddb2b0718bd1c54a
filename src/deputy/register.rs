//! What the types beside products share. Their entities go by name: the resolver finds or drafts one, and the row is
//! then applied as a change to what is stored, or to what the draft will store.

use foldhash::HashSet;

use super::blueprint::{Blueprint, Layout};
use super::edit::Edit;
use super::export::{Cells, Sheet};
use super::facet::{Facets, Presets};
use super::workset::Workset;
use super::{Accepted, Comparison, Context, Effect};
use crate::catalog::{Entity, Id, Place, Revision, Shape};
use crate::channel::{Backend, Condition, Lock, Select};
use crate::error::Result;
use crate::mapping::{Column, RowError};
use crate::resolver::Needs;
use crate::source::Record;

/// One kind of entity, as far as the file speaks of it.
pub struct Register {
    pub shape: Shape,
    pub columns: Vec<Column>,
    pub facets: Facets,
    pub presets: Presets,
    /// The column `name`, which renames, and its place.
    rename: Option<(Column, Place)>,
}

/// The entity that a row names, and the drafts that it depends on.
pub struct Target {
    pub id: Id,
    pub needs: Needs,
}

/// The entities of one comparison.
pub struct Ledger<'a> {
    register: &'a Register,
    context: Context<'a>,
    entities: Workset<'a>,
    /// The drafts that an accepted row is about.
    created: HashSet<Id>,
    /// For a dry run: fills the cells that no facet does.
    pub further: &'a dyn Fn(&Entity, &mut Cells),
}

/// The table and column of each difference.
pub type Differences = [(&'static str, &'static str)];

/// Entities with their differences.
pub type Changed = Vec<(Id, Vec<(&'static str, &'static str)>)>;

impl Register {
    pub fn new(blueprint: &mut Blueprint, mut layout: Layout) -> Result<Self> {
        let (facets, presets) = (Facets::new(blueprint, &mut layout)?, Presets::new(blueprint, &mut layout)?);
        let rename = blueprint.column("name").filter(|it| it.field.translated).map(|it| (it.clone(), layout.place(it)));
        Ok(Self { shape: layout.shape, columns: blueprint.columns.to_vec(), facets, presets, rename })
    }

    pub fn new_name<'r>(&self, record: &'r Record) -> Option<&'r str> {
        self.rename.as_ref()?.0.cell(record).text()
    }

    pub fn open<'a>(
        &'a self,
        ids: impl IntoIterator<Item = Id>,
        context: Context<'a>,
        backend: &mut dyn Backend,
    ) -> Result<Ledger<'a>> {
        let mut entities = Workset::new(&self.shape, context.lock, true);
        entities.load_ids(ids.into_iter().filter(|&id| context.resolver.entry(id).is_some()), backend)?;
        Ok(Ledger { register: self, context, entities, created: HashSet::default(), further: &|_, _| {} })
    }

    /// `further` fills the cells that no facet does.
    pub fn portray(
        &self,
        edit: &mut Edit,
        before: Option<&Entity>,
        key: impl FnOnce(&Entity) -> String,
        further: impl Fn(&Entity, &mut Cells),
    ) {
        let (record, context) = (edit.record, edit.context);
        edit.portray(before, (&self.shape, &self.columns), key, |entity, cells| {
            self.facets.portray(entity, record, context, cells);
            further(entity, cells);
        });
    }

    /// Where the file has a column for it.
    pub fn name_of<'e>(&self, entity: &'e Entity) -> Option<&'e str> {
        entity.get(self.rename.as_ref()?.1).text()
    }

    /// Writes those of the entities that meet the condition, in this order. `keys` fills the cells that name one.
    pub fn export(
        &self,
        (ids, condition): (&[Id], Option<Condition>),
        context: Context,
        backend: &mut dyn Backend,
        sheet: &mut Sheet,
        keys: impl Fn(&Entity, &mut Sheet),
    ) -> Result<()> {
        for page in ids.chunks(context.scene.options.batch_size) {
            let mut entities = Workset::new(&self.shape, Lock::None, true);
            entities.load_selected(
                |all: Select| all.among("id", page.iter().copied()).meeting(condition.clone()),
                backend,
            )?;
            for entity in page.iter().filter_map(|&id| entities.find(id)) {
                keys(entity, sheet);
                self.facets.export(entity, context, sheet);
                sheet.end_row()?;
            }
        }
        Ok(())
    }
}

impl Ledger<'_> {
    /// `complete` may add to the edit after the facets, and gets the entity as it was.
    pub fn apply(
        &mut self,
        record: &Record,
        Target { id, needs }: Target,
        complete: impl FnOnce(&mut Edit, &Entity) -> Result<(), RowError>,
    ) -> Result<Accepted, RowError> {
        let draft = self.context.resolver.drafted(id);
        let index = match (self.entities.index_of(id), &draft) {
            (Some(index), _) => index,
            (None, Some(draft)) => self.entities.assume(self.as_drafted(id, &draft.name)),
            (None, None) => return Err(RowError("what it names has just been deleted".into())),
        };
        let (is_new, before) = (draft.is_some() && !self.created.contains(&id), self.entities.get(index));
        if self.context.scene.options.mode.passes_over(is_new) {
            return Ok(Accepted { entity: if is_new { Id::NONE } else { id }, ..Accepted::skipped() });
        }
        let mut edit = Edit::new(record, Context { rough: false, ..self.context }, before.clone(), is_new);
        edit.accepted.needs = needs;
        self.register.facets.apply(&mut edit)?;
        complete(&mut edit, before)?;
        let Context { scene, resolver, .. } = self.context;
        let title = |_: &Entity| draft.as_ref().or(resolver.entry(id)).map(|it| resolver.title(it, scene.paths()));
        self.register.portray(
            &mut edit,
            Some(before).filter(|_| !is_new),
            |it| title(it).unwrap_or_default(),
            self.further,
        );

        let Edit { entity, mut accepted, .. } = edit;
        let is_changed = self.entities.replace(index, entity);
        if is_new {
            self.created.insert(id);
            accepted.effect = Effect::Created;
        } else if is_changed {
            accepted.effect = Effect::Updated;
        }
        Ok(accepted)
    }

    /// Adds the writes, and returns each entity that is new or changed, with its differences.
    pub fn finish(self, comparison: &mut Comparison) -> Changed {
        let shape = &self.register.shape;
        let mut write = |revision: Revision| (revision.after.id(), revision.write(shape, &mut comparison.changes));
        let mut changed: Vec<_> = self.entities.revisions().map(|(_, revision)| write(revision)).collect();
        changed.retain(|(id, differences)| !differences.is_empty() && !self.created.contains(id));
        changed.extend(self.created.iter().map(|&id| (id, Vec::new())));
        comparison.touched.extend(changed.iter().map(|(id, _)| (shape.root().table.name, *id)));
        changed
    }

    fn as_drafted(&self, id: Id, name: &str) -> Entity {
        let Register { shape, presets, rename, .. } = self.register;
        let mut entity = Entity::blank(shape, id);
        for (part, _) in shape.parts().filter(|(_, part)| part.table.key == "language_id") {
            entity.add(part, Id::SYSTEM_LANGUAGE);
        }
        presets.apply(&mut entity, false);
        if let Some((_, place)) = rename {
            entity.set(*place, name);
        }
        entity
    }
}

pub fn is_among(differences: &Differences, columns: &[&str]) -> bool {
    differences.iter().any(|(_, column)| columns.contains(column))
}
