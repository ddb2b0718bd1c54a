//! The rows that failed, and the error file: these rows as they came, behind their reasons.

use std::io::Write;
use std::path::Path;

use parking_lot::Mutex;

use super::Request;
use super::monitor::{Level, Monitor, RowMessage};
use crate::error::{Error, Result};
use crate::mapping::{DecimalMark, ERROR_COLUMN, NumberStyle, RowError, Style};
use crate::source::{CellType, Header, Record, Role, Span, Spool, SpoolWriter, formula};

const ERRORS_IN_REPORT: usize = 100;

/// Messages wait on disk, as each row of a million may fail.
pub struct Failures(Mutex<(SpoolWriter, Vec<Failure>)>);

struct Failure {
    row: Span,
    message: Span,
}

impl Failures {
    pub fn new(directory: &Path) -> Result<Self> {
        Ok(Self(Mutex::new((SpoolWriter::new(directory)?, Vec::new()))))
    }

    pub fn add(&self, row: Span, error: &RowError, monitor: &Monitor) -> Result<()> {
        let message = format!("row {}, {error}", row.row);
        let (messages, failures) = &mut *self.0.lock();
        failures.push(Failure { row, message: messages.append(&Record::new(row.row, [&*message]))? });
        monitor.fail(row.row, message);
        Ok(())
    }

    pub fn report(
        self,
        columns: (&Header, &[Style]),
        rows: &Spool,
        request: &Request,
        monitor: &Monitor,
    ) -> Result<()> {
        let (path, continues) = (request.error_file.as_deref(), request.slice.is_some_and(|slice| slice.start > 0));
        let (messages, mut failures) = self.0.into_inner();
        let messages = messages.finish()?;
        failures.sort_unstable_by_key(|failure| failure.row.row);
        let first: Vec<Span> = failures.iter().take(ERRORS_IN_REPORT).map(|failure| failure.message).collect();
        let first =
            messages.read(&first)?.iter().map(|it| RowMessage { row: it.row, message: it.get(0).into() }).collect();

        // The good rows are committed, so a missing error file must not make the run look as if nothing had happened.
        let is_written = |path: &&Path| {
            let kept = path.metadata().ok().filter(|_| continues).map(|facts| facts.len());
            let written = write_file((path, kept.is_some()), columns, &failures, rows, &messages)
                .inspect_err(|_| drop(cut_back(path, kept)))
                .map_err(Error::file("write the error file", path));
            written.inspect_err(|error| monitor.log(Level::Warning, 0, error.to_string())).is_ok()
        };
        monitor.note_errors(first, path.filter(|_| !failures.is_empty()).filter(is_written).map(Into::into));
        Ok(())
    }
}

/// A file that a full disk has cut off would pass for whole. `kept` is the length that earlier slices gave it.
fn cut_back(path: &Path, kept: Option<u64>) -> std::io::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    // One that cannot be opened has not been touched.
    let file = std::fs::File::options().write(true).open(path)?;
    match kept {
        None if path.symlink_metadata()?.is_file() => std::fs::remove_file(path),
        _ => file.set_len(kept.unwrap_or(0)),
    }
}

/// The reason comes first, so that a row with too few or too many cells keeps its shape.
fn write_file(
    (path, appends): (&Path, bool),
    (header, styles): (&Header, &[Style]),
    failures: &[Failure],
    rows: &Spool,
    messages: &Spool,
) -> Result<(), Box<dyn std::error::Error>> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = std::fs::File::options().create(true).write(true).append(appends).truncate(!appends).open(path)?;
    // Without a BOM, Excel misreads UTF-8.
    if !appends {
        file.write_all("\u{feff}".as_bytes())?;
    }
    let mut csv = csv::WriterBuilder::new().delimiter(delimiter(header, styles)).flexible(true).from_writer(file);
    let former_reason = header.names.cells().position(|name| name.trim() == ERROR_COLUMN);
    let mut write = |reason: &str, record: &Record| {
        csv.write_field(formula::guarded(reason).as_bytes())?;
        for (index, cell) in record.cells().enumerate().filter(|(index, _)| Some(*index) != former_reason) {
            let respelled = match (header.roles.get(index), record.cell_type(index)) {
                // As text, a number has to fit the option with which its file is imported.
                (Some(Role::Amount), CellType::Number) => {
                    (styles[index].numbers == NumberStyle::Stated(DecimalMark::Comma)).then(|| cell.replace('.', ","))
                }
                (Some(Role::Amount), _) => styles[index].numbers.spelled_out(cell),
                _ => None,
            };
            let cell = respelled.as_deref().unwrap_or(cell);
            csv.write_field(formula::guarded(cell).as_bytes())?;
        }
        csv.write_record(None::<&[u8]>)
    };
    if !appends {
        write(ERROR_COLUMN, &header.names)?;
    }
    for failure in failures {
        write(messages.read(&[failure.message])?[0].get(0), &rows.read(&[failure.row])?[0])?;
    }
    Ok(csv.flush()?)
}

/// Between commas, `1.234` has decimals unless its column shows otherwise. The rows that did may be missing here.
fn delimiter(header: &Header, styles: &[Style]) -> u8 {
    let is_at_risk = |(style, role): (&Style, &Role)| {
        let may_be_thousands = matches!(style.numbers, NumberStyle::Seen(DecimalMark::Comma) | NumberStyle::Unsettled);
        role.is_known() && style.has_doubtful_number && may_be_thousands
    };
    match header.delimiter {
        None | Some(b',') if styles.iter().zip(&header.roles).any(is_at_risk) => b';',
        delimiter => delimiter.unwrap_or(b','),
    }
}
