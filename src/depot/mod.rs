//! The only SQL of the engine. Values travel as parameters of prepared statements, never inside their text.

mod alter;
mod condition;
mod connection;
mod failure;
mod orders;
mod schema;
mod select;
mod sql;
mod targets;
mod write;

use std::sync::Arc;

pub use connection::{ConnectionSettings, Database};
use foldhash::HashMap;
use mysql::prelude::Queryable;
use mysql::{Conn, Statement};
use parking_lot::Mutex;

use crate::catalog::{Name, Rows, Value};
use crate::channel::{Backend, Request, Response, TableSchema};
use crate::error::{Error, Result, Setback};

/// Answers the channel's requests from MariaDB or MySQL.
pub struct Depot {
    database: Database,
    session: Option<Session>,
}

/// One connection.
struct Session {
    conn: Conn,
    /// By their text. The driver has a cache too, but parses the text on each use.
    statements: HashMap<String, Statement>,
    dialect: Dialect,
    /// MariaDB's way to send many rows for one statement. The driver fails to negotiate it over TLS.
    has_bulk_protocol: bool,
    max_packet: usize,
    schemas: Schemas,
    /// The tables that the sessions of this run are inserting into.
    filling: Arc<Mutex<Vec<Name>>>,
}

type Schemas = Arc<Mutex<HashMap<String, Arc<TableSchema>>>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    MariaDb,
    MySql,
}

impl Backend for Depot {
    fn handle(&mut self, request: Request) -> Result<Response> {
        let session = match &mut self.session {
            Some(session) => session,
            None if matches!(request, Request::Rollback | Request::Release(_)) => return Ok(Response::Done),
            None => self.session.insert(self.database.session(Setback::ConnectionLost)?),
        };
        let response = session.handle(request);
        if let Err(Error::Database(Setback::ConnectionLost, _)) = response {
            self.session = None;
        }
        response
    }
}

/// Lock names are global to the server, and at most 64 characters long.
const LOCK_NAME: &str = "LEFT(CONCAT('fujin:', ?, ':', DATABASE()), 64)";

impl Session {
    fn handle(&mut self, request: Request) -> Result<Response> {
        match request {
            Request::Describe(table) => return self.schema(&table).map(Response::Table),
            Request::Pointers => return self.pointers().map(Response::Pointers),
            Request::Weigh(characters) => return self.weigh(&characters).map(Response::Rows),
            Request::Select(select) => return self.select(select).map(Response::Rows),
            Request::PriceKeys(column) => return self.price_keys(&column).map(Response::Rows),
            Request::OpenQuantities(products) => return self.open_quantities(products).map(Response::Rows),
            Request::Snapshot => {
                self.conn.query_drop("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")?;
                self.conn.query_drop("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")?;
            }
            Request::Peek => {
                self.conn.query_drop("SET TRANSACTION ISOLATION LEVEL READ UNCOMMITTED")?;
                self.conn.query_drop("START TRANSACTION READ ONLY")?;
            }
            Request::Begin => self.conn.query_drop("START TRANSACTION")?,
            Request::Write(changes) => self.write(changes)?,
            Request::Commit => self.conn.query_drop("COMMIT")?,
            Request::Rollback => self.conn.query_drop("ROLLBACK")?,
            Request::Acquire(name) => {
                let statement = self.prepared(&format!("SELECT GET_LOCK({LOCK_NAME}, 1)"))?;
                let taken = self.conn.exec_first(statement, (&*name,))?;
                if taken != Some(Some(1)) {
                    return Err(Error::Database(Setback::Contention, format!("another run holds the lock on {name}")));
                }
            }
            Request::Release(name) => {
                let statement = self.prepared(&format!("DO RELEASE_LOCK({LOCK_NAME})"))?;
                self.conn.exec_drop(statement, (&*name,))?;
            }
        }
        Ok(Response::Done)
    }

    fn prepared(&mut self, text: &str) -> Result<Statement> {
        /// The server limits the statements of all its clients together.
        const MAX_STATEMENTS: usize = 128;
        if let Some(statement) = self.statements.get(text) {
            return Ok(statement.clone());
        }
        if self.statements.len() == MAX_STATEMENTS {
            self.statements.drain().try_for_each(|(_, statement)| self.conn.close(statement))?;
        }
        let statement = self.conn.prep(text)?;
        self.statements.insert(text.into(), statement.clone());
        Ok(statement)
    }

    fn weigh(&mut self, characters: &[char]) -> Result<Rows> {
        let weight = |&c: &char| format!("WEIGHT_STRING(_utf32 0x{:08x} COLLATE utf32_unicode_ci)", u32::from(c));
        let columns: Vec<String> = characters.iter().map(weight).collect();
        let row: Option<mysql::Row> = self.conn.query_first(format!("SELECT {}", columns.join(",")))?;
        let weights = row.into_iter().flat_map(mysql::Row::unwrap);
        let cells = weights.map(|weight| Value::Bytes(mysql::from_value_opt(weight).unwrap_or_default())).collect();
        Ok(Rows { width: 1, cells })
    }
}
