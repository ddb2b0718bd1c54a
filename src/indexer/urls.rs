//! Finds out who holds the paths that entities claim. Where two transactions claim a free one, the unique key refuses
//! the second, which then starts again and finds the first's.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Job;
use crate::catalog::{Id, tables};
use crate::channel::Select;
use crate::derive::{Claim, Holder};
use crate::error::Result;

impl Job<'_> {
    pub(super) fn settle_claims(&mut self) -> Result<()> {
        let mut by_domain: BTreeMap<(Id, Id), Vec<Claim>> = BTreeMap::new();
        for claim in std::mem::take(&mut self.findings.claims) {
            by_domain.entry((claim.language, claim.channel)).or_default().push(claim);
        }
        let collation = &self.indexer.collation;
        for ((language, channel), claims) in by_domain {
            let select = Select::new(tables::SEO_URL.name, ["id", "seo_path_info", "is_canonical", "is_deleted"])
                .among("seo_path_info", claims.iter().map(|claim| &*claim.path))
                .with("language_id", language)
                .with("sales_channel_id", channel);
            let mut holders = HashMap::default();
            for row in self.backend.select(select)?.iter() {
                let is_in_use = row[2].int() == Some(1) && row[3].int() == Some(0);
                let key = collation.key(row[1].text().unwrap_or_default(), self.backend)?;
                holders.insert(key, row[0].id().map(|row| Holder { row, is_in_use }));
            }
            for claim in claims {
                let holder = holders.entry(collation.key(&claim.path, self.backend)?).or_default();
                *holder = claim.settle(*holder, &mut self.findings);
            }
        }
        Ok(())
    }
}
