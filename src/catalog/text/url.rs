//! Checks a URL's scheme and host, and percent-encodes the rest as HTMLPurifier does.

use std::fmt::Write;

use super::settings::Options;
use super::tokens::split_while;
use super::{listed, lowercase};

const DEFAULT_SCHEMES: &str = "ftp http https mailto news nntp tel";

#[derive(Debug)]
pub struct UrlRules {
    pub schemes: Vec<String>,
    no_urls: bool,
    no_resources: bool,
    no_external: bool,
    no_external_resources: bool,
    own_host: Option<String>,
    forbidden_hosts: Vec<String>,
}

impl UrlRules {
    pub fn new(options: &Options) -> Self {
        let defaults = || DEFAULT_SCHEMES.split(' ').map(String::from).collect();
        let mut schemes = options.list("URI.AllowedSchemes").unwrap_or_else(defaults);
        // HTMLPurifier lets no other scheme through, even if it is listed.
        schemes.retain(|scheme| listed(DEFAULT_SCHEMES, scheme) || scheme == "data" || scheme == "file");
        Self {
            schemes,
            no_urls: options.is_on("URI.Disable"),
            no_resources: options.is_on("URI.DisableResources"),
            no_external: options.is_on("URI.DisableExternal"),
            no_external_resources: options.is_on("URI.DisableExternalResources"),
            own_host: options.text("URI.Host"),
            forbidden_hosts: options.list("URI.HostBlacklist").unwrap_or_default(),
        }
    }

    /// A resource is loaded without a click.
    pub fn clean(&self, url: &str, is_resource: bool) -> Option<String> {
        if self.no_urls || (is_resource && self.no_resources) {
            return None;
        }
        let (url, _) = split_while(url.trim_ascii(), |byte| !b"\"<>".contains(&byte));
        let (name, after) = split_while(url, |byte| byte.is_ascii_alphanumeric() || b".+-".contains(&byte));
        let (scheme, rest) = match after.strip_prefix(':') {
            Some(rest) if !name.is_empty() => (lowercase(name), rest),
            _ => ("".into(), url),
        };
        let mut clean = String::with_capacity(url.len());
        if !scheme.is_empty() {
            if !self.schemes.iter().any(|s| *s == scheme) || (is_resource && !listed("data ftp http https", &scheme)) {
                return None;
            }
            clean.extend([&scheme, ":"]);
        }
        let rest = match (&*scheme, rest.strip_prefix("//")) {
            ("data", _) => return is_inline_image(rest).then(|| clean + rest),
            ("tel", _) => return Some(clean + &phone_number(rest)),
            ("mailto" | "news", Some(_)) | ("ftp" | "http" | "https" | "nntp", None) => return None,
            (_, Some(rest)) => {
                let (authority, rest) = split_while(rest, |byte| !b"/?#".contains(&byte));
                self.push_authority(&mut clean, &scheme, authority, is_resource)?;
                rest
            }
            ("", None) => {
                // A colon in the first segment could be read as the end of a scheme.
                let (segment, rest) = split_while(rest, |byte| !b"/?#".contains(&byte));
                push_encoded(&mut clean, segment, b"@");
                rest
            }
            (_, None) => rest,
        };
        let (path_and_query, fragment) = rest.split_once('#').map_or((rest, None), |(a, b)| (a, Some(b)));
        push_encoded(&mut clean, path_and_query, b":@/?");
        if let Some(fragment) = fragment {
            clean.push('#');
            push_encoded(&mut clean, fragment, b":@/?");
        }
        Some(clean)
    }

    /// Leaves out a user name and password, which can disguise the host.
    fn push_authority(&self, clean: &mut String, scheme: &str, authority: &str, is_resource: bool) -> Option<()> {
        let address = authority.rsplit('@').next()?;
        let (host, port) = match address.rsplit_once(':') {
            Some((host, port)) if !address.ends_with(']') => (host, port.parse::<u16>().ok()),
            _ => (address, None),
        };
        let is_label = |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
        let is_simple = host.split('.').all(is_label)
            && !lowercase(host).contains("xn--")
            && host.rsplit('.').next()?.starts_with(|c: char| c.is_ascii_alphabetic());
        let parsed;
        let host = if is_simple || (scheme == "file" && host.is_empty()) {
            host
        } else {
            parsed = ammonia::url::Host::parse(host).ok()?.to_string();
            Some(&parsed).filter(|host| host.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.[]:".contains(&b)))?
        };
        let is_own = |own: &String| host.strip_suffix(own).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'));
        let only_own = self.no_external || (is_resource && self.no_external_resources);
        if (only_own && !self.own_host.as_ref().is_some_and(is_own))
            || self.forbidden_hosts.iter().any(|forbidden| host.contains(forbidden))
        {
            return None;
        }
        clean.extend(["//", host]);
        match (scheme, port) {
            (_, None | Some(0)) | ("" | "http", Some(80)) | ("https", Some(443)) | ("ftp", Some(21)) => Some(()),
            (_, Some(port)) => write!(clean, ":{port}").ok(),
        }
    }
}

fn push_encoded(url: &mut String, part: &str, also_plain: &[u8]) {
    let is_unreserved = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    let mut at = 0;
    while let Some(&byte) = part.as_bytes().get(at) {
        let escaped = (byte == b'%').then(|| hex_byte(part.get(at + 1..at + 3)?)).flatten();
        at += if escaped.is_some() { 3 } else { 1 };
        let byte = escaped.unwrap_or(if byte < b' ' { b' ' } else { byte });
        if is_unreserved(byte) || (escaped.is_none() && (b"!$&'()*+,;=".contains(&byte) || also_plain.contains(&byte)))
        {
            url.push(byte.into());
        } else {
            let _ = write!(url, "%{byte:02X}");
        }
    }
}

fn hex_byte(digits: &str) -> Option<u8> {
    u8::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

fn phone_number(text: &str) -> String {
    let text = text.replace("%20", "").replace("%2B", "+").replace('X', "x");
    let dialled = text.char_indices().filter(|&(at, c)| matches!(c, '0'..='9' | 'x' | ',') || (at, c) == (0, '+'));
    dialled.map(|(_, c)| c).collect()
}

/// Only the three formats that cannot hold a script, told by their first bytes.
fn is_inline_image(data: &str) -> bool {
    ["image/png;base64,iVBORw0KGg", "image/jpeg;base64,/9j/", "image/gif;base64,R0lGOD"]
        .iter()
        .filter_map(|start| data.strip_prefix(start))
        .any(|rest| rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)))
}
