use std::path::Path;

use jiff::Timestamp;
use ssh2::{ErrorCode, HashType, KeyboardInteractivePrompt, MethodType, Prompt};

use super::{Address, Entry, Failure, Outcome, Session, Store, Wanted, refused, stranger, unless_too_many, user};

/// libssh2's codes.
const TIMEOUT: i32 = -9;
const END_OF_FOLDER: i32 = -16;
/// Sending, receiving, a disconnect, a socket's timeout, and a greeting that did not come.
const LOST: [i32; 5] = [-7, -43, -13, -30, -2];

/// In OpenSSH's order, so that we show the fingerprint that its users know.
const KEY_TYPES: [&str; 3] =
    ["ssh-ed25519", "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521", "rsa-sha2-512,rsa-sha2-256,ssh-rsa"];

pub struct Sftp<'a> {
    session: &'a Session<'a>,
    files: ssh2::Sftp,
}

impl<'a> Sftp<'a> {
    pub fn open(address: &Address, session: &'a Session) -> Outcome<Self> {
        let expected = session.place.fingerprint.as_deref();
        let is_trusted =
            |seen: &str| expected.is_some_and(|it| it.split([',', ' ']).any(|one| one.trim_end_matches('=') == seen));
        let (first, seen) = greet(address, session, &KEY_TYPES.join(","))?;
        // A server shows one of its keys, and the fingerprint may be that of another.
        let others =
            KEY_TYPES[1..].iter().filter(|_| expected.is_some()).flat_map(|types| greet(address, session, types));
        let Some((ssh, _)) = std::iter::once((first, seen.clone())).chain(others).find(|(_, seen)| is_trusted(seen))
        else {
            return Err(Failure::Final(stranger("host key", session.stranger.lock().insert(seen), expected)));
        };
        let user = user(address, session).ok_or_else(|| Failure::Final("needs a user".into()))?;
        log_in(&ssh, user, session).map_err(failed(session, "log in"))?;
        Ok(Self { session, files: ssh.sftp().map_err(failed(session, "start SFTP"))? })
    }
}

/// A connection that has not logged in, and the fingerprint of its host key.
fn greet(address: &Address, session: &Session, key_types: &str) -> Outcome<(ssh2::Session, String)> {
    let failed = failed(session, "start SSH");
    let mut ssh = ssh2::Session::new().map_err(&failed)?;
    ssh.method_pref(MethodType::HostKey, key_types).map_err(&failed)?;
    ssh.set_timeout(session.line.timeout.as_millis() as u32);
    ssh.set_tcp_stream(session.line.dial(&address.host, address.port.unwrap_or(22))?);
    ssh.handshake().map_err(&failed)?;
    let hash = openssl::base64::encode_block(ssh.host_key_hash(HashType::Sha256).unwrap_or_default());
    Ok((ssh, format!("SHA256:{}", hash.trim_end_matches('='))))
}

/// With a key, the password is that of the key.
fn log_in(ssh: &ssh2::Session, user: &str, session: &Session) -> Result<(), ssh2::Error> {
    let password = session.secrets.of(&session.place.password);
    match session.secrets.of(&session.place.private_key) {
        // OpenSSH's form must end with a line break, which an environment variable tends to lose.
        Some(key) => ssh.userauth_pubkey_memory(user, None, &format!("{}\n", key.trim()), password),
        None if ssh.auth_methods(user)?.split(',').all(|it| it != "password") => {
            ssh.userauth_keyboard_interactive(user, &mut Typist(password.unwrap_or_default()))
        }
        None => ssh.userauth_password(user, password.unwrap_or_default()),
    }
}

/// Answers a server that asks for the password as it would a person.
struct Typist<'a>(&'a str);

impl KeyboardInteractivePrompt for Typist<'_> {
    fn prompt(&mut self, _: &str, _: &str, prompts: &[Prompt]) -> Vec<String> {
        vec![self.0.into(); prompts.len()]
    }
}

fn failed<'a>(session: &'a Session, action: impl AsRef<str> + 'a) -> impl Fn(ssh2::Error) -> Failure + 'a {
    move |cause| match cause.code() {
        ErrorCode::Session(TIMEOUT) => Failure::silent_for(session.line.timeout),
        ErrorCode::Session(code) if LOST.contains(&code) => Failure::Silent(format!("broke off: {}", cause.message())),
        _ => refused(action.as_ref(), cause.message()),
    }
}

impl Store for Sftp<'_> {
    fn list(&mut self, folder: &str, wanted: &Wanted) -> Outcome<Vec<Entry>> {
        let path = Path::new(if folder.is_empty() { "." } else { folder });
        let unreadable = failed(self.session, format!("list {}", path.display()));
        let (mut listing, mut entries) = (self.files.opendir(path).map_err(&unreadable)?, Vec::new());
        for count in 0.. {
            unless_too_many(count)?;
            let (name, mut facts) = match listing.readdir() {
                Err(end) if end.code() == ErrorCode::Session(END_OF_FOLDER) => break,
                entry => entry.map_err(&unreadable)?,
            };
            let name = name.to_string_lossy().into_owned();
            if !(wanted.test)(&name) {
                continue;
            }
            if facts.file_type().is_symlink() {
                facts = self.files.stat(&path.join(&name)).map_err(failed(self.session, format!("follow {name}")))?;
            }
            if !facts.is_dir() {
                let modified = Timestamp::from_second(facts.mtime.unwrap_or(0) as i64).unwrap_or_default();
                entries.push(Entry { name, size: facts.size.unwrap_or(0), modified, tag: String::new() });
            }
        }
        Ok(entries)
    }

    fn get(&mut self, path: &str, size: u64, file: &Path) -> Outcome<()> {
        let mut source = self.files.open(path).map_err(failed(self.session, format!("read {path}")))?;
        self.session.receive(&mut source, size, file)
    }

    fn put(&mut self, file: &Path, path: &str) -> Outcome<()> {
        let unwritable = failed(self.session, format!("write {path}"));
        let mut target = self.files.create(path.as_ref()).map_err(&unwritable)?;
        self.session.send(file, &mut target)?;
        target.close().map_err(unwritable)
    }

    fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        self.files
            .rename(from.as_ref(), to.as_ref(), None)
            .map_err(failed(self.session, format!("move {from} to {to}")))
    }

    fn remove(&mut self, path: &str) -> Outcome<()> {
        self.files.unlink(path.as_ref()).map_err(failed(self.session, format!("delete {path}")))
    }

    fn make_folder(&mut self, path: &str) {
        let _ = self.files.mkdir(path.as_ref(), 0o777);
    }
}
