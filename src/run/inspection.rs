//! A look at the top of a file, without the database.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Options;
use crate::deputy::{Agent, PluginType};
use crate::error::Result;
use crate::source::Record;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Inspection {
    data_type: String,
    plugin_type: Option<PluginType>,
    file: PathBuf,
    work_directory: Option<PathBuf>,
    #[serde(default)]
    options: Options,
    /// How many rows to show.
    rows: usize,
    count_up_to: usize,
}

impl Inspection {
    pub fn run(&self) -> Result<Json> {
        const MAX_CHARACTERS: usize = 1000;
        let agent = Agent::of(&self.data_type, self.plugin_type.as_ref())?;
        // In JSON and XML, a column may first appear far down.
        let goes_on = |rows| rows < self.count_up_to.max(10_000);
        let directory = self.work_directory.clone().unwrap_or_else(std::env::temp_dir);
        let (mut file, header) = agent.open(&self.file, &self.options, &directory, &goes_on)?;
        let column = |header: &str| json!({"header": header.trim(), "field": agent.field_of(header, &self.options).map(|field| field.name)});
        let (mut record, mut rows, mut count) = (Record::default(), Vec::new(), 0);
        while count < self.count_up_to.max(self.rows) && file.read(&mut record)? {
            if !record.is_blank() && rows.len() < self.rows {
                rows.push(Vec::from_iter(
                    record.cells().map(|cell| String::from_iter(cell.chars().take(MAX_CHARACTERS))),
                ));
            }
            count += usize::from(!record.is_blank());
        }
        Ok(
            json!({"columns": Vec::from_iter(header.names.cells().map(column)), "rows": rows, "count": count.min(self.count_up_to)}),
        )
    }
}
