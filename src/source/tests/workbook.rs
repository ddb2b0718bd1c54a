use super::{assert_refused, read, read_with, zipped};

const FORMATS: [&str; 4] = ["dd\\.mm\\.yyyy\\ hh:mm", "000000", "[Red]#,##0.00\\ &quot;days&quot;", "General"];
const HEADER: &str = r#"<row><c t="inlineStr"><is><t>id</t></is></c></row>"#;

/// Its styles are: none, a date, a percentage, and then `FORMATS`.
fn workbook(properties: &str, sheets: &[(&str, &str)], strings: &str) -> Vec<u8> {
    let relation =
        |id: &str, kind: &str, part: &str| format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="{part}"/>"#);
    let formats =
        FORMATS.iter().zip(164..).map(|(code, id)| format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#));
    let styles = String::from_iter([0, 14, 9, 164, 165, 166, 167].map(|id| format!(r#"<xf numFmtId="{id}"/>"#)));
    let mut relations = relation("t", "sharedStrings", "/xl/t.xml") + &relation("s", "styles", "s.xml");
    let (mut listed, mut parts) = (String::new(), Vec::new());
    for ((attributes, rows), part) in sheets.iter().zip(["xl/1.xml", "xl/2.xml", "xl/3.xml"]) {
        relations += &relation(part, "worksheet", &part[3..]);
        listed += &format!(r#"<sheet {attributes} r:id="{part}"/>"#);
        parts.push((part, format!("<x:worksheet><x:sheetData>{rows}</x:sheetData></x:worksheet>")));
    }
    let unused = r#"<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>"#;
    parts.extend([
        ("[Content_Types].xml", String::new()),
        ("_rels/.rels", relation("w", "officeDocument", "xl/w.xml")),
        ("xl/_rels/w.xml.rels", relations),
        ("xl/w.xml", format!("<workbook><workbookPr {properties}/>{listed}</workbook>")),
        ("xl/s.xml", format!("<s>{}{unused}<cellXfs>{styles}</cellXfs></s>", String::from_iter(formats))),
        ("xl/t.xml", format!("<sst>{strings}</sst>")),
    ]);
    zipped(&parts)
}

fn sheet(rows: &str, strings: &str) -> Vec<u8> {
    workbook("", &[("name='A'", &format!("{HEADER}{rows}"))], strings)
}

#[test]
fn a_cell_arrives_as_its_value() {
    let strings = "<si><t/></si><si><r><t>a &amp; </t></r><r><t>b_x000D__x005F_x0041_</t></r><rPh><t>no</t></rPh></si>";
    for (attributes, content, expected) in [
        ("", "<v>4.006381333931E12</v>", "#4006381333931"),
        ("", "<v>4006381333931.0</v>", "#4006381333931"),
        ("", "<v>0.30000000000000004</v>", "#0.3"),
        ("", "<v>1234567890123450000</v>", "#1.23456789012345E+18"),
        ("", "<f>A1*2</f><v>19.899999999999999</v>", "#19.9"),
        ("s='1'", "<v>46418</v>", "2027-01-31"),
        ("s='2'", "<v>7.0000000000000007E-2</v>", "#7%"),
        ("s='3'", "<v>46418.34375</v>", "2027-01-31 08:15:00"),
        ("s='4'", "<v>123</v>", "#000123"),
        ("s='5'", "<v>1.234</v>", "#1.234"),
        ("s='6'", "<v>5</v>", "#5"),
        ("t='s'", "<v>1</v>", "a & b\r_x0041_"),
        ("t='b'", "<v>0</v>", "false"),
        ("t='e'", "<f>X()</f><v>#N/A</v>", "!#N/A"),
        ("", "<f>A1*2</f><v/>", "!#NOT CALCULATED"),
    ] {
        let rows = read(sheet(&format!("<row><c {attributes}>{content}</c></row>"), strings));
        assert_eq!(rows, ["id", &format!("2:{expected}")]);
    }
    let rows = format!("{HEADER}<row><c s='1'><v>44956</v></c></row>");
    assert_eq!(read(workbook("date1904='1'", &[("name='A'", &rows)], ""))[1], "2:2027-01-31");
}

#[test]
fn cells_and_rows_keep_their_place() {
    let rows = "<row r='3'><c r='XFD3' s='1'/></row><row r='7'><c r='C7'><v>1</v></c></row><row><c><v>2</v></c></row>";
    assert_eq!(read(sheet(rows, "")), ["id/unnamed column 2/unnamed column 3", "7://#1", "8:#2//"]);
}

#[test]
fn shared_texts_are_found_in_any_order() {
    let text = |index: usize| format!("{index}").repeat(1 + index % 900);
    let order = || (0..6000).map(|row| row * 4999 % 6000);
    let strings = String::from_iter((0..6000).map(|index| format!("<si><t>{}</t></si>", text(index))));
    let rows = String::from_iter(order().map(|index| format!("<row><c t='s'><v>{index}</v></c></row>")));
    let expected = order().zip(2..).map(|(index, row)| format!("{row}:{}", text(index)));
    assert!(read(sheet(&rows, &strings)).into_iter().skip(1).eq(expected));
}

#[test]
fn the_sheet_is_the_visible_one_with_the_columns() {
    let data = |id: u8| format!("<row><c t='str'><v>Prices</v></c></row>{HEADER}<row><c><v>{id}</v></c></row>");
    let cover = "<row><c t='str'><v>Hello</v></c></row>";
    let file =
        workbook("", &[("name='Old' state='hidden'", &data(1)), ("name='Cover'", cover), ("name='New'", &data(2))], "");
    assert_eq!(read(&file), ["id", "3:#2"]);
    assert_eq!(read_with(&file, |it| it.sheet = Some("old")).unwrap(), ["id", "3:#1"]);
    assert!(read_with(&file, |it| it.sheet = Some("X")).unwrap_err().to_string().contains(r#"only "Old", "Cover""#));
    assert_refused(workbook("", &[("name='A'", &data(1)), ("name='B'", &data(2))], ""), "name one with --sheet");
    assert_eq!(read(zipped(&[("prices.xlsx", &file)])), read(&file));
}

#[test]
fn a_damaged_or_excessive_workbook_is_refused() {
    let large = format!("<si><t>{}</t></si>", "x".repeat(1 << 20));
    assert_refused(sheet("<row><c t='s'><v>5</v></c></row>", ""), "row 2: a cell refers to a text");
    assert_refused(sheet("<row><c r='XFD2'><v>1</v></c></row>", ""), "row 2: it has more than 10000 columns");
    assert_refused(sheet(&format!("<row>{}</row>", "<c t='s'><v>0</v></c>".repeat(99)), &large), "longer than 16 MB");
    assert_refused(&sheet("", "")[..500], "cut off");
}
