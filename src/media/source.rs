//! Where a cell says that an image is.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::digest;
use crate::catalog::Id;
use crate::outbound::Link;

const OUTSIDE: &str = "is refused: a path must stay below var/fujin-shuttle/";
const MAX_PATH_BYTES: usize = 4096;

#[derive(Debug, Clone)]
pub struct Source {
    /// What it is remembered by.
    pub key: Id,
    /// In one spelling and without a login, so that a new password loads nothing anew.
    pub text: String,
    pub origin: Origin,
}

#[derive(Debug, Clone)]
pub enum Origin {
    Web(Link),
    /// `text` is a path below the plugin's folder.
    File,
}

impl Source {
    pub fn parse(item: &str, folder: &Path) -> Result<Self, String> {
        let has_scheme =
            item.split_once(':').is_some_and(|(scheme, _)| scheme.chars().all(|c| c.is_ascii_alphanumeric()));
        let (text, origin) = if has_scheme {
            let link = Link::parse(item)?;
            (link.without_login(), Origin::Web(link))
        } else {
            (relative(item, folder).ok_or(OUTSIDE)?, Origin::File)
        };
        Ok(Self { key: digest(&text), text, origin })
    }

    /// The real path of a file. A link may not lead out of the folder either.
    pub fn locate(&self, folder: &Path) -> Result<PathBuf, String> {
        let real = |path: &Path| path.canonicalize().map_err(|_| "is no URL, and no file below var/fujin-shuttle/");
        match real(&folder.join(&self.text))? {
            path if !path.starts_with(real(folder)?) => Err(OUTSIDE.into()),
            path if !path.is_file() => Err("is not a file".into()),
            path => Ok(path),
        }
    }

    /// The last part of its path.
    pub fn file_name(&self) -> String {
        let last = |path: &'_ str| path.rsplit('/').find(|part| !part.is_empty()).unwrap_or_default().to_owned();
        match &self.origin {
            Origin::Web(link) => percent_decode_str(&last(link.path())).decode_utf8_lossy().into(),
            Origin::File => last(&self.text),
        }
    }
}

/// The public URL of a stored file. Since 6.7, a media's path may be a URL itself.
pub fn shop_url(base: &str, path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let url = || Link::parse(&format!("{}/{}", base.trim_end_matches('/'), utf8_percent_encode(path, ESCAPED)));
    Link::parse(path).or_else(|_| url()).map(|link| link.without_login()).unwrap_or_default()
}

fn relative(item: &str, folder: &Path) -> Option<String> {
    let path = Some(Path::new(item)).filter(|_| item.len() <= MAX_PATH_BYTES)?;
    let path = path.strip_prefix(folder).or_else(|_| path.strip_prefix("var/fujin-shuttle")).unwrap_or(path);
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| if let Component::Normal(name) = part { name.to_str() } else { None });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(item: &str) -> Result<String, String> {
        Source::parse(item, Path::new("/shop/var/fujin-shuttle")).map(|source| source.text)
    }

    #[test]
    fn spellings_of_one_source_agree() {
        for item in ["a/b.jpg", "./a//b.jpg", "var/fujin-shuttle/a/b.jpg", "/shop/var/fujin-shuttle/a/b.jpg"] {
            assert_eq!(text(item).unwrap(), "a/b.jpg");
        }
        assert_eq!(text("HTTPS://u:p@CDN.example:443/ä b.jpg#x").unwrap(), "https://cdn.example/%C3%A4%20b.jpg");
    }

    #[test]
    fn other_schemes_and_folders_are_refused() {
        for item in ["../a.jpg", "a/../../b.jpg", "/shop/a.jpg", "/shop/var/fujin-shuttle2/a", "file:///a", "data:,a"] {
            assert!(text(item).unwrap_err().starts_with("is refused"), "{item}");
        }
    }
}
