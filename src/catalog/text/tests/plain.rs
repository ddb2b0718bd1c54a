use std::borrow::Cow;

use crate::catalog::text::plain;

#[test]
fn text_that_opens_no_tag_is_borrowed() {
    for text in ["", " Größe ", "size <5 cm", "a < b", "a <= b >= c", "<<", "<ä>", "&lt;b&gt;", "ends in <"] {
        let cleaned = plain(text).unwrap();
        assert!(matches!(cleaned.text, Cow::Borrowed(same) if same == text) && cleaned.warning.is_none(), "{text}");
    }
}

#[test]
fn tags_and_comments_are_stripped_with_a_warning() {
    for (text, expected) in [
        ("<b>Bold</b> <5 cm", "Bold <5 cm"),
        (" a<BR />b ", " ab "),
        ("<a href=\"/x\" title='a > b'>link</a>", "link"),
        ("a<!-- <b> -->b<o:p></o:p>", "ab"),
        ("<td nowrap>a", "a"),
    ] {
        let cleaned = plain(text).unwrap();
        assert_eq!((&*cleaned.text, cleaned.warning.is_some()), (expected, true));
    }
}

#[test]
fn text_that_would_lose_words_is_refused() {
    for text in ["a<b", "Cable <red>", "<info@example.com>", "a<b and c>d", "a</b and c>d", "a<!-- b", "<?php a ?>"] {
        assert!(plain(text).is_err(), "{text}");
    }
}

#[test]
fn stripping_never_assembles_a_tag() {
    for text in ["<<b>script>", "<<!-- -->img src=x>", "<\0red>", "<<b>/p>"] {
        assert!(plain(text).is_err(), "{text}");
    }
}

#[test]
fn nul_bytes_go() {
    assert_eq!(plain("a\0b <\x005").unwrap().text, "ab <5");
}
