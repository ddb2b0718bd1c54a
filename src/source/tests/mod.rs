mod csv;
mod nested;
mod packed;
mod workbook;

use std::io::{Cursor, Write};

use super::{CellType, Reader, Record, Role, Settings};
use crate::error::Result;

fn role_of(name: &str) -> Role {
    match name.split('.').next().unwrap_or_default() {
        "id" => Role::Key,
        "a" | "b" => Role::Single,
        "tags" => Role::List,
        "json" => Role::Json,
        _ => Role::Unknown,
    }
}

/// The header and each row, as `2:text/#1.5/*one|two/!#N/A`.
fn read_with(content: impl AsRef<[u8]>, adjust: impl FnOnce(&mut Settings)) -> Result<Vec<String>> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(content.as_ref()).unwrap();
    let directory = std::env::temp_dir();
    let mut settings = settings(&directory);
    adjust(&mut settings);
    let (mut reader, header) = Reader::open(file.path(), &settings)?;
    let (mut record, mut rows) = (Record::default(), vec![Vec::from_iter(header.names.cells()).join("/")]);
    while reader.read(&mut record)? {
        let mark = |index| match record.cell_type(index) {
            CellType::Text => "",
            CellType::Number => "#",
            CellType::List => "*",
            CellType::Fault => "!",
        };
        let cells = record.cells().enumerate().map(|(index, cell)| format!("{}{cell}", mark(index)));
        rows.push(format!("{}:{}", record.row, Vec::from_iter(cells).join("/")));
    }
    Ok(rows)
}

fn settings(directory: &std::path::Path) -> Settings<'_> {
    let (format, encoding, delimiter, sheet, record_path) = Default::default();
    let (role_of, goes_on) = (&role_of, &|_| true);
    Settings {
        format,
        encoding,
        delimiter,
        sheet,
        record_path,
        list_delimiter: "|",
        role_of,
        has_php_quotes: &|_| false,
        directory,
        goes_on,
    }
}

#[track_caller]
fn read(content: impl AsRef<[u8]>) -> Vec<String> {
    read_with(content, |_| ()).unwrap()
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, cause: &str) {
    let message = read_with(content, |_| ()).map(|rows| rows.len()).expect_err(cause).to_string();
    assert!(message.contains(cause), "{message}");
}

fn zipped<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
