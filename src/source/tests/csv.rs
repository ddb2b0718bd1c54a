use std::io::Write;

use super::{Reader, Record, assert_refused, read, read_with, settings};

#[test]
fn rows_are_numbered_as_in_a_spreadsheet() {
    for (content, expected) in [
        ("a,b\n1,2\n3,4", ["2:1/2", "3:3/4"]),
        ("a,b\r1,2\r3,4\r", ["2:1/2", "3:3/4"]),
        ("a,b\r\n\r\n1,2\r\n3,4\r\n", ["3:1/2", "4:3/4"]),
        ("a,b\r\n1,2\r\n3,4", ["2:1/2", "3:3/4"]),
        ("a,b\n\"x\ny\",2\n\n3,4\n", ["2:x\ny/2", "4:3/4"]),
        ("\u{feff}Price list, May\n\na;b\n1,5;2\n3;4\n", ["4:1,5/2", "5:3/4"]),
        ("sep=^\r\na^b\r\n1;2^=\"007\"\r\n3^=\"x\"", ["2:1;2/007", "3:3/=\"x\""]),
        ("a, b\n1\" x,  \" \"\", y\"\n3, 4", ["2:1\" x/ \", y", "3:3/4"]),
        ("a,b\n1, 2\n 3,4", ["2:1/ 2", "3: 3/4"]),
        ("[Export]\na|b\n1|2\n3|4", ["3:1/2", "4:3/4"]),
    ] {
        assert_eq!(read(content)[1..], expected, "{content:?}");
    }
}

#[test]
fn a_header_of_unknown_names_is_found_too() {
    assert_eq!(read("Preisliste\nNr;Text;EK\n1;Eiche, hell, geölt, groß;2,5\n")[0], "Nr/Text/EK");
}

#[test]
fn an_unreadable_file_names_row_and_cause() {
    assert_refused("a,b\n1,2\n3,\"four", "row 3: a quote is never closed");
    assert_refused(b"a,b\n1,2\nGr\xf6\xdfe,4\n", "row 3: the text is not UTF-8");
    assert_refused(b"a,b\n1,Gr\xc3", "row 2: it ends inside a character");
    assert_refused("", "is empty");
    assert_refused(format!("a,b\n1,{}", "x".repeat(17 << 20)), "row 2: it is longer than 16 MB");
    assert_refused(format!("a,b\n{}", ",".repeat(10_000)), "row 2: it has more than 10000 columns");
}

#[test]
fn a_bom_wins_over_the_stated_encoding() {
    let as_1252 = |content: &[u8]| read_with(content, |it| it.encoding = Some(encoding_rs::WINDOWS_1252)).unwrap();
    assert_eq!(as_1252(b"a,b\n1,Gr\xf6\xdfe"), as_1252("\u{feff}a,b\n1,Größe".as_bytes()));
}

#[test]
fn a_file_that_still_grows_is_refused() {
    let (mut file, directory) = (tempfile::NamedTempFile::new().unwrap(), std::env::temp_dir());
    file.write_all(b"a,b\n1,12").unwrap();
    let (mut reader, _) = Reader::open(file.path(), &settings(&directory)).unwrap();
    file.write_all(b"0").unwrap();
    assert!(reader.read(&mut Record::default()).unwrap());
    assert!(reader.read(&mut Record::default()).unwrap_err().to_string().contains("still being written"));
}
