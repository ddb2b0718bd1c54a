//! The column `variants`: `size: L, XL | color: Green` stands for one more row for each combination.

use super::{entries, products};
use crate::catalog::Id;
use crate::channel::Backend;
use crate::deputy::product::ProductDeputy;
use crate::deputy::{
    Accepted, Batches, Blueprint, Comparison, Context, Deputy, Effect, Kinship, MediaColumns, Pace, Scene,
};
use crate::error::{Error, Result};
use crate::feed::Roll;
use crate::mapping::{Column, Field, Kind, ListSyntax, RowError, quote};
use crate::run::MatchBy;
use crate::source::Record;

const MAX_COMBINATIONS: usize = 1000;

/// What the rows of the variants fill in, whether the file has these columns or not.
static FILLED: [Field; 4] = [
    Field::new("id", Kind::Key),
    Field::new("parent_id", Kind::Key),
    Field::new("product_number", Kind::Key),
    Field::new("variant_options", Kind::VariantOptions),
];

pub struct Variants {
    products: ProductDeputy,
    column: Column,
    filled: [Column; 4],
    /// Of the file's columns that are in use.
    width: usize,
}

impl Variants {
    pub fn new(column: &Column, blueprint: &mut Blueprint) -> Result<Self> {
        if blueprint.column("product_number").is_none() {
            return Err(Error::File("the column variants needs the column product_number, to number them by".into()));
        }
        let mut columns = blueprint.columns.to_vec();
        let width = columns.iter().map(|column| column.index + 1).max().unwrap_or(0);
        let mut free = width..;
        let filled = FILLED.each_ref().map(|field| {
            blueprint.column(field.name).cloned().unwrap_or_else(|| {
                let added = Column { index: free.next().unwrap_or(width), field, ..column.clone() };
                columns.push(added.clone());
                added
            })
        });
        Ok(Self {
            products: blueprint.with_columns(&columns, products::products)?,
            column: column.clone(),
            filled,
            width,
        })
    }

    /// The row's cells that are in use, with others in the places of the filled columns.
    fn record(&self, row: u32, source: Option<&Record>, cells: [Option<&str>; 4]) -> Record {
        let mut record = Record::new(row, []);
        for index in 0..self.width + FILLED.len() {
            let filled = self.filled.iter().position(|column| column.index == index).and_then(|it| cells[it]);
            match (filled, source.filter(|_| index < self.width)) {
                (None, Some(source)) => record.push_as(source.get(index), source.cell_type(index)),
                (filled, _) => record.push(filled.unwrap_or_default()),
            }
        }
        record
    }

    /// The row, and then its variants. `stored` is the product that has the row's number.
    fn expand(&self, record: &Record, stored: Option<Id>, scene: &Scene) -> Result<Vec<Record>, RowError> {
        let own = self.record(record.row, Some(record), [None; 4]);
        let Some(cell) = self.column.cell(record).text() else { return Ok(vec![own]) };
        let [id, _, number, _] = &self.filled;
        let (id, number) = (id.cell(&own).text().map(Id::named), number.key(record)?);
        let parent = if *scene.options.match_by() == MatchBy::Id { id.or(stored) } else { stored.or(id) };
        let parent = parent.unwrap_or_else(Id::generate).to_string();

        let mut records = vec![self.record(record.row, Some(record), [Some(&parent), None, None, None])];
        let combinations = combinations(cell, &scene.syntax).map_err(|reason| self.column.error(cell, reason))?;
        // As `ProductVariantsSubscriber` numbers them.
        for (position, options) in combinations.iter().enumerate() {
            let (id, number) = (format!("{parent}.{position}"), format!("{number}.{position}"));
            records.push(self.record(record.row, None, [&*id, &parent, &number, options].map(Some)));
        }
        Ok(records)
    }

    fn families(
        &self,
        records: &[Record],
        scene: &Scene,
        backend: &mut dyn Backend,
    ) -> Result<Vec<Result<Vec<Record>, RowError>>> {
        let numbers = records.iter().map(|record| record.get(self.filled[2].index).trim()).collect();
        let stored = scene.collation.products(numbers, backend)?;
        Ok(records.iter().zip(stored).map(|(it, id)| self.expand(it, id, scene)).collect())
    }

    /// One outcome for a row and its variants.
    fn fold(
        &self,
        family: &[Record],
        outcomes: impl Iterator<Item = Result<Accepted, RowError>>,
    ) -> Result<Accepted, RowError> {
        let mut outcomes = Vec::from_iter(outcomes.take(family.len())).into_iter();
        let mut row = outcomes.next().unwrap_or_else(|| Ok(Accepted::default()))?;
        for (variant, outcome) in family[1..].iter().zip(outcomes) {
            let number = quote(variant.get(self.filled[2].index));
            let mut variant = outcome.map_err(|error| RowError(format!("in its variant {number}, {error}")))?;
            row.reactivated += variant.reactivated;
            row.needs.append(&mut variant.needs);
            row.warnings.append(&mut variant.warnings);
            row.entries.append(&mut variant.entries);
            if row.effect != Effect::Created && matches!(variant.effect, Effect::Created | Effect::Updated) {
                row.effect = Effect::Updated;
            }
        }
        Ok(row)
    }
}

impl Deputy for Variants {
    fn keys<'a>(&self, record: &'a Record) -> (&'a str, Option<&'a str>) {
        self.products.keys(record)
    }

    fn kinships(&self, batches: Batches, scene: &Scene, backend: &mut dyn Backend) -> Result<Vec<Kinship>> {
        let narrow = |records: Vec<Record>| records.iter().map(|it| self.record(it.row, Some(it), [None; 4])).collect();
        self.products.kinships(&mut batches.map(|records| records.map(narrow)), scene, backend)
    }

    fn pace(&self) -> Pace {
        self.products.pace()
    }

    fn has_stakes(&self) -> bool {
        self.products.has_stakes()
    }

    fn media(&self) -> Option<&MediaColumns> {
        self.products.media()
    }

    fn roll(&self, records: &[Record], scene: &Scene, backend: &mut dyn Backend) -> Result<Roll> {
        let families = self.families(records, scene, backend)?;
        let mut roll =
            self.products.roll(&Vec::from_iter(families.iter().flatten().flatten().cloned()), scene, backend)?;
        roll.unreadable.extend(records.iter().zip(families).filter(|(_, it)| it.is_err()).map(|(it, _)| it.row));
        Ok(roll)
    }

    fn compare(&self, records: &[Record], context: Context, backend: &mut dyn Backend) -> Result<Comparison> {
        let mut families = self.families(records, context.scene, backend)?;
        // A row is written with all of its variants or not at all, so it is compared no more once one has failed.
        loop {
            let all: Vec<Record> = families.iter().flatten().flatten().cloned().collect();
            let mut comparison = self.products.compare(&all, context, backend)?;
            let (mut outcomes, mut is_final) = (std::mem::take(&mut comparison.outcomes).into_iter(), true);
            for family in &mut families {
                let outcome = family.as_ref().map_err(Clone::clone).and_then(|it| self.fold(it, &mut outcomes));
                if let Err(error) = &outcome
                    && family.as_ref().is_ok_and(|family| family.len() > 1)
                {
                    (*family, is_final) = (Err(error.clone()), false);
                }
                comparison.outcomes.push(outcome);
            }
            if is_final {
                return Ok(comparison);
            }
        }
    }
}

/// Each as a cell of `variant_options`. The last group changes fastest.
fn combinations(cell: &str, syntax: &ListSyntax) -> Result<Vec<String>, String> {
    const FORM: &str = "is not of the form size: L, XL | color: Green, White";
    let mut combinations = vec![Vec::new()];
    for group in entries(cell) {
        let (name, options) = group.split_once(':').ok_or(FORM)?;
        let options: Vec<&str> = options.split(',').map(str::trim).filter(|option| !option.is_empty()).collect();
        if name.trim().is_empty() || options.is_empty() || options.iter().any(|option| option.contains(':')) {
            return Err(FORM.into());
        }
        if combinations.len() * options.len() > MAX_COMBINATIONS {
            return Err(format!("has more than {MAX_COMBINATIONS} combinations"));
        }
        let pair = |option: &str| format!("{}:{}", syntax.escape_part(name.trim()), syntax.escape_item(option));
        let extended =
            |start: &Vec<String>| Vec::from_iter(options.iter().map(|it| [&start[..], &[pair(it)]].concat()));
        combinations = combinations.iter().flat_map(extended).collect();
    }
    Some(combinations.iter().map(|pairs| pairs.join(syntax.delimiter())).collect())
        .filter(|_| !combinations[0].is_empty())
        .ok_or_else(|| FORM.into())
}
