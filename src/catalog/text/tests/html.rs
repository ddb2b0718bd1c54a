//! The results in the tests named "as Shopware…" come from Shopware's sanitizer, with HTMLPurifier 4.18.0.

use std::borrow::Cow;

use serde_json::json;

use super::{assert_cleans, default_sanitizer, sanitizer};

#[test]
fn text_is_spelled_as_shopware_spells_it() {
    let cases = [
        ("size <5 cm & a < b", "size &lt;5 cm &amp; a &lt; b"),
        ("Gr&ouml;&szlig;e &#8211; &foo; &copy x", "Größe – &amp;foo; &amp;copy x"),
        ("a\r\nb\u{1}c\u{85}", "a\nbc"),
        ("<![CDATA[<b>]]><!-- note -->", "&lt;b&gt;"),
        ("<!DOCTYPE html><html><head><title>T</title></head><body>x</body>", "x"),
        ("<P ALIGN=CENTER>a<BR>b<blink>c</blink>", r#"<p align="center">a<br />bc</p>"#),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn nesting_is_repaired_as_shopware_repairs_it() {
    let cases = [
        ("<p>a<p>b", "<p>a</p><p>b</p>"),
        ("<b><i>x</b>y</i>z", "<b><i>x</i></b>yz"),
        ("<b><p>x</p></b>", "<b></b><p>x</p>"),
        ("<span>a<div>x</div>b</span>", "<span>a</span><div>x</div>b"),
        (r#"<a href="/x"><div>x</div></a>"#, r#"<a href="/x"></a><div><a href="/x">x</a></div><a href="/x"></a>"#),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("<ul>a<li>b<br></ul><ol> </ol>", "<ul><li>a</li><li>b<br /></li></ul>"),
        ("<li>a</li></div>b", "ab"),
        (
            "<table><tr><td>a<td>b<tfoot><tr><th>c</table>",
            "<table><tfoot><tr><th>c</th></tr></tfoot><tbody><tr><td>a</td><td>b</td></tr></tbody></table>",
        ),
        ("<p>a <time>b</time></p>", "<p>a </p><time>b</time>"),
        (
            r#"<video controls><source src="a.mp4"></video>"#,
            r#"<video controls=""><source src="a.mp4"></source></video>"#,
        ),
        (r#"<video src="a.mp4">No video</video>"#, r#"<video src="a.mp4"></video>"#),
        (
            "<p class=MsoNormal><span lang=EN-US>a<o:p>b</o:p></span></p>",
            r#"<p class="MsoNormal"><span lang="en-us">a</span></p><p>b</p>"#,
        ),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn attributes_are_cleaned_as_shopware_cleans_them() {
    let cases = [
        (r#"<p onclick="x()" data-a="1" width="5" class="a  b a">x</p>"#, r#"<p class="a b">x</p>"#),
        (r#"<p id="a">x</p><p id="a">y</p><a name="1">z</a>"#, r#"<p id="a">x</p><p>y</p><a>z</a>"#),
        (
            r#"<a target="_BLANK" rel="me nofollow">x</a><a target="new">y</a>"#,
            r#"<a target="_blank" rel="nofollow noreferrer noopener">x</a><a>y</a>"#,
        ),
        (
            r#"<img src="/a/b c.jpg" width="2000px" height="50%">"#,
            r#"<img src="/a/b%20c.jpg" width="1200" alt="b c.jpg" />"#,
        ),
        (
            r#"<font color="red" size=2>x</font><hr noshade width="33.3%">"#,
            r##"<font color="#FF0000" size="2">x</font><hr noshade="noshade" width="33%" />"##,
        ),
        (
            "<table height=5><tr bgcolor=#abc><td colspan=0>x</table>",
            r##"<table style="height:5px;"><tr bgcolor="#aabbcc"><td>x</td></tr></table>"##,
        ),
        (
            r#"<input type="checkbox" checked><bdo>x</bdo>"#,
            r#"<input type="checkbox" checked="checked" /><bdo dir="ltr">x</bdo>"#,
        ),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn urls_are_cleaned_as_shopware_cleans_them() {
    let cases = [
        (
            r#"<a href="HTTPS://example.com:443/ä?a=[1]&b=%7e%">x</a>"#,
            r#"<a href="https://example.com/%C3%A4?a=%5B1%5D&amp;b=~%25">x</a>"#,
        ),
        (r#"<a href="https://müller.example/">x</a>"#, r#"<a href="https://xn--mller-kva.example/">x</a>"#),
        (r#"<a href="tel:+49 (30) 12-3">x</a>"#, r#"<a href="tel:+4930123">x</a>"#),
        (
            r#"<a href="mailto:a@example.com?subject=a b">x</a>"#,
            r#"<a href="mailto:a@example.com?subject=a%20b">x</a>"#,
        ),
        (r#"<a href=" JavaScript:alert(1)">x</a>"#, "<a>x</a>"),
        (r#"<a href="java&#9;script:alert(1)">x</a>"#, r#"<a href="java%20script%3Aalert(1)">x</a>"#),
        (r#"<a href="data:text/html,x">x</a>"#, "<a>x</a>"),
        (r#"<a href="C:\a.pdf">x</a>"#, "<a>x</a>"),
        (r#"<img src="mailto:a@example.com">x"#, "x"),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn css_is_cleaned_as_shopware_cleans_it() {
    let cases = [
        (
            r#"<p style="COLOR: red; margin: 0cm .50pt !important">x</p>"#,
            r#"<p style="color:#FF0000;margin:0cm 0.5pt;">x</p>"#,
        ),
        (r#"<p style="color:red;color:rgba(1, 2, 300, .5)">x</p>"#, r#"<p style="color:rgba(1,2,255,0.5);">x</p>"#),
        (
            r#"<p style="font: bold 12.0pt / 1.5 'Segoe UI',serif">x</p>"#,
            r#"<p style="font:bold 12pt/1.5 'Segoe UI', serif;">x</p>"#,
        ),
        (r#"<p style="border: solid windowtext 1pt; mso-list: l0">x</p>"#, r#"<p style="border:solid 1pt;">x</p>"#),
        (
            r#"<p style="background: top url(a.png) white no-repeat">x</p>"#,
            r#"<p style="background:#FFFFFF url(&quot;a.png&quot;) no-repeat top;">x</p>"#,
        ),
        (r#"<p style="position:fixed;display:none;padding:-1px">x</p>"#, "<p>x</p>"),
        (r#"<p style="width:expression(alert(1));color:var(--a)">x</p>"#, "<p>x</p>"),
        (r#"<p style="background-image:url(javascript:alert(1))">x</p>"#, "<p>x</p>"),
        (r#"<img src="a" alt="" style="width:100%;height:9px">"#, r#"<img src="a" alt="" style="height:9px;" />"#),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn shopware_6_7_reads_escaped_markup_as_markup() {
    let cases = [
        ("&lt;b&gt;x&#60;/b&#x3E;", "<b>x</b>"),
        ("&lt;script&gt;x&lt;/script&gt;y", "y"),
        ("&amp;auml; &amp; &lt;5", "ä &amp; &lt;5"),
        ("Cable <red>", "Cable &lt;red&gt;"),
    ];
    assert_cleans(&sanitizer(json!({"decodeEntities": true})), &cases);
}

#[test]
fn words_that_shopware_drops_are_kept() {
    let cases = [
        ("<p>a<b</p>", "<p>a&lt;b</p>"),
        ("a<b and c>d <b>e</b>", "a&lt;b and c&gt;d <b>e</b>"),
        ("a<b or c=1 or d>e", "a&lt;b or c=1 or d&gt;e"),
        ("<info@example.com> <https://example.com>", "&lt;info@example.com&gt; &lt;https://example.com&gt;"),
        ("Cable <red> <note>x</note>", "Cable &lt;red&gt; x"),
        ("a<!-- b", "a&lt;!-- b"),
        ("<table>a<tr><td>b</table>", "a<table><tr><td>b</td></tr></table>"),
        ("<table><caption>a</caption></table>", "a"),
        ("<pre><font>a</font></pre><figure>b</figure>", "<pre>a</pre><figure>b</figure>"),
        ("&#150; &check;", "– ✓"),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn markup_that_browsers_read_differently_goes_through_ammonia() {
    let cases = [
        ("<svg onload=x()><p>a</p></svg><br>", "<svg></svg><p>a</p><br>"),
        ("<svg></svg><pre>\n\na</pre>", "<svg></svg><pre>\n\na</pre>"),
    ];
    assert_cleans(&default_sanitizer(), &cases);
}

#[test]
fn a_warning_names_what_a_visitor_would_miss() {
    for (html, expected) in [
        ("<script>a</script><iframe></iframe><script></script>", Some("<script> and <iframe>")),
        ("<img src=\"data:image/png;base64,AA\">", Some("an image without an allowed URL")),
        ("<a href=\"javascript:x()\">a</a>", Some("a URL")),
        ("<a href=\"/a>b</a> <a href=\"/c\">d</a>", Some("the text after an unclosed quote")),
        ("<body>a</body>b", Some("the text outside <body>")),
        ("<p style=\"mso-list:l0\"><st1:place>a</st1:place><!-- b -->", None),
    ] {
        let warning = default_sanitizer().clean(html).unwrap().warning;
        assert_eq!(warning.as_deref().and_then(|text| text.strip_prefix("loses ")?.split(", which").next()), expected);
    }
}

#[test]
fn clean_html_is_borrowed() {
    for html in [
        "",
        "<p>Größe &amp; mehr&nbsp;&lt;5<br>x</p>\n<ul>\n<li><b>a</b></li>\n</ul>",
        r#"<a href="https://example.com/?a=1&amp;b" target="_blank" rel="noreferrer noopener">a</a>"#,
        r#"<table class="a"><tr><td style="color:#F00;"><img src="/a.png" alt="" /></td></tr></table>"#,
    ] {
        for decodes in [false, true] {
            let cleaned = sanitizer(json!({"decodeEntities": decodes})).clean(html).unwrap();
            assert!(matches!(cleaned.text, Cow::Borrowed(_)), "{html}");
        }
    }
}

#[test]
fn pathological_nesting_is_refused() {
    let sanitizer = default_sanitizer();
    assert!(sanitizer.clean(&"<ul>a".repeat(249)).is_ok());
    for tag in ["<div>", "<b>", "<object>"] {
        assert!(sanitizer.clean(&tag.repeat(10_000)).unwrap_err().contains("250 deep"));
    }
    let repeated = format!("<b title=\"{}\">{}", "a".repeat(100_000), "<div></div>".repeat(100));
    assert!(sanitizer.clean(&repeated).unwrap_err().contains("1 MB"));
}
