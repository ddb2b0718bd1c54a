//! What the shop knows of a product that its feed lacks, and the writes that settle it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::members::{Feed, Standing, TABLE};
use super::{Census, Fate};
use crate::catalog::tables::{DEACTIVATION, PRODUCT};
use crate::catalog::{Action, Changes, Id, Owed, Value, Work};
use crate::channel::{Backend, Lock, Select};
use crate::error::Result;

#[derive(Debug, Default)]
pub struct Dossier {
    pub id: Id,
    /// `None` once the product has been deleted.
    pub number: Option<String>,
    pub parent: Option<Id>,
    /// `None` for a variant that inherits it.
    pub active: Option<i64>,
    pub variants: Vec<Id>,
    /// Its number when the feed last listed it.
    pub(super) listed_as: Option<String>,
    pub(super) standing: Option<Standing>,
    /// The other feeds that lack it.
    pub(super) also_missing_in: Vec<String>,
    /// Whether another feed lists it, or any feed one of its variants, which would inherit its fate.
    pub(super) is_wanted: bool,
    /// The feed whose cleanup has deactivated it, and when.
    pub(super) deactivation: Option<(String, Value)>,
}

impl Dossier {
    pub fn load(
        ids: &[Id],
        (feed, census): (&Feed, &Census),
        lock: Lock,
        backend: &mut dyn Backend,
    ) -> Result<Vec<Self>> {
        let mut all: BTreeMap<Id, Self> = ids.iter().map(|&id| (id, Self { id, ..Self::default() })).collect();
        let mut read = |select: Select, take: &mut dyn FnMut(&mut Self, &[Value])| -> Result<()> {
            let column = select.columns[0].clone();
            for row in backend.select(select.among(column, ids.iter().copied()))?.iter() {
                row[0].id().and_then(|id| all.get_mut(&id)).into_iter().for_each(|dossier| take(dossier, row));
            }
            Ok(())
        };
        read(Select::new(PRODUCT.name, ["id", "product_number", "parent_id", "active"]).lock(lock), &mut |it, row| {
            (it.number, it.parent, it.active) = (row[1].text().map(Into::into), row[2].id(), row[3].int());
        })?;
        read(Select::new(DEACTIVATION.name, ["product_id", "feed", "created_at"]), &mut |it, row| {
            it.deactivation = Some((row[1].text().unwrap_or_default().into(), row[2].clone()));
        })?;
        let mut parents = HashMap::default();
        read(Select::new(PRODUCT.name, ["parent_id", "id"]), &mut |it, row| {
            let variant = row[1].id().unwrap_or_default();
            it.variants.push(variant);
            it.is_wanted |= census.names(variant);
            parents.insert(variant, it.id);
        })?;

        let members = Select::new(TABLE, ["product_id", "feed", "standing", "product_number"]);
        for member in backend.select(members.among("product_id", ids.iter().chain(parents.keys()).copied()))?.iter() {
            let (id, standing) = (member[0].id().unwrap_or_default(), Standing::of(&member[2]));
            let owner = member[1].text().unwrap_or_default();
            if owner != feed.name && standing == Standing::Listed {
                for wanted in [Some(&id), parents.get(&id)].into_iter().flatten() {
                    all.entry(*wanted).and_modify(|it| it.is_wanted = true);
                }
            }
            match all.get_mut(&id) {
                Some(it) if owner == feed.name => {
                    (it.standing, it.listed_as) = (Some(standing), member[3].text().map(Into::into))
                }
                Some(it) if standing == Standing::Missing => it.also_missing_in.push(owner.into()),
                _ => {}
            }
        }
        Ok(all.into_values().collect())
    }

    pub fn was_listed(&self) -> bool {
        self.standing == Some(Standing::Listed)
    }

    /// What undo takes back.
    pub fn deactivate(&self, feed: &Feed, changes: &mut Changes, owed: &mut Owed) {
        changes.cells(PRODUCT.name, Action::Update, 1, &["id", "active"]).extend([self.id.into(), 0.into()]);
        let (id, feed) = (self.id.into(), (&*feed.name).into());
        changes.insert(DEACTIVATION.name, [("product_id", id), ("feed", feed), ("former_active", self.active.into())]);
        owed.add(Work::Products, self.id);
    }

    /// What the feeds remember of it. Nothing, if they know already.
    pub fn note(&self, fate: Fate, feed: &Feed, changes: &mut Changes) {
        match fate {
            Fate::Gone => feed.forget(self.id, changes),
            Fate::Overruled => {
                changes.cells(DEACTIVATION.name, Action::Delete, 1, &["product_id"]).push(self.id.into());
                for feed in self.also_missing_in.iter().chain([&feed.name]) {
                    Standing::LeftAlone.record(self.id, feed, changes);
                }
            }
            Fate::Inactive => Standing::LeftAlone.record(self.id, &feed.name, changes),
            _ if self.was_listed() => feed.miss(self.id, changes),
            _ => {}
        }
    }
}

/// Whatever became of the order.
pub fn ordered(products: impl Iterator<Item = Id>, backend: &mut dyn Backend) -> Result<HashSet<Id>> {
    let items = backend.select(Select::new("order_line_item", ["product_id"]).among("product_id", products))?;
    Ok(items.cells.iter().filter_map(Value::id).collect())
}
