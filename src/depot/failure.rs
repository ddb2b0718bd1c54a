//! Sorts the driver's errors by what can be done about them.

use mysql::{Error as DriverError, MySqlError};

use crate::error::{Error, Setback};

impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        let setback = match &error {
            DriverError::MySqlError(answer) => setback_of(answer),
            DriverError::IoError(_) | DriverError::CodecError(_) | DriverError::TlsError(_) => Setback::ConnectionLost,
            _ => Setback::Fatal,
        };
        let context = match setback {
            Setback::ConnectionLost => "the connection to the database was lost",
            _ => "the database answered",
        };
        Self::Database(setback, format!("{context}: {}", cause(&error)))
    }
}

fn setback_of(answer: &MySqlError) -> Setback {
    const LOCK_WAIT_TIMEOUT: u16 = 1205;
    const DEADLOCK: u16 = 1213;
    const LOCK_NOWAIT: u16 = 3572;
    const QUERY_KILLED: u16 = 1317;
    const CONNECTION_KILLED: u16 = 1927;
    const IDLE_TIMEOUT: u16 = 4031;
    const NO_DEFAULT: u16 = 1364;
    const TRIGGER_SIGNAL: u16 = 1644;
    const CHECK_FAILED: u16 = 3819;
    const NO_REFERENCED_ROW: u16 = 1452;

    match (answer.code, answer.state.get(..2)) {
        (LOCK_WAIT_TIMEOUT | DEADLOCK | LOCK_NOWAIT, _) => Setback::Contention,
        (QUERY_KILLED | CONNECTION_KILLED | IDLE_TIMEOUT, _) | (_, Some("08")) => Setback::ConnectionLost,
        (NO_REFERENCED_ROW, _) => Setback::TargetGone,
        // The SQLSTATE classes of truncation, bad data and constraints.
        (NO_DEFAULT | TRIGGER_SIGNAL | CHECK_FAILED, _) | (_, Some("01" | "22" | "23")) => Setback::Refused,
        _ => Setback::Fatal,
    }
}

/// Whether the server, or the account, has all the connections that it may have.
pub fn is_crowded(error: &DriverError) -> bool {
    const LIMITS: [u16; 3] = [1040, 1203, 1226];
    matches!(error, DriverError::MySqlError(answer) if LIMITS.contains(&answer.code))
}

/// The cause, without the driver's wrapping.
pub fn cause(error: &DriverError) -> String {
    match error {
        DriverError::MySqlError(answer) => format!("{} (error {})", answer.message, answer.code),
        DriverError::IoError(cause) => cause.to_string(),
        DriverError::CodecError(cause) => cause.to_string(),
        DriverError::TlsError(cause) if cause.to_string().contains("IP address mismatch") => {
            "TLS failed: the certificate's subjectAltName lacks this IP address; connect by the name that it has".into()
        }
        DriverError::TlsError(cause) => format!("TLS failed: {cause}"),
        DriverError::DriverError(mysql::DriverError::CouldNotConnect(Some((_, cause, _)))) => cause.clone(),
        DriverError::DriverError(cause) => cause.to_string(),
        other => other.to_string(),
    }
}
