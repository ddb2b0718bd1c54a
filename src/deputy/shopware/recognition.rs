//! Tells Shopware's files from ours by their headers. Where both could have them, the file is ours, or is refused.

use super::product_columns::SHARED;
use super::{categories, cross_selling, entries, prices, products, properties};
use crate::deputy::Agent;
use crate::deputy::product::PRODUCT;
use crate::error::{Error, Result};
use crate::mapping::{ERROR_COLUMN, field_of, scalar};
use crate::run::{ListMode, MatchBy, Options, Origin};
use crate::source::Header;

/// So many headers that our files lack, `id` among them, are no accident.
const CERTAIN: usize = 3;
/// The product's columns in which no file of ours has ids.
const LINKS: [&str; 7] =
    ["parent_id", "tax_id", "manufacturer_id", "categories", "sales_channel", "propertyIds", "optionIds"];

/// One of Shopware's profiles, as a file has it.
pub struct Profile {
    pub agent: &'static Agent,
    has_ids: bool,
}

/// The columns that a file's headers stand for.
struct Names<'a> {
    header: &'a Header,
    names: Vec<(usize, &'a str)>,
}

pub fn recognise(own: &Agent, header: &Header, options: &Options) -> Result<Option<Profile>> {
    let candidates: &[&'static Agent] = match own.data_type {
        _ if options.origin == Origin::Fujin => return Ok(None),
        "product" => &[&products::AGENT, &categories::AGENT, &properties::AGENT, &prices::AGENT, &cross_selling::AGENT],
        "product_variants" => &[&products::AGENT],
        "category" => &[&categories::AGENT],
        "entities_metadata" => &[&properties::AGENT],
        "product_extra" => &[&cross_selling::AGENT],
        _ => &[],
    };
    let names = Names::new(header, options);
    let Some(&agent) = candidates.iter().rev().max_by_key(|agent| names.count(|name| knows(agent, name))) else {
        let refusal = || Error::Option(format!("--origin: Shopware has no file for the type {}", own.data_type));
        return if options.origin == Origin::Shopware { Err(refusal()) } else { Ok(None) };
    };
    let is_named = std::ptr::eq(agent, candidates[0]);
    let is_shopwares = options.origin == Origin::Shopware || names.fit(agent, own, is_named)?;
    Ok(is_shopwares.then(|| Profile { agent, has_ids: names.position("id").is_some() }))
}

impl Profile {
    pub fn notice(&self) -> String {
        let noun = self.agent.data_type;
        format!("recognised Shopware's Import/Export format for {noun}; --origin=fujin reads the file as one of ours")
    }

    pub fn adapt(&self, options: &mut Options) {
        (options.origin, options.lists) = (Origin::Shopware, ListMode::Add);
        if self.has_ids && std::ptr::eq(self.agent, &*products::AGENT) {
            options.match_by.get_or_insert(MatchBy::Id);
        }
    }
}

fn knows(agent: &Agent, name: &str) -> bool {
    field_of(name, agent.fields).is_some()
}

/// Of any of our types, since the file may be ours and lack its `--type`.
fn is_our_key(name: &str) -> bool {
    Agent::all().iter().any(|agent| field_of(name, agent.fields).is_some_and(|field| agent.keys.contains(&field.name)))
}

fn is(name: &str, wanted: &str) -> bool {
    field_of(name, products::AGENT.fields).is_some_and(|field| field.name == wanted)
}

impl<'a> Names<'a> {
    fn new(header: &'a Header, options: &'a Options) -> Self {
        let rules = &options.mapping;
        let own = header
            .names
            .cells()
            .enumerate()
            .map(|(index, header)| (index, header, rules.column_of(header, &options.aliases)));
        // A header that only feeds a rule is none of the file's columns.
        let own = own.filter(|&(_, header, name)| {
            !["", ERROR_COLUMN].contains(&name)
                && (name != header.trim() || !rules.reads(header) || knows(&products::AGENT, name))
        });
        let computed =
            rules.columns.iter().filter(|(_, rule)| !rule.only_renames()).map(|(name, _)| (usize::MAX, name.trim()));
        Self { header, names: own.map(|(index, _, name)| (index, name)).chain(computed).collect() }
    }

    fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.names.iter().filter(|(_, name)| test(name)).count()
    }

    fn position(&self, wanted: &str) -> Option<usize> {
        self.names.iter().find(|(_, name)| is(name, wanted)).map(|(index, _)| *index)
    }

    /// `is_named` if the agent is the one that the run's type calls for.
    fn fit(&self, theirs: &Agent, own: &Agent, is_named: bool) -> Result<bool> {
        let signs = self.count(|name| knows(theirs, name) && !knows(own, name));
        let has_id = self.position("id").is_some();
        Ok(match () {
            () if self.count(|name| is_our_key(name) && !knows(theirs, name)) > 0 => false,
            () if self.count(|name| knows(own, name) && !knows(theirs, name)) > 0 => false,
            () if self.position("product_number").is_some() => is_named && self.show_products(signs)?,
            () => {
                2 * self.count(|name| knows(theirs, name)) > self.names.len()
                    && (has_id || signs >= if is_named { 1 } else { 2 })
            }
        })
    }

    /// For a file that has our key, and so could be ours with a column too many.
    fn show_products(&self, signs: usize) -> Result<bool> {
        let is_default = |name: &str| {
            knows(&products::AGENT, name) && !knows(&PRODUCT, name) || SHARED.iter().any(|shared| is(name, shared))
        };
        // Where our files have names, Shopware's have ids.
        let has_names = ["categories", "properties"].iter().any(|list| {
            let column =
                self.names.iter().find(|(_, name)| field_of(name, PRODUCT.fields).is_some_and(|it| it.name == *list));
            column.is_some_and(|&(index, _)| self.holds_ids(index) == Some(false))
        });
        let has_ids = |column| self.position(column).is_some_and(|index| self.holds_ids(index) == Some(true));
        let has_id = self.position("id").is_some();
        let is_shown = signs > 0 || has_ids("id") && self.header.delimiter == Some(b';');
        let fits_whole = is_shown && self.count(is_default) == self.names.len();
        match signs + usize::from(has_id) {
            CERTAIN.. => Ok(has_id || !has_names),
            // Shopware takes any text for an id. Taken for names, such ids would replace the product's categories.
            _ if has_names && has_id && fits_whole => Err(Error::Option(
                "the headers fit both Shopware's files and ours; pass --origin=shopware if its lists hold ids, \
                 or --origin=fujin if they hold names"
                    .into(),
            )),
            _ => Ok(!has_names && (fits_whole || LINKS.into_iter().any(has_ids))),
        }
    }

    /// One is enough, since another may be mistyped. `None` if the first rows leave the column blank.
    fn holds_ids(&self, index: usize) -> Option<bool> {
        let mut given = self.header.first_rows.iter().flat_map(|row| entries(row.get(index))).peekable();
        given.peek()?;
        Some(given.any(scalar::starts_with_id))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::source::Record;

    const ID: &str = "0123456789abcdef0123456789abcdef";

    fn recognised(data_type: &str, file: &str) -> &'static str {
        let delimiter = if file.contains(';') { ';' } else { ',' };
        let file = file.replace('#', ID);
        let mut rows = file.lines().map(|line| Record::new(0, line.split(delimiter)));
        let names = rows.next().unwrap_or_default();
        let header =
            Header { names, first_rows: rows.collect(), delimiter: Some(delimiter as u8), ..Header::default() };
        let profile = recognise(Agent::of(data_type, None).unwrap(), &header, &Options::default());
        profile.map_or("ambiguous", |profile| profile.map_or("ours", |profile| profile.agent.data_type))
    }

    #[test]
    fn subsets_of_shopwares_headers_are_recognised() {
        for (data_type, file, expected) in [
            ("product", "id;stock", "products"),
            ("product", "id;product_number;stock\n#;A;1", "products"),
            ("product", "product_number,categories\nA,#|#", "products"),
            ("product", "product_number;propertyIds", "products"),
            ("product", "id;product_number;ean;categories;note\n#;A;1;#;x", "products"),
            ("product", "product_number;categories\nA;#\nB;mistyped", "products"),
            ("product", "id;parent_id;product_number;ean\n#;#;A;1", "products"),
            ("product", "product_number;weight;properties\nA;1;#", "products"),
            ("product", "_error;id;parent_id;product_number;ean;tax_id;tax_name;foreign", "products"),
            ("product", "id;product_number;categories;propertyIds\na;A;men;red", "ambiguous"),
            ("product", "id;product_number;categories\n#;A;Men", "ambiguous"),
            ("product", "id;parent_id;name;visible", "categories"),
            ("category", "id;name", "categories"),
            ("product", "name;group_name;group_position", "properties"),
            ("product", "id;quantity_end", "advanced prices"),
            ("product", "id;name;product_id;type;position", "cross-sellings"),
        ] {
            assert_eq!(recognised(data_type, file), expected, "{file}");
        }
    }

    #[test]
    fn our_files_stay_ours_with_a_column_too_many() {
        for (data_type, file) in [
            ("product", "id;product_number;stock\n4711;A;1"),
            ("product", "id,product_number,stock\n#,A,1"),
            ("product", "id;product_number;ean\n#;A;1"),
            ("product", "product_number;name;categories;manufacturer_name\nA;B;Men;C"),
            ("product", "id;parent_id;tax_id;tax_name;product_number;price"),
            ("product", "product_number;categories;parent_id;tax_name;manufacturer_name\nA;Men;;;"),
            ("product", "product_number;properties;tax_id\nA;Color:Red;#"),
            ("product", "product_number;ean;manufacturer_id\nA;1;17"),
            ("product", "name;type;visible"),
            ("product", "id;name;Preis;Lager;Bild"),
            ("category", "id;category_path;name"),
            ("inventory", "id;stock"),
        ] {
            assert_eq!(recognised(data_type, file), "ours", "{file}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 300, ..ProptestConfig::default() })]

        #[test]
        fn no_choice_of_our_columns_is_taken_for_shopwares(agent in 0..7_usize, picks in prop::collection::vec(any::<prop::sample::Index>(), 0..6)) {
            let agent = Agent::all()[agent];
            let names: Vec<&str> = agent.keys.iter().copied().chain(picks.iter().map(|pick| pick.get(agent.fields).name)).collect();
            let file = format!("{}\n{}", names.join(";"), vec!["1"; names.len()].join(";"));
            prop_assert_eq!(recognised(agent.data_type, &file), "ours");
        }
    }
}
