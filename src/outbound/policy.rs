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
        self.allows(link.host(), link.0.port_or_known_default())
    }

    fn allows(&self, host: &str, port: Option<u16>) -> bool {
        self.allowed.iter().any(|(allowed, only)| allowed == host && (only.is_none() || *only == port))
    }

    /// The addresses of a host that may be connected to, for protocols other than HTTP.
    pub(super) async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>, Failure> {
        let resolved = tokio::net::lookup_host((host.trim_matches(['[', ']']), port)).await;
        let resolved = resolved.map_err(Failure::unreachable)?;
        if self.allows(host, Some(port)) {
            Ok(resolved.collect())
        } else {
            public_among(&format!("{host}:{port}"), resolved)
        }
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
    let advice = format!("if you trust it, add it to the setting allowedHosts or pass --allow-host={host}");
    Failure::Final(format!("is refused: {host} is not a public address; {advice}"))
}
