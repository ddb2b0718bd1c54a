//! Character references, and the characters that HTMLPurifier drops.

use std::borrow::Cow;

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};

use super::tokens::split_while;

/// Reads the reference that follows an `&`: its one or two characters, and the text after it.
pub fn reference(text: &str) -> Option<([Option<char>; 2], &str)> {
    let Some(number) = text.strip_prefix('#') else {
        let (name, rest) = split_while(text, |byte| byte.is_ascii_alphanumeric());
        let rest = rest.strip_prefix(';')?;
        let &(first, second) = NAMED_ENTITIES.get(&text[..=name.len()])?;
        return Some(([first, second].map(|code| char::from_u32(code).filter(|&c| c != '\0')), rest));
    };
    let (radix, number) = number.strip_prefix(['x', 'X']).map_or((10, number), |hex| (16, hex));
    let (digits, rest) = split_while(number, |byte| char::from(byte).is_digit(radix));
    let character = match u32::from_str_radix(digits, radix).ok()? {
        // Browsers read these as Windows-1252.
        code @ 0x80..0xA0 => C1_REPLACEMENTS[code as usize - 0x80],
        0x0D => Some('\n'),
        code => char::from_u32(code).filter(|&c| is_storable(c)),
    };
    Some(([character, None], rest.strip_prefix(';').unwrap_or(rest)))
}

pub fn decode(text: &str) -> Cow<'_, str> {
    decode_where(text, |_, _| true)
}

/// PHP's `htmlspecialchars_decode`, which Shopware 6.7 runs before it parses.
pub fn decode_markup(text: &str) -> Cow<'_, str> {
    decode_where(text, |source, characters| {
        matches!(characters, [Some('&' | '<' | '>' | '"' | '\''), None])
            && source.ends_with(';')
            && !source.starts_with(|c: char| c.is_ascii_uppercase())
    })
}

fn decode_where(text: &str, wanted: impl Fn(&str, [Option<char>; 2]) -> bool) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut decoded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('&') {
        decoded.push_str(before);
        rest = after;
        match reference(after) {
            Some((characters, next)) if wanted(&after[..after.len() - next.len()], characters) => {
                decoded.extend(characters.into_iter().flatten());
                rest = next;
            }
            _ => decoded.push('&'),
        }
    }
    decoded.push_str(rest);
    decoded.into()
}

pub fn escape_into(html: &mut String, text: &str, in_attribute: bool) {
    let mut start = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' if in_attribute => "&quot;",
            _ => continue,
        };
        html.push_str(&text[start..at]);
        html.push_str(entity);
        start = at + 1;
    }
    html.push_str(&text[start..]);
}

fn is_storable(character: char) -> bool {
    matches!(character, '\t' | '\n' | ' '..='~' | '\u{A0}'..='\u{FFFD}' | '\u{10000}'..)
}

pub fn has_control_characters(text: &str) -> bool {
    // Without branches, so that the compiler vectorizes it.
    let bytes = text.as_bytes();
    let ascii = bytes.iter().fold(false, |found, &b| found | ((b < b' ') & (b != b'\t') & (b != b'\n')) | (b == 0x7F));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let suspect = pairs.fold(false, |found, (&a, &b)| found | ((a == 0xC2) & (b < 0xA0)) | ((a == 0xEF) & (b == 0xBF)));
    ascii || (suspect && !text.chars().all(is_storable))
}

/// Also turns every line break into `\n`.
pub fn without_control_characters(text: &str) -> Cow<'_, str> {
    if !has_control_characters(text) {
        return text.into();
    }
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if has_control_characters(&text) {
        text.retain(is_storable);
    }
    text.into()
}
