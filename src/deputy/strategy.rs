//! Holds a run's strategy against its type and its file's columns.

use super::Agent;
use crate::catalog::{Id, Shop};
use crate::error::{Error, Result};
use crate::mapping::{Column, Kind, identify, quote};
use crate::run::{MatchBy, Mode, Options, Origin};

#[derive(Default)]
pub struct Strategy {
    /// The indexes of the columns whose cells only a new entity takes.
    creation_only: Vec<usize>,
}

impl Strategy {
    /// Takes the columns that have no use under this strategy out of the file's, and warns of them.
    pub fn new(
        agent: &Agent,
        columns: &mut Vec<Column>,
        (options, shop): (&Options, &Shop),
        warn: impl Fn(String),
    ) -> Result<Self> {
        check_type(agent, options)?;
        let is_key = |column: &Column| is_key(column, options.match_by());
        let only_finds = |column: &Column| match agent.data_type {
            "product" | "product_variants" => column.field.name == "id",
            "inventory" => column.field.name == "id" || column.field.kind == Kind::CustomField,
            _ => false,
        };
        for Column { header, .. } in columns.extract_if(.., |column| only_finds(column) && !is_key(column)) {
            warn(format!("the column {} is ignored: it only finds products, with --match-by", quote(&header)));
        }

        let mut creation_only = Vec::new();
        for name in options.set_on_create()? {
            let by_header = columns.iter().find(|column| column.header.eq_ignore_ascii_case(&name)).cloned();
            let covers = coverage(&name, by_header, agent, shop)?;
            creation_only.extend(columns.iter().filter(|column| covers(column)).map(|column| column.index));
        }
        let active = columns.iter().find(|it| it.field.name == "active" && !creation_only.contains(&it.index));
        if let Some(Column { header, .. }) =
            active.filter(|_| options.new_active.is_some() && options.mode == Mode::Both)
        {
            warn(format!(
                "the next run applies the column {header} to the new products, unless --set-on-create names it"
            ));
        }
        // A key is never rewritten, and a number that is not the key may be the supplier's.
        if matches!(options.match_by(), MatchBy::Ean | MatchBy::CustomField(_)) {
            let kept = columns.iter().filter(|column| is_key(column) || column.field.name == "product_number");
            creation_only.extend(kept.map(|column| column.index));
        }
        Ok(Self { creation_only })
    }

    pub fn is_creation_only(&self, column: &Column) -> bool {
        self.creation_only.contains(&column.index)
    }
}

pub fn is_key(column: &Column, match_by: &MatchBy) -> bool {
    match match_by {
        MatchBy::CustomField(name) => {
            (column.field.kind, column.language) == (Kind::CustomField, Id::SYSTEM_LANGUAGE)
                && column.name.eq_ignore_ascii_case(name)
        }
        other => column.field.name == other.to_string(),
    }
}

/// Refuses the options that a type cannot follow, where passing over them would write what the user has ruled out.
fn check_type(agent: &Agent, options: &Options) -> Result<()> {
    let has = |name: &str| agent.fields.iter().any(|field| field.name == name);
    let is_built_in = Agent::names().contains(&agent.data_type) || options.origin == Origin::Shopware;
    let of_products = is_built_in && has("product_number");
    let creates_products = of_products && has("name");
    let matches_otherwise = *options.match_by() != MatchBy::ProductNumber;
    let refused = [
        ("--match-by", matches_otherwise && !(of_products && has("ean"))),
        ("--feed", options.feed.is_some() && !(of_products && has("ean"))),
        ("--mode", options.mode != Mode::Both && !is_built_in),
        ("--mode=create", options.mode == Mode::Create && of_products && !creates_products),
        ("--set-on-create", !options.set_on_create()?.is_empty() && !is_built_in),
        ("--new-active", options.new_active.is_some() && !creates_products),
        ("--new-category", options.new_category.is_some() && !creates_products),
        ("--new-sales-channel", options.new_sales_channel.is_some() && !creates_products),
    ];
    match refused.into_iter().find(|(_, is_refused)| *is_refused) {
        Some((option, _)) => Err(Error::Option(format!("{option} does not apply to the type {}", agent.data_type))),
        None => Ok(()),
    }
}

/// Which columns a name stands for: without a suffix, those of each language, currency, group or custom field.
/// Gross and net go together, as each changes the other.
fn coverage(
    name: &str,
    by_header: Option<Column>,
    agent: &Agent,
    shop: &Shop,
) -> Result<impl Fn(&Column) -> bool + use<>> {
    let family = agent.fields.iter().find(|field| field.kind.takes_name() && field.name.eq_ignore_ascii_case(name));
    let named = match (by_header, family) {
        (Some(column), _) => column,
        (None, Some(field)) => Column {
            name: String::new(),
            ..identify(&format!("{}.any", field.name), agent.fields, shop).map_err(unknown(name))?
        },
        (None, None) => identify(name, agent.fields, shop).map_err(unknown(name))?,
    };
    Ok(move |column: &Column| {
        let is_same_field = match (named.field.kind, column.field.kind) {
            (Kind::Price(role, _), Kind::Price(other, _)) => role == other && named.field.column == column.field.column,
            (Kind::Properties, Kind::PropertyGroup) | (Kind::CustomFields, Kind::CustomField) => true,
            (Kind::Tiers, Kind::Tiers) => true,
            _ => named.field.name == column.field.name,
        };
        is_same_field
            && (named.name.is_empty() || named.name.to_lowercase() == column.name.to_lowercase())
            && [Id::SYSTEM_LANGUAGE, column.language].contains(&named.language)
            && [Id::DEFAULT_CURRENCY, column.currency].contains(&named.currency)
    })
}

fn unknown(name: &str) -> impl Fn(Option<String>) -> Error {
    move |hint| {
        let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
        Error::Option(format!("--set-on-create: {} is not a column of this type{hint}", quote(name)))
    }
}
