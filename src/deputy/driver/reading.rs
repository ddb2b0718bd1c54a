//! Reads the whole file once, so that a file that is unreadable or cut off is refused before any write.

use std::path::Path;

use super::lanes::{self, Line};
use crate::channel::Backend;
use crate::deputy::{Deputy, Pace, Scene};
use crate::error::Result;
use crate::mapping::{DecimalMark, RowError, Style, Survey, is_digits, quote};
use crate::run::Monitor;
use crate::source::{CellType, Header, Original, Reader, Record, Role, Span, Spool, SpoolWriter};

/// Bounds the memory and the transaction of a file that is one batch.
const MAX_ROWS_AT_ONCE: usize = 500_000;

pub struct Source {
    pub spool: Spool,
    /// By column.
    pub styles: Vec<Style>,
    /// The rows that fail before they are compared.
    misshapen: Vec<(Span, Misfit)>,
    names: Record,
    /// `None` for a pipe.
    pub original: Option<Original>,
}

#[derive(Clone, Copy)]
enum Misfit {
    /// Its cells do not line up with the header.
    Width(u16),
    /// It has one cell more, and this column may have been split at its decimal comma.
    Split(u16),
    Several(u16),
    Fault(u16),
}

/// What the rest of the file must tell about a row.
#[derive(Clone, Copy)]
struct Shape {
    width: u16,
    /// Whether all filled cells have a header.
    fits: bool,
    misfit: Option<Misfit>,
}

impl Source {
    /// `None` if the run is stopped meanwhile.
    pub fn read(
        mut file: Reader,
        header: &Header,
        directory: &Path,
        (deputy, scene): (&dyn Deputy, &Scene),
        backend: &mut dyn Backend,
        monitor: &Monitor,
    ) -> Result<Option<(Self, Vec<Line>)>> {
        let header_width = header.names.width();
        let named_width = header.names.filled_width();
        let mut spool = SpoolWriter::new(directory)?;
        let mut survey = Survey::new(header_width);
        let (mut lines, mut shapes) = (Vec::new(), Vec::new());
        let may_split = scene.options.decimal_mark != Some(DecimalMark::Point);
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
            lines.push(Line::new(&record, spool.append(&record)?, (deputy, scene), backend)?);
            let misfit = match header.delimiter {
                None => mistyped(&record, &header.roles),
                Some(b',') if record.width() > header_width && may_split => split_number(&record, &header.roles),
                Some(_) => None,
            };
            shapes.push(Shape { width: record.width() as u16, fits: record.filled_width() <= named_width, misfit });
        }
        if let Some((line, Shape { width, .. })) =
            lines.last().zip(shapes.last()).filter(|(_, shape)| usize::from(shape.width) < named_width)
        {
            return Err(file.error(
                line.span.row,
                format!("the last row has only {width} of {named_width} cells, so the file looks cut off"),
            ));
        }

        // A separator at the end of every row is a habit of the exporter. In one row, it is a cell that has slipped.
        let all_alike = shapes.len() > 1 && shapes.iter().all(|shape| shape.fits && shape.width == shapes[0].width);
        let all_split = shapes.iter().all(|shape| matches!(shape.misfit, Some(Misfit::Split(_))));
        let mut misshapen = Vec::new();
        let mut misfits = shapes.into_iter().map(|Shape { width, fits, misfit }| {
            let lines_up =
                fits && usize::from(width) >= named_width && (usize::from(width) <= header_width || all_alike);
            match misfit {
                _ if !lines_up => Some(Misfit::Width(width)),
                Some(Misfit::Split(_)) if !all_split => None,
                misfit => misfit,
            }
        });
        lines.retain(|line| {
            let misfit = misfits.next().flatten();
            misshapen.extend(misfit.map(|misfit| (line.span, misfit)));
            misfit.is_none()
        });
        if let Some(line) = lanes::too_often_repeated(&lines) {
            return Err(
                file.error(line.span.row, format!("more than {} rows have the key of this row", lanes::MAX_REPEATS))
            );
        }
        monitor.count_rows(lines.len() + misshapen.len(), empty);
        let styles = survey.styles(&scene.options, header.delimiter);
        let (names, original) = (header.names.clone(), file.original);
        Ok(Some((Self { spool: spool.finish()?, styles, misshapen, names, original }, lines)))
    }

    pub fn misshapen(&self) -> impl Iterator<Item = (Span, RowError)> {
        self.misshapen.iter().map(|&(span, misfit)| (span, RowError(self.explain(span, misfit))))
    }

    pub fn misshapen_rows(&self) -> impl Iterator<Item = Span> {
        self.misshapen.iter().map(|(span, _)| *span)
    }

    pub fn width(&self) -> usize {
        self.names.filled_width()
    }

    fn explain(&self, span: Span, misfit: Misfit) -> String {
        let about = |column: u16, reason: &str| {
            let record = self.spool.read(&[span]).unwrap_or_default().pop().unwrap_or_default();
            format!("{}: {} {reason}", self.names.get(column.into()).trim(), quote(record.get(column.into())))
        };
        match misfit {
            Misfit::Width(width) => {
                let columns = self.names.filled_width();
                let hint =
                    if usize::from(width) >= columns { "; put a cell that holds the separator in quotes" } else { "" };
                format!("it has {width} cells for {columns} columns{hint}")
            }
            Misfit::Split(column) => about(
                column,
                "may have lost its decimals to the next cell, as each row has a cell too many; put decimal commas in quotes, or pass --decimal-mark=.",
            ),
            Misfit::Several(column) => about(column, "is several values, but the column takes one"),
            Misfit::Fault(column) => about(
                column,
                "stands for a formula that has failed, or has no saved result; calculate and save it in a spreadsheet",
            ),
        }
    }
}

fn mistyped(record: &Record, roles: &[Role]) -> Option<Misfit> {
    roles.iter().enumerate().find_map(|(column, role)| match record.cell_type(column) {
        CellType::List if role.takes_one_value() => Some(Misfit::Several(column as u16)),
        CellType::Fault if role.is_known() => Some(Misfit::Fault(column as u16)),
        _ => None,
    })
}

/// `A,12,50,` under `number,price,stock` may be 12.50 without a stock.
fn split_number(record: &Record, roles: &[Role]) -> Option<Misfit> {
    let is_split = |column: usize| {
        let (whole, decimals) = (record.get(column).trim_start_matches([' ', '-']), record.get(column + 1));
        is_digits(whole) && is_digits(decimals) && decimals.len() <= 4
    };
    let mut columns = roles.iter().enumerate().filter(|(_, role)| matches!(role, Role::Amount | Role::Other));
    columns.find(|(column, _)| is_split(*column)).map(|(column, _)| Misfit::Split(column as u16))
}
