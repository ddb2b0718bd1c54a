//! Numbers as people and spreadsheets write them. `1.234` is never guessed: its column, or an option, must settle it.

use std::borrow::Cow;

use rust_decimal::Decimal;
use serde::Deserialize;

use super::style::MAX_LENGTH;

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

pub(super) const NO_NUMBER: &str = "is not a number";

impl NumberStyle {
    pub fn read(self, cell: &str) -> Result<Number<'_>, &'static str> {
        use DecimalMark::{Comma, Point};

        let text = cell.trim();
        let mark = match (self, fits(text, Point), fits(text, Comma)) {
            (_, false, false) => return scientific(text).ok_or(NO_NUMBER),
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

    /// Money, which may name its currency. `currency` gives the ISO code that the column stands for.
    pub fn read_amount<'c>(self, cell: &str, currency: impl FnOnce() -> &'c str) -> Result<f64, &'static str> {
        match self.read(cell) {
            Err(NO_NUMBER) => {}
            plain => return plain.map(|number| number.float()),
        }
        let (number, sign) = without_unit(cell);
        let amount = self.read(&number)?.float();
        match sign.is_empty() || is_sign_of(sign, currency()).ok_or(NO_NUMBER)? {
            true => Ok(amount),
            false => Err("is not in this column's currency; another one takes a column such as price.USD"),
        }
    }

    /// A cell that only its column has settled, spelled so that it needs no other: `1.234,00`.
    pub fn spelled_out(self, cell: &str) -> Option<String> {
        let (Self::Seen(mark), [true, true]) = (self, marks_of(cell)) else { return None };
        let (number, unit) = cell.split_at(cell.rfind(|c: char| c.is_ascii_digit())? + 1);
        match mark.character() {
            _ if !number.contains(['.', ',']) => None,
            mark if number.contains(mark) => Some(format!("{number}0{unit}")),
            mark => Some(format!("{number}{mark}00{unit}")),
        }
    }

    pub fn read_whole(self, cell: &str) -> Result<i64, &'static str> {
        const NOT_WHOLE: &str = "is not a whole number";
        // In a column of counts, `1.000` is as likely a thousand as it is one.
        let style = if self == Self::Customary { Self::Unsettled } else { self };
        let number = style.read(cell).map_err(|reason| if reason == NO_NUMBER { NOT_WHOLE } else { reason })?;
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
    pub fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// One or more of `0` to `9`, and nothing else.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the text is a number under this mark, with or without groups of thousands.
fn fits(text: &str, mark: DecimalMark) -> bool {
    if text.len() > MAX_LENGTH {
        return false;
    }
    let digits = |text: &str| text.is_empty() || is_digits(text);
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

/// `5,990E+01`, unless zeros would stand in for digits that it has lost.
fn scientific(text: &str) -> Option<Number<'static>> {
    let (mantissa, exponent) = text.split_once(['E', 'e']).filter(|_| text.len() <= MAX_LENGTH)?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_complete = whole.trim_start_matches('-').len() == 1 && exponent.parse::<i8>().ok()? <= fraction.len() as i8;
    let number = Decimal::from_scientific(&text.replace(',', ".")).ok().filter(|_| is_complete)?;
    Some(Number(number.to_string().into()))
}

/// Whether the cell is a number or an amount with a decimal point, and with a decimal comma.
pub(super) fn marks_of(cell: &str) -> [bool; 2] {
    let (number, _) = without_unit(cell);
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| fits(&number, mark))
}

/// `-€ 12,-` is `-12` and `€`.
fn without_unit(cell: &str) -> (Cow<'_, str>, &str) {
    let is_unit = |c: char| c.is_alphabetic() || matches!(c, '€' | '$' | '£' | '¥' | '%');
    let text = cell.trim();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (number, unit) = match unsigned.trim_start_matches(is_unit) {
        rest if rest.len() < unsigned.len() => {
            (rest.strip_prefix(". ").unwrap_or(rest).trim_start(), &unsigned[..unsigned.len() - rest.len()])
        }
        _ => {
            let bare = unsigned.strip_suffix('.').filter(|it| it.ends_with(is_unit)).unwrap_or(unsigned);
            let rest = bare.trim_end_matches(is_unit);
            (rest.trim_end(), &bare[rest.len()..])
        }
    };
    let sign = &text[..text.len() - unsigned.len()];
    match [",-", ",--", ",–", ".-", ".–"].iter().find_map(|end| Some((number.strip_suffix(end)?, &end[..1]))) {
        Some((whole, mark)) if !whole.is_empty() => (format!("{sign}{whole}{mark}00").into(), unit),
        _ if sign.is_empty() => (number.into(), unit),
        _ => (format!("{sign}{number}").into(), unit),
    }
}

/// `None` if it is the sign of no currency.
fn is_sign_of(sign: &str, currency: &str) -> Option<bool> {
    let currencies: &[&str] = match &*sign.to_lowercase() {
        "€" | "euro" => &["EUR"],
        "£" => &["GBP"],
        "$" => &["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"],
        "us$" => &["USD"],
        "¥" => &["JPY", "CNY"],
        "fr" | "sfr" => &["CHF"],
        "kr" => &["DKK", "NOK", "SEK", "ISK"],
        "zł" => &["PLN"],
        "kč" => &["CZK"],
        "ft" => &["HUF"],
        // An expression takes it for a unit of its own.
        "%" => &["%"],
        code if code.len() == 3 => &[sign],
        _ => return None,
    };
    Some(currencies.iter().any(|code| code.eq_ignore_ascii_case(currency)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::DecimalMark::{Comma, Point};
    use super::NumberStyle::{Customary, Seen, Stated, Unsettled};
    use super::*;
    use crate::mapping::Survey;
    use crate::source::Record;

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
            (Customary, "4.00638E+12", None),
            (Unsettled, "-5,990E+01", Some(-59.9)),
            (Unsettled, "1E-05", Some(0.00001)),
            (Customary, "-", None),
        ] {
            assert_eq!(style.read(cell).ok().map(|number| number.float()), expected, "{cell} as {style:?}");
        }
    }

    #[test]
    fn an_amount_may_name_the_currency_of_its_column() {
        for (cell, currency, expected) in [
            ("1.234,50\u{a0}€", "EUR", Ok(1234.5)),
            ("-€12.50", "EUR", Ok(-12.5)),
            ("eur 12", "EUR", Ok(12.0)),
            ("1.299,-", "EUR", Ok(1299.0)),
            ("Fr. 1'200.–", "CHF", Ok(1200.0)),
            ("80 kr.", "DKK", Ok(80.0)),
            ("$.50", "USD", Ok(0.5)),
            ("15 %", "%", Ok(15.0)),
            ("15%", "EUR", Err("is not in this column's currency")),
            ("$12", "EUR", Err("is not in this column's currency")),
            ("12 CHF", "EUR", Err("is not in this column's currency")),
            ("ab 12", "EUR", Err("is not a number")),
            ("1.234 €", "EUR", Err("can be read with decimals or with thousands")),
            ("from 12 €", "EUR", Err("is not a number")),
            ("€", "EUR", Err("is not a number")),
            (",-", "EUR", Err("is not a number")),
        ] {
            let amount = Unsettled.read_amount(cell, || currency);
            assert_eq!(amount.map_err(|reason| reason.split(';').next().unwrap()), expected, "{cell}");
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
            let mut survey = Survey::new(1);
            amounts.iter().for_each(|amount| survey.observe(&Record::new(1, [&*written(amount)])));
            for amount in &amounts {
                if let Ok(number) = survey.styles(&Default::default(), None)[0].numbers.read(&written(amount)) {
                    prop_assert_eq!(number.decimal(), Ok(Decimal::new(amount.0.into(), amount.1)));
                }
            }
        }
    }
}
