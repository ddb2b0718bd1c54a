//! HTTP under the policy.

use std::error::Error as _;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::{HeaderMap, LOCATION};
use reqwest::{Body, Method, Response, redirect};

use super::policy::public_among;
use super::{Failure, Link, Policy};

const MAX_REDIRECTS: usize = 10;

/// Short, since a feed may name thousands of hosts.
const IDLE_CONNECTION: Duration = Duration::from_secs(3);

/// Needs a Tokio runtime. Dropping a request's future ends it at once.
pub struct Client {
    policy: Policy,
    /// The longest silence of a server.
    pub(super) timeout: Duration,
    /// For other hosts and for trusted ones. Each is built when needed, as it reads the system's certificates.
    pools: [OnceLock<Result<reqwest::Client, Failure>>; 2],
}

/// The connection goes to the very addresses that were checked, so a second answer of the DNS has no say.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let resolved = tokio::net::lookup_host((name.as_str(), 0)).await?;
            Ok(Box::new(public_among(name.as_str(), resolved)?.into_iter()) as Addrs)
        })
    }
}

impl Client {
    pub fn new(policy: Policy, timeout: Duration) -> Self {
        Self { policy, timeout, pools: Default::default() }
    }

    /// The response at the end of the redirects, each of which is checked as the link is.
    pub async fn get(&self, link: &Link, headers: &HeaderMap) -> Result<Response, Failure> {
        let mut link = link.clone();
        for hops in 0..=MAX_REDIRECTS {
            let response = match self.send(Method::GET, &link, headers, None).await {
                Err(Failure::Final(reason)) if hops > 0 => return Err(redirected(&reason)),
                response => response?,
            };
            let redirects = matches!(response.status().as_u16(), 301..=303 | 307 | 308);
            let Some(location) = response.headers().get(LOCATION).filter(|_| redirects) else { return Ok(response) };
            link = link.follow(&String::from_utf8_lossy(location.as_bytes())).map_err(|reason| redirected(&reason))?;
        }
        Err(Failure::Final(format!("redirects more than {MAX_REDIRECTS} times")))
    }

    /// One request, whose redirect is not followed.
    pub async fn send(
        &self,
        method: Method,
        link: &Link,
        headers: &HeaderMap,
        body: Option<Body>,
    ) -> Result<Response, Failure> {
        self.policy.check(link)?;
        let request = self.pool(self.policy.trusts(link))?.request(method, link.0.clone());
        let request = request.headers(headers.clone()).headers(link.1.as_deref().cloned().unwrap_or_default());
        let request = if let Some(body) = body { request.body(body) } else { request };
        request.send().await.map_err(|error| self.failure(error))
    }

    fn pool(&self, is_trusted: bool) -> Result<&reqwest::Client, Failure> {
        let build = || {
            // A proxy would resolve the name itself.
            let builder = (reqwest::Client::builder().no_proxy().redirect(redirect::Policy::none()))
                .user_agent(concat!("FujinShuttle/", env!("CARGO_PKG_VERSION")))
                .pool_idle_timeout(IDLE_CONNECTION)
                .connect_timeout(self.timeout)
                .read_timeout(self.timeout);
            let builder = if is_trusted { builder } else { builder.dns_resolver(Arc::new(PublicOnly)) };
            builder.build().map_err(|cause| Failure::Local(format!("cannot set up HTTP: {cause}")))
        };
        self.pools[usize::from(is_trusted)].get_or_init(build).as_ref().map_err(Clone::clone)
    }

    pub fn failure(&self, error: reqwest::Error) -> Failure {
        if error.is_timeout() {
            return Failure::silent_for(self.timeout);
        }
        let problem = if error.is_connect() { "cannot be reached" } else { "broke off" };
        let error = error.without_url();
        let causes = Vec::from_iter(std::iter::successors(error.source(), |&cause| cause.source()));
        if let Some(flaw) = causes.iter().find_map(|cause| certificate_flaw(&cause.to_string())) {
            return Failure::Final(format!("is refused: its certificate is not trusted ({flaw})"));
        }
        let root = causes.last().copied().unwrap_or(&error);
        root.downcast_ref().cloned().unwrap_or_else(|| Failure::Silent(format!("{problem}: {root}")))
    }
}

/// OpenSSL's verdict, which comes in brackets after its own error codes.
fn certificate_flaw(cause: &str) -> Option<String> {
    Some(cause.split_once("certificate verify failed")?.1.split_once('(')?.1.strip_suffix(')')?.into())
}

fn redirected(reason: &str) -> Failure {
    Failure::Final(format!("redirects to a target that {reason}"))
}
