//! Orders rows into batches, so that threads never share a family and repeats of a key apply in file order.

use foldhash::HashMap;

use crate::channel::Backend;
use crate::deputy::{Deputy, Kinship, Scene};
use crate::error::Result;
use crate::run::Slice;
use crate::source::{Record, Span, Spool};

/// Repeats stay in one batch, so this bounds its size.
pub const MAX_REPEATS: usize = 10_000;
const MAX_BATCH_BYTES: usize = 4 << 20;

/// What is kept in memory of each row.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub span: Span,
    /// The digests of the row's key and of its parent's.
    pub key: u64,
    pub parent: Option<u64>,
}

impl Line {
    pub fn new(
        record: &Record,
        span: Span,
        (deputy, scene): (&dyn Deputy, &Scene),
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let (key, parent) = deputy.keys(record);
        let mut digest = |key| scene.collation.key(key, backend).map(|key| key.digest());
        // Rows without a key have nothing to do with each other.
        let key = if key.is_empty() { record.row.into() } else { digest(key)? };
        Ok(Self { span, key, parent: parent.map(digest).transpose()? })
    }

    pub fn family(&self) -> u64 {
        self.parent.unwrap_or(self.key)
    }
}

/// Batches that one thread takes in order. There are several only for a family that exceeds one.
pub type Lane<'a> = Vec<&'a [Line]>;

pub fn too_often_repeated(lines: &[Line]) -> Option<&Line> {
    let mut keys: Vec<u64> = lines.iter().map(|line| line.key).collect();
    keys.sort_unstable();
    let key = keys.chunk_by(u64::eq).find(|repeats| repeats.len() > MAX_REPEATS)?[0];
    lines.iter().find(|line| line.key == key)
}

/// Replaces the keys, if the deputy knows better once it has seen the whole file.
pub fn relate(
    lines: &mut [Line],
    spool: &Spool,
    (deputy, scene): (&dyn Deputy, &Scene),
    backend: &mut dyn Backend,
) -> Result<()> {
    const ROWS_AT_ONCE: usize = 1000;
    let read = |lines: &[Line]| spool.read(&Vec::from_iter(lines.iter().map(|line| line.span)));
    let kinships = deputy.kinships(&mut lines.chunks(ROWS_AT_ONCE).map(read), scene, backend)?;
    for (line, Kinship { key, parent }) in lines.iter_mut().zip(kinships) {
        (line.key, line.parent) = (key, parent);
    }
    Ok(())
}

/// Brings each family together where it first appears: the parent, then its variants, each with its repeats.
pub fn arrange(lines: &mut [Line]) {
    lines.sort_unstable_by_key(|line| line.span.row);
    let mut parents: HashMap<u64, u64> = HashMap::default();
    for line in lines.iter() {
        if let Some(parent) = line.parent {
            parents.entry(line.key).or_insert(parent);
        }
    }
    let mut first_rows: HashMap<u64, u32> = HashMap::with_capacity_and_hasher(lines.len(), Default::default());
    let mut is_arranged = true;
    for line in lines.iter_mut() {
        line.parent = parents.get(&line.key).copied();
        let first = *first_rows.entry(line.key).or_insert(line.span.row);
        is_arranged &= first == line.span.row && line.parent.is_none();
        if let Some(parent) = line.parent {
            first_rows.entry(parent).or_insert(line.span.row);
        }
    }
    if !is_arranged {
        lines.sort_by_cached_key(|line| {
            (first_rows[&line.family()], line.family(), line.parent.is_some(), first_rows[&line.key])
        });
    }
}

/// The slice, extended to the end of its last family.
pub fn slice(arranged: &[Line], Slice { start, rows, .. }: Slice) -> std::ops::Range<usize> {
    let start = start.min(arranged.len());
    let is_boundary = |end: &usize| arranged[end - 1].family() != arranged[*end].family();
    start..(start.saturating_add(rows.max(1))..arranged.len()).find(is_boundary).unwrap_or(arranged.len())
}

pub fn lanes(arranged: &[Line], batch_size: usize) -> Vec<Lane<'_>> {
    let split = |batch| pack(batch, |a, b| a.key == b.key, batch_size);
    pack(arranged, |a, b| a.family() == b.family(), batch_size).into_iter().map(split).collect()
}

/// Fills batches with whole groups. A group that exceeds a batch is alone in its own.
fn pack(lines: &[Line], belong_together: fn(&Line, &Line) -> bool, batch_size: usize) -> Vec<&[Line]> {
    let mut batches = Vec::new();
    let (mut start, mut end, mut bytes) = (0, 0, 0);
    for group in lines.chunk_by(belong_together) {
        let group_bytes: usize = group.iter().map(|line| line.span.bytes as usize).sum();
        if end > start && (end - start + group.len() > batch_size || bytes + group_bytes > MAX_BATCH_BYTES) {
            batches.push(&lines[start..end]);
            (start, bytes) = (end, 0);
        }
        end += group.len();
        bytes += group_bytes;
    }
    batches.extend((end > start).then(|| &lines[start..end]));
    batches
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::source::SpoolWriter;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        /// The keys from 10 up are variants of their first digit, which not each of their rows says.
        #[test]
        fn families_share_a_lane_and_repeats_a_batch(rows in prop::collection::vec((0..40_u64, any::<bool>()), 0..60), size in 1..9_usize) {
            let mut spool = SpoolWriter::new(&std::env::temp_dir()).unwrap();
            let line = |(&(key, says), row): (&(u64, bool), u32)| {
                Line { span: spool.append(&Record::new(row, [""])).unwrap(), key, parent: (key >= 10 && says).then_some(key / 10) }
            };
            let mut lines: Vec<Line> = rows.iter().zip(2..).map(line).collect();
            arrange(&mut lines);
            let mut placed = Vec::new();
            for (lane, batches) in lanes(&lines, size).into_iter().enumerate() {
                for (batch, lines) in batches.into_iter().enumerate() {
                    prop_assert!(lines.len() <= size || lines.iter().all(|line| line.key == lines[0].key));
                    placed.extend(lines.iter().map(|line| (lane, batch, *line)));
                }
            }
            prop_assert_eq!(placed.len(), rows.len());
            for (position, (lane, batch, earlier)) in placed.iter().enumerate() {
                for (later_lane, later_batch, later) in &placed[position + 1..] {
                    prop_assert!(earlier.family() != later.family() || lane == later_lane);
                    prop_assert!(earlier.parent != Some(later.key));
                    prop_assert!(earlier.key != later.key || ((lane, batch) == (later_lane, later_batch) && earlier.span.row < later.span.row));
                }
            }
        }
    }
}
