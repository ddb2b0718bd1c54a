//! Numbers as people and spreadsheets write them. `1.234` is never guessed: its column, or an option, must settle it.

use std::borrow::Cow;

use rust_decimal::Decimal;
use serde::Deserialize;

use crate::source::Record;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// What is known about the numbers of one column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberStyle {
    /// By an option: no cell may differ.
    Stated(DecimalMark),
    /// By the column's other cells.
    Seen(DecimalMark),
    /// Nothing tells, but the file is in Fujin's own format, which has decimal points.
    Customary,
    Unsettled,
}

/// Digits with at most a minus sign and a decimal point.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number<'a>(Cow<'a, str>);

const MAX_LENGTH: usize = 40;

impl NumberStyle {
    pub fn read(self, cell: &str) -> Result<Number<'_>, &'static str> {
        use DecimalMark::{Comma, Point};

        let text = cell.trim();
        let mark = match (self, fits(text, Point), fits(text, Comma)) {
            (_, false, false) => return Err("is not a number"),
            (Self::Stated(Point), false, _) | (Self::Stated(Comma), _, false) => {
                return Err("does not fit --decimal-mark");
            }
            (_, true, false) => Point,
            (_, false, true) => Comma,
            (Self::Stated(mark) | Self::Seen(mark), ..) => mark,
            (Self::Customary, ..) if !text.contains(',') => Point,
            _ if !text.contains(['.', ',']) => Point,
            _ => return Err("can be read with decimals or with thousands; name the mark with --decimal-mark"),
        };
        if mark == Point && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')) {
            return Ok(Number(text.into()));
        }
        let plain =
            |c: char| if c == mark.character() { Some('.') } else { (c.is_ascii_digit() || c == '-').then_some(c) };
        Ok(Number(text.chars().filter_map(plain).collect()))
    }

    pub fn read_whole(self, cell: &str) -> Result<i64, &'static str> {
        const NOT_WHOLE: &str = "is not a whole number";
        // In a column of counts, `1.000` is as likely a thousand as it is one.
        let style = if self == Self::Customary { Self::Unsettled } else { self };
        let number = style.read(cell).map_err(|reason| if reason == "is not a number" { NOT_WHOLE } else { reason })?;
        let (whole, fraction) = number.0.split_once('.').unwrap_or((&number.0, ""));
        if whole.is_empty() || fraction.bytes().any(|digit| digit != b'0') {
            return Err(NOT_WHOLE);
        }
        whole.parse().map_err(|_| "is too large")
    }
}

impl Number<'_> {
    pub fn float(&self) -> f64 {
        // Adding zero turns -0 into 0.
        self.0.parse().unwrap_or(0.0) + 0.0
    }

    pub fn decimal(&self) -> Result<Decimal, &'static str> {
        self.0.parse().map_err(|_| "is too large")
    }
}

impl DecimalMark {
    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// Whether the text is a number under this mark, with or without groups of thousands.
fn fits(text: &str, mark: DecimalMark) -> bool {
    if text.len() > MAX_LENGTH {
        return false;
    }
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once(mark.character()).unwrap_or((unsigned, ""));
    let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return digits(fraction) && !(whole.is_empty() && fraction.is_empty());
    };
    let mut groups = whole.split(separator);
    matches!(separator, '.' | ',' | ' ' | '\'' | '’' | '\u{a0}' | '\u{202f}')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && digits(group))
        && digits(fraction)
}

/// Notes, over the whole file, which decimal marks each column shows.
#[derive(Debug)]
pub struct NumberSurvey {
    /// Point and comma.
    seen: Vec<[bool; 2]>,
}

impl NumberSurvey {
    pub fn new(columns: usize) -> Self {
        Self { seen: vec![[false; 2]; columns] }
    }

    pub fn observe(&mut self, record: &Record) {
        for (seen, cell) in self.seen.iter_mut().zip(record.cells()) {
            let may_be_number = cell.len() <= MAX_LENGTH && cell.trim_start().starts_with(|c: char| !c.is_alphabetic());
            if may_be_number && cell.bytes().any(|byte| matches!(byte, b'.' | b',')) {
                let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| fits(cell.trim(), mark));
                *seen = [seen[0] || point && !comma, seen[1] || comma && !point];
            }
        }
    }

    pub fn styles(&self, stated: Option<DecimalMark>, comma_separated: bool) -> Vec<NumberStyle> {
        let style = |seen: &[bool; 2]| match (stated, seen) {
            (Some(mark), _) => NumberStyle::Stated(mark),
            (_, [true, false]) => NumberStyle::Seen(DecimalMark::Point),
            (_, [false, true]) => NumberStyle::Seen(DecimalMark::Comma),
            (_, [false, false]) if comma_separated => NumberStyle::Customary,
            _ => NumberStyle::Unsettled,
        };
        self.seen.iter().map(style).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::DecimalMark::{Comma, Point};
    use super::NumberStyle::{Customary, Seen, Stated, Unsettled};
    use super::*;

    #[test]
    fn a_number_is_read_only_where_it_is_certain() {
        for (style, cell, expected) in [
            (Unsettled, " 1.234,50 ", Some(1234.5)),
            (Unsettled, "1,234.50", Some(1234.5)),
            (Unsettled, "1 234,5", Some(1234.5)),
            (Unsettled, "0,125", Some(0.125)),
            (Unsettled, "-.5", Some(-0.5)),
            (Unsettled, "1.234", None),
            (Customary, "1.234", Some(1.234)),
            (Customary, "1,234", None),
            (Seen(Comma), "1.234", Some(1234.0)),
            (Stated(Point), "12,5", None),
            (Customary, "1.2.3", None),
            (Customary, "1e3", None),
            (Customary, "-", None),
        ] {
            assert_eq!(style.read(cell).ok().map(|number| number.float()), expected, "{cell} as {style:?}");
        }
    }

    #[test]
    fn a_whole_number_may_have_zeros_for_decimals() {
        assert_eq!(Customary.read_whole("12.00"), Ok(12));
        assert_eq!(Customary.read_whole("12.5"), Err("is not a whole number"));
        assert!(Customary.read_whole("1.000").unwrap_err().contains("--decimal-mark"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_german_column_is_never_misread(amounts in prop::collection::vec((0..2_000_000_u32, 0..4_u32), 1..6)) {
            let written = |&(digits, scale): &(u32, u32)| {
                let plain = Decimal::new(digits.into(), scale).to_string();
                let (whole, fraction) = plain.split_once('.').map_or((&*plain, String::new()), |(w, f)| (w, format!(",{f}")));
                let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
                groups.join(".") + &fraction
            };
            let mut survey = NumberSurvey::new(1);
            amounts.iter().for_each(|amount| survey.observe(&Record::new(1, [&*written(amount)])));
            for amount in &amounts {
                if let Ok(number) = survey.styles(None, false)[0].read(&written(amount)) {
                    prop_assert_eq!(number.decimal(), Ok(Decimal::new(amount.0.into(), amount.1)));
                }
            }
        }
    }
}
