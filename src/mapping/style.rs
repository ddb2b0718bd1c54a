//! How each column writes its numbers and dates, as the whole file shows it.

use super::number::{self, DecimalMark, NumberStyle};
use super::time::{self, DateOrder, DateStyle};
use crate::run::{Options, Origin};
use crate::source::{CellType, Record};

/// No number or date is longer.
pub(super) const MAX_LENGTH: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    /// Of its text cells.
    pub numbers: NumberStyle,
    pub dates: DateStyle,
    /// Whether it has a text such as `1.234`.
    pub has_doubtful_number: bool,
}

#[derive(Debug)]
pub struct Survey(Vec<Seen>);

#[derive(Debug, Clone, Copy, Default)]
struct Seen {
    point: bool,
    comma: bool,
    either: bool,
    day_first: bool,
    month_first: bool,
}

impl Style {
    pub fn numbers(self, record: &Record, index: usize) -> NumberStyle {
        if record.cell_type(index) == CellType::Number { NumberStyle::Seen(DecimalMark::Point) } else { self.numbers }
    }
}

impl Survey {
    pub fn new(columns: usize) -> Self {
        Self(vec![Seen::default(); columns])
    }

    pub fn observe(&mut self, record: &Record) {
        for (index, (seen, cell)) in self.0.iter_mut().zip(record.cells()).enumerate() {
            if cell.len() > MAX_LENGTH || record.cell_type(index) == CellType::Number {
                continue;
            }
            if cell.bytes().any(|byte| matches!(byte, b'.' | b',')) {
                match number::marks_of(cell) {
                    [true, false] => seen.point = true,
                    [false, true] => seen.comma = true,
                    [true, true] => seen.either = true,
                    [false, false] => {}
                }
            }
            match time::order_of(cell) {
                Some(DateOrder::DayFirst) => seen.day_first = true,
                Some(DateOrder::MonthFirst) => seen.month_first = true,
                None => {}
            }
        }
    }

    /// `delimiter` is that of a CSV file.
    pub fn styles(&self, options: &Options, delimiter: Option<u8>) -> Vec<Style> {
        let style = |seen: &Seen| Style {
            numbers: match (options.decimal_mark, seen.point, seen.comma) {
                (Some(mark), ..) => NumberStyle::Stated(mark),
                (_, true, false) => NumberStyle::Seen(DecimalMark::Point),
                (_, false, true) => NumberStyle::Seen(DecimalMark::Comma),
                (_, false, false) if delimiter == Some(b',') || options.origin == Origin::Shopware => {
                    NumberStyle::Customary
                }
                _ => NumberStyle::Unsettled,
            },
            dates: match (options.date_order, seen.day_first, seen.month_first) {
                (Some(order), ..) => DateStyle::Stated(order),
                (_, true, false) => DateStyle::Seen(DateOrder::DayFirst),
                (_, false, true) => DateStyle::Seen(DateOrder::MonthFirst),
                _ => DateStyle::Unsettled,
            },
            has_doubtful_number: seen.either,
        };
        self.0.iter().map(style).collect()
    }
}
