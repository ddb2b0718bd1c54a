//! On local folders and on servers of these tests. `tests/Platform/Remote/` has real servers.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;
use tempfile::TempDir;

use super::place::Address;
use super::*;

fn run_with(monitor: &Monitor, allowed: &str, transfer: Value) -> Result<Value> {
    serde_json::from_value::<Transfer>(transfer).unwrap().run(Policy::allowing(allowed)?, monitor)?;
    Ok(json!(monitor.report())["transfer"].take())
}

#[track_caller]
fn assert_fails(result: Result<Value>, fragment: &str) {
    let reason = result.unwrap_err().to_string();
    assert!(reason.contains(fragment), "{reason}");
}

/// A local source, and what a host would remember of it.
struct Source {
    folder: TempDir,
    place: Value,
    taken: Taken,
}

impl Source {
    fn new(pattern: &str, mut place: Value) -> Self {
        let folder = TempDir::new().unwrap();
        (place["url"], place["waitSeconds"]) = (json!(folder.path().join(pattern)), json!(0));
        place.as_object_mut().unwrap().entry("stableSeconds").or_insert(json!(0));
        Self { folder, place, taken: Taken::new() }
    }

    fn put(&self, name: &str, content: &str, second: u64) {
        let mut file = File::create(self.folder.path().join(name)).unwrap();
        file.write_all(content.as_bytes()).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
    }

    fn run(&self, action: &str) -> Result<Value> {
        let file = self.folder.path().join(".fetched");
        run_with(
            &Monitor::default(),
            "",
            json!({"action": action, "place": self.place, "taken": self.taken, "file": file}),
        )
    }

    /// The content of the next file.
    fn take(&mut self) -> Option<String> {
        let file = self.run("fetch").unwrap()["file"].take();
        self.taken.insert(file["name"].as_str()?.into(), file["version"].as_str()?.into());
        fs::read_to_string(self.folder.path().join(".fetched")).ok()
    }

    fn contents_of(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.folder.path().join(folder)).into_iter().flatten();
        let mut contents: Vec<_> = files.flat_map(|file| fs::read_to_string(file.unwrap().path())).collect();
        contents.sort();
        contents
    }
}

/// Hands each connection to the script, and returns the port.
fn serve(script: impl Fn(TcpStream) + Send + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || listener.incoming().flatten().for_each(script));
    port
}

/// Answers the head of a request, in lower case.
fn serve_http(answer: impl Fn(&str) -> String + Send + 'static) -> u16 {
    serve(move |mut stream| {
        let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let answer = answer(&head.collect::<Vec<_>>().join("\n").to_lowercase());
        let _ = write!(stream, "HTTP/1.1 {}", answer.replacen("\r\n", "\r\nConnection: close\r\n", 1));
    })
}

fn serve_ftp(answer: impl Fn(&str) -> Option<String> + Send + 'static) -> u16 {
    serve(move |stream| {
        let _ = write!(&stream, "220 Hello\r\n");
        for line in BufReader::new(&stream).lines().map_while(Result::ok) {
            let usual = match line.split(' ').next() {
                Some("USER") => "331 Password",
                Some("PASS") => "230 Welcome",
                Some("PWD") => "257 \"/\"",
                Some("FEAT") => "500 What",
                _ => "200 Fine",
            };
            let _ = write!(&stream, "{}\r\n", answer(&line).unwrap_or(usual.into()));
        }
    })
}

fn fetch_with(monitor: &Monitor, allowed: &str, place: Value, taken: Value) -> Result<Value> {
    let (file, secrets) = (tempfile::NamedTempFile::new().unwrap(), json!({"FUJIN_SECRET_A": "s3/cret"}));
    let transfer = json!({"action": "fetch", "place": place, "taken": taken, "secrets": secrets, "file": file.path()});
    run_with(monitor, allowed, transfer)
}

fn fetch(place: Value) -> Result<Value> {
    fetch_with(&Monitor::default(), "127.0.0.1", place, json!({}))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Each round uploads under some of five names, and then takes all. Names come again, and times are no sequence.
    #[test]
    fn each_upload_is_taken_once_and_oldest_first(
        rounds in prop::collection::vec(prop::collection::btree_map(0..5, 0..4_u64, 0..5), 1..5),
        archives: bool,
    ) {
        let (mut source, mut all) = (Source::new("*.csv", json!({"archive": "done"})), Vec::new());
        for (round, uploads) in (0..).zip(rounds) {
            let mut expected = Vec::from_iter(uploads.iter().map(|(name, time)| format!("{round} {time} {name}")));
            for ((name, time), content) in uploads.iter().zip(&expected) {
                source.put(&format!("{name}.csv"), content, 1000 - 10 * round + time);
            }
            expected.sort();
            prop_assert_eq!(Vec::from_iter(std::iter::from_fn(|| source.take())), expected.clone());
            if archives {
                source.run("archive").unwrap();
                all.extend(expected);
            }
            prop_assert_eq!(source.contents_of("done"), all.clone());
        }
    }
}

#[test]
fn a_pattern_passes_over_hidden_files_unfinished_uploads_folders_and_links() {
    let mut source = Source::new("*", json!({}));
    [".a.csv", "b.csv.filepart", "c.part"].iter().for_each(|name| source.put(name, "no", 1));
    fs::create_dir(source.folder.path().join("d.csv")).unwrap();
    std::os::unix::fs::symlink("c.part", source.folder.path().join("e.csv")).unwrap();
    source.put("f.csv", "yes", 2);
    assert_eq!((source.take(), source.take()), (Some("yes".into()), None));
}

#[test]
fn a_marker_vouches_only_for_a_file_that_is_no_newer_and_goes_with_it() {
    let mut source = Source::new("*", json!({"marker": ".ok", "archive": "done"}));
    source.put("a.csv", "a", 5);
    source.put("b.csv", "b", 6);
    source.put("b.ok", "", 6);
    assert_fails(source.run("fetch"), "a.csv, which may be half uploaded: after 0 s it lacks its marker a.csv.ok");
    source.put("a.csv.ok", "", 4);
    assert_fails(source.run("fetch"), "is newer than its marker");
    source.put("a.csv.ok", "", 5);
    assert_eq!([source.take(), source.take(), source.take()], [Some("a".into()), Some("b".into()), None]);
    source.run("archive").unwrap();
    assert_eq!(source.run("list").unwrap()["files"], json!([]));
    assert!(!source.folder.path().join("a.csv.ok").exists() && !source.folder.path().join("b.ok").exists());
}

#[test]
fn a_file_that_was_replaced_since_its_fetch_is_not_archived() {
    let mut source = Source::new("a.csv", json!({"archive": "done"}));
    source.put("a.csv", "old", 1);
    source.take();
    source.put("a.csv", "new", 2);
    assert_eq!(source.run("archive").unwrap()["archived"], json!({}));
    assert_eq!(source.take().unwrap(), "new");
    source.place["archive"] = json!("done/..");
    assert_fails(source.run("fetch"), "needs an archive folder other than its own");
}

#[test]
fn a_file_beyond_the_limit_is_not_loaded() {
    let source = Source::new("a.csv", json!({"maxSize": 1}));
    source.put("a.csv", &"x".repeat(1_000_001), 1);
    assert_fails(source.run("fetch"), "has a.csv, which is larger than the limit of 1 MB");
    assert!(!source.folder.path().join(".fetched").exists());
}

#[test]
fn only_plain_text_is_judged_by_its_last_line_end() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let contents: [&[u8]; 5] = [b"a,129.90\r\n", b"\xff\xfea\0\n\0", b"a,12", b"", b"\x1f\x8b\x08\0"];
    let verdicts = contents.map(|content| fs::write(&file, content).and_then(|()| ends_line(file.path())).unwrap());
    assert_eq!(verdicts, [Some(true), Some(true), Some(false), Some(false), None]);
}

#[test]
fn a_url_has_a_folder_and_a_name() {
    let address = |url| serde_json::from_value::<Place>(json!({"url": url})).unwrap().address();
    let files = |url| address(url).map(|Address { folder, name, .. }| [folder, name]).unwrap();
    assert_eq!(files("sftp://erp.example/out/a?#%20.csv"), ["/out/", "a?#%20.csv"]);
    assert_eq!(files("ftp://erp.example/~/*.csv"), ["", "*.csv"]);
    assert_eq!(files("/~/in/*.csv"), ["/~/in/", "*.csv"]);
    let Address { user, host, port, .. } = address("sftp://a%40b@ERP.example:2222/a").unwrap();
    assert_eq!((user.as_deref(), &*host, port), (Some("a@b"), "erp.example", Some(2222)));
    assert!(address("s3://bucket").is_err() && address("s3://bucket/in/").is_err());
    let folders = [("/in/", "../done"), ("in/", "/done/"), ("", "../a/./b")].map(|(a, b)| archive::resolve(a, b));
    assert_eq!(folders, ["/done/", "/done/", "../a/b/"]);
}

#[test]
fn no_protocol_reaches_a_private_host_that_is_not_allowed() {
    let (arrivals, arrived) = mpsc::channel();
    let port = serve(move |_| arrivals.send(()).unwrap());
    for (host, allowed) in
        [("127.0.0.1", ""), ("localhost", "127.0.0.1"), ("127.0.0.1", "127.0.0.1:1"), ("0x7f000001", "")]
    {
        let urls = ["http", "sftp", "ftp", "ftps"].map(|scheme| json!({"url": format!("{scheme}://{host}:{port}/a")}));
        for place in urls.into_iter().chain([json!({"url": "s3://b/a", "endpoint": format!("http://{host}:{port}")})]) {
            assert_fails(fetch_with(&Monitor::default(), allowed, place, json!({})), "is not a public address");
        }
    }
    assert!(arrived.try_recv().is_err());
}

#[test]
fn ftp_data_goes_to_the_machine_that_was_checked_whichever_one_it_names() {
    let port = serve(drop);
    let named = TcpListener::bind(("127.0.0.2", port)).unwrap();
    named.set_nonblocking(true).unwrap();
    let server = serve_ftp(move |line| match line {
        "PASV" => Some(format!("227 Passive (127,0,0,2,{},{})", port / 256, port % 256)),
        "NLST" => Some("150 Here\r\n226 Done".into()),
        _ => None,
    });
    assert_eq!(fetch(json!({"url": format!("ftp://127.0.0.1:{server}/*.csv")})).unwrap()["files"], json!([]));
    assert!(named.accept().is_err());
}

#[test]
fn ftp_takes_sizes_and_times_from_a_listing_that_has_them() {
    let listing = "type=file;size=2;modify=20270302010000; new one.csv\r\ntype=dir;modify=20270101000000; folder.csv\r\n\
        type=file;size=1;modify=20270301010000; old.csv\r\ntype=OS.unix=slink:/a;size=9; link.csv\r\n";
    let port = serve(move |mut stream| stream.write_all(listing.as_bytes()).unwrap());
    let server = serve_ftp(move |line| match line {
        "FEAT" => Some("211-Features\r\n MLST type*;size*;modify*;\r\n211 End".into()),
        "PASV" => Some(format!("227 Passive (127,0,0,1,{},{})", port / 256, port % 256)),
        "MLSD" => Some("150 Here\r\n226 Done".into()),
        "SIZE link.csv" => Some("213 3".into()),
        "MDTM link.csv" => Some("213 20270303010000".into()),
        _ => None,
    });
    let transfer = json!({"action": "list", "place": {"url": format!("ftp://127.0.0.1:{server}/*.csv")}});
    let answer = run_with(&Monitor::default(), "127.0.0.1", transfer).unwrap();
    let files = answer["files"].as_array().unwrap().iter().map(|file| format!("{} {}", file["name"], file["size"]));
    assert_eq!(Vec::from_iter(files), [r#""old.csv" 1"#, r#""new one.csv" 2"#, r#""link.csv" 3"#]);
}

#[test]
fn a_delivery_that_does_not_end_leaves_the_former_file_and_its_marker() {
    let (target, monitor) = (Source::new("a.csv", json!({"marker": ".ok"})), Monitor::default());
    [("a.csv", "former"), ("a.csv.ok", ""), ("export", "new")]
        .iter()
        .for_each(|(name, content)| target.put(name, content, 1));
    let transfer = json!({"action": "deliver", "place": target.place, "file": target.folder.path().join("export")});
    monitor.stop();
    assert!(matches!(run_with(&monitor, "", transfer), Err(Error::Stopped)));
    assert_eq!(target.contents_of(""), ["", "former", "new"]);
}

#[test]
fn a_secret_that_a_server_quotes_is_hidden() {
    let port = serve_ftp(|line| line.starts_with("PASS").then(|| format!("530 Wrong: {line}")));
    let place = json!({"url": format!("ftp://shop@127.0.0.1:{port}/a"), "password": "FUJIN_SECRET_A"});
    assert_fails(fetch(place), "cannot log in: 530 Wrong: PASS ***");

    let port = serve_http(|_| "200 OK\r\n\r\nInvalid key s3/cret".into());
    let place = json!({"url": format!("http://127.0.0.1:{port}/?key={{FUJIN_SECRET_A}}")});
    assert_fails(fetch(place), "answers with a text that quotes FUJIN_SECRET_A");
}

#[test]
fn a_token_and_a_secret_in_a_link_reach_only_their_own_server() {
    let (heads, seen) = mpsc::channel();
    let first = heads.clone();
    let other = serve_http(move |head| heads.send(head.to_owned()).map(|()| "200 OK\r\n\r\na".into()).unwrap());
    let own = serve_http(move |head| {
        first.send(head.into()).unwrap();
        format!("302 Found\r\nLocation: http://127.0.0.1:{other}/\r\n\r\n")
    });
    let url = format!("http://127.0.0.1:{own}/{{FUJIN_SECRET_A}}?key={{FUJIN_SECRET_A}}");
    let answer = fetch(json!({"url": url, "token": "FUJIN_SECRET_A", "tokenHeader": "X-Key"})).unwrap();
    let [own, other] = [seen.recv().unwrap(), seen.recv().unwrap()];
    assert!(own.starts_with("get /s3%2fcret?key=s3%2fcret ") && own.contains("x-key: s3/cret"), "{own}");
    assert!(!other.contains("cret") && !answer.to_string().contains("cret"), "{other} {answer}");
}

#[test]
fn a_link_is_new_only_if_its_content_is() {
    let port = serve_http(|head| match head {
        _ if head.starts_with("get /tagged") && head.contains("if-none-match: \"1\"") => "304 Same\r\n\r\n".into(),
        _ if head.starts_with("get /tagged") => "200 OK\r\nETag: \"1\"\r\n\r\na".into(),
        _ => "200 OK\r\n\r\na".into(),
    });
    for name in ["tagged", "plain"] {
        let place = json!({"url": format!("http://127.0.0.1:{port}/{name}")});
        let version = |taken| {
            fetch_with(&Monitor::default(), "127.0.0.1", place.clone(), taken).unwrap()["file"]["version"].take()
        };
        assert_eq!(version(json!({name: version(json!({}))})), Value::Null);
        assert!(version(json!({name: "another hash"})).is_string());
        let list = json!({"action": "list", "place": place, "taken": {name: version(json!({}))}});
        assert_eq!(run_with(&Monitor::default(), "127.0.0.1", list).unwrap()["files"][0]["state"], "taken");
    }
}

#[test]
fn a_stop_ends_the_wait_for_a_silent_server() {
    for scheme in ["http", "sftp", "ftp"] {
        let (arrivals, arrived) = mpsc::channel();
        let (port, monitor) = (serve(move |stream| arrivals.send(stream).unwrap()), Monitor::default());
        let place = json!({"url": format!("{scheme}://127.0.0.1:{port}/a"), "timeout": 600});
        std::thread::scope(|scope| {
            let fetching = scope.spawn(|| fetch_with(&monitor, "127.0.0.1", place, json!({})));
            let _held = arrived.recv().unwrap();
            monitor.stop();
            assert!(matches!(fetching.join().unwrap(), Err(Error::Stopped)));
        });
    }
}
