//! The grammar of CSS values. Each is rebuilt from parts that were understood, so nothing else gets through.

use super::tokens::split_while;
use super::url::UrlRules;
use super::{color, listed, lowercase};

/// One form that a value may take.
#[derive(Clone, Copy)]
pub enum Term {
    Word(&'static str),
    Color,
    Url,
    Number,
    Ratio,
    Length,
    Percentage,
    /// A length or percentage that is not negative.
    Size,
    /// A length that is not negative.
    Thickness,
}
use Term::*;

pub enum Grammar {
    One(&'static [Term]),
    /// Up to so many values; invalid ones are skipped.
    Many(usize, &'static [Term]),
    NoneOrMany(&'static [Term]),
    Border,
    Background,
    Position,
    ListStyle,
    Font,
    FontFamily,
}
use Grammar::*;

pub const PAINT: &[Term] = &[Word("transparent"), Color];
pub const IMAGE: &[Term] = &[Word("none"), Url];
pub const OFFSET: &[Term] = &[Length, Percentage, Word("auto")];
pub const BORDER_WIDTH: &[Term] = &[Thickness, Word("thin medium thick")];
pub const BORDER_STYLE: &[Term] = &[Word("none hidden dotted dashed solid double groove ridge inset outset")];
pub const REPEAT: &[Term] = &[Word("repeat repeat-x repeat-y no-repeat")];
pub const ATTACHMENT: &[Term] = &[Word("scroll fixed")];
pub const MARKER: &[Term] = &[Word("disc circle square decimal lower-roman upper-roman lower-alpha upper-alpha none")];
pub const MARKER_POSITION: &[Term] = &[Word("inside outside")];
pub const FONT_STYLE: &[Term] = &[Word("normal italic oblique")];
pub const FONT_VARIANT: &[Term] = &[Word("normal small-caps")];
pub const FONT_WEIGHT: &[Term] = &[Word("normal bold bolder lighter 100 200 300 400 500 600 700 800 900")];
pub const FONT_SIZE: &[Term] =
    &[Length, Percentage, Word("xx-small x-small small medium large x-large xx-large larger smaller")];
pub const LINE_HEIGHT: &[Term] = &[Number, Size, Word("normal")];

pub struct Values<'a> {
    pub urls: &'a UrlRules,
    pub fonts: Option<&'a [String]>,
}

impl Values<'_> {
    pub fn clean(&self, grammar: &Grammar, value: &str) -> Option<String> {
        match grammar {
            One(terms) => self.one(terms, value),
            Many(most, terms) => joined(words(value).filter_map(|word| self.one(terms, word)).take(*most)),
            NoneOrMany(terms) => self.one(&[Word("none")], value).or_else(|| self.clean(&Many(3, terms), value)),
            Border => {
                let mut open = vec![BORDER_WIDTH, BORDER_STYLE, PAINT];
                joined(words(value).filter_map(|word| self.take_part(&mut open, word)))
            }
            Background => {
                let first = |terms| words(value).find_map(|word| self.one(terms, word));
                let parts = [PAINT, IMAGE, REPEAT, ATTACHMENT].into_iter().filter_map(first);
                joined(parts.chain(self.position(value)))
            }
            Position => self.position(value),
            ListStyle => {
                let first = |terms| words(value).find_map(|word| self.one(terms, word));
                joined([MARKER, &[Url], MARKER_POSITION].into_iter().filter_map(first))
            }
            Font => self.font(value),
            FontFamily => self.font_family(value),
        }
    }

    fn one(&self, terms: &[Term], value: &str) -> Option<String> {
        let unsigned = Some(value).filter(|value| !value.starts_with('-'));
        terms.iter().find_map(|term| match term {
            Word(words) => Some(lowercase(value)).filter(|word| listed(words, word)).map(String::from),
            Color => color::in_css(value),
            Url => self.url(value),
            Number => number(unsigned?),
            Ratio => value.split_once('/').and_then(|(a, b)| Some(format!("{}/{}", number(a)?, number(b)?))),
            Length => length(value),
            Percentage => percentage(value),
            Size => length(unsigned?).or_else(|| percentage(value)),
            Thickness => length(unsigned?),
        })
    }

    /// Reads `word` as one of the parts that a shorthand still lacks.
    fn take_part(&self, open: &mut Vec<&[Term]>, word: &str) -> Option<String> {
        let (at, clean) = open.iter().enumerate().find_map(|(at, terms)| Some((at, self.one(terms, word)?)))?;
        open.remove(at);
        Some(clean)
    }

    fn url(&self, value: &str) -> Option<String> {
        let url = value.strip_prefix("url(")?.strip_suffix(')')?.trim_ascii();
        let url = self.urls.clean(unquoted(url)?, true)?;
        Some(format!("url(\"{}\")", url.replace('(', "%28").replace(')', "%29").replace('\'', "%27")))
    }

    fn position(&self, value: &str) -> Option<String> {
        let last = |sides| words(value).filter_map(|word| self.one(&[Word(sides)], word)).last();
        let mut offsets = words(value).filter_map(|word| self.one(&[Length, Percentage], word));
        let mut keywords_and_offsets =
            words(value).filter_map(|word| self.one(&[Word("left right top bottom center"), Length, Percentage], word));
        let starts_centered = keywords_and_offsets.next().is_some_and(|word| word == "center");
        let center = |wanted: bool| wanted.then(|| "center".to_owned());
        let side = last("left right");
        let ends_centered = keywords_and_offsets.any(|word| word == "center") && (side.is_some() || !starts_centered);
        let horizontal = side.or(center(starts_centered)).or_else(|| offsets.next());
        let vertical = last("top bottom").or(center(ends_centered)).or_else(|| offsets.next());
        joined(horizontal.into_iter().chain(vertical))
    }

    fn font(&self, value: &str) -> Option<String> {
        if let Some(system) = self.one(&[Word("caption icon menu message-box small-caption status-bar")], value) {
            return Some(system);
        }
        let value = value.replace(" /", "/").replace("/ ", "/");
        let mut open = vec![FONT_STYLE, FONT_VARIANT, FONT_WEIGHT];
        let mut parts = Vec::new();
        let (mut word, mut rest) = value.split_once(' ')?;
        while let Some(part) = self.take_part(&mut open, word) {
            parts.push(part);
            (word, rest) = rest.trim_ascii_start().split_once(' ')?;
        }
        let (size, line_height) = word.split_once('/').unwrap_or((word, ""));
        let line_height = self.one(LINE_HEIGHT, line_height).map(|height| format!("/{height}")).unwrap_or_default();
        parts.extend([self.one(FONT_SIZE, size)? + &line_height, self.font_family(rest)?]);
        Some(parts.join(" "))
    }

    fn font_family(&self, value: &str) -> Option<String> {
        let fonts = value.split(',').map(str::trim_ascii).filter_map(|font| {
            let name = unquoted(font).filter(|name| !name.is_empty())?;
            if self.fonts.is_some_and(|allowed| !allowed.iter().any(|font| font == name)) {
                None
            } else if font == "sans-serif" || name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                Some(name.to_owned())
            } else {
                let is_harmless = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_- ".contains(&byte);
                name.bytes().all(is_harmless).then(|| format!("'{name}'"))
            }
        });
        fonts.reduce(|list, font| list + ", " + &font)
    }
}

/// Keeps `rgb(1, 2, 3)` in one piece.
fn words(value: &str) -> impl Iterator<Item = &str> {
    let mut in_parentheses = false;
    let words = value.split(move |c| {
        in_parentheses = c == '(' || (in_parentheses && c != ')');
        c == ' ' && !in_parentheses
    });
    words.filter(|word| !word.is_empty())
}

fn joined(parts: impl Iterator<Item = String>) -> Option<String> {
    parts.reduce(|all, part| all + " " + &part)
}

fn unquoted(text: &str) -> Option<&str> {
    match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].strip_suffix(quote),
        _ => Some(text),
    }
}

/// Without needless zeros.
fn number(text: &str) -> Option<String> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0 || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let sign = if text.starts_with('-') { "-" } else { "" };
    Some(match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
        ("", "") => "0".into(),
        ("", fraction) => [sign, "0.", fraction].concat(),
        (whole, "") => [sign, whole].concat(),
        (whole, fraction) => [sign, whole, ".", fraction].concat(),
    })
}

fn split_unit(length: &str) -> (&str, &str) {
    split_while(length, |byte| byte.is_ascii_digit() || b".+-".contains(&byte))
}

fn length(text: &str) -> Option<String> {
    let (amount, unit) = split_unit(text);
    let unit = lowercase(unit);
    (text == "0" || listed("px pt em rem cm mm in pc ex ch vw vh vmin vmax", &unit))
        .then(|| Some(number(amount)? + &unit))?
}

fn percentage(text: &str) -> Option<String> {
    Some(number(text.strip_suffix('%')?)? + "%")
}

/// A relative size has no known limit, so it does not fit.
pub fn fits(size: &str, max_pixels: u32) -> bool {
    let (amount, unit) = split_unit(size);
    let pixels_per_unit = match unit {
        "" | "auto" | "none" => return true,
        "px" => 1.0,
        "pt" => 96.0 / 72.0,
        "pc" => 16.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        _ => return false,
    };
    amount.parse::<f64>().is_ok_and(|amount| amount * pixels_per_unit <= f64::from(max_pixels))
}
