//! Finds out what a cleanup would do, without locks and before any write.

use foldhash::HashSet;
use serde_json::json;

use super::super::Driver;
use super::Survey;
use crate::catalog::{Changes, Id, tables};
use crate::channel::{Backend, Lock};
use crate::deputy::product::numbers_of;
use crate::error::Result;
use crate::feed::{Dossier, Fate, Feed, Policy, ordered};
use crate::limit::Breach;
use crate::mapping::quote;
use crate::preview::{Action, Entry};
use crate::run::{Level, Patience};

#[derive(Default)]
pub struct Agenda {
    /// The products to deactivate, and those of which there is something new to note.
    pub due: Vec<Id>,
    /// To be deleted: variants, and then the others.
    pub expired: [Vec<(Id, String)>; 2],
    /// How many stay only for the sake of another feed or a variant.
    pub wanted: usize,
    pub breach: Option<Breach>,
}

impl Driver<'_> {
    pub(super) fn agenda(&self, feed: &Feed, survey: &Survey) -> Result<Agenda> {
        let (options, census) = (&self.scene.options, &survey.census);
        let (mut agenda, mut going, mut size) = (Agenda::default(), 0, census.size);
        if census.missing.is_empty() {
            return Ok(agenda);
        }
        let policy = Policy::new(feed, options, survey.job_start.as_ref());
        let (backend, mut roots) = (&mut *self.connector.connect()?, Vec::new());
        for ids in census.missing.chunks(1000) {
            let (products, ordered) = Patience::insist(self.monitor, || {
                let products = Dossier::load(ids, (feed, census), Lock::None, backend)?;
                let expired = products.iter().filter(|it| policy.fate(it) == Fate::Expired);
                ordered(expired.map(|it| it.id), backend).map(|ordered| (products, ordered))
            })?;
            let goes = |it: &&Dossier| {
                matches!(policy.fate(it), Fate::Deactivate | Fate::Expired) && !ordered.contains(&it.id)
            };
            let refused = self.refused_by_guard(&Vec::from_iter(products.iter().filter(goes)), backend)?;
            for product in products.into_iter().filter(|it| !refused.contains(&it.id)) {
                let (fate, mut notes) = (policy.fate(&product), Changes::default());
                product.note(fate, feed, &mut notes);
                agenda.due.extend((fate == Fate::Deactivate || !notes.is_empty()).then_some(product.id));
                match fate {
                    Fate::Wanted => agenda.wanted += 1,
                    Fate::Deactivate => {
                        (going, size) = (going + 1, size + usize::from(!product.was_listed()));
                        self.foresee_deactivation(&product)?;
                    }
                    Fate::Expired if ordered.contains(&product.id) => {}
                    Fate::Expired if product.parent.is_some() => {
                        agenda.expired[0].extend(product.number.map(|it| (product.id, it)))
                    }
                    Fate::Expired => roots.extend(product.number.map(|it| ((product.id, it), product.variants))),
                    _ => {}
                }
            }
        }
        // Deleting a parent takes its variants along.
        let variants = HashSet::from_iter(agenda.expired[0].iter().map(|(id, _)| *id));
        let roots = roots.into_iter().filter(|(_, own)| own.iter().all(|id| variants.contains(id)));
        agenda.expired[1] = roots.map(|(root, _)| root).collect();
        let what = format!("products of the feed {} are missing and would be deactivated", quote(&feed.name));
        agenda.breach = Breach::of("maxMissing", (going, size), options.max_missing, &what);
        Ok(agenda)
    }

    fn foresee_deactivation(&self, product: &Dossier) -> Result<()> {
        let Some(foresight) = self.foresight else { return Ok(()) };
        self.monitor.count_cleanup(|counts| counts.deactivated += 1);
        let entry = Entry::new(Action::Missing, tables::PRODUCT.name, product.number.as_deref().unwrap_or_default());
        foresight
            .preview
            .add(0, &entry.with("active", product.active.map(|it| it.to_string()).unwrap_or_default(), "0"))
    }

    /// A feed owns what it has listed, even in a row that the guard refused. So the guard has a say here too.
    fn refused_by_guard(&self, products: &[&Dossier], backend: &mut dyn Backend) -> Result<HashSet<Id>> {
        if !self.scene.host.ownership || products.is_empty() {
            return Ok(HashSet::default());
        }
        let parents =
            Patience::insist(self.monitor, || numbers_of(products.iter().filter_map(|it| it.parent), backend))?;
        let claim = |product: &&Dossier| {
            json!({
                "row": 0, "productNumber": product.number, "productId": product.id,
                "parentNumber": product.parent.and_then(|id| parents.get(&id)), "parentId": product.parent, "cells": {},
            })
        };
        let question = json!({"items": Vec::from_iter(products.iter().map(claim))});
        let verdicts: Vec<Option<String>> = self.monitor.mailbox.ask("ownership", question)?;
        let refuse = |(product, verdict): (&&Dossier, Option<String>)| {
            let number = quote(product.number.as_deref()?);
            self.monitor.log(Level::Warning, 0, format!("product {number} is not cleaned up: {}", verdict?));
            Some(product.id)
        };
        Ok(products.iter().zip(verdicts).filter_map(refuse).collect())
    }
}
