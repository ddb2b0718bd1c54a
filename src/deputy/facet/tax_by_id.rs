//! `tax_id`, `tax_rate` and `tax_name`, as Shopware's own product file has them.

use crate::catalog::{Id, Reference};
use crate::deputy::blueprint::Blueprint;
use crate::deputy::edit::Edit;
use crate::deputy::export::Cells;
use crate::mapping::{Column, RowError, scalar};
use crate::resolver::{Detail, Lookup};

pub struct TaxById([Option<Column>; 3]);

impl TaxById {
    pub fn new(blueprint: &Blueprint) -> Option<Self> {
        let columns = ["tax_id", "tax_rate", "tax_name"].map(|name| blueprint.column(name).cloned());
        (columns[0].is_some() || columns[2].is_some()).then_some(Self(columns))
    }

    pub fn export(&self, id_rate_and_name: [&str; 3], cells: &mut Cells) {
        for (column, cell) in self.0.iter().zip(id_rate_and_name) {
            column.iter().for_each(|column| cells.put(column, cell));
        }
    }

    /// `None` leaves it to the rate. An unknown id makes a tax, but no row changes one that other products share.
    pub fn find(&self, edit: &mut Edit) -> Result<Option<Id>, RowError> {
        let resolver = edit.context.resolver;
        let [id, rate, name] = self.0.each_ref().map(|it| it.as_ref().and_then(|it| Some((it, edit.cell(it).text()?))));
        let read = |(column, cell): (&Column, &str)| {
            super::tax::read_rate(column, cell, edit).map_err(|reason| column.error(cell, reason))
        };
        let given_rate = rate.map(read).transpose()?;
        let Some((id_column, id_cell)) = id else {
            let Some((column, name)) = name else { return Ok(None) };
            let lookup = Lookup::new(Reference::Tax, name);
            return match given_rate {
                Some(_) => {
                    Ok(resolver.find(lookup).ok().flatten().filter(|&tax| resolver.exact_tax_rate(tax) == given_rate))
                }
                None => {
                    resolver.resolve(lookup, &mut Vec::new()).map(Some).map_err(|reason| column.error(name, reason))
                }
            };
        };
        let tax = Id::named(id_cell);
        if !resolver.has(Reference::Tax, tax) {
            scalar::check_identifier(id_cell).map_err(|reason| id_column.error(id_cell, reason))?;
            let lacking = || id_column.error(id_cell, "is not in the shop, and a new tax needs tax_rate and tax_name");
            let (given_rate, (column, name)) = given_rate.zip(name).ok_or_else(lacking)?;
            let drafted = resolver.draft_as(
                tax,
                Lookup::new(Reference::Tax, name),
                Detail::Tax(given_rate),
                &mut edit.accepted.needs,
            );
            drafted.map_err(|reason| column.error(name, reason))?;
        }
        match rate.zip(resolver.exact_tax_rate(tax)) {
            Some(((column, cell), stored)) if Some(stored) != given_rate => {
                Err(column.error(cell, format_args!("is not the rate of the tax with this tax_id, which has {stored}")))
            }
            _ => Ok(Some(tax)),
        }
    }
}
