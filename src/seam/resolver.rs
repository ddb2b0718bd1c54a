use std::collections::BTreeSet;

use foldhash::HashMap;

use super::depot::{OpenDepot, commit};
use crate::catalog::custom_field::FieldType;
use crate::catalog::{Changes, Id, Owed, Reference, tables};
use crate::channel::{Backend, Request};
use crate::deputy::Scene;
use crate::error::{Error, Result, Setback};
use crate::mapping::{Kind, quote};
use crate::resolver::{CREATION_LOCK, Lookup, Needs, Resolver, walk_path};
use crate::run::{HostSettings, Options, ShopSettings};

const KINDS: [(&str, Reference); 11] = [
    ("category", Reference::Category),
    ("manufacturer", Reference::Manufacturer),
    ("property_group", Reference::PropertyGroup),
    ("property_option", Reference::PropertyOption),
    ("tag", Reference::Tag),
    ("tax", Reference::Tax),
    ("unit", Reference::Unit),
    ("delivery_time", Reference::DeliveryTime),
    ("sales_channel", Reference::SalesChannel),
    ("rule", Reference::Rule),
    ("custom_field", Reference::CustomField),
];

/// Names to ids, by the rules of an import. Each kind is read on first use.
pub struct OpenResolver {
    depot: OpenDepot,
    scene: Scene,
    /// For the work that a new category owes to Shopware.
    owner: Option<String>,
    resolvers: HashMap<Reference, Resolver>,
}

impl OpenResolver {
    pub fn open(depot: OpenDepot, options: Options, shop: &ShopSettings, owner: Option<String>) -> Result<Self> {
        let scene = Scene::new(options, shop, HostSettings::default(), &mut *depot.backend()?)?;
        Ok(Self { depot, scene, owner, resolvers: HashMap::default() })
    }

    pub fn find(&mut self, kind: &str, name: &str) -> Result<Option<Id>> {
        let reference = self.load(kind)?;
        let resolver = &self.resolvers[&reference];
        // Below a level that is missing, nothing is found.
        const MISSING: Id = Id([0xfe; 16]);
        let found = follow(reference, name, &self.scene, |lookup| Ok(resolver.find(lookup)?.unwrap_or(MISSING)))?;
        Ok(Some(found).filter(|id| *id != MISSING))
    }

    /// Creates what is missing, where the settings allow that.
    pub fn resolve(&mut self, kind: &str, name: &str) -> Result<Id> {
        if let Some(id) = self.find(kind, name)? {
            return Ok(id);
        }
        let (reference, backend) = (self.load(kind)?, &mut *self.depot.backend()?);
        // Each attempt waits a second for a run that is creating references.
        let mut attempts = (0..60).map(|_| backend.send(Request::Acquire(CREATION_LOCK.into())));
        let busy = || Err(Error::database("another run has been creating references for a minute"));
        attempts
            .find(|attempt| !matches!(attempt, Err(Error::Database(Setback::Contention, _))))
            .unwrap_or_else(busy)?;
        let created = self.create(reference, name, backend);
        backend.send(Request::Release(CREATION_LOCK.into())).and(created)
    }

    /// The id for each number that the shop has, under the given spelling.
    pub fn products(&self, numbers: Vec<String>) -> Result<Vec<(String, Id)>> {
        let backend = &mut *self.depot.backend()?;
        let found = self.scene.collation.products(numbers.iter().map(|number| number.trim()).collect(), backend)?;
        Ok(numbers.into_iter().zip(found).filter_map(|(number, id)| Some((number, id?))).collect())
    }

    fn create(&mut self, reference: Reference, name: &str, backend: &mut dyn Backend) -> Result<Id> {
        let resolver =
            self.resolvers.get_mut(&reference).ok_or_else(|| Error::Engine("a resolver is missing".into()))?;
        resolver.reload(backend)?;
        let mut needs = Needs::new();
        let id = follow(reference, name, &self.scene, |lookup| match resolver.find(lookup)? {
            None if reference == Reference::CustomField => {
                resolver.draft_custom_field(tables::PRODUCT.name, lookup.name, FieldType::Text, &mut needs)?;
                Ok(needs.last().copied().unwrap_or_default())
            }
            _ => resolver.resolve(lookup, &mut needs),
        })?;
        let (creation, mut changes, mut owed) = (resolver.creation(needs), Changes::default(), Owed::default());
        resolver.write(&creation, &self.scene.shop, &mut changes, &mut owed);
        if let Some(owner) = &self.owner {
            owed.record(owner, &mut changes);
        }
        commit(changes, backend)?;
        resolver.adopt(creation);
        if reference == Reference::PropertyOption {
            self.resolvers.remove(&Reference::PropertyGroup);
        }
        Ok(id)
    }

    fn load(&mut self, kind: &str) -> Result<Reference> {
        let unknown =
            || Error::Option(format!("{} is not one of {}", quote(kind), KINDS.map(|(name, _)| name).join(", ")));
        let (_, reference) = KINDS.into_iter().find(|(name, _)| *name == kind).ok_or_else(unknown)?;
        if !self.resolvers.contains_key(&reference) {
            let references: BTreeSet<Reference> = match reference {
                Reference::PropertyOption => Kind::Properties.references().iter().copied().collect(),
                Reference::CustomField => Kind::CustomField.references().iter().copied().collect(),
                _ => [reference].into(),
            };
            self.resolvers
                .insert(reference, Resolver::load(references, &[], &self.scene.options, &mut *self.depot.backend()?)?);
        }
        Ok(reference)
    }
}

/// Takes a step for each part of the name: a category's levels, or an option's group and its own.
fn follow(
    reference: Reference,
    name: &str,
    scene: &Scene,
    mut step: impl FnMut(Lookup) -> Result<Id, String>,
) -> Result<Id> {
    let found = match (reference, scene.syntax.at_first_colon(name)) {
        (Reference::Category, _) => {
            walk_path(name, scene.paths(), |level, _| step(level)).map(|(_, category)| category)
        }
        (Reference::PropertyOption, None) => Err("is not of the form Group:Option".into()),
        (Reference::PropertyOption, Some((group, option))) => {
            step(Lookup::new(Reference::PropertyGroup, &scene.syntax.unescape(group)))
                .and_then(|group| step(Lookup::new(reference, &scene.syntax.unescape(option)).within(group)))
        }
        _ => step(Lookup::new(reference, name)),
    };
    found.map_err(|reason| Error::Reference(format!("{} {reason}", quote(name))))
}
