//! `ProductDescriptionTeaserBuilder`: the start of each description, without tags.

use super::prelude::*;
use crate::catalog::Slot;
use crate::catalog::text::HtmlSanitizer;

const COLUMN: &str = "description_teaser";
const MAX_LENGTH: usize = 512;

pub struct Teaser {
    description: Slot,
    teaser: Slot,
    sanitizer: HtmlSanitizer,
}

impl Teaser {
    pub fn new(basis: Basis, layout: &mut Layout) -> Self {
        Self {
            description: layout.cell(&tables::PRODUCT_TRANSLATION, "description"),
            teaser: layout.output_cell(&tables::PRODUCT_TRANSLATION, COLUMN),
            sanitizer: HtmlSanitizer::new(basis.html, "product_translation.descriptionTeaser"),
        }
    }
}

impl Derivation for Teaser {
    fn derive(&self, Scope { product: Product { own, .. }, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        for language in own.keys(self.description.part) {
            let cleaned = own.get(self.description.at(language)).text().map(|html| self.sanitizer.text_of(html));
            let cleaned = cleaned.transpose().map_err(|_| "the description's HTML is nested too deep")?;
            let teaser = cleaned.map_or(Value::Null, |it| Value::Text(it.chars().take(MAX_LENGTH).collect()));
            if *own.get(self.teaser.at(language)) != teaser {
                findings.edit(&tables::PRODUCT_TRANSLATION, (own.id(), language), COLUMN, teaser);
            }
        }
        Ok(())
    }
}
