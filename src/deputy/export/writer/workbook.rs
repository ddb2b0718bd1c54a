//! XLSX as a stream: one sheet, whose texts stand in their cells.

use std::fmt::Write as _;
use std::io::{BufWriter, Write};

use zip::ZipWriter;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::{Flaw, Output, Value, Writer, literal};
use crate::mapping::{Column, Kind};
use crate::source::number_text;

const MAX_ROWS: usize = 1 << 20;
const MAX_CHARACTERS: usize = 32_767;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
/// By their places in `STYLES`. Text keeps the zeros and digits of an identifier that someone types.
const TEXT_STYLE: &str = r#" s="1""#;
const HEADER_STYLE: &str = r#" s="2""#;
const STYLES: &str = concat!(
    r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="2"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>"#,
    r#"<cellXfs count="3"><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/>"#,
    r#"<xf xfId="0" fontId="1" applyFont="1"/></cellXfs>"#,
    r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);

pub struct Workbook<'a> {
    zip: ZipWriter<StreamWriter<BufWriter<Output>>>,
    columns: &'a [Column],
    /// Of each column, such as `AB`.
    letters: Vec<String>,
    rows: usize,
    xml: String,
}

impl<'a> Workbook<'a> {
    pub fn new(output: Output, columns: &'a [Column]) -> Result<Self, Flaw> {
        let mut zip = ZipWriter::new_stream(BufWriter::with_capacity(1 << 16, output));
        for (name, content) in parts() {
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2)))?;
            write!(zip, "{DECLARATION}{content}")?;
        }
        let mut xml = String::from("<cols>");
        for (number, column) in (1..).zip(columns) {
            let style = if is_identifier(column) { r#" style="1""# } else { "" };
            write!(xml, r#"<col min="{number}" max="{number}" width="18" customWidth="1"{style}/>"#)?;
        }
        xml.push_str(r#"</cols><sheetData><row r="1">"#);
        let mut workbook = Self { zip, columns, letters: (0..columns.len()).map(letters).collect(), rows: 1, xml };
        for (place, column) in columns.iter().enumerate() {
            workbook.text(place, HEADER_STYLE, &column.header)?;
        }
        workbook.xml.push_str("</row>");
        Ok(workbook)
    }

    fn text(&mut self, place: usize, style: &str, text: &str) -> Result<(), Flaw> {
        if text.len() > MAX_CHARACTERS && text.encode_utf16().count() > MAX_CHARACTERS {
            let reason =
                format!("has more than the {MAX_CHARACTERS} characters that an XLSX cell holds; export as CSV");
            return Err(self.columns[place].about(text, reason).into());
        }
        let (letters, row, xml) = (&self.letters[place], self.rows, &mut self.xml);
        write!(xml, r#"<c r="{letters}{row}"{style} t="inlineStr"><is><t xml:space="preserve">"#)?;
        for (at, character) in text.char_indices() {
            match character {
                '&' => xml.push_str("&amp;"),
                '<' => xml.push_str("&lt;"),
                '>' => xml.push_str("&gt;"),
                '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                    write!(xml, "_x{:04X}_", character as u32)?
                }
                '_' if text[at..].starts_with("_x") && text.len() > at + 5 => xml.push_str("_x005F_"),
                _ => xml.push(character),
            }
        }
        xml.push_str("</t></is></c>");
        Ok(())
    }
}

impl Writer for Workbook<'_> {
    fn row(&mut self, values: &[Value]) -> Result<(), Flaw> {
        self.rows += 1;
        if self.rows > MAX_ROWS {
            return Err(format!("an XLSX sheet holds only {MAX_ROWS} rows; export as CSV, or with a filter").into());
        }
        write!(self.xml, r#"<row r="{}">"#, self.rows)?;
        for (place, column) in self.columns.iter().enumerate() {
            let Value { text, is_number } = &values[column.index];
            if *is_number && (text.len() <= 15 || text.parse().is_ok_and(|number| number_text(number) == *text)) {
                write!(self.xml, r#"<c r="{}{}"><v>{text}</v></c>"#, self.letters[place], self.rows)?;
            } else if !text.is_empty() {
                self.text(place, if is_identifier(column) { TEXT_STYLE } else { "" }, &literal(text))?;
            }
        }
        self.xml.push_str("</row>");
        if self.xml.len() > 1 << 16 {
            self.zip.write_all(self.xml.as_bytes())?;
            self.xml.clear();
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Flaw> {
        write!(self.zip, "{}</sheetData></worksheet>", self.xml)?;
        Ok(self.zip.finish()?.flush()?)
    }
}

fn is_identifier(column: &Column) -> bool {
    matches!(column.field.kind, Kind::Key | Kind::Identifier)
}

fn letters(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    if place < 26 { last.into() } else { format!("{}{last}", letters(place / 26 - 1)) }
}

/// The files of the package. The last is the sheet, up to its columns.
fn parts() -> [(&'static str, String); 6] {
    let (main, office) =
        (format!("{SCHEMAS}/spreadsheetml/2006/main"), format!("{SCHEMAS}/officeDocument/2006/relationships"));
    let relations = |targets: &[(&str, &str)]| {
        let relation = |(kind, part): &(&str, &str)| {
            format!(r#"<Relationship Id="{kind}" Type="{office}/{kind}" Target="{part}"/>"#)
        };
        let listed = String::from_iter(targets.iter().map(relation));
        format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>"#)
    };
    let types =
        [("workbook", "sheet.main"), ("styles", "styles"), ("worksheets/sheet1", "worksheet")].map(|(part, kind)| {
            let content_type = format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml");
            format!(r#"<Override PartName="/xl/{part}.xml" ContentType="{content_type}"/>"#)
        });
    let defaults = concat!(
        r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#,
        r#"<Default Extension="xml" ContentType="application/xml"/>"#,
    );
    let sheets =
        r#"<bookViews><workbookView/></bookViews><sheets><sheet name="Export" sheetId="1" r:id="worksheet"/></sheets>"#;
    let frozen_header = concat!(
        r#"<sheetViews><sheetView workbookViewId="0">"#,
        r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#,
    );
    [
        (
            "[Content_Types].xml",
            format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">{defaults}{}</Types>"#, types.concat()),
        ),
        ("_rels/.rels", relations(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/_rels/workbook.xml.rels", relations(&[("worksheet", "worksheets/sheet1.xml"), ("styles", "styles.xml")])),
        ("xl/workbook.xml", format!(r#"<workbook xmlns="{main}" xmlns:r="{office}">{sheets}</workbook>"#)),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{main}">{STYLES}</styleSheet>"#)),
        ("xl/worksheets/sheet1.xml", format!(r#"<worksheet xmlns="{main}">{frozen_header}"#)),
    ]
}
