//! XLSX. The libraries for it hold all of a workbook's texts in memory, so this reads its XML as a stream.

mod part;
mod rows;
mod strings;
mod styles;

use part::Part;
use rows::Rows;
use strings::Strings;
use styles::Styles;

use super::head::{HEAD_ROWS, find_header};
use super::table::{Table, TableWriter};
use super::unpack::Archive;
use super::{Flaw, Record, Settings};

const MAX_SHEETS: usize = 1000;

struct Sheet {
    name: String,
    part: String,
    is_visible: bool,
}

struct Workbook {
    archive: Archive,
    strings: Strings,
    styles: Styles,
}

struct Relation {
    id: String,
    kind: String,
    part: String,
}

pub fn read(mut archive: Archive, settings: &Settings) -> Result<Table, Flaw> {
    let main = relations(&mut archive, "")?.into_iter().find(|it| it.kind == "officeDocument");
    let main = main.filter(|it| it.part.ends_with(".xml")).ok_or("it is not a workbook in XLSX; save it as one")?.part;
    let relations = relations(&mut archive, &main)?;
    let (mut sheets, mut counts_from_1904) = (Vec::new(), false);
    Part::each_element(&mut archive, &main, |name, element| {
        match name {
            "workbookPr" => counts_from_1904 = matches!(&*part::attribute(element, "date1904")?, "1" | "true"),
            "sheet" if sheets.len() < MAX_SHEETS => {
                let id = part::attribute(element, "id")?;
                let part = relations.iter().find(|it| it.id == id && it.kind == "worksheet").map(|it| it.part.clone());
                let is_visible = matches!(&*part::attribute(element, "state")?, "" | "visible");
                let name = part::attribute(element, "name")?.into();
                sheets.extend(part.map(|part| Sheet { name, part, is_visible }));
            }
            _ => {}
        }
        Ok(())
    })?;
    let part_of = |kind: &str| relations.iter().find(|it| it.kind == kind).map(|it| &*it.part);
    let strings = Strings::read(&mut archive, part_of("sharedStrings"), settings.directory)?;
    let styles = Styles::read(&mut archive, part_of("styles"), counts_from_1904)?;
    let mut workbook = Workbook { archive, strings, styles };
    let (sheet, title_rows, note) = workbook.choose(&sheets, settings)?;
    workbook.table(sheet, title_rows, note, settings)
}

impl Workbook {
    /// The sheet of `--sheet`, or else the visible one with most known columns, and its title rows.
    fn choose<'s>(
        &mut self,
        sheets: &'s [Sheet],
        settings: &Settings,
    ) -> Result<(&'s Sheet, usize, Option<String>), Flaw> {
        let is_wanted = |sheet: &&Sheet| {
            settings
                .sheet
                .map_or(sheet.is_visible, |name| name.trim().to_lowercase() == sheet.name.trim().to_lowercase())
        };
        let mut judged = Vec::new();
        for sheet in sheets.iter().filter(is_wanted) {
            let (mut rows, mut head, mut record) = (Rows::new(self, sheet)?, Vec::new(), Record::default());
            while head.len() < HEAD_ROWS && rows.read(&mut record)? {
                head.push(record.clone());
            }
            let width = head.iter().map(Record::width).max();
            head.iter_mut().for_each(|row| row.widen(width.unwrap_or(0)));
            judged.extend(width.map(|_| (sheet, find_header(&head, settings.role_of))));
        }
        let names = Vec::from_iter(sheets.iter().map(|sheet| format!("{:?}", sheet.name))).join(", ");
        let Some(&(sheet, (best, title_rows))) = judged.iter().rev().max_by_key(|(_, (likeness, _))| *likeness) else {
            return Err(match settings.sheet {
                Some(name) if !sheets.iter().any(|it| is_wanted(&it)) => {
                    format!("it has no --sheet {name:?}, only {names}").into()
                }
                _ => "it is empty: it needs a header row".into(),
            });
        };
        if best.known > 0 && judged.iter().filter(|(_, (likeness, _))| *likeness == best).count() > 1 {
            return Err(format!("several of the sheets {names} fit equally well; name one with --sheet").into());
        }
        let note = format!("of the sheets {names}, only {:?} is read; --sheet names another", sheet.name);
        Ok((sheet, title_rows, (judged.len() > 1).then_some(note)))
    }

    fn table(
        &mut self,
        sheet: &Sheet,
        title_rows: usize,
        note: Option<String>,
        settings: &Settings,
    ) -> Result<Table, Flaw> {
        let (mut rows, mut table) = (Rows::new(self, sheet)?, TableWriter::new(settings)?);
        let (mut names, mut record, mut width) = (Record::default(), Record::default(), 0);
        for _ in 0..=title_rows {
            rows.read(&mut names)?;
        }
        while !table.has_enough() && rows.read(&mut record)? {
            width = width.max(record.width());
            table.append(&record)?;
        }
        // A remark beside the table is a column that nobody knows, not a cell that has slipped.
        (names.width()..width).for_each(|index| names.push(&format!("unnamed column {}", index + 1)));
        Ok(table.finish(names, note)?)
    }
}

/// The parts that a part refers to. The empty name stands for the whole package.
fn relations(archive: &mut Archive, of: &str) -> Result<Vec<Relation>, Flaw> {
    let (folder, name) = of.split_at(of.rfind('/').map_or(0, |slash| slash + 1));
    let mut relations = Vec::new();
    Part::each_element(archive, &format!("{folder}_rels/{name}.rels"), |name, element| {
        if name == "Relationship" && relations.len() < 4 * MAX_SHEETS {
            let target = part::attribute(element, "Target")?;
            relations.push(Relation {
                id: part::attribute(element, "Id")?.into(),
                kind: part::attribute(element, "Type")?.rsplit('/').next().unwrap_or_default().into(),
                part: target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), String::from),
            });
        }
        Ok(())
    })?;
    Ok(relations)
}
