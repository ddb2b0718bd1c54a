//! The one way out to the network. Whoever wrote a link is not trusted with this server's view of its own network.

mod address;
mod client;
mod download;
mod line;
mod link;
mod policy;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use client::Client;
pub use download::{Download, PAUSES, TIMEOUTS_A_TRANSFER, Validators};
pub use line::Line;
pub use link::Link;
pub use policy::Policy;

/// Why a link gave nothing. Each text follows the link in a message, and holds no part of it but its host.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// Asking again would give the same.
    #[error("{0}")]
    Final(String),
    /// The server is in trouble, and may have said for how long.
    #[error("{0}")]
    Busy(String, Option<Duration>),
    /// No answer came, or only a part of it.
    #[error("{0}")]
    Silent(String),
    /// The fault is on this machine, such as a full disk.
    #[error("{0}")]
    Local(String),
}

impl Failure {
    pub fn silent_for(timeout: Duration) -> Self {
        Self::Silent(format!("did not answer within {} s", timeout.as_secs_f32()))
    }

    fn unreachable(cause: std::io::Error) -> Self {
        Self::Silent(format!("cannot be reached: {cause}"))
    }
}
