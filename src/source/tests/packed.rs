use std::io::Write;

use flate2::write::GzEncoder;

use super::{assert_refused, read, zipped};

const CSV: &str = "id,a\n1,2\n";

fn gzipped(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(content.as_ref()).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_packed_file_is_read_like_a_plain_one() {
    let with_litter = [("readme.txt", ""), ("__MACOSX/._a.csv", ""), ("data/", ""), ("data/ä.CSV", CSV)];
    for packed in [
        gzipped(CSV),
        [gzipped(&CSV[..6]), gzipped(&CSV[6..])].concat(),
        zipped(&with_litter),
        gzipped(zipped(&[("a.txt", CSV)])),
    ] {
        assert_eq!(read(packed), read(CSV));
    }
}

#[test]
fn an_archive_is_refused_wherever_it_is_cut() {
    for packed in [gzipped(CSV), gzipped(r#"[{"id":1}]"#), gzipped("<p><id>1</id></p>"), zipped(&[("a.csv", CSV)])] {
        (4..packed.len()).for_each(|length| assert_refused(&packed[..length], "cut off"));
    }
}

#[test]
fn a_wrong_checksum_is_refused() {
    let (mut gzip, mut zip) = (gzipped(CSV), zipped(&[("a.csv", CSV)]));
    let (in_gzip, in_zip) = (gzip.len() - 8, memchr::memmem::find(&zip, b"PK\x01\x02").unwrap() + 16);
    gzip[in_gzip] ^= 1;
    zip[in_zip] ^= 1;
    assert_refused(gzip, "damaged");
    assert_refused(zip, "damaged");
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_refused(zipped(&[("a.csv", CSV), ("b.xml", "")]), "holds 2 files");
    assert_refused(zipped(&[("mimetype", ""), ("content.xml", "")]), "OpenDocument");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1", "XLS");
    assert_refused(gzipped(gzipped(gzipped(gzipped(CSV)))), "packed more than 3 times");
}

#[test]
fn a_bomb_is_refused() {
    let blanks = gzipped(vec![b' '; 8 << 20]).repeat(10);
    assert_refused([gzipped("PK\x03\x04"), blanks].concat(), "more than 500 times its size");
}
