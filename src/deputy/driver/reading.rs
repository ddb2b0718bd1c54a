//! Reads the whole file once, so that a file that is unreadable or cut off is refused before any write.

use std::path::Path;

use super::lanes::{self, Line};
use crate::channel::Backend;
use crate::deputy::{Deputy, Pace, Scene};
use crate::error::Result;
use crate::mapping::{NumberStyle, NumberSurvey, RowError};
use crate::run::Monitor;
use crate::source::{CsvFile, Header, Record, Span, Spool, SpoolWriter};

/// Bounds the memory and the transaction of a file that is one batch.
const MAX_ROWS_AT_ONCE: usize = 500_000;

pub struct Source {
    pub spool: Spool,
    pub number_styles: Vec<NumberStyle>,
    /// The rows whose cells do not line up with the header, with their width.
    misshapen: Vec<(Span, usize)>,
    header_width: usize,
}

impl Source {
    /// `None` if the run is stopped meanwhile.
    pub fn read(
        mut file: CsvFile,
        header: &Header,
        directory: &Path,
        (deputy, scene): (&dyn Deputy, &Scene),
        backend: &mut dyn Backend,
        monitor: &Monitor,
    ) -> Result<Option<(Self, Vec<Line>)>> {
        let header_width = header.names.width();
        let named_width = filled_width(&header.names);
        let mut spool = SpoolWriter::new(directory)?;
        let mut survey = NumberSurvey::new(header_width);
        let (mut lines, mut widths) = (Vec::new(), Vec::new());
        let mut record = Record::default();
        let mut empty = 0;
        while file.read(&mut record)? {
            if monitor.is_stopping() {
                return Ok(None);
            }
            if record.is_blank() {
                empty += 1;
                continue;
            }
            if lines.len() == MAX_ROWS_AT_ONCE && deputy.pace() == Pace::Whole {
                return Err(
                    file.error(record.row, format!("a file of this type takes at most {MAX_ROWS_AT_ONCE} rows"))
                );
            }
            survey.observe(&record);
            let (key, parent) = deputy.keys(&record);
            let mut digest = |key| scene.collation.key(key, backend).map(|key| key.digest());
            // Rows without a key have nothing to do with each other.
            let key = if key.is_empty() { record.row.into() } else { digest(key)? };
            lines.push(Line { span: spool.append(&record)?, key, parent: parent.map(digest).transpose()? });
            widths.push((record.width() as u16, filled_width(&record) <= named_width));
        }
        if let Some((line, (width, _))) =
            lines.last().zip(widths.last()).filter(|(_, (width, _))| usize::from(*width) < named_width)
        {
            return Err(file.error(
                line.span.row,
                format!("the last row has only {width} of {named_width} cells, so the file looks cut off"),
            ));
        }

        // A separator at the end of every row is a habit of the exporter. In one row, it is a cell that has slipped.
        let all_alike = widths.len() > 1 && widths.iter().all(|(width, fits)| *fits && *width == widths[0].0);
        let mut misshapen = Vec::new();
        let mut widths = widths.into_iter().map(|(width, fits)| (usize::from(width), fits));
        lines.retain(|line| {
            let (width, fits) = widths.next().unwrap_or_default();
            let lines_up = fits && width >= named_width && (width <= header_width || all_alike);
            misshapen.extend((!lines_up).then_some((line.span, width)));
            lines_up
        });
        if let Some(line) = lanes::too_often_repeated(&lines) {
            return Err(
                file.error(line.span.row, format!("more than {} rows have the key of this row", lanes::MAX_REPEATS))
            );
        }
        monitor.count_rows(lines.len() + misshapen.len(), empty);
        let number_styles = survey.styles(scene.options.decimal_mark, header.delimiter == b',');
        Ok(Some((Self { spool: spool.finish()?, number_styles, misshapen, header_width: named_width }, lines)))
    }

    pub fn misshapen(&self) -> impl Iterator<Item = (Span, RowError)> {
        let error = |width: usize| {
            let hint = if width >= self.header_width { "; put a cell that holds the separator in quotes" } else { "" };
            RowError(format!("it has {width} cells for {} columns{hint}", self.header_width))
        };
        self.misshapen.iter().map(move |&(span, width)| (span, error(width)))
    }
}

/// Without the blank cells at the end.
fn filled_width(record: &Record) -> usize {
    (0..record.width()).rfind(|&index| !record.get(index).trim().is_empty()).map_or(0, |last| last + 1)
}
