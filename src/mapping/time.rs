use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;

/// A time as Shopware stores it: UTC, in milliseconds. A time without an offset is taken as UTC.
pub fn read(cell: &str) -> Result<String, &'static str> {
    let text = cell.trim();
    let german = || {
        let with_time = |format| DateTime::strptime(format, text);
        with_time("%d.%m.%Y %H:%M:%S")
            .or_else(|_| with_time("%d.%m.%Y %H:%M"))
            .or_else(|_| Date::strptime("%d.%m.%Y", text).map(Into::into))
    };
    let with_offset = text.parse::<Timestamp>().map(|instant| Offset::UTC.to_datetime(instant));
    let time = with_offset.or_else(|_| text.parse()).or_else(|_| german()).ok().filter(|time| time.year() >= 1000);
    let time = time.ok_or("is not a date such as 2027-01-31, 2027-01-31T08:00:00+01:00 or 31.01.2027")?;
    Ok(time.strftime("%Y-%m-%d %H:%M:%S.%3f").to_string())
}

/// A stored time, for a cell.
pub fn write(stored: &str) -> &str {
    stored.strip_suffix(".000").unwrap_or(stored)
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_become_utc_and_doubtful_ones_are_refused() {
        for (cell, expected) in [
            ("2027-01-31", Some("2027-01-31 00:00:00.000")),
            ("2027-01-31 08:15", Some("2027-01-31 08:15:00.000")),
            ("2027-01-31T08:00:00.1239+01:00", Some("2027-01-31 07:00:00.123")),
            ("1.2.2027 08:15", Some("2027-02-01 08:15:00.000")),
            ("01.02.27", None),
            ("03/04/2027", None),
            ("2027-02-30", None),
        ] {
            assert_eq!(super::read(cell).ok().as_deref(), expected, "{cell}");
        }
    }
}
