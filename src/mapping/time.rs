//! Dates and times. `03/04/2027` is never guessed: its column, or an option, must settle it.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::Offset;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum DateOrder {
    #[serde(rename = "dmy")]
    DayFirst,
    #[serde(rename = "mdy")]
    MonthFirst,
}

/// What is known about the dates of one column that have slashes or dashes, and the year at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateStyle {
    /// By an option: no cell may differ.
    Stated(DateOrder),
    /// By the column's other cells.
    Seen(DateOrder),
    Unsettled,
}

/// Three numbers, and what follows them.
struct Parts<'a> {
    numbers: [&'a str; 3],
    separator: char,
    clock: &'a str,
}

const NO_DATE: &str = "is not a date such as 2027-01-31, 2027-01-31T08:00:00+01:00 or 31.01.2027";

/// A time as Shopware stores it: UTC, in milliseconds. A time without an offset is taken as UTC.
pub fn read(cell: &str, style: DateStyle) -> Result<String, &'static str> {
    let text = cell.trim();
    let with_offset = text.parse::<Timestamp>().map(|instant| Offset::UTC.to_datetime(instant));
    let time = with_offset.or_else(|_| text.parse()).or_else(|_| Parts::of(text).ok_or(NO_DATE)?.time(style))?;
    if time.year() < 1000 { Err(NO_DATE) } else { Ok(time.strftime("%Y-%m-%d %H:%M:%S.%3f").to_string()) }
}

/// A stored time, for a cell.
pub fn write(stored: &str) -> &str {
    stored.strip_suffix(".000").unwrap_or(stored)
}

/// The order that a cell proves.
pub(super) fn order_of(cell: &str) -> Option<DateOrder> {
    let text = cell.trim_ascii();
    if text.len() < 8 || !matches!(text.as_bytes(), [_, b'/' | b'-', ..] | [_, _, b'/' | b'-', ..]) {
        return None;
    }
    let parts = Parts::of(text).filter(|parts| parts.numbers[2].len() == 4)?;
    match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| parts.date(order)) {
        [Some(_), None] => Some(DateOrder::DayFirst),
        [None, Some(_)] => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let separator = text.chars().find(|c| !c.is_ascii_digit()).filter(|c| matches!(c, '.' | '/' | '-'))?;
        let (first, rest) = text.split_once(separator)?;
        let (second, rest) = rest.trim_start().split_once(separator)?;
        let rest = rest.trim_start();
        let (third, clock) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        Some(Self { numbers: [first, second, third], separator, clock: clock.trim_start_matches([',', ' ', 'T']) })
    }

    fn time(&self, style: DateStyle) -> Result<DateTime, &'static str> {
        use DateOrder::{DayFirst, MonthFirst};

        let date = match (self.date(DayFirst), self.date(MonthFirst), style) {
            (None, None, _) => return Err(NO_DATE),
            (day_first, month_first, DateStyle::Stated(order)) if self.separator != '.' => {
                if order == DayFirst { day_first } else { month_first }.ok_or("does not fit --date-order")?
            }
            (date, ..) if self.separator == '.' || self.numbers[0].len() == 4 => date.ok_or(NO_DATE)?,
            _ if self.numbers[2].len() == 2 => {
                return Err("has a short year, which could be any of its numbers; name the order with --date-order");
            }
            (Some(date), None, _) | (None, Some(date), _) => date,
            (Some(date), _, DateStyle::Seen(DayFirst)) | (_, Some(date), DateStyle::Seen(MonthFirst)) => date,
            (Some(date), other, _) if other == Some(date) => date,
            _ => {
                return Err("can be read with the day or the month first; name the order with --date-order=dmy or mdy");
            }
        };
        Ok(date.to_datetime(self.clock().ok_or(NO_DATE)?))
    }

    /// A short year is one from 1969 to 2068, as POSIX has it.
    fn date(&self, order: DateOrder) -> Option<Date> {
        let [year, month, day] = match (self.numbers, order) {
            ([year, month, day], _) if year.len() == 4 => [year, month, day],
            ([day, month, year], DateOrder::DayFirst) | ([month, day, year], DateOrder::MonthFirst) => {
                [year, month, day]
            }
        };
        let year = match (year.len(), year.parse::<i16>().ok()?) {
            (2, short) => short + if short < 69 { 2000 } else { 1900 },
            (4, year) => year,
            _ => return None,
        };
        Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
    }

    fn clock(&self) -> Option<Time> {
        let clock = self.clock.trim_end_matches(" Uhr");
        let mut formats = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"].into_iter();
        if clock.is_empty() { Some(Time::midnight()) } else { formats.find_map(|it| Time::strptime(it, clock).ok()) }
    }
}

#[cfg(test)]
mod tests {
    use super::DateOrder::{DayFirst, MonthFirst};
    use super::DateStyle::{Seen, Stated, Unsettled};

    #[test]
    fn times_become_utc_and_doubtful_ones_are_refused() {
        for (style, cell, expected) in [
            (Unsettled, "2027-01-31", Ok("2027-01-31 00:00:00.000")),
            (Unsettled, "2027-01-31 08:15", Ok("2027-01-31 08:15:00.000")),
            (Unsettled, "2027-01-31T08:00:00.1239+01:00", Ok("2027-01-31 07:00:00.123")),
            (Unsettled, "2027/1/2 8:15", Ok("2027-01-02 08:15:00.000")),
            (Stated(MonthFirst), "1.2.2027 08:15", Ok("2027-02-01 08:15:00.000")),
            (Unsettled, "1. 2. 2027, 08:15:30 Uhr", Ok("2027-02-01 08:15:30.000")),
            (Unsettled, "01.02.27", Ok("2027-02-01 00:00:00.000")),
            (Unsettled, "1/31/2027 8:15 PM", Ok("2027-01-31 20:15:00.000")),
            (Unsettled, "31-01-2027", Ok("2027-01-31 00:00:00.000")),
            (Unsettled, "04/04/2027", Ok("2027-04-04 00:00:00.000")),
            (Seen(DayFirst), "03/04/2027", Ok("2027-04-03 00:00:00.000")),
            (Stated(MonthFirst), "03/04/27", Ok("2027-03-04 00:00:00.000")),
            (Unsettled, "03/04/2027", Err("--date-order=dmy")),
            (Seen(DayFirst), "27/01/31", Err("short year")),
            (Stated(DayFirst), "01/31/2027", Err("does not fit --date-order")),
            (Unsettled, "01.31.2027", Err("is not a date")),
            (Unsettled, "2027-02-30", Err("is not a date")),
            (Unsettled, "31.01.2027 25:00", Err("is not a date")),
        ] {
            match (super::read(cell, style), expected) {
                (Err(reason), Err(part)) => assert!(reason.contains(part), "{cell} {reason}"),
                (time, _) => assert_eq!(time, expected.map(String::from), "{cell}"),
            }
        }
    }
}
