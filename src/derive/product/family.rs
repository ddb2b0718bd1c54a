//! What a root stores about its whole family: `ChildCountUpdater` and `RatingAverageUpdater`.

use super::prelude::*;

pub struct VariantCount(Output);

impl VariantCount {
    pub fn new(layout: &mut Layout) -> Self {
        Self(layout.output("child_count"))
    }
}

impl Derivation for VariantCount {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        findings.set(scope.product.own, self.0, scope.variants.len() as i64);
        Ok(())
    }
}

/// Releases weigh reviews differently, and an import writes none. So we only vouch for families without any.
pub struct Rating {
    reviews: PartId,
    average: Output,
}

impl Rating {
    pub fn new(layout: &mut Layout) -> Self {
        Self { reviews: layout.rows(&tables::PRODUCT_REVIEW), average: layout.output("rating_average") }
    }
}

impl Derivation for Rating {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let family = || [&scope.product.own].into_iter().chain(scope.variants).filter(|member| !member.is_new);
        if family().any(|member| !member.rows(self.reviews).is_empty()) {
            return Err("the product has reviews");
        }
        family().for_each(|member| findings.set(member, self.average, Value::Null));
        Ok(())
    }
}
