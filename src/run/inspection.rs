//! A look at the top of a file: its columns, and what the mapping makes of its first rows. It writes nothing.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::stored::StoredRows;
use super::{HostSettings, Options, ShopSettings};
use crate::channel::Connector;
use crate::depot::{ConnectionSettings, Database};
use crate::deputy::{Agent, PluginType, Scene};
use crate::error::Result;
use crate::mapping::{Mapping, Rules, Survey, identify, suggest};
use crate::source::Record;

const MAX_CHARACTERS: usize = 1000;
/// In JSON and XML a column may first appear far down, and in any file so may the cell that settles a decimal mark.
const SURVEYED_ROWS: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Inspection {
    data_type: String,
    plugin_type: Option<PluginType>,
    file: PathBuf,
    work_directory: Option<PathBuf>,
    /// Without it, only the file itself is shown.
    connection: Option<ConnectionSettings>,
    #[serde(default)]
    shop: ShopSettings,
    #[serde(default)]
    options: Options,
    /// Apart from the options, so that one with a mistake can be shown and mended.
    mapping: Option<String>,
    /// How many rows to show.
    rows: usize,
    count_up_to: usize,
}

impl Inspection {
    pub fn run(mut self) -> Result<Json> {
        let rules = self.mapping.as_deref().map_or(Ok(Rules::default()), Rules::parse);
        self.options.mapping = rules.clone().unwrap_or_default();
        let agent = Agent::of(&self.data_type, self.plugin_type.as_ref())?;
        let surveyed = if self.connection.is_some() { SURVEYED_ROWS } else { 0 };
        let directory = self.work_directory.clone().unwrap_or_else(std::env::temp_dir);
        let goes_on = |rows| rows < self.count_up_to.max(SURVEYED_ROWS);
        let (mut file, header, profile) = agent.open(&self.file, &self.options, &directory, &goes_on)?;
        let agent = profile.as_ref().map_or(agent, |profile| profile.agent);
        profile.iter().for_each(|profile| profile.adapt(&mut self.options));

        let scene = self.connection.as_ref().map(|it| self.scene(it)).transpose()?;
        let bind = |scene: &Scene| rules.and_then(|_| agent.mapping(&header.names, scene));
        let (mut mapping, error) = match scene.as_ref().map(bind) {
            Some(Err(error)) => (None, Some(error.to_string())),
            bound => (bound.and_then(Result::ok), None),
        };
        let mut rewrite = mapping.as_mut().and_then(|mapping| mapping.rewrite.take());

        let shown_or_counted = self.count_up_to.max(self.rows);
        let last =
            if rewrite.as_ref().is_some_and(|it| it.has_tree()) { usize::MAX } else { shown_or_counted.max(surveyed) };
        let (mut record, mut first, mut count) = (Record::default(), Vec::new(), 0);
        let mut survey = Survey::new(header.names.width());
        // What is wrong further down is for the run to report.
        while count < last
            && file.read(&mut record).or_else(|it| if count < shown_or_counted { Err(it) } else { Ok(false) })?
        {
            if !record.is_blank() {
                first.extend((count < self.rows).then(|| record.clone()));
                survey.observe(&record);
                rewrite.iter_mut().try_for_each(|it| it.observe(&record))?;
                count += 1;
            }
        }

        let styles = survey.styles(&self.options, header.delimiter);
        let stored = scene.as_ref().zip(mapping.as_ref()).map(|(scene, mapping)| {
            StoredRows { agent, scene, html: &self.shop.html, rewrite: rewrite.as_ref(), styles: &styles }
                .show(&mapping.columns, &first)
        });
        Ok(json!({
            "columns": self.columns(&header.names, agent, scene.as_ref(), mapping.as_ref()),
            "rows": Vec::from_iter(first.iter().map(|record| Vec::from_iter(record.cells().map(shortened)))),
            "count": count.min(self.count_up_to),
            "stored": stored,
            "shopwareFile": profile.map(|_| agent.data_type),
            "mappingError": error,
        }))
    }

    fn scene(&self, connection: &ConnectionSettings) -> Result<Scene> {
        let mut backend = Database::new(connection)?.connect()?;
        Scene::new(self.options.clone(), &self.shop, HostSettings::default(), &mut *backend)
    }

    fn columns(&self, headers: &Record, agent: &Agent, scene: Option<&Scene>, mapping: Option<&Mapping>) -> Vec<Json> {
        let rules = &self.options.mapping;
        let known = |header| identify(rules.column_of(header, &self.options.aliases), agent.fields, &scene?.shop).ok();
        let mut taken = mapping.map_or_else(|| headers.cells().filter_map(known).collect(), |it| it.columns.clone());
        let column = |(index, header): (usize, &str)| {
            let (field, feeds) = match mapping {
                Some(Mapping { columns, sources, .. }) => {
                    let own = columns[sources.len()..].iter().find(|column| column.index == index);
                    let fed = rules.columns.iter().zip(sources).filter(|(_, sources)| sources.contains(&index));
                    (own.map(|column| column.field), fed.map(|((name, _), _)| name).collect())
                }
                None => (agent.field_of(header, &self.options), Vec::new()),
            };
            let unused = scene.filter(|_| field.is_none() && feeds.is_empty());
            let suggestion = unused.and_then(|scene| suggest(header, agent.fields, &scene.shop, &taken));
            taken.extend(suggestion.clone());
            json!({
                "header": header.trim(),
                "field": field.map(|field| field.name),
                "feeds": feeds,
                "suggestion": suggestion.map(|column| column.header),
            })
        };
        headers.cells().enumerate().map(column).collect()
    }
}

pub(super) fn shortened(cell: &str) -> String {
    cell.chars().take(MAX_CHARACTERS).collect()
}
