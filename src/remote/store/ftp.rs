use std::io::{self, Read};
use std::path::Path;

use jiff::tz::Offset;
use suppaftp::list::ListParser;
use suppaftp::types::FileType;
use suppaftp::{FtpError, FtpResult, ImplFtpStream, Mode, Status};

use super::ftp_tls::{Connector, Secured};
use super::{Address, Entry, Failure, Outcome, Session, Store, Wanted, refused, unless_too_many, user};

/// There, TLS starts before the greeting.
const IMPLICIT_TLS_PORT: u16 = 990;

const MAX_LISTING_BYTES: u64 = 50_000_000;

pub struct Ftp<'a> {
    session: &'a Session<'a>,
    control: ImplFtpStream<Secured>,
    /// Where the login led.
    home: String,
    /// Whether it lists sizes and times in a form for programs.
    knows_mlsd: bool,
}

impl<'a> Ftp<'a> {
    pub fn open(address: &Address, session: &'a Session) -> Outcome<Self> {
        let port = address.port.unwrap_or(21);
        let socket = session.line.dial(&address.host, port)?;
        let is_v6 = socket.peer_addr().is_ok_and(|peer| peer.is_ipv6());
        let host = address.host.trim_matches(['[', ']']);
        let control = match address.scheme.as_str() {
            "ftps" if port == IMPLICIT_TLS_PORT => {
                ImplFtpStream::connect_secure_implicit_with_stream(socket, Connector::new(session)?, host)
                    .and_then(protect)
            }
            "ftps" => {
                let connector = Connector::new(session)?;
                ImplFtpStream::connect_with_stream(socket).and_then(|plain| plain.into_secure(connector, host))
            }
            _ => ImplFtpStream::connect_with_stream(socket),
        };
        // The address that a server names for its data could be any machine's, and is often wrong behind a router.
        let line = session.line.clone();
        let mut control = control.map_err(failed(session, "connect"))?.passive_stream_builder(move |named| {
            line.dial_again(named.port()).map_err(|failure| FtpError::ConnectionError(io::Error::other(failure)))
        });
        control.set_mode(if is_v6 { Mode::ExtendedPassive } else { Mode::Passive });

        let password = session.secrets.of(&session.place.password).unwrap_or("anonymous@");
        control.login(user(address, session).unwrap_or("anonymous"), password).map_err(failed(session, "log in"))?;
        control.transfer_type(FileType::Binary).map_err(failed(session, "switch to binary"))?;
        let _ = control.opts("UTF8", Some("ON"));
        let knows_mlsd = control.feat().is_ok_and(|features| features.contains_key("MLST"));
        let home = control.pwd().map_err(failed(session, "find the login's folder"))?;
        Ok(Self { session, control, home, knows_mlsd })
    }

    /// A listing changes the current folder.
    fn absolute(&self, path: &str) -> String {
        if path.starts_with('/') { path.into() } else { format!("{}/{path}", self.home.trim_end_matches('/')) }
    }

    fn listing(&mut self, folder: &str) -> FtpResult<Vec<u8>> {
        self.control.cwd(self.absolute(folder))?;
        let command = if self.knows_mlsd { "MLSD" } else { "NLST" };
        let mut stream = match self.control.custom_data_command(command, &[Status::AboutToSend, Status::AlreadyOpen]) {
            // How ProFTPD and others say that the folder is empty.
            Err(FtpError::UnexpectedResponse(reply)) if reply.to_string().contains("No files") => return Ok(Vec::new()),
            opened => opened?.1,
        };
        let mut listing = Vec::new();
        (&mut stream).take(MAX_LISTING_BYTES).read_to_end(&mut listing).map_err(FtpError::ConnectionError)?;
        stream.finish().map(|()| listing)
    }

    /// `None` for a folder, which has no size, and for a file that has gone.
    fn ask_about(&mut self, name: &str) -> FtpResult<Option<Entry>> {
        let facts = self.control.size(name).and_then(|size| Ok((size as u64, self.control.mdtm(name)?)));
        match facts {
            Err(FtpError::UnexpectedResponse(reply)) if reply.status == Status::FileUnavailable => Ok(None),
            facts => facts.map(|(size, time)| {
                let modified = Offset::UTC.to_timestamp(time).unwrap_or_default();
                Some(Entry { name: name.into(), size, modified, tag: String::new() })
            }),
        }
    }
}

fn protect(mut control: ImplFtpStream<Secured>) -> FtpResult<ImplFtpStream<Secured>> {
    for command in ["PBSZ 0", "PROT P"] {
        control.custom_command(command, &[Status::CommandOk])?;
    }
    Ok(control)
}

fn failed<'a>(session: &'a Session, action: impl AsRef<str> + 'a) -> impl Fn(FtpError) -> Failure + 'a {
    move |cause| match cause {
        FtpError::ConnectionError(cause) => cause.downcast().unwrap_or_else(|cause| session.broken(cause)),
        // The library puts its own words in front of ours.
        FtpError::SecureError(reason) => Failure::Final(reason.replace("Secure error: ", "")),
        FtpError::UnexpectedResponse(reply) => {
            let text = String::from_utf8_lossy(&reply.body).trim().chars().take(300).collect::<String>();
            let failure = refused(action.as_ref(), text);
            if reply.status.code() / 100 == 4 { Failure::Busy(failure.to_string(), None) } else { failure }
        }
        cause => refused(action.as_ref(), cause),
    }
}

impl Store for Ftp<'_> {
    fn list(&mut self, folder: &str, wanted: &Wanted) -> Outcome<Vec<Entry>> {
        let unreadable = failed(self.session, format!("list {}", self.absolute(folder)));
        let listing = self.listing(folder).map_err(&unreadable)?;
        let (listing, mut entries) = (String::from_utf8_lossy(&listing), Vec::new());
        unless_too_many(if listing.len() as u64 >= MAX_LISTING_BYTES { usize::MAX } else { listing.lines().count() })?;
        for line in listing.lines() {
            let name = if self.knows_mlsd { line.split_once(' ').map_or(line, |(_, name)| name) } else { line };
            if !(wanted.test)(name) {
                continue;
            }
            entries.extend(match self.knows_mlsd.then(|| ListParser::parse_mlsd(line).ok()).flatten() {
                Some(folder) if folder.is_directory() => None,
                Some(file) if file.is_file() => {
                    let modified = file.modified().try_into().unwrap_or_default();
                    Some(Entry { name: name.into(), size: file.size() as u64, modified, tag: String::new() })
                }
                _ => self.ask_about(name).map_err(&unreadable)?,
            });
        }
        Ok(entries)
    }

    fn get(&mut self, path: &str, size: u64, file: &Path) -> Outcome<()> {
        let unreadable = failed(self.session, format!("read {path}"));
        let mut stream = self.control.retr_as_stream(self.absolute(path)).map_err(&unreadable)?;
        self.session.receive(&mut stream, size, file)?;
        stream.finish().map_err(unreadable)
    }

    fn put(&mut self, file: &Path, path: &str) -> Outcome<()> {
        let unwritable = failed(self.session, format!("write {path}"));
        let mut stream = self.control.put_with_stream(self.absolute(path)).map_err(&unwritable)?;
        self.session.send(file, &mut stream)?;
        stream.finish().map_err(unwritable)
    }

    fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        let result = self.control.rename(self.absolute(from), self.absolute(to));
        result.map_err(failed(self.session, format!("move {from} to {to}")))
    }

    fn remove(&mut self, path: &str) -> Outcome<()> {
        self.control.rm(self.absolute(path)).map_err(failed(self.session, format!("delete {path}")))
    }

    fn make_folder(&mut self, path: &str) {
        let _ = self.control.mkdir(self.absolute(path));
    }
}
