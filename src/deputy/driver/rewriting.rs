//! Applies a mapping's filter and computed columns, once for each row. It follows the reading, since only the whole
//! file tells what `1.234` means.

use std::num::NonZero;
use std::path::Path;

use parking_lot::Mutex;
use rayon::prelude::*;

use super::Driver;
use super::lanes::{self, Line};
use super::reading::Source;
use crate::channel::Backend;
use crate::deputy::{Accepted, Deputy, Scene};
use crate::error::{Error, Result};
use crate::mapping::{Conventions, Rewrite, RowError, Style};
use crate::run::{Monitor, with_threads};
use crate::source::{Record, Span, Spool, SpoolWriter};

const ROWS_AT_ONCE: usize = 256;
/// Bounds what a thread holds, however large the rows are or become.
const BYTES_AT_ONCE: usize = 1 << 20;

/// The rows as the deputy sees them. The source's stay for the error file.
pub struct Rewritten {
    pub spool: Spool,
    pub styles: Vec<Style>,
    /// Of all rows in the source's spool, in order.
    pub origins: Vec<Span>,
    /// Each row that fails, and its reason in `spool`.
    failed: Vec<Span>,
    filtered: usize,
    pub rewrite: Rewrite,
}

struct Collected<'a> {
    spool: SpoolWriter,
    backend: &'a mut dyn Backend,
    lines: Vec<Line>,
    failed: Vec<Span>,
}

impl Rewritten {
    /// Replaces the lines by those of the rows that go on.
    pub fn new(
        mut rewrite: Rewrite,
        (source, lines): (&Source, &mut Vec<Line>),
        directory: &Path,
        (deputy, scene): (&dyn Deputy, &Scene),
        backend: &mut dyn Backend,
        monitor: &Monitor,
    ) -> Result<Self> {
        let origins: Vec<Span> = std::mem::take(lines).into_iter().map(|line| line.span).collect();
        let batches = batches(&origins, ROWS_AT_ONCE);
        let has_tree = rewrite.has_tree();
        for batch in batches.iter().take_while(|_| has_tree && !monitor.is_stopping()) {
            source.spool.read(batch)?.iter().try_for_each(|record| rewrite.observe(record))?;
        }

        let conventions = Conventions { styles: &source.styles, syntax: &scene.syntax, shop: &scene.shop };
        let (spool, lines_so_far) = (SpoolWriter::new(directory)?, Vec::with_capacity(origins.len()));
        let collected = Mutex::new(Collected { spool, backend, lines: lines_so_far, failed: Vec::new() });
        let rewrite_batch = |batch: &&[Span]| {
            let (mut results, mut bytes) = (Vec::with_capacity(batch.len()), 0);
            for record in source.spool.read(batch)? {
                if monitor.is_stopping() {
                    return Err(Error::Stopped);
                }
                let Some(result) = rewrite.apply(&record, conventions).transpose() else { continue };
                bytes += result.as_ref().map_or(0, |record| record.cells().map(str::len).sum());
                results.push((record.row, result));
                if bytes > BYTES_AT_ONCE {
                    collected.lock().add(std::mem::take(&mut results), (deputy, scene))?;
                    bytes = 0;
                }
            }
            collected.lock().add(results, (deputy, scene))
        };
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = cores.min(scene.options.concurrency).min(batches.len()).max(1);
        with_threads(threads, |pool| pool.install(|| batches.par_iter().try_for_each(rewrite_batch)))??;

        let Collected { spool, lines: rewritten, mut failed, .. } = collected.into_inner();
        *lines = rewritten;
        lines.sort_unstable_by_key(|line| line.span.row);
        if let Some(Line { span, .. }) = lanes::too_often_repeated(lines) {
            let (most, row) = (lanes::MAX_REPEATS, span.row);
            return Err(Error::File(format!("the mapping gives more than {most} rows the key of row {row}")));
        }
        failed.sort_unstable_by_key(|span| span.row);
        let filtered = origins.len() - lines.len() - failed.len();
        Ok(Self { spool: spool.finish()?, styles: rewrite.styles(&source.styles), origins, failed, filtered, rewrite })
    }

    /// Where the source's spool has the rows that have failed, and those that the filter has left out.
    pub fn left_out(&self, going_on: &[Span]) -> [Vec<Span>; 2] {
        let has = |spans: &[Span], origin: &Span| spans.binary_search_by_key(&origin.row, |span| span.row).is_ok();
        let left_out = self.origins.iter().filter(|origin| !has(going_on, origin));
        left_out.partition(|origin| has(&self.failed, origin)).into()
    }

    /// Where the source's spool has this row.
    pub fn origin(&self, span: Span) -> Span {
        self.origins[self.origins.partition_point(|origin| origin.row < span.row)]
    }
}

impl Collected<'_> {
    fn add(&mut self, results: Vec<(u32, Result<Record, RowError>)>, cast: (&dyn Deputy, &Scene)) -> Result<()> {
        for (row, result) in results {
            match result {
                Ok(record) => self.lines.push(Line::new(&record, self.spool.append(&record)?, cast, self.backend)?),
                Err(RowError(reason)) => self.failed.push(self.spool.append(&Record::new(row, [&*reason]))?),
            }
        }
        Ok(())
    }
}

impl Driver<'_> {
    /// Counts the rows that the mapping has ended, and tells their number.
    pub(super) fn settle_unmapped(&self) -> Result<usize> {
        let Some(rewritten) = self.rewritten else { return Ok(0) };
        for &span in &rewritten.failed {
            let reason = RowError(rewritten.spool.read(&[span])?[0].get(0).into());
            self.failures.add(rewritten.origin(span), &reason, self.monitor)?;
        }
        (0..rewritten.filtered).for_each(|_| self.monitor.accept(0, Accepted::skipped()));
        let rows = rewritten.failed.len() + rewritten.filtered;
        self.monitor.count_checked(rows);
        Ok(rows)
    }
}

pub fn batches(spans: &[Span], most_rows: usize) -> Vec<&[Span]> {
    let (mut rows, mut bytes) = (0, 0);
    let is_full = |span: &Span| {
        (rows, bytes) = (rows + 1, bytes + span.bytes as usize);
        let is_full = rows == most_rows || bytes > BYTES_AT_ONCE;
        if is_full {
            (rows, bytes) = (0, 0);
        }
        is_full
    };
    spans.split_inclusive(is_full).collect()
}
