use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

use super::{default_sanitizer, sanitizer};
use crate::catalog::text::already_clean::is_already_clean;
use crate::catalog::text::html::Losses;
use crate::catalog::text::plain;

const TAGS: &str = "a a address b caption colgroup dd div dl dt figcaption font h2 h3 ins li li ol p p pre ruby rt \
    section source span svg table tbody td tfoot thead tr ul video";
const ODD_TAGS: &str = "iframe math noscript o:p plaintext script select style template textarea title xmp";
const ATTRIBUTES: &[&str] = &[
    r#" class="a b""#,
    r#" class="a  a""#,
    r#" id="a""#,
    r#" title="a &amp; &quot;b""#,
    r#" title="</svg><img onerror=x>""#,
    r#" style="color:#F00;""#,
    r#" style="color: red""#,
    r#" href="https://example.com/?a&amp;b""#,
    r#" href="javascript:x""#,
    r#" target="_blank""#,
    r#" onerror="x""#,
];
const LEAVES: &[&str] = &[
    "a",
    "a",
    "ü b",
    " ",
    "\n",
    "\r\n",
    "\u{85}",
    "&amp;",
    "&lt;",
    "&gt;",
    "&nbsp;",
    "&quot;",
    "&auml;",
    "amp;",
    ">",
    "<br>",
    "<hr />",
    "<col>",
    "<wbr/>",
    r#"<img src="/a" alt="" />"#,
    r#"<img src="/a">"#,
];
const SPLINTERS: &[&str] = &[
    "<",
    "</",
    ">",
    "/>",
    "=",
    "\"",
    "'",
    "&",
    "&#",
    ";",
    ":",
    "(",
    ")",
    "%",
    "\0",
    "é",
    " ",
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "<a href=",
    "<p style=\"",
    "font:",
    "background:url(",
    "color:rgb(",
    "1",
    "//",
    "<body>",
    "</body>",
];

fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    runner.run(&strategy, test).unwrap();
}

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split(' ').collect::<Vec<_>>())
}

/// Every tag is closed, but may stand where it must not.
fn balanced_html() -> impl Strategy<Value = String> {
    let leaf = || select(LEAVES).prop_map(String::from);
    let frames = select(&[("<ul><li>", "</li></ul>"), ("<table><tr><td>", "</td></tr></table>"), ("", "")]);
    (0..3).fold(leaf().boxed(), |inner, _| {
        let content = prop::collection::vec(inner, 0..3).prop_map(|parts| parts.concat());
        let attribute = prop_oneof![2 => Just(""), 1 => select(ATTRIBUTES)];
        let element = (one_of(TAGS), attribute, content.clone())
            .prop_map(|(tag, attribute, content)| format!("<{tag}{attribute}>{content}</{tag}>"));
        let framed = (frames.clone(), content).prop_map(|((start, end), content)| format!("{start}{content}{end}"));
        prop_oneof![2 => leaf(), 3 => element, 1 => framed].boxed()
    })
}

fn broken_html() -> impl Strategy<Value = String> {
    let tag = || prop_oneof![3 => one_of(TAGS), 1 => one_of(ODD_TAGS)];
    let piece = prop_oneof![
        tag().prop_map(|tag| format!("<{tag}>")),
        tag().prop_map(|tag| format!("</{tag}>")),
        (tag(), select(ATTRIBUTES)).prop_map(|(tag, attribute)| format!("<{tag}{attribute}>")),
        select(LEAVES).prop_map(String::from),
        prop::collection::vec(select(SPLINTERS), 1..5).prop_map(|splinters| splinters.concat()),
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// What a browser makes of `html`, with everything that the generators emit left in.
fn browser_tree(html: &str) -> String {
    ammonia::Builder::empty()
        .link_rel(None)
        .clean_content_tags(Default::default())
        .add_tags(TAGS.split(' ').chain(ODD_TAGS.split(' ')).chain(["br", "col", "hr", "img", "wbr"]))
        .add_generic_attributes(["alt", "class", "href", "id", "onerror", "rel", "src", "style", "target", "title"])
        .add_url_schemes(["javascript"])
        .clean(html)
        .to_string()
}

/// For HTML that was parsed once already. Each parse takes a line break from the start of a `pre`.
fn settled_tree(html: &str) -> String {
    browser_tree(html).replace('\n', "")
}

#[test]
fn what_the_fast_path_accepts_the_full_path_leaves_as_it_is() {
    for decodes in [false, true] {
        let sanitizer = sanitizer(json!({"decodeEntities": decodes}));
        let accepted = std::cell::Cell::new(0);
        check(1500, balanced_html(), |html| {
            if is_already_clean(&html, &sanitizer.policy, decodes) {
                accepted.set(accepted.get() + usize::from(html.contains("</")));
                let rewritten = sanitizer.rewrite(&html, &mut Losses::default()).unwrap();
                prop_assert_eq!(browser_tree(&rewritten), browser_tree(&html));
                let filtered = sanitizer.filter_with_ammonia(&rewritten);
                prop_assert_eq!(settled_tree(&filtered), settled_tree(&browser_tree(&html)));
            }
            Ok(())
        });
        assert!(accepted.get() > 200, "only {} cases with tags took the fast path", accepted.get());
    }
}

#[test]
fn broken_html_comes_out_harmless() {
    let sanitizer = default_sanitizer();
    check(1000, broken_html(), |html| {
        let cleaned = sanitizer.clean(&html).unwrap().text;
        let tree = browser_tree(&cleaned);
        for tag in tree.split('<').skip(1).filter_map(|rest| rest.split('>').next()) {
            prop_assert!(!tag.contains(" onerror=\"") && !tag.contains("href=\"javascript:"), "{tree}");
            prop_assert!(!ODD_TAGS.split(' ').any(|odd| tag.split(' ').next() == Some(odd)), "{tree}");
        }
        if is_already_clean(&cleaned, &sanitizer.policy, false) {
            prop_assert_eq!(settled_tree(&sanitizer.filter_with_ammonia(&cleaned)), settled_tree(&tree));
        }
        Ok(())
    });
}

#[test]
fn no_allow_list_causes_a_panic() {
    let tags: Vec<_> = TAGS.split(' ').chain(ODD_TAGS.split(' ')).chain(["", "a b"]).collect();
    let attributes = ["rel", "class", "style", "href", "script.src", "", ".", "a\"b"];
    let custom: Vec<_> = tags.iter().map(|tag| json!({"tag": tag, "attributes": attributes})).collect();
    let options = json!({"HTML.Trusted": true, "Attr.AllowedRel": 5, "URI.AllowedSchemes": null});
    let sanitizer = sanitizer(json!({"sets": {"basic": {"tags": tags, "custom_tags": custom, "options": options}}}));
    check(500, broken_html(), |html| {
        prop_assert!(sanitizer.clean(&html).is_ok());
        Ok(())
    });
}

#[test]
fn plain_text_never_holds_a_tag() {
    check(1000, broken_html(), |text| {
        if let Ok(cleaned) = plain(&text) {
            prop_assert!(!browser_tree(&cleaned.text).contains('<') && !cleaned.text.contains('\0'));
        }
        Ok(())
    });
}
