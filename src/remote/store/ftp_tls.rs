//! TLS for FTP. Most servers take a data connection only if it resumes the login's session, which `native-tls` cannot.

use std::fmt;
use std::net::TcpStream;
use std::sync::Arc;

use openssl::error::ErrorStack;
use openssl::hash::MessageDigest;
use openssl::ssl::{Ssl, SslConnector, SslMethod, SslRef, SslSession, SslSessionCacheMode, SslStream, SslVerifyMode};
use openssl::x509::X509VerifyResult;
use parking_lot::Mutex;
use suppaftp::{FtpError, FtpResult, TlsConnector, TlsStream};

use super::{Failure, Outcome, Session, stranger};

#[derive(Debug)]
pub struct Connector {
    connector: SslConnector,
    /// The latest, serialized, since OpenSSL would use one object only once.
    resumable: Arc<Mutex<Option<Vec<u8>>>>,
    /// Takes the place of the system's authorities.
    fingerprint: Option<String>,
    stranger: Arc<Mutex<Option<String>>>,
}

impl Connector {
    pub fn new(session: &Session) -> Outcome<Self> {
        let builder = SslConnector::builder(SslMethod::tls_client());
        let mut builder = builder.map_err(|cause| Failure::Local(format!("cannot set up TLS: {cause}")))?;
        // OpenSSL still checks chain and name. `verify` reads its verdict before anything is sent.
        builder.set_verify(SslVerifyMode::NONE);
        builder.set_session_cache_mode(SslSessionCacheMode::CLIENT);
        let resumable = Arc::<Mutex<_>>::default();
        let latest = resumable.clone();
        builder.set_new_session_callback(move |_, session| *latest.lock() = session.to_der().ok());
        let (fingerprint, stranger) = (session.place.fingerprint.clone(), session.stranger.clone());
        Ok(Self { connector: builder.build(), resumable, fingerprint, stranger })
    }

    fn prepare(&self, host: &str) -> Result<Ssl, ErrorStack> {
        let mut ssl = self.connector.configure()?.into_ssl(host)?;
        if let Some(session) = self.resumable.lock().as_deref().map(SslSession::from_der).transpose()? {
            // SAFETY: the session is a fresh copy of one that this context has made.
            unsafe { ssl.set_session(&session)? };
        }
        Ok(ssl)
    }

    fn verify(&self, ssl: &SslRef) -> Result<(), String> {
        let digest = ssl.peer_certificate().and_then(|certificate| certificate.digest(MessageDigest::sha256()).ok());
        let digest = digest.ok_or("is refused: it shows no certificate")?;
        let seen = Vec::from_iter(digest.iter().map(|byte| format!("{byte:02X}"))).join(":");
        let plain = |fingerprint: &str| fingerprint.replace(':', "").to_uppercase();
        let what = match (&self.fingerprint, ssl.verify_result()) {
            (Some(expected), _) if expected.split([',', ' ']).any(|one| plain(one) == plain(&seen)) => return Ok(()),
            (None, X509VerifyResult::OK) => return Ok(()),
            (Some(_), _) => "certificate".into(),
            (None, flaw) => format!("certificate ({flaw})"),
        };
        Err(stranger(&what, self.stranger.lock().insert(seen), self.fingerprint.as_deref()))
    }
}

impl TlsConnector for Connector {
    type Stream = Secured;

    fn connect(&self, host: &str, socket: TcpStream) -> FtpResult<Secured> {
        let failed = |cause: &dyn fmt::Display| FtpError::SecureError(format!("failed: cannot start TLS: {cause}"));
        let ssl = self.prepare(host).map_err(|cause| failed(&cause))?;
        let stream = ssl.connect(socket).map_err(|cause| failed(&cause))?;
        self.verify(stream.ssl()).map_err(FtpError::SecureError)?;
        Ok(Secured(stream))
    }
}

#[derive(Debug)]
pub struct Secured(SslStream<TcpStream>);

impl TlsStream for Secured {
    type InnerStream = SslStream<TcpStream>;

    fn tcp_stream(self) -> FtpResult<TcpStream> {
        self.0.get_ref().try_clone().map_err(FtpError::ConnectionError)
    }

    fn get_ref(&self) -> &TcpStream {
        self.0.get_ref()
    }

    fn mut_ref(&mut self) -> &mut Self::InnerStream {
        &mut self.0
    }
}

impl Drop for Secured {
    /// Without it, a server takes an upload for cut off.
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}
