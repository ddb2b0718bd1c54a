use serde_json::{Value, json};

use super::{assert_cleans, sanitizer};
use crate::catalog::text::{HtmlSanitizer, HtmlSettings};

fn with_set(set: Value) -> HtmlSanitizer {
    sanitizer(json!({"sets": {"basic": set}, "fields": []}))
}

#[test]
fn an_unlisted_field_gets_the_basic_set() {
    let sanitizer = HtmlSanitizer::new(&HtmlSettings::default(), "category_translation.description");
    assert_cleans(&sanitizer, &[("<section><b>a</b></section>", "<b>a</b>")]);
}

#[test]
fn a_disabled_sanitizer_passes_everything() {
    assert_cleans(&sanitizer(json!({"enabled": false})), &[("<script>a", "<script>a")]);
}

#[test]
fn empty_php_maps_allow_no_tags() {
    assert_cleans(&sanitizer(json!({"sets": [], "fields": []})), &[("<p>a</p>", "a")]);
    assert_cleans(&with_set(json!({"tags": ["ul"], "options": []})), &[("<ul><li>a</li></ul>", "a")]);
}

#[test]
fn options_are_read_in_each_form_that_symfony_gives_them() {
    for (ids, schemes) in [
        (json!(true), json!({"values": ["https", "data", "javascript"]})),
        (json!({"value": true, "values": []}), json!("https, data")),
    ] {
        let options = json!({"Attr.EnableID": ids, "URI.AllowedSchemes": schemes});
        let set = json!({"tags": ["a", "img"], "attributes": ["a.id", "href", "src", "alt"], "options": options});
        let image = r#"<img src="data:image/gif;base64,R0lGODlh" alt="" />"#;
        let cases = [
            (r#"<a id="a" href="http://example.com">x</a>"#, r#"<a id="a">x</a>"#),
            (r#"<a href="javascript:x()">x</a>"#, "<a>x</a>"),
            (r#"<img src="data:image/svg+xml;base64,AA">"#, ""),
            (image, image),
        ];
        assert_cleans(&with_set(set), &cases);
    }
}

#[test]
fn css_options_narrow_and_widen_the_properties() {
    let options = json!({"CSS.AllowTricky": true, "CSS.AllowedProperties": {"values": ["display", "position"]}});
    let set = json!({"tags": ["p"], "attributes": ["style"], "options": options});
    let html = r#"<p style="color:red;display:none;position:fixed">x</p>"#;
    assert_cleans(&with_set(set), &[(html, r#"<p style="display:none;">x</p>"#)]);
}

#[test]
fn a_forbidden_name_beats_the_allow_list() {
    let options = json!({"HTML.ForbiddenElements": {"values": ["i"]}, "HTML.ForbiddenAttributes": "b@title"});
    let set = json!({"tags": ["b", "i", "u"], "attributes": ["title"], "options": options});
    assert_cleans(&with_set(set), &[("<b title=a><i><u title=b>x", r#"<b><u title="b">x</u></b>"#)]);
}

#[test]
fn scripts_and_frames_need_the_trusted_option() {
    let html = r#"<iframe src="/a"></iframe><script type="text/javascript">a<b && "<pre>"</script>"#;
    let set = |options| json!({"tags": ["iframe", "script"], "attributes": ["src", "type"], "options": options});
    assert_cleans(&with_set(set(json!([]))), &[(html, "")]);
    assert_cleans(&with_set(set(json!({"HTML.Trusted": true}))), &[(html, html)]);
}

#[test]
fn custom_tags_and_attributes_are_kept_but_their_urls_are_checked() {
    let set = json!({
        "tags": ["a"],
        "attributes": ["href", "role"],
        "custom_attributes": [{"tags": ["a"], "attributes": ["href", "role", "unlisted"]}],
        "custom_tags": [{"tag": "shop-badge", "type": "Inline", "contents": "Flow", "attributes": ["tone"]}],
    });
    let cases = [
        (r#"<a role="button" unlisted="1" href="javascript:x()">x</a>"#, r#"<a role="button">x</a>"#),
        (r#"<shop-badge tone=new role=a>x"#, r#"<shop-badge tone="new">x</shop-badge>"#),
    ];
    assert_cleans(&with_set(set), &cases);
}

#[test]
fn htmlpurifier_4_19_leaves_the_size_of_images_alone() {
    let html = r#"<img src="a" alt="" width="2000" style="width:100%;" />"#;
    assert_cleans(&sanitizer(json!({"purifierVersion": "4.19.0"})), &[(html, html)]);
}
