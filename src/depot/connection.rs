use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use mysql::prelude::Queryable;
use mysql::{ClientIdentity, Conn, Opts, OptsBuilder, SslOpts};
use openssl::{pkcs12::Pkcs12, pkey::PKey, stack::Stack, x509::X509};
use parking_lot::Mutex;
use serde::Deserialize;
use tempfile::NamedTempFile;

use super::{Depot, Dialect, Schemas, Session, failure};
use crate::catalog::{Id, Name};
use crate::channel::{Backend, Connector};
use crate::error::{Error, Result, Setback};

/// Without `Debug`, so that the password cannot end up in a message.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectionSettings {
    host: Option<String>,
    port: Option<u16>,
    socket: Option<String>,
    user: Option<String>,
    password: Option<String>,
    database: Option<String>,
    tls: Option<Tls>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tls {
    ca: Option<PathBuf>,
    cert: Option<PathBuf>,
    key: Option<PathBuf>,
    verify: bool,
}

/// The shop's database: opens depots, which share what they learn of the schema.
#[derive(Clone)]
pub struct Database(Arc<Shared>);

struct Shared {
    options: Opts,
    address: String,
    schemas: Schemas,
    filling: Arc<Mutex<Vec<Name>>>,
    has_answered: AtomicBool,
    /// The sessions of dropped depots, with their prepared statements.
    idle: Mutex<Vec<Session>>,
    _identity: Option<NamedTempFile>,
}

// A strict mode turns each silent truncation into an error. Under REPEATABLE READ, locking numbers that do not
// exist yet would deadlock on gaps. Lock waits are short so that a stop is noticed; the driver tries again.
// With a binary log, MySQL spells each parameter out as SQL, which costs it far less without backslash escapes.
const SESSION_SETUP: [&str; 2] = [
    "SET NAMES utf8mb4 COLLATE utf8mb4_unicode_ci, time_zone = '+00:00', autocommit = 1, wait_timeout = 86400,
        sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_BACKSLASH_ESCAPES', innodb_lock_wait_timeout = 2",
    "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
];

impl Database {
    pub fn new(settings: &ConnectionSettings) -> Result<Self> {
        let host = settings.host.as_deref().unwrap_or("127.0.0.1");
        let port = settings.port.unwrap_or(3306);
        let (tls, identity) = settings.tls.as_ref().map(Tls::options).transpose()?.unzip();
        let options = OptsBuilder::new()
            .ip_or_hostname(Some(host))
            .tcp_port(port)
            .socket(settings.socket.as_ref())
            // The driver would otherwise switch to the server's socket, and drop TLS on the way.
            .prefer_socket(false)
            .user(settings.user.as_ref())
            .pass(settings.password.as_ref())
            .db_name(settings.database.as_ref())
            .ssl_opts(tls)
            .tcp_connect_timeout(Some(Duration::from_secs(5)))
            .tcp_keepalive_time_ms(Some(30_000))
            .stmt_cache_size(0)
            .init(SESSION_SETUP.to_vec());
        Ok(Self(Arc::new(Shared {
            options: options.into(),
            address: settings.socket.clone().unwrap_or_else(|| format!("{host}:{port}")),
            schemas: Schemas::default(),
            filling: Arc::default(),
            has_answered: AtomicBool::default(),
            idle: Mutex::default(),
            _identity: identity.flatten(),
        })))
    }

    /// An idle session, or else a new one. `if_crowded` is the setback where the server takes no more.
    pub(super) fn session(&self, if_crowded: Setback) -> Result<Session> {
        if let Some(idle) = self.0.idle.lock().pop() {
            return Ok(idle);
        }
        let open = || {
            let mut conn = Conn::new(self.0.options.clone())?;
            let server: Option<(String, usize)> = conn.query_first("SELECT VERSION(), @@max_allowed_packet")?;
            let (version, max_packet) = server.unwrap_or_default();
            let dialect = if version.contains("MariaDB") { Dialect::MariaDb } else { Dialect::MySql };
            let is_plain = self.0.options.get_ssl_opts().is_none() || self.0.options.get_socket().is_some();
            let has_bulk_protocol = dialect == Dialect::MariaDb && is_plain;
            Ok(Session {
                conn,
                statements: Default::default(),
                dialect,
                has_bulk_protocol,
                max_packet,
                schemas: self.0.schemas.clone(),
                filling: self.0.filling.clone(),
            })
        };
        open().inspect(|_| self.0.has_answered.store(true, Ordering::Relaxed)).map_err(|error| {
            let message = format!("cannot connect to the database at {}: {}", self.0.address, failure::cause(&error));
            let setback = match () {
                () if !self.0.has_answered.load(Ordering::Relaxed) => Setback::Fatal,
                () if failure::is_crowded(&error) => if_crowded,
                () => Setback::ConnectionLost,
            };
            Error::Database(setback, message)
        })
    }
}

impl Connector for Database {
    fn is_local(&self) -> bool {
        self.0.options.get_socket().is_some() || self.0.options.addr_is_loopback()
    }

    fn connect(&self) -> Result<Box<dyn Backend>> {
        let session = match self.session(Setback::Fatal) {
            // The server may be restarting. The first request tries again, and its caller has the patience.
            Err(Error::Database(Setback::ConnectionLost, _)) => None,
            opened => Some(opened?),
        };
        Ok(Box::new(Depot { database: self.clone(), session }))
    }
}

impl Drop for Depot {
    fn drop(&mut self) {
        // After a panic, the session may be in the middle of a transaction.
        if !std::thread::panicking() {
            self.database.0.idle.lock().extend(self.session.take());
        }
    }
}

impl Tls {
    fn options(&self) -> Result<(SslOpts, Option<NamedTempFile>)> {
        if let Some(ca) = &self.ca {
            std::fs::File::open(ca).map_err(Error::file("read the database's CA certificate", ca))?;
        }
        let options = SslOpts::default()
            .with_root_cert_path(self.ca.clone())
            .with_danger_accept_invalid_certs(!self.verify)
            .with_danger_skip_domain_validation(!self.verify);
        let Some(cert) = &self.cert else { return Ok((options, None)) };
        let password = Id::generate().to_string();
        let archive = identity_archive(cert, self.key.as_ref().unwrap_or(cert), &password)
            .map_err(Error::file("use the key and the client certificate", cert))?;
        let identity = ClientIdentity::new(archive.path().to_owned()).with_password(password);
        Ok((options.with_client_identity(Some(identity)), Some(archive)))
    }
}

/// PDO takes PEM files, the driver only a PKCS #12 file.
fn identity_archive(cert: &Path, key: &Path, password: &str) -> std::io::Result<NamedTempFile> {
    let mut chain = X509::stack_from_pem(&std::fs::read(cert)?)?.into_iter();
    let leaf = chain.next().ok_or_else(|| std::io::Error::other("the file holds no certificate"))?;
    let mut issuers = Stack::new()?;
    chain.try_for_each(|issuer| issuers.push(issuer))?;
    let key = PKey::private_key_from_pem_passphrase(&std::fs::read(key)?, b"")?;
    let mut file = NamedTempFile::new()?;
    file.write_all(&Pkcs12::builder().pkey(&key).cert(&leaf).ca(issuers).build2(password)?.to_der()?)?;
    Ok(file)
}
