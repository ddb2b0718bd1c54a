//! The rule for fields without HTML, which the DAL passes through PHP's `strip_tags`.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};

use super::Cleaned;
use super::tokens::{Token, Tokens, is_markup_name};

const STRIPPED: &str = "loses its HTML tags, because this field holds plain text; remove them from the source";
const LOOKS_LIKE_A_TAG: &str =
    "has a \"<\" that Shopware takes for the start of a tag, so text would be lost; put a space after it or remove it";

/// Strips HTML tags, and refuses text that would lose words with them.
pub fn plain(text: &str) -> Result<Cleaned<'_>, String> {
    if memchr2(b'<', 0, text.as_bytes()).is_none() {
        return Ok(Cleaned::unchanged(text));
    }
    let text: Cow<str> = if text.contains('\0') { text.replace('\0', "").into() } else { text.into() };
    if !could_open_a_tag(&text) {
        return Ok(Cleaned { text, warning: None });
    }
    let mut stripped = String::with_capacity(text.len());
    for (token, source) in Tokens::new(&text) {
        match token {
            Token::Comment => {}
            Token::Start(tag) if is_markup_name(&tag.name) && !tag.holds_words() => {}
            Token::End(name) if is_markup_name(&name) && source[2 + name.len()..].trim_ascii() == ">" => {}
            _ => stripped.push_str(source),
        }
    }
    // Finds what was not stripped, and also what stripping put together, as in `<<b>script>`.
    if could_open_a_tag(&stripped) {
        return Err(LOOKS_LIKE_A_TAG.into());
    }
    Ok(Cleaned { text: stripped.into(), warning: Some(STRIPPED.into()) })
}

fn could_open_a_tag(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr_iter(b'<', bytes).filter_map(|at| bytes.get(at + 1)).any(|c| c.is_ascii_alphabetic() || b"/!?".contains(c))
}
