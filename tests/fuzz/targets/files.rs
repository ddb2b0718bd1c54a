use std::io::{Seek, Write};
use std::sync::LazyLock;

use fujin_shuttle::catalog::text::{HtmlSanitizer, HtmlSettings, plain};
use fujin_shuttle::source::{Reader, Record, Role, Settings};
use tempfile::NamedTempFile;
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use super::Target;

pub const TEXT_FILES: Target = Target {
    name: "files",
    check: |text| read(|file| file.write_all(text.as_bytes()).unwrap()),
    samples: &[
        "sep=;\ntitle\nid;tags;json\n1;\"a\"\"b\";{}\n",
        "id, tags\n1, \"a, b\"\r\n",
        r#"{"data":[{"id":1.5e3,"tags":["a",{"b":null}],"json":{"a":[true]}}]}"#,
        "{\"id\":1}\n{\"id\":\"\\u00e4\",\"a\":{\"b\":2}}\n",
        "<?xml version='1.0' encoding='latin1'?><c xmlns:g='x'><p id='1'><tags><t>a&amp;</t><t><![CDATA[b]]></t></tags></p><p><g:id>2</g:id></p></c>",
    ],
};

/// The input's lines are a sheet's rows, the shared strings and the styles.
pub const SHEETS: Target = Target {
    name: "sheets",
    check: sheets,
    samples: &[concat!(
        r#"<row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c><c r="C1" t="s"><v>0</v></c></row>"#,
        r#"<row r="3"><c s="1"><v>46000.5</v></c><c s="2"><v>4.2E12</v></c><c t="e"><f>A1</f><v>#N/A</v></c></row>"#,
        r#"<row><c t="b"><v>1</v></c><c s="3"><v>0.19</v></c><c t="d"><v>2027-01-31</v></c></row>"#,
        "\n<si><r><t>tags_x000D_</t></r><rPh><t>no</t></rPh></si>\n",
        r#"<numFmt numFmtId="164" formatCode="[Red]000000"/><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs>"#,
    )],
};

pub const HTML: Target = Target {
    name: "html",
    check: html,
    samples: &[
        r#"<p class="a" style="color:#F00;margin:1px">a &amp; <b>b<i>c</b></i><a href="https://example.com/?a&b">d</a></p>"#,
        r#"<table><td><img src="/a" onerror="x"><script>x</script><svg><title></svg><!-- --><ul>a<li>&#x41;"#,
    ],
};

fn role_of(name: &str) -> Role {
    match name {
        "id" => Role::Key,
        "tags" => Role::List,
        "json" => Role::Json,
        _ => Role::Unknown,
    }
}

/// A row's number is its name in messages and in a job's ledger, so no two may share one.
fn read(write: impl FnOnce(&mut NamedTempFile)) {
    let mut file = NamedTempFile::new().unwrap();
    write(&mut file);
    let settings = Settings {
        format: None,
        encoding: None,
        delimiter: None,
        sheet: None,
        record_path: None,
        list_delimiter: "|",
        role_of: &role_of,
        has_php_quotes: &|header| header.names.get(0) == "json",
        directory: &std::env::temp_dir(),
        goes_on: &|_| true,
    };
    let Ok((mut reader, _)) = Reader::open(file.path(), &settings) else { return };
    let (mut record, mut last) = (Record::default(), 0);
    while reader.read(&mut record).unwrap_or(false) {
        assert!(record.row > last, "row {} follows row {last}", record.row);
        assert_eq!(record.cells().count(), record.width());
        last = record.row;
    }
}

fn sheets(input: &str) {
    let mut lines = input.splitn(3, '\n');
    let [rows, strings, styles] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let relation = |kind: &str, part: &str| format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="{part}"/>"#);
    let relations = [("worksheet", "1.xml"), ("sharedStrings", "t.xml"), ("styles", "s.xml")];
    let parts = [
        ("[Content_Types].xml", String::new()),
        ("_rels/.rels", relation("officeDocument", "xl/w.xml")),
        ("xl/_rels/w.xml.rels", relations.map(|(kind, part)| relation(kind, part)).concat()),
        ("xl/w.xml", r#"<workbook><sheet name="A" r:id="worksheet"/></workbook>"#.into()),
        ("xl/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ("xl/t.xml", format!("<sst>{strings}</sst>")),
        ("xl/s.xml", format!("<s>{styles}</s>")),
    ];
    read(|file| {
        let mut zip = zip::ZipWriter::new(file);
        for (name, content) in parts {
            zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
        zip.finish().unwrap().rewind().unwrap();
    });
}

fn html(input: &str) {
    static SANITIZER: LazyLock<HtmlSanitizer> =
        LazyLock::new(|| HtmlSanitizer::new(&HtmlSettings::default(), "product_translation.description"));
    let _ = plain(input);
    let Ok(cleaned) = SANITIZER.clean(input) else { return };
    // As a browser would see it. Ammonia writes each value in double quotes, and escapes those within.
    let mut lenient = ammonia::Builder::empty();
    lenient.clean_content_tags([].into()).add_tags(["script", "iframe", "a", "img", "p"]);
    lenient.add_generic_attributes(["href"]).add_generic_attribute_prefixes(["on"]).add_url_schemes(["javascript"]);
    let seen = lenient.clean(&cleaned.text).to_string();
    for tag in seen.split('<').skip(1).map(|rest| rest.split('>').next().unwrap_or_default()) {
        let has_handler = tag.split('"').step_by(2).any(|outside| outside.contains(" on"));
        let runs = tag.starts_with("script") || tag.starts_with("iframe") || tag.contains("href=\"javascript:");
        assert!(!has_handler && !runs, "{:?}", cleaned.text);
    }
}
