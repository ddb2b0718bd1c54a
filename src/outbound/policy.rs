use std::net::{IpAddr, SocketAddr};

use reqwest::Url;

use super::{Failure, Link, address};
use crate::error::{Error, Result};
use crate::mapping::quote;

/// Public addresses may be reached, and the hosts that the operator has named.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    /// Each host, with its port if only that is allowed.
    allowed: Vec<(String, Option<u16>)>,
}

impl Policy {
    /// From `HOST` or `HOST:PORT` entries, between commas or blanks.
    pub fn allowing(hosts: &str) -> Result<Self> {
        let entry = |entry: &str| {
            let is_bare_v6 = entry.parse::<std::net::Ipv6Addr>().is_ok();
            let authority = if is_bare_v6 { format!("[{entry}]") } else { entry.into() };
            let url = Url::parse(&format!("http://{authority}")).ok().filter(|_| !entry.contains(['/', '@', '*', '?']));
            let url = url.ok_or_else(|| {
                let entry = quote(&Link::redact(entry));
                Error::Option(format!("--allow-host: {entry} is not a host, such as pim.local or 10.0.0.5:8080"))
            })?;
            let port = authority.rsplit_once(':').and_then(|(_, port)| port.parse().ok());
            Ok((url.host_str().unwrap_or_default().into(), port))
        };
        let entries = hosts.split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty());
        Ok(Self { allowed: entries.map(entry).collect::<Result<_>>()? })
    }

    pub(super) fn trusts(&self, link: &Link) -> bool {
        let port = link.0.port_or_known_default();
        self.allowed.iter().any(|(host, only)| host == link.host() && (only.is_none() || *only == port))
    }

    /// What can be told without the network. A host's name is checked when it is resolved.
    pub fn check(&self, link: &Link) -> Result<(), Failure> {
        match link.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if !address::is_public(address) && !self.trusts(link) => Err(refusal(&link.authority())),
            _ => Ok(()),
        }
    }
}

/// Those of a name's addresses that may be connected to.
pub(super) fn public_among(host: &str, resolved: impl Iterator<Item = SocketAddr>) -> Result<Vec<SocketAddr>, Failure> {
    let public: Vec<_> = resolved.filter(|it| address::is_public(it.ip())).collect();
    if public.is_empty() { Err(refusal(host)) } else { Ok(public) }
}

fn refusal(host: &str) -> Failure {
    Failure::Final(format!("is refused: {host} is not a public address; if you trust it, pass --allow-host={host}"))
}
