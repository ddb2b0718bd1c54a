//! Opens a file or the standard input, and takes off gzip and zip.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::rc::Rc;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Flaw, limits};

/// As in a gzipped zip of a workbook, which is a zip itself.
const MAX_LAYERS: usize = 3;
const DATA_EXTENSIONS: [&str; 8] = ["csv", "tsv", "xlsx", "json", "jsonl", "ndjson", "xml", "gz"];

pub type Archive = ZipArchive<BufReader<File>>;

pub enum Content {
    /// With the name that it had in its archive, if any.
    Text(Box<dyn Read>, Option<String>),
    Workbook(Archive),
}

/// `file` is the same as `bytes`, if those are a regular file.
pub fn unpack(mut bytes: Box<dyn Read>, mut file: Option<File>, directory: &Path) -> Result<Content, Flaw> {
    let mut name = None;
    for _ in 0..=MAX_LAYERS {
        let mut magic = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut magic)?;
        bytes = Box::new(Cursor::new(magic.clone()).chain(bytes));
        match magic[..] {
            [0x1f, 0x8b, ..] => (bytes, file) = (Box::new(gunzipped(bytes)), None),
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => {
                let whole = file.map_or_else(|| stored(bytes, directory), Ok)?;
                let mut archive = ZipArchive::new(BufReader::new(whole))
                    .map_err(|cause| format!("the zip or XLSX file is cut off or damaged: {cause}"))?;
                if archive.index_for_name("[Content_Types].xml").is_some() {
                    return Ok(Content::Workbook(archive));
                }
                let (index, only) = only_file(&archive)?;
                let unpacked = stored(entry(&mut archive, index)?, directory)?;
                (bytes, file, name) = (Box::new(unpacked.try_clone()?), Some(unpacked), Some(only));
            }
            [0xd0, 0xcf, 0x11, 0xe0] => {
                return Err("it is an old Excel file (XLS) or has a password; save it as XLSX without one".into());
            }
            [b'%', b'P', b'D', b'F'] => return Err("it is a PDF, not CSV, XLSX, JSON or XML".into()),
            [b'7', b'z', 0xbc, 0xaf]
            | [b'R', b'a', b'r', b'!']
            | [0xfd, b'7', b'z', b'X']
            | [0x28, 0xb5, 0x2f, 0xfd] => {
                return Err("it is packed with neither gzip nor zip; unpack it first".into());
            }
            _ => return Ok(Content::Text(bytes, name)),
        }
    }
    Err(format!("it is packed more than {MAX_LAYERS} times").into())
}

pub fn entry(archive: &mut Archive, index: usize) -> Result<impl Read, Flaw> {
    let entry = archive.by_index(index).map_err(|cause| format!("it cannot be unpacked: {cause}"))?;
    limits::check_unpacked(entry.size(), entry.compressed_size())?;
    Ok(Unpacking { packed: Rc::new(entry.compressed_size().into()), unpacked: 0, source: entry })
}

/// Its index and name. Folders and hidden files do not count, nor does a read-me beside a data file.
fn only_file(archive: &Archive) -> Result<(usize, String), Flaw> {
    let is_hidden = |part: &str| part == "__MACOSX" || part.len() > 2 && part.starts_with('.');
    let is_data = |(_, name): &(usize, String)| {
        name.rsplit_once('.').is_some_and(|(_, end)| DATA_EXTENSIONS.contains(&&*end.to_lowercase()))
    };
    let names = archive.file_names().map(|name| name.unwrap_or_default().into_owned()).enumerate();
    let mut files = Vec::from_iter(names.filter(|(_, name)| !name.ends_with('/') && !name.split('/').any(is_hidden)));
    if files.iter().any(|(_, name)| name == "mimetype") {
        return Err("it is an OpenDocument file; save it as XLSX or CSV".into());
    }
    if files.iter().any(is_data) {
        files.retain(is_data);
    }
    match &files[..] {
        [] => Err("the zip file is empty".into()),
        [only] => Ok(only.clone()),
        [(_, first), (_, second), ..] => {
            Err(format!("the zip file holds {} files, such as {first:?} and {second:?}; it must hold one", files.len())
                .into())
        }
    }
}

fn stored(mut bytes: impl Read, directory: &Path) -> Result<File, Flaw> {
    let mut writer = io::BufWriter::with_capacity(1 << 18, super::spool::temporary_file(directory)?);
    io::copy(&mut bytes, &mut writer)?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}

fn gunzipped(bytes: impl Read) -> impl Read {
    let packed = Rc::new(Cell::new(0));
    Unpacking { source: MultiGzDecoder::new(Counted(bytes, packed.clone())), packed, unpacked: 0 }
}

struct Counted<R>(R, Rc<Cell<u64>>);

/// Keeps the limit on what really comes out, whatever size an archive claims.
struct Unpacking<R> {
    source: R,
    packed: Rc<Cell<u64>>,
    unpacked: u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        self.0.read(target).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let damaged = |cause| io::Error::other(format!("the packed data are cut off or damaged: {cause}"));
        let count = self.source.read(target).map_err(damaged)?;
        self.unpacked += count as u64;
        limits::check_unpacked(self.unpacked, self.packed.get()).map(|()| count)
    }
}
