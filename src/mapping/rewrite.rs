//! The part of a mapping that works on rows: the filter, and the columns that are more than a renamed header.

use std::borrow::Cow;

use super::expression::Expression;
use super::rules::{Origin, Rule};
use super::time::DateStyle;
use super::tree::Tree;
use super::{CLEAR, Cell, Column, DecimalMark, Kind, ListSyntax, NumberStyle, RowError, Style, is_digits};
use crate::catalog::Shop;
use crate::error::Error;
use crate::source::{CellType, MAX_ROW_BYTES, Record};

const TOO_LARGE: &str = "the mapping makes more than 16 MB of this row";

/// Turns a record into one that has the computed cells behind the file's own.
pub struct Rewrite {
    /// For each of the file's columns, whether a deputy reads it.
    pub(super) kept: Vec<bool>,
    pub(super) computed: Vec<Computed>,
    pub(super) filter: Option<(Expression, Vec<usize>)>,
}

pub(super) struct Computed {
    pub column: Column,
    pub rule: Rule,
    /// Where the rule's headers are.
    pub sources: Vec<usize>,
    pub tree: Tree,
}

/// What the whole file and the options settle.
#[derive(Clone, Copy)]
pub struct Conventions<'a> {
    pub styles: &'a [Style],
    pub syntax: &'a ListSyntax,
    pub shop: &'a Shop,
}

#[derive(Clone, Copy)]
pub struct SourceCell<'a> {
    pub content: Cell<'a>,
    pub numbers: NumberStyle,
    pub dates: DateStyle,
    pub shop: &'a Shop,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Produced<'a> {
    Blank,
    Clear,
    Text(Cow<'a, str>),
    /// With a decimal point, whatever the file has.
    Number(Cow<'a, str>),
    /// The file's cell at this index.
    Copy(usize),
}

impl Rewrite {
    /// Whether [`Self::observe`] must see each row before the first is rewritten.
    pub fn has_tree(&self) -> bool {
        self.computed.iter().any(|it| matches!(it.rule.origin, Origin::Tree(_)))
    }

    pub fn observe(&mut self, record: &Record) -> Result<(), Error> {
        let mut trees = self.computed.iter_mut().filter(|it| matches!(it.rule.origin, Origin::Tree(_)));
        trees
            .try_for_each(|it| it.tree.add([0, 1, 2].map(|position| text(record, it.sources[position]))))
            .map_err(Error::File)
    }

    /// Those of a rewritten record's columns.
    pub fn styles(&self, source: &[Style]) -> Vec<Style> {
        source.iter().copied().chain(self.computed.iter().map(|it| it.style(source))).collect()
    }

    /// `None` if the filter leaves the row out.
    pub fn apply(&self, source: &Record, conventions: Conventions) -> Result<Option<Record>, RowError> {
        if !self.admits(source, conventions)? {
            return Ok(None);
        }
        let mut failure = None;
        let record = self.rewrite(source, conventions, &mut |_, error| _ = failure.get_or_insert(error));
        failure.map_or(Ok(Some(record)), Err)
    }

    pub fn admits(&self, source: &Record, conventions: Conventions) -> Result<bool, RowError> {
        let Some((filter, sources)) = &self.filter else { return Ok(true) };
        let holds = filter.holds(&|position| conventions.cell(source, sources[position]));
        holds.map_err(|reason| RowError(format!("{}: {reason}", label("the filter", filter.headers()))))
    }

    /// A cell that fails stays blank, and is reported with its index.
    pub fn rewrite(&self, source: &Record, conventions: Conventions, fail: &mut dyn FnMut(usize, RowError)) -> Record {
        let mut target = source.sibling(self.computed.len());
        let copy = |target: &mut Record, index| target.push_as(source.get(index), source.cell_type(index));
        for (index, is_kept) in self.kept.iter().enumerate() {
            if *is_kept { copy(&mut target, index) } else { target.push("") }
        }
        let mut bytes = 0;
        for computed in &self.computed {
            let produced = match bytes {
                ..=MAX_ROW_BYTES => computed.produce(source, conventions),
                _ => Ok(Produced::Blank),
            };
            match produced.unwrap_or_else(|reason| {
                fail(computed.column.index, computed.error(&reason));
                Produced::Blank
            }) {
                Produced::Blank => target.push(""),
                Produced::Clear => target.push(CLEAR),
                Produced::Copy(index) => copy(&mut target, index),
                Produced::Number(number) => target.push_as(&number, CellType::Number),
                Produced::Text(text) if Cell::of(&text).text().is_some_and(|it| it == text) => target.push(&text),
                Produced::Text(text) if text.trim().is_empty() => target.push(""),
                Produced::Text(text) => target.push(&format!("'{text}")),
            }
            let length = target.get(computed.column.index).len();
            bytes += length;
            if length > 0 && bytes > MAX_ROW_BYTES {
                fail(computed.column.index, computed.error(TOO_LARGE));
            }
        }
        target
    }
}

impl<'a> Conventions<'a> {
    fn cell(&self, record: &'a Record, index: usize) -> SourceCell<'a> {
        let style = self.styles[index];
        SourceCell {
            content: Cell::of(record.get(index)),
            numbers: style.numbers(record, index),
            dates: style.dates,
            shop: self.shop,
        }
    }
}

impl Computed {
    fn produce<'a>(&'a self, record: &'a Record, conventions: Conventions<'a>) -> Result<Produced<'a>, String> {
        let Rule { origin, table, default } = &self.rule;
        let is_clear = |index: &usize| Cell::of(record.get(*index)) == Cell::Clear;
        let takes_numbers = matches!(self.column.field.kind, Kind::Integer { .. } | Kind::Decimal | Kind::Price(..));
        let mut produced = match origin {
            Origin::Constant(value) => Produced::stated(value),
            Origin::Expression(expressions) => {
                // A value table looks up text.
                let expression = &expressions[usize::from(takes_numbers && table.is_none())];
                expression.produce(&|position| conventions.cell(record, self.sources[position]))?
            }
            _ if self.sources.iter().all(is_clear) => Produced::Clear,
            Origin::Header(_) => Produced::Copy(self.sources[0]),
            Origin::Joined(..) if self.sources.len() == 1 => Produced::Copy(self.sources[0]),
            Origin::Joined(_, glue) => {
                let cells = self.sources.iter().map(|&index| text(record, index)).filter(|it| !it.is_empty());
                let cells = Vec::from_iter(cells);
                if cells.iter().map(|cell| cell.len() + glue.len()).sum::<usize>() > MAX_ROW_BYTES {
                    return Err(TOO_LARGE.into());
                }
                let makes_path = glue.trim() == conventions.syntax.path_delimiter() && self.takes_paths();
                Produced::Text(if makes_path { conventions.syntax.path(&cells) } else { cells.join(glue) }.into())
            }
            Origin::Tree(_) => match text(record, self.sources[0]) {
                "" => Produced::Blank,
                name => Produced::Text(
                    conventions.syntax.path(&self.tree.path(name, text(record, self.sources[2]))?).into(),
                ),
            },
        };
        if let Some((table, cell)) = table.as_ref().zip(produced.text(record)) {
            let style = match produced {
                Produced::Copy(index) => conventions.cell(record, index).numbers,
                Produced::Number(_) => NumberStyle::Seen(DecimalMark::Point),
                _ => NumberStyle::Unsettled,
            };
            produced = table.replace(cell, style, takes_numbers)?.map(Produced::stated).unwrap_or(produced);
        }
        Ok(match default {
            Some(default) if produced != Produced::Clear && produced.text(record).is_none() => {
                Produced::stated(default)
            }
            _ => produced,
        })
    }

    fn error(&self, reason: &str) -> RowError {
        RowError(format!("{}: {reason}", self.column.header))
    }

    fn takes_paths(&self) -> bool {
        self.column.field.kind == Kind::Categories || self.column.field.name == "category_path"
    }

    /// For the numbers and dates within text, as in a tier price.
    fn style(&self, styles: &[Style]) -> Style {
        use NumberStyle::{Customary, Seen, Stated, Unsettled};

        let sources = Vec::from_iter(self.sources.iter().map(|&index| styles[index]));
        let numbers = match (&self.rule.origin, shared(sources.iter().map(|it| it.numbers)).unwrap_or(Unsettled)) {
            (Origin::Constant(_), _) => Customary,
            (Origin::Expression(expressions), _) if !expressions[0].quotes_cells() => Seen(DecimalMark::Point),
            // The text may hold the file's commas beside the points of computed numbers.
            (Origin::Expression(_), Stated(DecimalMark::Comma) | Seen(DecimalMark::Comma)) => Unsettled,
            (_, numbers) => numbers,
        };
        let dates = shared(sources.iter().map(|it| it.dates)).unwrap_or(DateStyle::Unsettled);
        Style { numbers, dates, has_doubtful_number: false }
    }
}

impl<'a> Produced<'a> {
    /// A value that the mapping itself gives.
    fn stated(value: &'a str) -> Self {
        let is_decimal =
            value.trim_start_matches('-').split_once('.').is_some_and(|(a, b)| is_digits(a) && is_digits(b));
        match Cell::of(value) {
            Cell::Blank => Self::Blank,
            Cell::Clear => Self::Clear,
            Cell::Text(number) if is_decimal => Self::Number(number.into()),
            Cell::Text(text) => Self::Text(text.into()),
        }
    }

    fn text<'r>(&'r self, record: &'r Record) -> Option<&'r str> {
        match self {
            Self::Blank | Self::Clear => None,
            Self::Text(text) | Self::Number(text) => Some(&**text).filter(|text| !text.trim().is_empty()),
            Self::Copy(index) => Cell::of(record.get(*index)).text(),
        }
    }
}

/// What messages call a computed column: `price (from EK, Aufschlag)`.
pub(super) fn label(name: &str, headers: &[String]) -> String {
    if headers.is_empty() {
        format!("{name} (from the mapping)")
    } else {
        format!("{name} (from {})", headers.join(", "))
    }
}

fn text(record: &Record, index: usize) -> &str {
    Cell::of(record.get(index)).text().unwrap_or_default().trim()
}

fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}
