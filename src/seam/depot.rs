use serde_json::Value as Json;

use super::rows::{JsonRow, JsonWrite, changes_of, json_of, kind_of, value_of};
use crate::catalog::Changes;
use crate::channel::{Backend, Condition, Connector, Request, Select};
use crate::depot::{ConnectionSettings, Database};
use crate::error::{Error, Result};

/// Bulk reads and writes on any table of the shop.
#[derive(Clone)]
pub struct OpenDepot(Database);

impl OpenDepot {
    pub fn connect(settings: &ConnectionSettings) -> Result<Self> {
        let depot = Self(Database::new(settings)?);
        depot.backend().map(drop).map(|()| depot)
    }

    pub fn columns(&self, table: &str) -> Result<Vec<String>> {
        Ok(self.backend()?.describe(table.to_owned())?.columns.iter().map(|column| column.name.clone()).collect())
    }

    /// Each entry of `filter` is a column's value. One may be a list of values.
    pub fn select(&self, table: &str, columns: &[String], filter: &JsonRow) -> Result<Vec<JsonRow>> {
        let mut backend = self.backend()?;
        let schema = backend.describe(table.to_owned())?;
        if columns.is_empty() || filter.values().filter(|wanted| wanted.is_array()).count() > 1 {
            return Err(Error::Option("a select needs columns, and takes one list of values at most".into()));
        }
        columns.iter().try_for_each(|column| kind_of(column, &schema).map(drop))?;
        let mut select = Select::new(table.to_owned(), columns.iter().cloned());
        for (column, wanted) in filter {
            let value = |json| value_of(json, column, &schema);
            select = match wanted {
                Json::Array(list) => select.among(column.clone(), list.iter().map(value).collect::<Result<Vec<_>>>()?),
                _ => select.meeting([Condition::Equals(column.clone().into(), value(wanted)?)]),
            };
        }
        Ok(backend
            .select(select)?
            .iter()
            .map(|row| columns.iter().cloned().zip(row.iter().map(json_of)).collect())
            .collect())
    }

    pub fn write(&self, writes: Vec<JsonWrite>) -> Result<()> {
        let backend = &mut *self.backend()?;
        commit(changes_of(writes, backend)?, backend)
    }

    pub(super) fn backend(&self) -> Result<Box<dyn Backend>> {
        self.0.connect()
    }
}

pub(super) fn commit(changes: Changes, backend: &mut dyn Backend) -> Result<()> {
    let result = [Request::Begin, Request::Write(changes), Request::Commit]
        .into_iter()
        .try_for_each(|request| backend.send(request));
    result.inspect_err(|_| drop(backend.send(Request::Rollback)))
}
