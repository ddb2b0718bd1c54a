//! The fields that a search can look at.

use serde_json::Value as Json;

use crate::catalog::{Place, Slot, Table, Value, tables};
use crate::derive::findings::Doubt;
use crate::derive::plan::Scope;
use crate::derive::{Edition, Language, Layout, Link, Product, Referent};

pub enum Source {
    Own(Place),
    Inherited(Place),
    Translated(Slot),
    List(Slot),
    CustomField(Slot, String),
    ParentName(Slot),
    /// With the association that Shopware loads for it.
    Names(Link, Referent, &'static str),
}

impl Source {
    /// `None` for a field that we do not know.
    pub fn new(accessor: &str, edition: Edition, layout: &mut Layout) -> Option<Self> {
        let translated = |layout: &mut Layout, column| layout.cell(&tables::PRODUCT_TRANSLATION, column);
        let inherited = |layout: &mut Layout, table: &'static Table| Link::InheritedRows(layout.rows(table));
        let (link, referent, association) = match accessor {
            "productNumber" => return Some(Self::Own(layout.input("product_number"))),
            "ean" => return Some(Self::Inherited(layout.input("ean"))),
            "manufacturerNumber" => return Some(Self::Inherited(layout.input("manufacturer_number"))),
            "name" => return Some(Self::Translated(translated(layout, "name"))),
            "description" => return Some(Self::Translated(translated(layout, "description"))),
            "keywords" => return Some(Self::Translated(translated(layout, "keywords"))),
            "metaTitle" => return Some(Self::Translated(translated(layout, "meta_title"))),
            "metaDescription" => return Some(Self::Translated(translated(layout, "meta_description"))),
            "customSearchKeywords" => return Some(Self::List(translated(layout, "custom_search_keywords"))),
            "parent.name" if edition >= Edition::V6_7_13 => return Some(Self::ParentName(translated(layout, "name"))),
            "manufacturer.name" => {
                (Link::Column(layout.input("product_manufacturer_id")), Referent::ManufacturerName, "manufacturer")
            }
            "categories.name" => (inherited(layout, &tables::PRODUCT_CATEGORY), Referent::CategoryName, "categories"),
            "properties.name" => (inherited(layout, &tables::PRODUCT_PROPERTY), Referent::OptionName, "properties"),
            "options.name" => (Link::OwnRows(layout.rows(&tables::PRODUCT_OPTION)), Referent::OptionName, "options"),
            "tags.name" => (inherited(layout, &tables::PRODUCT_TAG), Referent::TagName, "tags"),
            _ => {
                let name = accessor.strip_prefix("customFields.").filter(|name| !name.contains('.'))?;
                return Some(Self::CustomField(translated(layout, "custom_fields"), name.into()));
            }
        };
        Some(Self::Names(layout.look_up(link, referent), referent, association))
    }

    pub fn is_association(&self) -> bool {
        matches!(self, Self::Names(..))
    }

    pub fn is_to_many(&self) -> bool {
        matches!(self, Self::Names(Link::InheritedRows(_) | Link::OwnRows(_), ..))
    }

    pub fn loads(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Names(.., own), Self::Names(.., other)) if own == other)
    }

    /// Whether this field makes Shopware load the product in a language. No to-many association does.
    pub fn matches(&self, scope: Scope, language: Language, edition: Edition) -> bool {
        let Self::Names(link @ Link::Column(_), referent, _) = *self else { return false };
        let is_translated = |&id| scope.references.get(referent, id, language.id).is_some();
        link.ids(scope.product).first().map_or(edition >= Edition::V6_7, is_translated)
    }

    /// The product is `loaded` in one language, and may be `indexed` for another.
    pub fn values(&self, scope: Scope, loaded: Language, indexed: Language) -> Result<Vec<String>, Doubt> {
        let product = scope.product;
        let text = |value: &Value| value.text().map(String::from);
        let single = match *self {
            Self::Own(place) => product.own.get(place),
            Self::Inherited(place) => product.inherited(place),
            Self::Translated(slot) => product.translated(slot, loaded),
            Self::ParentName(slot) => {
                product.parent.map_or(&Value::Null, |own| Product { own, parent: None }.translated(slot, indexed))
            }
            Self::List(slot) => return texts(product.translated(slot, loaded).json().unwrap_or_default()),
            // With inheritance, the hydrator merges these across the family, but not across languages.
            Self::CustomField(slot, ref name) => {
                let value_of = |fields: &Value| Some(fields.json::<Json>()?.get_mut(name)?.take());
                let mut values = product.lineage().filter_map(|member| value_of(member.translation(slot, loaded.id)));
                let values = texts(values.find(|value| !value.is_null()).unwrap_or_default())?;
                return if values.iter().any(|it| looks_like_a_date(it)) { Err(UNUSUAL_VALUE) } else { Ok(values) };
            }
            Self::Names(link, referent, _) => {
                let names = link.ids(product).into_iter().map(|id| scope.references.translated(referent, id, loaded));
                return Ok(names.filter_map(text).collect());
            }
        };
        Ok(text(single).into_iter().collect())
    }
}

const UNUSUAL_VALUE: Doubt = "a searched field holds something other than text and whole numbers";

fn texts(value: Json) -> Result<Vec<String>, Doubt> {
    let text = |item: Json| match item {
        Json::String(text) => Ok(text),
        Json::Null | Json::Bool(false) => Ok(String::new()),
        Json::Bool(true) => Ok("1".into()),
        Json::Number(number) if number.is_i64() => Ok(number.to_string()),
        _ => Err(UNUSUAL_VALUE),
    };
    match value {
        Json::Array(items) => items.into_iter().map(text).collect(),
        single => Ok(vec![text(single)?]),
    }
}

/// The DAL reformats the value of a date field when it loads it.
fn looks_like_a_date(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', _, _, _, b'-', _, _, b'-', ..])
}
