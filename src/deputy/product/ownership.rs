//! Asks the host's ownership guard whether a row may create or change its product.

use serde_json::{Map, json};

use super::ProductDeputy;
use crate::catalog::{Entity, Id};
use crate::deputy::{Context, Deputy};
use crate::mapping::{Column, RowError};
use crate::source::Record;

impl ProductDeputy {
    /// The product and its parent are given as far as the shop has them.
    pub(super) fn check_ownership(
        &self,
        record: &Record,
        [product, parent]: [Option<&Entity>; 2],
        context: Context,
    ) -> Result<(), RowError> {
        let named = [self.matching.number(record).map(str::trim), self.keys(record).1];
        let [product, parent] = [(product, named[0]), (parent, named[1])].map(|(stored, named)| {
            (stored.map(Entity::id), stored.and_then(|it| it.get(self.number).text()).or(named))
        });
        let verdict = ask_guard(record, &self.columns, [product, parent], context);
        verdict.map_err(|reason| self.key_error(record, format_args!("is refused: {reason}")))
    }
}

/// With the id and number of the product and of its parent. An error is the guard's reason.
pub fn ask_guard(
    record: &Record,
    columns: &[Column],
    [(id, number), (parent_id, parent_number)]: [(Option<Id>, Option<&str>); 2],
    context: Context,
) -> Result<(), String> {
    let item = || {
        let cells: Map<_, _> = columns.iter().map(|it| (it.header.clone(), record.get(it.index).into())).collect();
        json!({
            "row": record.row, "productNumber": number.unwrap_or_default(), "productId": id,
            "parentNumber": parent_number, "parentId": parent_id, "cells": cells,
        })
    };
    if context.scene.host.ownership {
        context.inquiry.verdict("ownership", (record.row, [id, parent_id]), item)
    } else {
        Ok(())
    }
}
