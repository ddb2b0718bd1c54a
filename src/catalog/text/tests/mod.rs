mod html;
mod plain;
mod properties;
mod settings;

use serde_json::Value;

use super::{HtmlSanitizer, HtmlSettings};

const PRODUCT: &str = "product_translation.description";

fn sanitizer(settings: Value) -> HtmlSanitizer {
    HtmlSanitizer::new(&serde_json::from_value::<HtmlSettings>(settings).unwrap(), PRODUCT)
}

fn default_sanitizer() -> HtmlSanitizer {
    HtmlSanitizer::new(&HtmlSettings::default(), PRODUCT)
}

#[track_caller]
fn assert_cleans(sanitizer: &HtmlSanitizer, cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(sanitizer.clean(html).unwrap().text, *expected, "{html}");
        assert_eq!(sanitizer.clean(expected).unwrap().text, *expected, "{html}, cleaned twice");
    }
}
