//! The records in `fujin_undo`. A step is what one transaction did, compressed and cut into pieces.
//!
//! The types here are a stored format, and postcard goes by their order. A change needs a new [`FORMAT`].

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use foldhash::HashSet;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::catalog::{Action, Changes, Id, Value};
use crate::channel::{Backend, Request, Select};
use crate::error::{Error, Result};

const TABLE: &str = "fujin_undo";
const FORMAT: u8 = 1;
/// Far below any `max_allowed_packet` in use.
const MAX_PIECE_BYTES: usize = 32 << 10;

/// Rows of one table.
#[derive(Serialize, Deserialize)]
pub struct Section<'a> {
    pub kind: Kind,
    pub table: Cow<'a, str>,
    pub columns: Vec<Cow<'a, str>>,
    /// How many of the leading columns identify a row.
    pub keys: usize,
    pub cells: Vec<Cell<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Inserted,
    /// Cells before an update.
    Former,
    Updated,
    /// Whole rows.
    Deleted,
}

#[derive(Serialize, Deserialize)]
pub enum Cell<'a> {
    Null,
    Int(i64),
    Decimal([u8; 16]),
    Text(Cow<'a, str>),
    Id([u8; 16]),
    Bytes(Cow<'a, [u8]>),
}

impl<'a> Cell<'a> {
    pub fn of(value: Cow<'a, Value>) -> Self {
        match value {
            Cow::Borrowed(Value::Text(text)) => Self::Text(text.into()),
            other => match other.into_owned() {
                Value::Null => Self::Null,
                Value::Int(int) => Self::Int(int),
                Value::Decimal(decimal) => Self::Decimal(decimal.serialize()),
                Value::Text(text) => Self::Text(text.into()),
                Value::Id(id) => Self::Id(id.0),
                Value::Bytes(bytes) => Self::Bytes(bytes.into()),
            },
        }
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Int(int) => Value::Int(int),
            Self::Decimal(bytes) => Value::Decimal(Decimal::deserialize(bytes)),
            Self::Text(text) => Value::Text(text.into()),
            Self::Id(id) => Value::Id(Id(id)),
            Self::Bytes(bytes) => Value::Bytes(bytes.into()),
        }
    }
}

/// The writes that store a step.
pub fn store(job: Id, sections: &[Section]) -> Result<Changes> {
    let data = encode(sections).map_err(|cause| Error::Engine(format!("cannot record a batch for undo: {cause}")))?;
    let (mut changes, step) = (Changes::default(), Id::generate());
    for (piece, data) in (0..).zip(data.chunks(MAX_PIECE_BYTES)) {
        let data = Value::Bytes(data.into());
        changes.insert(TABLE, [("job_id", job.into()), ("step", step.into()), ("piece", piece.into()), ("data", data)]);
    }
    Ok(changes)
}

/// In the order in which they held their locks.
pub fn steps(job: Id, backend: &mut dyn Backend) -> Result<Vec<Id>> {
    let rows = backend.select(Select::new(TABLE, ["id", "step"]).among("job_id", [job]))?;
    let (mut pieces, mut seen) = (Vec::from_iter(rows.iter()), HashSet::default());
    pieces.sort_unstable();
    Ok(pieces.iter().filter_map(|row| row[1].id()).filter(|step| seen.insert(*step)).collect())
}

pub fn load(step: Id, backend: &mut dyn Backend) -> Result<Vec<Section<'static>>> {
    let rows = backend.select(Select::new(TABLE, ["piece", "data"]).among("step", [step]))?;
    let mut pieces = Vec::from_iter(rows.iter());
    pieces.sort_unstable();
    let pieces = pieces.iter().map(|row| if let Value::Bytes(bytes) = &row[1] { &bytes[..] } else { &[] });
    let unreadable = |cause| Error::database(format!("the job's records for undo cannot be read: {cause}"));
    decode(&Vec::from_iter(pieces).concat()).map_err(unreadable)
}

pub fn discard(step: Id, backend: &mut dyn Backend) -> Result<()> {
    let mut changes = Changes::default();
    changes.cells(TABLE, Action::Delete, 1, &["step"]).push(step.into());
    backend.send(Request::Write(changes))
}

fn encode(sections: &[Section]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut encoder = ZlibEncoder::new(vec![FORMAT], Compression::fast());
    encoder.write_all(&postcard::to_stdvec(sections)?)?;
    Ok(encoder.finish()?)
}

fn decode(data: &[u8]) -> Result<Vec<Section<'static>>, Box<dyn std::error::Error>> {
    let (compressed, mut plain) = (data.strip_prefix(&[FORMAT]).ok_or("their format is unknown")?, Vec::new());
    ZlibDecoder::new(compressed).read_to_end(&mut plain)?;
    Ok(postcard::from_bytes(&plain)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A step as the first release stored it.
    const STORED: &str = "01789c6361602f28ca4f294d2e6162ca4c612d2ec94fce66646360e4656260606238cfce0007ccecee4587b71d9e9fcac2bf\
        52e6f1cb2cef43fbbc6f9e2bd53151656562f8cf481d6398a8630c33758c01006a834f07";

    #[test]
    fn a_stored_step_opens_whole() {
        let values = [
            Value::Null,
            Value::Int(-7),
            Value::Decimal(Decimal::new(1999, 2)),
            "Größe".into(),
            Id::LIVE_VERSION.into(),
            Value::Bytes(vec![0, 255]),
        ];
        let kinds = [Kind::Inserted, Kind::Former, Kind::Updated, Kind::Deleted];
        let section = |kind| {
            let cells = values.iter().map(|value| Cell::of(Cow::Borrowed(value))).collect();
            Section { kind, table: "product".into(), columns: vec!["id".into(), "stock".into()], keys: 1, cells }
        };
        for data in [hex::decode(STORED).unwrap(), encode(&kinds.map(section)).unwrap()] {
            let sections = decode(&data).unwrap();
            assert!(sections.iter().map(|section| section.kind).eq(kinds));
            for Section { table, columns, keys, cells, .. } in sections {
                assert_eq!((&*table, &*columns.join(","), keys), ("product", "id,stock", 1));
                assert_eq!(Vec::from_iter(cells.into_iter().map(Cell::into_value)), values);
            }
        }
    }
}
