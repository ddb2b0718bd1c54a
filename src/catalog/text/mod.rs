//! Shopware's write-time rules for text and HTML. `docs/text.md` lists them, and where we differ.

mod already_clean;
mod attributes;
mod balance;
mod color;
mod css;
mod css_values;
mod elements;
mod entities;
mod html;
mod nesting;
mod plain;
mod policy;
mod settings;
mod tokens;
mod url;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use html::HtmlSanitizer;
pub use plain::plain;
pub use settings::{HtmlSettings, php_map};

/// A value that is fit to store.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cleaned<'a> {
    pub text: Cow<'a, str>,
    /// What was lost, worded to follow the quoted value.
    pub warning: Option<Cow<'static, str>>,
}

impl<'a> Cleaned<'a> {
    fn unchanged(text: &'a str) -> Self {
        Self { text: Cow::Borrowed(text), warning: None }
    }
}

/// Whether `word` is in a space-separated list.
fn listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry == word.as_bytes())
}

fn lowercase(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) { text.to_ascii_lowercase().into() } else { text.into() }
}
