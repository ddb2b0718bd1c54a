//! Holds the products that a file names against those that its feed owns.

use std::hash::BuildHasher;

use super::members::{Feed, Standing, TABLE};
use crate::catalog::{Id, Value};
use crate::channel::{Backend, Select};
use crate::error::Result;

/// What rows name, as far as the shop has it.
#[derive(Default)]
pub struct Roll {
    /// Each with a digest of its number.
    listed: Vec<(Id, u64)>,
    /// Not cleaned up, but not taken over either.
    pub mentioned: Vec<Id>,
    /// The rows that may be about any product.
    pub unreadable: Vec<u32>,
}

impl Roll {
    pub fn list(&mut self, product: Id, number: &str) {
        self.listed.push((product, digest(number)));
    }

    /// For rows that are not meant for the shop.
    pub fn into_mentions(mut self) -> Self {
        self.mentioned.extend(self.listed.into_iter().map(|(product, _)| product));
        Self { mentioned: self.mentioned, ..Self::default() }
    }

    pub fn append(&mut self, mut more: Self) {
        self.listed.append(&mut more.listed);
        self.mentioned.append(&mut more.mentioned);
        self.unreadable.append(&mut more.unreadable);
    }
}

pub struct Census {
    /// Sorted.
    pub roll: Roll,
    /// Listed, but not yet stored as such.
    pub newcomers: Vec<Id>,
    pub missing: Vec<Id>,
    /// How many products the feed has listed up to this file.
    pub size: usize,
}

impl Census {
    pub fn of(mut roll: Roll) -> Self {
        roll.listed.sort_unstable();
        roll.listed.dedup_by_key(|(product, _)| *product);
        roll.mentioned.sort_unstable();
        roll.mentioned.dedup();
        roll.unreadable.sort_unstable();
        roll.unreadable.dedup();
        Self { roll, newcomers: Vec::new(), missing: Vec::new(), size: 0 }
    }

    /// Reads the members. Those that have joined after the start of the job come from a newer file, and are not missing.
    pub fn take(&mut self, feed: &Feed, job_start: Option<&Value>, backend: &mut dyn Backend) -> Result<()> {
        const PAGE: usize = 20_000;
        let roll = &self.roll;
        let (mut is_stored, mut missing, mut size) = (vec![false; roll.listed.len()], Vec::new(), 0);
        let mut next = Some(Value::from(Id::NONE));
        while let Some(after) = next {
            let columns =
                ["product_id", "standing", "product_number"].into_iter().chain(job_start.map(|_| "created_at"));
            let page = Select::new(TABLE, columns).with("feed", &*feed.name).page("product_id", after, PAGE);
            let members = backend.select(page)?;
            for member in members.iter() {
                let (product, standing) = (member[0].id().unwrap_or_default(), Standing::of(&member[1]));
                size += usize::from(standing == Standing::Listed);
                if let Some(at) = roll.position(product) {
                    is_stored[at] =
                        standing == Standing::Listed && member[2].text().map(digest) == Some(roll.listed[at].1);
                } else if standing != Standing::LeftAlone && member.get(3) <= job_start && !roll.mentions(product) {
                    missing.push(product);
                }
            }
            next = members.iter().nth(PAGE - 1).map(|member| member[0].clone());
        }
        let newcomers = roll.listed.iter().zip(is_stored).filter(|(_, is_stored)| !is_stored);
        (self.newcomers, self.missing, self.size) = (newcomers.map(|((id, _), _)| *id).collect(), missing, size);
        Ok(())
    }

    pub(super) fn names(&self, product: Id) -> bool {
        self.roll.position(product).is_some() || self.roll.mentions(product)
    }
}

impl Roll {
    fn position(&self, product: Id) -> Option<usize> {
        self.listed.binary_search_by_key(&product, |(product, _)| *product).ok()
    }

    fn mentions(&self, product: Id) -> bool {
        self.mentioned.binary_search(&product).is_ok()
    }
}

fn digest(number: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(number)
}
