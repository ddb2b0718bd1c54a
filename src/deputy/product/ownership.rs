//! Asks the host's ownership guard whether a row may create or change its product.

use serde_json::{Map, json};

use super::ProductDeputy;
use crate::catalog::Entity;
use crate::deputy::{Context, Deputy};
use crate::mapping::RowError;
use crate::source::Record;

impl ProductDeputy {
    /// The product and its parent are given as far as the shop has them.
    pub(super) fn check_ownership(
        &self,
        record: &Record,
        [product, parent]: [Option<&Entity>; 2],
        context: Context,
    ) -> Result<(), RowError> {
        if !context.scene.host.ownership {
            return Ok(());
        }
        let (ids, named_parent) = ([product, parent].map(|it| it.map(Entity::id)), self.keys(record).1);
        let item = || {
            let [number, parent_number] = [product, parent].map(|it| it?.get(self.number).text());
            let cells: Map<_, _> =
                self.columns.iter().map(|it| (it.header.clone(), record.get(it.index).into())).collect();
            json!({
                "row": record.row, "productNumber": number.or(self.matching.number(record).map(str::trim)), "productId": ids[0],
                "parentNumber": parent_number.or(named_parent), "parentId": ids[1], "cells": cells,
            })
        };
        let verdict = context.inquiry.verdict("ownership", (record.row, ids), item);
        verdict.map_err(|reason| self.key_error(record, format_args!("is refused: {reason}")))
    }
}
