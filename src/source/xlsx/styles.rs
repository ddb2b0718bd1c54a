//! What a cell's number format makes of its number: a date, a percentage, or digits with leading zeros.

use std::borrow::Cow;

use foldhash::HashMap;
use jiff::SignedDuration;
use jiff::civil::date;

use super::part::{self, Part};
use crate::source::unpack::Archive;
use crate::source::{CellType, Flaw, number_text};

/// Excel allows 65,490.
const MAX_STYLES: usize = 200_000;

pub struct Styles {
    looks: Vec<Look>,
    counts_from_1904: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Look {
    Plain,
    Date,
    Percent,
    /// Filled with zeros to this many digits.
    Digits(usize),
}

impl Styles {
    pub fn read(archive: &mut Archive, name: Option<&str>, counts_from_1904: bool) -> Result<Self, Flaw> {
        let (mut own, mut looks, mut is_for_cells) = (HashMap::default(), Vec::new(), false);
        let Some(name) = name else { return Ok(Self { looks, counts_from_1904 }) };
        Part::each_element(archive, name, |name, element| {
            let id = || part::attribute(element, "numFmtId").map(|id| id.parse().unwrap_or(0));
            match name {
                _ if own.len() + looks.len() > MAX_STYLES => return Err("it has too many cell styles".into()),
                "numFmt" => drop(own.insert(id()?, Look::of(&part::attribute(element, "formatCode")?))),
                "cellXfs" | "cellStyleXfs" => is_for_cells = name == "cellXfs",
                "xf" if is_for_cells => looks.push(own.get(&id()?).copied().unwrap_or(Look::built_in(id()?))),
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self { looks, counts_from_1904 })
    }

    pub fn show<'a>(&self, stored: &'a str, style: usize) -> Result<(Cow<'a, str>, CellType), Flaw> {
        let look = self.looks.get(style).copied().unwrap_or(Look::Plain);
        let number = || stored.parse::<f64>().map_err(|_| format!("a number cell holds {stored:.40}"));
        let is_short = stored.len() <= 15 && stored.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
        // Some programs write each number with a point.
        let plain = || match stored.strip_suffix(".0").unwrap_or(stored) {
            digits if is_short => Ok(Cow::from(digits)),
            _ => number().map(|number| number_text(number).into()),
        };
        Ok(match look {
            Look::Date => match self.time(number()?) {
                Some(time) => (time.into(), CellType::Text),
                None => (plain()?, CellType::Number),
            },
            Look::Percent => (format!("{}%", number_text(number()? * 100.0)).into(), CellType::Number),
            Look::Digits(width) if number()?.fract() == 0.0 && number()? >= 0.0 => {
                (format!("{:0>width$}", plain()?).into(), CellType::Number)
            }
            _ => (plain()?, CellType::Number),
        })
    }

    fn time(&self, days: f64) -> Option<String> {
        // Excel takes 1900 for a leap year.
        let epoch =
            if self.counts_from_1904 { date(1904, 1, 1) } else { date(1899, 12, if days < 61.0 { 31 } else { 30 }) };
        let seconds = SignedDuration::from_secs((days * 86_400.0).round() as i64);
        let time = epoch.at(0, 0, 0, 0).checked_add(seconds).ok()?;
        let format = match days {
            ..1.0 => "%H:%M:%S",
            _ if days.fract() == 0.0 => "%Y-%m-%d",
            _ => "%Y-%m-%d %H:%M:%S",
        };
        Some(time.strftime(format).to_string())
    }
}

impl Look {
    /// ECMA-376, part 1, 18.8.30.
    fn built_in(id: u32) -> Self {
        match id {
            9 | 10 => Self::Percent,
            14..=22 | 27..=36 | 45 | 47 | 50..=58 => Self::Date,
            _ => Self::Plain,
        }
    }

    fn of(code: &str) -> Self {
        // Without literal text, colours and locales.
        let (mut symbols, mut characters) = (String::new(), code.chars());
        while let Some(character) = characters.next() {
            match character {
                '"' => drop(characters.find(|&it| it == '"')),
                '[' => drop(characters.find(|&it| it == ']')),
                '\\' | '_' | '*' => drop(characters.next()),
                ';' => break,
                _ => symbols.push(character.to_ascii_lowercase()),
            }
        }
        match () {
            () if (2..=40).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => Self::Digits(code.len()),
            () if symbols.contains('%') => Self::Percent,
            () if symbols.contains('#') || symbols.starts_with('0') || symbols == "standard" => Self::Plain,
            () if symbols.contains(['y', 'm', 'd', 'h', 's']) => Self::Date,
            () => Self::Plain,
        }
    }
}
