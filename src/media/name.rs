//! File names. Shopware wants each name once among the public media with one extension.

use foldhash::HashSet;

use super::{Source, digest, each_public};
use crate::catalog::{Id, tables};
use crate::channel::{Backend, Select};
use crate::error::Result;

/// Leaves room for a suffix, a thumbnail's size and the extension within 255 bytes.
const MAX_BYTES: usize = 150;

/// The names that the shop had when the first file arrived. Later imports, also of other runs, are looked up.
pub struct Names(HashSet<u64>);

impl Names {
    pub fn load(backend: &mut dyn Backend) -> Result<Self> {
        let mut names = HashSet::default();
        each_public(["file_name", "file_extension"], backend, |row| {
            names.extend(row[0].text().zip(row[1].text()).map(|(name, extension)| short(key(name, extension))));
        })?;
        Ok(Self(names))
    }

    /// A free name for each source and extension: its own, or else one with a suffix.
    pub fn choose(&self, files: &[(&Source, &str)], backend: &mut dyn Backend) -> Result<Vec<String>> {
        let stems: Vec<String> = files.iter().map(|(source, _)| stem(&source.file_name())).collect();
        let keys: Vec<Id> = stems.iter().zip(files).map(|(stem, (_, extension))| key(stem, extension)).collect();
        let select = Select::new(tables::MEDIA_SOURCE.name, ["name_key"]).among("name_key", keys.iter().copied());
        let mut taken: HashSet<Id> = backend.select(select)?.cells.iter().filter_map(|key| key.id()).collect();
        let name = |(stem, key): (String, Id)| match !self.0.contains(&short(key)) && taken.insert(key) {
            true => stem,
            false => format!("{stem}_{}", hex::encode(&Id::generate().0[11..])),
        };
        Ok(stems.into_iter().zip(keys).map(name).collect())
    }
}

/// Without regard to case, as some file systems have none.
pub fn key(name: &str, extension: &str) -> Id {
    digest(&format!("{name}.{extension}").to_lowercase())
}

fn short(key: Id) -> u64 {
    u128::from_be_bytes(key.0) as u64
}

/// Narrower than `FileNameValidator`. Without dots, since Apache may run `a.php.jpg`.
fn stem(file_name: &str) -> String {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let safe = stem.chars().map(|c| if c.is_alphanumeric() || " _()".contains(c) { c } else { '-' });
    let fitting = safe.scan(0, |bytes, c| {
        *bytes += c.len_utf8();
        (*bytes <= MAX_BYTES).then_some(c)
    });
    match fitting.collect::<String>().trim_matches([' ', '-']) {
        "" => "image".into(),
        stem => stem.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_name_keeps_what_is_safe() {
        let names = ["Größe 2.JPG", "shell.php.jpg", ".htaccess", "img", "a:b?.png"].map(stem);
        assert_eq!(names, ["Größe 2", "shell-php", "image", "img", "a-b"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn shopware_takes_any_name(name in "(?s).{0,200}") {
            let stem = stem(&name);
            prop_assert!((1..=MAX_BYTES).contains(&stem.len()) && stem == stem.trim());
            let is_restricted = |c: char| c.is_control() || r#"\/?*%&:|"'<>$#{}."#.contains(c);
            prop_assert!(!stem.contains(is_restricted));
        }
    }
}
