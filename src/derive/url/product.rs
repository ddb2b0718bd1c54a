//! `ProductPageSeoUrlRoute`.

use super::{Presence, Route, Subject, Urls};
use crate::catalog::{Place, Slot, Value, tables};
use crate::derive::findings::Doubt;
use crate::derive::plan::{Basis, Derivation, Scope};
use crate::derive::{Findings, Language, Layout, Link, Part, Referent};

static ROUTE: Route = Route { part: Part::ProductUrls, name: "frontend.detail.page", prefix: "/detail/", list: None };

pub struct ProductUrls {
    urls: Urls<Variable>,
    active: Place,
    visible_in: Slot,
}

enum Variable {
    Id,
    Own(Place),
    Inherited(Place),
    Translated(Slot),
    /// Without any fallback.
    OwnTranslation(Slot),
    ManufacturerName(Link),
}

impl ProductUrls {
    pub fn new(basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        Ok(Self {
            urls: Urls::new(&ROUTE, basis, layout, variable)?,
            active: layout.input("active"),
            visible_in: layout.cell(&tables::PRODUCT_VISIBILITY, "sales_channel_id"),
        })
    }
}

fn variable(name: &str, layout: &mut Layout) -> Option<Variable> {
    Some(match name.strip_prefix("product.")? {
        "id" => Variable::Id,
        "productNumber" => Variable::Own(layout.input("product_number")),
        "ean" => Variable::Inherited(layout.input("ean")),
        "manufacturerNumber" => Variable::Inherited(layout.input("manufacturer_number")),
        "name" => Variable::OwnTranslation(layout.cell(&tables::PRODUCT_TRANSLATION, "name")),
        "translated.name" => Variable::Translated(layout.cell(&tables::PRODUCT_TRANSLATION, "name")),
        "translated.metaTitle" => Variable::Translated(layout.cell(&tables::PRODUCT_TRANSLATION, "meta_title")),
        "manufacturer.translated.name" => {
            let link = Link::Column(layout.input("product_manufacturer_id"));
            Variable::ManufacturerName(layout.look_up(link, Referent::ManufacturerName))
        }
        _ => return None,
    })
}

impl Derivation for ProductUrls {
    fn derive(&self, scope: Scope, findings: &mut Findings) -> Result<(), Doubt> {
        let is_active = scope.product.inherited(self.active).int() == Some(1);
        let visibilities = scope.product.holder(self.visible_in.part).rows(self.visible_in.part);
        let is_visible = |channel| visibilities.iter().any(|row| self.visible_in.of(row).id() == Some(channel));
        self.urls.derive(
            scope.product.own,
            |channel, language| {
                Ok(if is_active && is_visible(channel.id) {
                    Presence::Shown((scope, language))
                } else {
                    Presence::Hidden
                })
            },
            findings,
        )
    }
}

impl Subject<Variable> for (Scope<'_>, Language) {
    fn value(&self, variable: &Variable) -> Option<Value> {
        let (Scope { product, references, .. }, language) = *self;
        let value = match *variable {
            Variable::Id => return Some(Value::Text(product.own.id().into())),
            Variable::Own(place) => product.own.get(place),
            Variable::Inherited(place) => product.inherited(place),
            Variable::Translated(slot) => product.translated(slot, language),
            Variable::OwnTranslation(slot) => product.own.translation(slot, language.id),
            Variable::ManufacturerName(link) => {
                references.translated(Referent::ManufacturerName, *link.ids(product).first()?, language)
            }
        };
        Some(value.clone())
    }
}
