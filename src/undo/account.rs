//! Counts what an undo did, and tells what it has left: in the log, and in full in a CSV file.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::layout::noun;
use super::ruling::{Reason, Ruling};
use crate::catalog::{Id, Reference, Value, tables};
use crate::channel::{Backend, Select};
use crate::deputy::{Accepted, Effect};
use crate::error::{Error, Result};
use crate::mapping::quote;
use crate::run::{Level, Monitor};
use crate::source::formula;

/// The noun and name of an entity, and what was left of it.
pub type Remark = [String; 3];

pub struct Account<'a> {
    monitor: &'a Monitor,
    path: Option<&'a Path>,
    file: Option<csv::Writer<File>>,
    pub is_clean: bool,
}

/// While the transaction is open, so that a lost connection repeats it.
pub fn remarks(rulings: &[Ruling], backend: &mut dyn Backend) -> Result<Vec<Remark>> {
    let remark = |ruling: &Ruling| Ok([noun(&ruling.case.table), name(ruling, backend)?, explain(ruling)]);
    rulings.iter().filter(|ruling| !ruling.reasons.is_empty()).map(remark).collect()
}

impl<'a> Account<'a> {
    pub fn new(monitor: &'a Monitor, path: Option<&'a Path>) -> Self {
        Self { monitor, path, file: None, is_clean: true }
    }

    /// Once the transaction is committed.
    pub fn add(&mut self, rulings: &[Ruling], remarks: Vec<Remark>) -> Result<()> {
        for ruling in rulings.iter().filter(|ruling| ruling.case.counts()) {
            let is_written = ruling.pending().next().is_some() || ruling.is_deactivated;
            let effect = match (ruling.reasons.is_empty(), is_written) {
                (false, _) => Effect::Skipped,
                (true, true) => Effect::Updated,
                (true, false) => Effect::Unchanged,
            };
            self.monitor.accept(0, Accepted { effect, ..Accepted::default() });
            let table = tables::PARTS.iter().map(|(entity, _)| entity.name).find(|name| **name == *ruling.case.table);
            if let Some(table) = table.or(Reference::in_table(&ruling.case.table).map(Reference::table)) {
                self.monitor.count_created(table, ruling.is_removed().into());
                self.monitor.count_touched(ruling.case.id().filter(|_| is_written).map(|id| (table, id)).as_slice());
            }
        }
        for [noun, name, text] in &remarks {
            self.is_clean = false;
            self.monitor.log(Level::Warning, 0, format!("{noun} {}: {text}", quote(name)));
        }
        match self.path.filter(|_| !remarks.is_empty()) {
            Some(path) => self.write(path, &remarks).map_err(Error::file("write", path)),
            None => Ok(()),
        }
    }

    fn write(&mut self, path: &Path, remarks: &[Remark]) -> csv::Result<()> {
        let csv = match &mut self.file {
            Some(csv) => csv,
            None => {
                path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
                let mut file = File::create(path)?;
                file.write_all("\u{feff}entity,name,left\n".as_bytes())?;
                self.monitor.note_errors(Vec::new(), Some(path.into()));
                self.file.insert(csv::Writer::from_writer(file))
            }
        };
        remarks
            .iter()
            .try_for_each(|it| csv.write_record(it.iter().map(|cell| formula::guarded(cell).into_owned())))?;
        Ok(csv.flush()?)
    }
}

fn name(ruling: &Ruling, backend: &mut dyn Backend) -> Result<String> {
    let own = ruling.row.and_then(|row| row.get("product_number").or(row.get("name"))).cloned();
    let translation = tables::as_part(&format!("{}_translation", ruling.case.table)).map(|(_, part)| part);
    let name = match translation.filter(|part| own.is_none() && **part != tables::MEDIA_TRANSLATION) {
        Some(part) => {
            let names = Select::new(part.name, ["name"]).among(part.owner, ruling.case.id());
            backend.select(names.with(part.key, Id::SYSTEM_LANGUAGE))?.cells.pop()
        }
        None => own,
    };
    let spell = |value: &Value| match value {
        Value::Id(id) => id.to_string(),
        Value::Int(int) => int.to_string(),
        other => other.text().unwrap_or_default().into(),
    };
    let key = || Vec::from_iter(ruling.case.key.0.iter().map(|(_, value)| spell(value))).join(" ");
    Ok(name.as_ref().and_then(Value::text).map_or_else(key, Into::into))
}

fn explain(ruling: &Ruling) -> String {
    let changed =
        ruling.reasons.iter().filter_map(|it| if let Reason::Changed(place) = it { Some(&**place) } else { None });
    let changed = Some(Vec::from_iter(changed).join(", ")).filter(|places| !places.is_empty());
    let mut reasons = Vec::from_iter(changed.map(|places| format!("{places} changed since")));
    for reason in &ruling.reasons {
        reasons.push(match reason {
            Reason::Ordered => return "deactivated instead of removed, as it has been ordered; it stays inactive until you activate it".into(),
            Reason::Deleted => "it has been deleted since".into(),
            Reason::Changed(_) => continue,
            Reason::TargetGone(place) => format!("the former {place} has been deleted since"),
            Reason::UsedBy(user) => format!("some {user} uses it"),
            Reason::ParentStays => "its parent stays".into(),
            Reason::Refused(cause) => cause.clone(),
        });
    }
    let outcome = match (ruling.case.creation(), ruling.pending().next()) {
        (Some(_), _) => "not removed",
        (None, Some(_)) => "restored in part",
        (None, None) => "not restored",
    };
    format!("{outcome}, as {}", reasons.join(", and "))
}
