use std::sync::Arc;

use super::{Pointer, Request, Response, Select, TableSchema};
use crate::catalog::{Name, Rows};
use crate::error::{Error, Result};

/// One conversation with the database. After a lost connection, the next request opens a new one.
pub trait Backend: Send {
    fn handle(&mut self, request: Request) -> Result<Response>;
}

/// Opens a backend for each thread of a run.
pub trait Connector: Sync {
    fn connect(&self) -> Result<Box<dyn Backend>>;

    /// Whether the database shares this machine's cores.
    fn is_local(&self) -> bool;
}

impl dyn Backend + '_ {
    pub fn send(&mut self, request: Request) -> Result<()> {
        self.handle(request).map(drop)
    }

    pub fn describe(&mut self, table: impl Into<Name>) -> Result<Arc<TableSchema>> {
        match self.handle(Request::Describe(table.into()))? {
            Response::Table(schema) => Ok(schema),
            other => Err(unexpected(&other)),
        }
    }

    pub fn pointers(&mut self) -> Result<Vec<Pointer>> {
        match self.handle(Request::Pointers)? {
            Response::Pointers(pointers) => Ok(pointers),
            other => Err(unexpected(&other)),
        }
    }

    pub fn select(&mut self, select: Select) -> Result<Rows> {
        self.rows(Request::Select(select))
    }

    pub fn rows(&mut self, request: Request) -> Result<Rows> {
        match self.handle(request)? {
            Response::Rows(rows) => Ok(rows),
            other => Err(unexpected(&other)),
        }
    }
}

fn unexpected(response: &Response) -> Error {
    Error::Engine(format!("the backend answered {response:?}"))
}
