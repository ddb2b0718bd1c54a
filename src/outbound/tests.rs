//! Addresses of other machines meet only the check. Requests go to servers of these tests.

use std::io::{BufRead, BufReader, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use proptest::prelude::*;

use super::address::is_public;
use super::policy::public_among;
use super::*;

const HELLO: &str = "200 OK\r\nETag: \"1\"\r\nContent-Length: 5\r\n\r\nhello";

struct Server {
    port: u16,
    /// The head of each, in lower case.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Gives the responses in turn, and then repeats the last. An empty one leaves the client waiting.
    fn answering(responses: &[&str]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let (requests, responses) =
            (server.requests.clone(), Vec::from_iter(responses.iter().map(|it| it.to_string())));
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for (turn, mut stream) in listener.incoming().flatten().enumerate() {
                let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head = head.collect::<Vec<_>>().join("\n").to_lowercase();
                requests.lock().push(head);
                match responses[turn.min(responses.len() - 1)].split_once("\r\n") {
                    Some((status, rest)) => drop(write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n{rest}")),
                    None => waiting.push(stream),
                }
            }
        });
        server
    }

    fn redirecting(location: &str) -> Self {
        Self::answering(&[&format!("302 Found\r\nLocation: {location}\r\n\r\n"), HELLO])
    }

    fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    fn load(&self) -> Result<String, Failure> {
        load(&format!("http://{}/a", self.host()), &self.host())
    }

    fn count(&self) -> usize {
        self.requests.lock().len()
    }
}

fn load(url: &str, allowed: &str) -> Result<String, Failure> {
    load_within(url, allowed, Duration::from_secs(20))
}

fn load_within(url: &str, allowed: &str, timeout: Duration) -> Result<String, Failure> {
    let (client, file) =
        (Client::new(Policy::allowing(allowed).unwrap(), timeout), tempfile::NamedTempFile::new().unwrap());
    let (link, known) = (&Link::parse(url).unwrap(), &Validators::default());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(client.download(&Download { link, known, max_bytes: 10, target: file.path() }))?;
    Ok(std::fs::read_to_string(file).unwrap())
}

#[track_caller]
fn assert_fails(result: Result<String, Failure>, fragment: &str) {
    let reason = result.unwrap_err().to_string();
    assert!(reason.contains(fragment), "{reason}");
}

#[test]
fn only_addresses_of_the_internet_are_public() {
    let special = "0.0.0.0 10.1.2.3 100.64.0.1 100.127.255.255 127.0.0.1 127.9.9.9 169.254.0.7 172.16.0.1 172.31.255.255 \
        192.0.0.8 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 \
        64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1 2a00::5efe:10.0.0.1 fc00::1 fd00::2 fe80::1 ff02::1";
    let public = "11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2001:200::1 2a00::1 64:ff9b::11.0.0.1";
    for (addresses, expected) in [(special, false), (public, true)] {
        for address in addresses.split_whitespace() {
            assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_spelling_of_an_address_changes_the_verdict(first in prop::sample::select(vec![10, 11, 127, 128]), rest: [u8; 3]) {
        let address = Ipv4Addr::new(first, rest[0], rest[1], rest[2]);
        let (bits, [a, b, c, d]) = (address.to_bits(), address.octets());
        let spellings = [
            format!("{address}."),
            bits.to_string(),
            format!("0x{bits:x}"),
            format!("0{a:o}.{b}.{c}.{d}"),
            format!("[::ffff:{address}]"),
            format!("[64:ff9b::{address}]"),
            format!("cdn.example@{address}"),
        ];
        for host in spellings {
            let verdict = Policy::default().check(&Link::parse(&format!("http://{host}/")).unwrap());
            prop_assert_eq!(verdict.is_ok(), [11, 128].contains(&first), "{}", host);
        }
    }
}

#[test]
fn of_a_names_addresses_only_the_public_ones_are_connected_to() {
    let [inner, outer] = ["10.0.0.1", "11.0.0.1"].map(|it| SocketAddr::new(it.parse::<IpAddr>().unwrap(), 0));
    assert_eq!(public_among("cdn.example", [inner, outer].into_iter()), Ok(vec![outer]));
    assert!(public_among("cdn.example", [inner].into_iter()).is_err());
}

#[test]
fn a_private_host_is_reached_only_as_it_is_allowed() {
    let server = Server::answering(&[HELLO]);
    let (by_address, by_name) = (format!("http://{}/", server.host()), format!("http://localhost:{}/", server.port));
    for (url, allowed) in [(&by_address, ""), (&by_name, ""), (&by_name, "127.0.0.1"), (&by_address, "127.0.0.1:1")] {
        assert_fails(load(url, allowed), "is not a public address");
    }
    assert_eq!(server.count(), 0);
    assert_eq!(load(&by_address, "pim.local, 127.0.0.1").unwrap(), "hello");
    assert_eq!(load(&by_name, "LocalHost").unwrap(), "hello");
}

#[test]
fn each_redirect_is_checked() {
    let inner = Server::answering(&[HELLO]);
    for host in [inner.host(), format!("localhost:{}", inner.port), format!("[::ffff:127.0.0.1]:{}", inner.port)] {
        assert_fails(Server::redirecting(&format!("http://{host}/")).load(), "redirects to a target that is refused");
    }
    assert_fails(Server::redirecting(&format!("ftp://{}/", inner.host())).load(), "only http and https");
    assert_eq!(inner.count(), 0);
    assert_eq!(Server::redirecting("/b").load().unwrap(), "hello");
    assert_fails(Server::answering(&["301 Moved\r\nLocation: /a\r\n\r\n"]).load(), "more than 10 times");
}

#[test]
fn credentials_stay_with_their_server() {
    let other = Server::answering(&[HELLO]);
    let redirects = ["/b".into(), format!("http://{}/", other.host())];
    let redirects = redirects.map(|location| format!("302 Found\r\nLocation: {location}\r\n\r\n"));
    let own = Server::answering(&[&redirects[0], &redirects[1]]);
    load(&format!("http://user:secret@{}/a", own.host()), "127.0.0.1").unwrap();

    let logs_in =
        |server: &Server| Vec::from_iter(server.requests.lock().iter().map(|it| it.contains("authorization")));
    assert_eq!((logs_in(&own), logs_in(&other)), (vec![true, true], vec![false]));
}

#[test]
fn a_link_prints_without_its_secrets() {
    let link = Link::parse("https://user:secret@cdn.example/a@2x.jpg?token=secret#top").unwrap();
    assert_eq!(link.to_string(), "https://cdn.example/a@2x.jpg?…");
    assert_eq!(Link::redact("ftp://user:se/c?ret@cdn.example/a.jpg?token=secret"), "ftp://cdn.example/a.jpg?…");
    assert_eq!(Link::redact("images/a@2x.jpg"), "images/a@2x.jpg");
}

#[test]
fn only_a_passing_failure_is_tried_again() {
    let cut_off = "200 OK\r\nContent-Length: 9\r\n\r\nhello wo";
    assert_eq!(Server::answering(&["429 Slow\r\nRetry-After: 0\r\n\r\n", cut_off, HELLO]).load().unwrap(), "hello");
    for (response, requests) in [("404 Not Found\r\n\r\n", 1), ("503 Busy\r\nRetry-After: 0\r\n\r\n", 3)] {
        let server = Server::answering(&[response]);
        assert_fails(server.load(), &format!("answers {}", &response[..3]));
        assert_eq!(server.count(), requests);
    }
}

#[test]
fn a_silent_server_is_given_up() {
    let server = Server::answering(&[""]);
    let result = load_within(&format!("http://{}/", server.host()), "127.0.0.1", Duration::from_millis(100));
    assert_fails(result, "did not answer within 0.1 s");
}

#[test]
fn the_size_limit_holds_whether_or_not_a_length_is_declared() {
    for response in ["200 OK\r\nContent-Length: 11\r\n\r\n", "200 OK\r\n\r\nhello world"] {
        assert_fails(Server::answering(&[response]).load(), "is larger than the limit");
    }
}

#[test]
fn an_allowed_host_must_be_a_host() {
    for entry in ["http://pim.local", "*.local", "10.0.0.0/8", "pim.local:x"] {
        assert!(Policy::allowing(entry).is_err(), "{entry}");
    }
    let trusts = |allowed, url| Policy::allowing(allowed).unwrap().trusts(&Link::parse(url).unwrap());
    assert!(trusts("::1", "http://[::1]:81/") && trusts("pim.local:80", "http://pim.local/"));
    assert!(!trusts("pim.local:80", "https://pim.local/") && !trusts("pim.local", "http://a.pim.local/"));
}
