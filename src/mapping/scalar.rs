//! Single values, held to the limits of the column that stores them. Each error is a reason that follows the value.

use rust_decimal::{Decimal, RoundingStrategy};

use super::{NumberStyle, is_digits};
use crate::channel::ColumnType;

pub const MANGLED: &str = "was turned into a number by a spreadsheet; format the column as text and enter it again";

pub fn flag(cell: &str) -> Result<bool, &'static str> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell.trim()));
    match () {
        () if is_among(&["1", "true", "yes", "y", "ja", "j", "wahr", "1.0", "1,0", "1.00", "1,00"]) => Ok(true),
        () if is_among(&["0", "false", "no", "n", "nein", "falsch", "0.0", "0,0", "0.00", "0,00"]) => Ok(false),
        () => Err("is not 1 or 0, yes or no"),
    }
}

pub fn choice(cell: &str, choices: &'static [&'static str]) -> Result<&'static str, String> {
    let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(cell.trim()));
    choice.copied().ok_or_else(|| format!("is not one of {}", choices.join(", ")))
}

pub fn integer(int: i64, least: i64, limits: ColumnType) -> Result<i64, String> {
    let (min, max) =
        if let ColumnType::Integer { min, max } = limits { (min.max(least), max) } else { (least, i64::MAX) };
    match int {
        _ if int < min => Err(format!("is less than {min}")),
        _ if int > max => Err(format!("is more than {max}")),
        _ => Ok(int),
    }
}

/// Rounded as the database would round it.
pub fn decimal(number: Decimal, limits: ColumnType) -> Result<Decimal, String> {
    let ColumnType::Decimal { precision, scale, unsigned } = limits else { return Ok(number) };
    let rounded = number.round_dp_with_strategy(scale, RoundingStrategy::MidpointAwayFromZero);
    let digits = precision - scale;
    match () {
        () if unsigned && number < Decimal::ZERO => Err("is negative".into()),
        () if 10_u64.checked_pow(digits).is_some_and(|limit| rounded.abs() >= limit.into()) => {
            Err(format!("has more than {digits} digits before the decimals"))
        }
        () => Ok(rounded),
    }
}

pub fn check_length(text: &str, limits: ColumnType) -> Result<(), String> {
    match limits {
        ColumnType::Characters(max) if text.len() > max && text.chars().count() > max => {
            Err(format!("has {} characters, and the limit is {max}", text.chars().count()))
        }
        ColumnType::LongText(max) if text.len() > max => {
            Err(format!("has {} bytes, and the limit is {max}", text.len()))
        }
        _ => Ok(()),
    }
}

/// Refuses `4.00638E+12`, whose other digits are gone for good, and `4006381333931.0`, which may have lost zeros.
pub fn check_identifier(cell: &str) -> Result<(), &'static str> {
    const LEAST_GTIN_DIGITS: usize = 12;
    let mantissa =
        cell.trim().split_once("E+").filter(|(_, exponent)| is_digits(exponent)).map(|(mantissa, _)| mantissa);
    let is_rounded = mantissa
        .and_then(|it| it.split_once(['.', ',']))
        .is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction));
    let is_float =
        cell.trim().strip_suffix(".0").is_some_and(|whole| is_digits(whole) && whole.len() >= LEAST_GTIN_DIGITS);
    match is_rounded || is_float {
        true => Err(MANGLED),
        false => Ok(()),
    }
}

/// With 32 hex digits, as Shopware writes an id.
pub fn starts_with_id(text: &str) -> bool {
    text.as_bytes().get(..32).is_some_and(|start| start.iter().all(u8::is_ascii_hexdigit))
}

/// Whether an EAN is shown as an amount: `4.006.381.333.931`, or `4006381333931,00`.
pub fn is_grouped(cell: &str) -> bool {
    const LEAST_EAN_DIGITS: usize = 8;
    cell.trim().contains(|c: char| !c.is_ascii_digit())
        && NumberStyle::Unsettled.read_whole(cell).is_ok_and(|number| number.to_string().len() >= LEAST_EAN_DIGITS)
}

/// Whether a cell is what a spreadsheet leaves of an EAN. With 8 or 13 digits, it is an EAN in its own right.
pub fn lacks_zeros_of(cell: &str, ean: &str) -> bool {
    let digits = cell.trim();
    matches!(ean.len(), 8 | 12..=14)
        && ean.starts_with('0')
        && ean.trim_start_matches('0') == digits
        && !matches!(digits.len(), 8 | 13)
}
