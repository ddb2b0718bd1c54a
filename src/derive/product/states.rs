//! `StatesUpdater`.

use super::prelude::*;

pub struct States {
    downloads: PartId,
    states: Output,
    /// From 6.7.
    kind: Option<Output>,
}

impl States {
    pub fn new(basis: Basis, layout: &mut Layout) -> Self {
        let kind = (basis.edition >= Edition::V6_7 && basis.facts.product_has("type")).then(|| {
            layout.input("type");
            layout.output("type")
        });
        Self { downloads: layout.rows(&tables::PRODUCT_DOWNLOAD), states: layout.output("states"), kind }
    }
}

impl Derivation for States {
    fn derive(&self, Scope { product: Product { own, .. }, .. }: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let (kind, state) = match self.kind.and_then(|kind| own.get(kind.place).text()) {
            None | Some("physical") if own.rows(self.downloads).is_empty() => ("physical", "is-physical"),
            None | Some("physical" | "digital") => ("digital", "is-download"),
            Some(_) => return Ok(()),
        };
        let stored: Vec<String> = own.get(self.states.place).json().unwrap_or_default();
        if stored.iter().all(|known| known != state) {
            findings.set(own, self.states, Value::from_json(&[state]));
            self.kind.into_iter().for_each(|output| findings.set(own, output, kind));
        }
        Ok(())
    }
}
