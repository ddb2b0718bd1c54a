//! `VariantListingUpdater`: a listing shows one product of each display group.

use openssl::hash::{MessageDigest, hash};
use serde::Deserialize;

use super::prelude::*;
use crate::catalog::Id;
use crate::derive::php::is_truthy;

pub struct DisplayGroups {
    config: Place,
    options: Link,
    group: Output,
    edition: Edition,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Config {
    main_variant_id: serde_json::Value,
    display_parent: serde_json::Value,
    configurator_group_config: Option<Vec<Group>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Group {
    id: Id,
    expression_for_listings: Option<bool>,
}

impl DisplayGroups {
    pub fn new(basis: Basis, layout: &mut Layout) -> Self {
        let options = Link::OwnRows(layout.rows(&tables::PRODUCT_OPTION));
        Self {
            config: layout.input("variant_listing_config"),
            options: layout.look_up(options, Referent::OptionGroup),
            group: layout.output("display_group"),
            edition: basis.edition,
        }
    }

    /// The property groups whose options each get a place in listings.
    fn expanded_groups(&self, root: Product) -> Result<Vec<Id>, Doubt> {
        let config = match root.own.get(self.config) {
            Value::Null => Config::default(),
            stored => stored.json().ok_or("the variant listing is configured in an unusual form")?,
        };
        let is_single = is_truthy(&config.main_variant_id) || is_truthy(&config.display_parent);
        let groups = config.configurator_group_config.into_iter().flatten();
        Ok(groups.filter(|group| !is_single && group.expression_for_listings == Some(true)).map(|it| it.id).collect())
    }

    fn digest(&self, text: &str) -> Result<Value, Doubt> {
        let bytes = match self.edition {
            Edition::V6_6 => hash(MessageDigest::md5(), text.as_bytes()).map_err(|_| "OpenSSL refuses MD5")?.to_vec(),
            _ => openssl::sha::sha256(text.as_bytes()).to_vec(),
        };
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Ok(Value::Text(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()))
    }

    fn expanded(&self, variant: Product, groups: &[Id], scope: Scope) -> Result<Value, Doubt> {
        let (options, mut text) = (self.options.ids(variant), scope.product.own.id().to_string());
        for &group in groups {
            let mut chosen =
                options.iter().filter(|&&it| scope.references.id(Referent::OptionGroup, it) == Some(group));
            match (chosen.next(), chosen.next()) {
                (None, _) => return Ok(Value::Null),
                (Some(option), None) => text += &option.to_string(),
                _ => return Err("a variant has two options of one group"),
            }
        }
        self.digest(&text)
    }
}

impl Derivation for DisplayGroups {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let root = scope.product.own;
        let shared = self.digest(&root.id().to_string().to_ascii_uppercase())?;
        if scope.variants.is_empty() {
            findings.set(root, self.group, shared);
            return Ok(());
        }
        findings.set(root, self.group, Value::Null);
        let groups = self.expanded_groups(scope.product)?;
        for variant in scope.variants() {
            let group = if groups.is_empty() { shared.clone() } else { self.expanded(variant, &groups, scope)? };
            findings.set(variant.own, self.group, group);
        }
        Ok(())
    }
}
