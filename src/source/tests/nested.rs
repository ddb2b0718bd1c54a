use proptest::prelude::*;
use serde_json::json;

use super::{assert_refused, read, read_with};
use crate::mapping::ListSyntax;

#[test]
fn json_values_become_cells() {
    for (record, names, cells) in [
        (r#"{"id":12345678901234567890123,"a":1.10,"b":25e-4}"#, "id/a/b", "#12345678901234567890123/#1.10/#0.0025"),
        (r#"{"id":"\u00e4\n","a":null,"b":true,"tags":[]}"#, "id/a/b/tags", "ä\n//true/"),
        (r#"{"id":"1","a":{"de-DE":"x","y":{"z":"y"}}}"#, "id/a.de-DE/a.y.z", "1/x/y"),
        (r#"{"id":"1","tags":["A > B","C|D","E\\"],"x":["|"]}"#, "id/tags/x", r"1/*A > B|C\|D|E\\/\|"),
        (r#"{"id":"1","x":[{"u":"a"},{"u":"b","v":"c"}]}"#, "id/x.u/x.v", "1/*a|b/*|c"),
        (r#"{"id":"1","json":[{"u": 1}],"json.2":["a","b"]}"#, "id/json/json.2", r#"1/[{"u": 1}]/*a|b"#),
        (r#"{"id":"1","a":"x","a":"y"}"#, "id/a", "1/*x|y"),
    ] {
        assert_eq!(read(format!("[{record}]")), [names, &format!("1:{cells}")]);
        assert_eq!(read(format!("\n{record}\r\n{record}"))[..2], [names, &format!("2:{cells}")]);
    }
}

#[test]
fn xml_elements_become_cells() {
    for (record, names, cells) in [
        (
            "<p id='1 &amp; 2'><a>\n x &lt; &#228; <!-- no --></a><b><![CDATA[<i>]]></b></p>",
            "id/a/b",
            "1 & 2/x < ä/<i>",
        ),
        ("<p xmlns:g='u'><g:id>1</g:id><a xml:lang='de-DE'>x</a><a lang='en'>y</a></p>", "id/a.de-DE/a.en", "1/x/y"),
        ("<p><id>1</id><tags><t>A|B</t><t>C</t></tags><a>x</a><a>y</a></p>", "id/tags/a", r"1/*A\|B|C/*x|y"),
        ("<p><id>1</id><x><i u='a'/><i u='b'>c</i></x></p>", "id/x.i.u/x.i", "1/*a|b/*|c"),
        (
            "<p><id>1</id><a><p>x &amp; y<br/></p></a><x>a <b>b</b></x></p>",
            "id/a/x",
            "1/<p>x &amp; y<br></p>/a <b>b</b>",
        ),
    ] {
        assert_eq!(read(format!("<list>{record}</list>")), [names, &format!("1:{cells}")]);
    }
}

#[test]
fn a_column_may_first_appear_in_a_later_record() {
    assert_eq!(read(r#"[{"id":"1"},{"b":"2","id":"3"}]"#), ["id/b", "1:1/", "2:3/2"]);
}

#[test]
fn the_records_are_found_by_their_columns() {
    for document in [
        r#"{"a":"feed","groups":[{"a":"g","b":"h"}],"data":{"items":[{"id":"1"},{"id":"2"}]}}"#,
        r#"{"id":"feed","items":[{"id":"1","a":null},{"id":"2"}]}"#,
        r#"[{"id":"1","x":[{"id":"v","a":"","b":""}]},{"id":"2"}]"#,
        r#"{"items":[{"sku":"1"},{"sku":"2"}]}"#,
        "<!DOCTYPE c SYSTEM 'c.dtd'><c><head><a>feed</a></head><g><p><id>1</id></p></g><g><p><id>2</id></p></g></c>",
        "<c><head><x>feed</x></head><p><sku>1</sku></p><p><sku>2</sku></p></c>",
    ] {
        assert_eq!(Vec::from_iter(read(document)[1..].iter().map(|row| &row[..3])), ["1:1", "2:2"], "{document}");
    }
    assert_eq!(read("{\n\"id\": \"1\"\n}"), ["id", "1:1"]);
    for empty in ["[]", r#"{"count":0,"items":[]}"#, "<products/>"] {
        assert_eq!(read(empty), [""]);
    }
}

#[test]
fn two_lists_of_records_need_the_record_path() {
    for document in [
        r#"{"new":{"p":[{"id":"1","a":""}]},"old":{"p":[{"id":"2"}]}}"#,
        "<c><new><p><id>1</id><a/></p></new><old><p><id>2</id></p></old></c>",
    ] {
        let at = |path| read_with(document, |it| it.record_path = Some(path));
        assert_refused(document, "--record-path (it has ");
        assert_eq!(at("old/p").unwrap(), ["id", "1:2"]);
        assert_eq!(at("$.old.p").unwrap(), ["id", "1:2"]);
        assert_eq!(at("p").unwrap().len(), 3);
        assert!(at("q").unwrap_err().to_string().contains("no records at the --record-path \"q\""));
    }
}

#[test]
fn a_second_list_is_noticed_beyond_the_head() {
    let long = "x".repeat(1 << 20);
    assert_refused(format!(r#"{{"new":[{{"id":1,"a":"{long}"}}],"old":[{{"id":2}}]}}"#), "--record-path");
    assert_refused(format!("<c><new id='1'><a>{long}</a></new><old id='2'/></c>"), "--record-path");
}

#[test]
fn xml_may_declare_its_encoding() {
    assert_eq!(read(b"<?xml version='1.0' encoding='ISO-8859-1'?><p><id>\xe4</id></p>")[1], "1:ä");
    assert_refused(b"<?xml version='1.0'?><p><id>\xe4</id></p>", "--encoding");
}

#[test]
fn a_document_is_refused_wherever_it_is_cut() {
    for document in [r#"{"p":[{"id":"ä","a":12},{"id":"2"}],"n":2}"#, "<c><p id='ä'><a>12</a></p><p id='2'/></c>"] {
        assert_eq!(read(document).len(), 3);
        (2..document.len()).for_each(|length| assert_refused(&document.as_bytes()[..length], "cut off"));
    }
    assert_refused("{\"id\":1}\n{\"id\":2", "line 2: the JSON ends early");
    assert_refused("{\"id\":1}\n[1]\n", "line 2: invalid type: sequence, expected a JSON object");
    assert_refused(r#"[{"id":1},{"id":2,}]"#, "record 2: it is not valid JSON: trailing comma");
    assert_refused("<c><p><id>1</id></q></c>", "it is not valid XML");
}

#[test]
fn no_entity_is_expanded() {
    for declaration in ["'text'", "SYSTEM 'neighbour.txt'"] {
        assert_refused(format!("<!DOCTYPE c [<!ENTITY e {declaration}>]><c><p><id>&e;</id></p></c>"), "entity &e;");
        assert_refused(format!("<!DOCTYPE c [<!ENTITY e {declaration}>]><c><p id='&e;'/></c>"), "entity");
    }
}

#[test]
fn input_beyond_a_limit_is_refused() {
    let (long, deep) = ("x".repeat(17 << 20), 100_000);
    assert_refused(format!(r#"[{{"id":1,"a":"{long}"}}]"#), "record 1: it is longer than 16 MB");
    assert_refused(format!("{{\"id\":1}}\n{{\"a\":\"{long}\"}}"), "line 2: it is longer than 16 MB");
    assert_refused(format!("<c><p><id>1</id><a>{long}</a></p></c>"), "record 1: it is longer than 16 MB");
    assert_refused(format!(r#"[{{"id":1,"a":{}{}}}]"#, "[".repeat(deep), "]".repeat(deep)), "64 levels");
    assert_refused(r#"{"x":"#.repeat(deep), "64 levels");
    assert_refused(format!("<c><p><id>1</id>{}", "<x>".repeat(deep)), "64 levels");
    assert_refused(String::from_iter((0..10_001).map(|key| format!("{{\"{key}\":1}}\n"))), "10000 columns");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_list_has_as_many_entries_as_its_array(entries in prop::collection::vec(r#"[a|\\:"<]{1,5}"#, 2..5)) {
        let syntax = ListSyntax::new("|", ">").unwrap();
        let row = &read(json!([{"tags": entries}]).to_string())[1];
        prop_assert_eq!(syntax.items(&row["1:*".len()..]).count(), entries.len());
    }
}
