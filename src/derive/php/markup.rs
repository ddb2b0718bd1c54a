use std::borrow::Cow;

use html5ever::data::NAMED_ENTITIES;

/// The names of HTML 4.01, which are all that `html_entity_decode` knows by default.
const NAMES: &str = "amp lt gt quot nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr \
    deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest times divide szlig \
    ETH eth THORN thorn AElig aelig OElig oelig fnof circ tilde sigmaf thetasym upsih piv ensp emsp thinsp zwnj zwj \
    lrm rlm ndash mdash lsquo rsquo sbquo ldquo rdquo bdquo dagger Dagger bull hellip permil prime Prime lsaquo rsaquo \
    oline frasl euro image weierp real trade alefsym larr uarr rarr darr harr crarr lArr uArr rArr dArr hArr forall \
    part exist empty nabla isin notin ni prod sum minus lowast radic prop infin ang and or cap cup int there4 sim cong \
    asymp ne equiv le ge sub sup nsub sube supe oplus otimes perp sdot lceil rceil lfloor rfloor lang rang loz spades \
    clubs hearts diams";
/// These also come with a capital.
const LETTERS: &str = "agrave aacute acirc atilde auml aring ccedil egrave eacute ecirc euml igrave iacute icirc iuml \
    ntilde ograve oacute ocirc otilde ouml oslash ugrave uacute ucirc uuml yacute yuml scaron alpha beta gamma delta \
    epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi chi psi omega";

/// `html_entity_decode`.
pub fn decode_entities(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('&') else { return text.into() };
    let mut decoded = start.to_owned();
    for piece in rest.split('&') {
        let reference = piece.find(';').and_then(|end| Some((character(&piece[..=end])?, &piece[end + 1..])));
        let (character, rest) = reference.unwrap_or(('&', piece));
        decoded.push(character);
        decoded.push_str(rest);
    }
    decoded.into()
}

/// Of a reference without its `&`.
fn character(reference: &str) -> Option<char> {
    let name = reference.strip_suffix(';')?;
    let Some(number) = name.strip_prefix('#') else {
        let &(code, _) = NAMED_ENTITIES.get(reference)?;
        let is_letter = |letter: &str| letter.eq_ignore_ascii_case(name) && letter[1..] == name[1..];
        let is_known = NAMES.split(' ').any(|known| known == name) || LETTERS.split(' ').any(is_letter);
        return char::from_u32(code).filter(|_| is_known);
    };
    let (radix, digits) = number.strip_prefix(['x', 'X']).map_or((10, number), |hex| (16, hex));
    let code = u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    char::from_u32(code).filter(|c| matches!(c, '\t' | '\n' | '\r' | ' '..='~' | '\u{A0}'..))
}

/// `strip_tags`. `None` for a text with a comment, a declaration or PHP code, whose rules are left out here.
pub fn strip_tags(text: &str) -> Option<String> {
    let mut stripped = String::with_capacity(text.len());
    let (mut depth, mut quote) = (0, None);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        match character {
            '\0' => {}
            '<' if matches!(next, Some('!' | '?')) => return None,
            '<' if quote.is_none() && !matches!(next, Some(' ' | '\t'..='\r')) => depth += 1,
            _ if depth == 0 => stripped.push(character),
            // PHP closes a nested tag even inside quotes.
            '>' if depth > 1 || quote.is_none() => depth -= 1,
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    Some(stripped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_references_of_html_4_are_decoded() {
        for (text, decoded) in [
            ("B&uuml;rste &Uuml; &AMP; &amp;lt;", "Bürste Ü &AMP; &lt;"),
            ("&apos; &#39; &#x41; &#128; &#65 &check; &; &", "&apos; ' A &#128; &#65 &check; &; &"),
        ] {
            assert_eq!(decode_entities(text), decoded);
        }
    }

    #[test]
    fn tags_go_as_in_php() {
        for (text, stripped) in [
            ("a <b>c</b> d", Some("a c d")),
            ("a < b > c", Some("a < b > c")),
            ("size <5 cm", Some("size ")),
            ("<a title=\"x>y\">z", Some("z")),
            ("<a <b> c>d", Some("d")),
            ("a<!-- b -->", None),
        ] {
            assert_eq!(strip_tags(text).as_deref(), stripped, "{text}");
        }
    }
}
