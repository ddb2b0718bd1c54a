//! What it takes to create a product.

use crate::catalog::{Entity, Id, PartId, Place, Shape, tables};
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::deputy::facet::Presets;
use crate::error::Result;

pub struct Founding {
    presets: Presets,
    number: Place,
    name: Place,
    price: Place,
    tax: Place,
    active: Place,
    available: Place,
    /// Physical or digital, where the schema has that.
    kind: Option<Place>,
    visibilities: Option<PartId>,
}

impl Founding {
    pub fn new(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Option<Self>> {
        let makes_roots =
            blueprint.column("name").is_some() && blueprint.columns.iter().any(|it| it.field.column == "price");
        if !makes_roots && blueprint.column("parent_product_number").or(blueprint.column("parent_id")).is_none() {
            return Ok(None);
        }
        let has_kind = blueprint.backend.describe(tables::PRODUCT.name)?.column("type").is_some();
        let presets = Presets::new(blueprint, layout)?;
        let shape = &mut layout.shape;
        let [number, price, tax, active, available] =
            ["product_number", "price", "tax_id", "active", "available_stock"].map(|name| shape.place(name));
        let translation = shape.part(&tables::PRODUCT_TRANSLATION);
        Ok(Some(Self {
            presets,
            number,
            name: shape.slot(translation, "name").at(Id::SYSTEM_LANGUAGE),
            price,
            tax,
            active,
            available,
            kind: has_kind.then(|| shape.place("type")),
            visibilities: shape.parts().find(|(_, part)| *part.table == tables::PRODUCT_VISIBILITY).map(|(id, _)| id),
        }))
    }

    /// The product before its row is applied.
    pub fn begin(&self, (id, number): (Id, &str), parent: Option<&Entity>, shape: &Shape) -> Entity {
        let mut product = Entity::blank(shape, id);
        product.set(self.number, number);
        self.presets.apply(&mut product, parent.is_some());
        if let Some((kind, parent)) = self.kind.zip(parent).filter(|(kind, parent)| !parent.get(*kind).is_null()) {
            product.set(kind, parent.get(kind).clone());
        }
        product
    }

    /// After the row of a root is applied.
    pub fn complete(&self, edit: &mut Edit) -> Result<(), String> {
        let required = [(self.name, "name"), (self.price, "price"), (self.tax, "tax_rate")];
        let missing = required.into_iter().filter(|(place, _)| edit.entity.get(*place).is_null());
        let missing: Vec<&str> = missing.map(|(_, name)| name).collect();
        if !missing.is_empty() {
            return Err(Self::lacking(&missing));
        }
        if self.visibilities.is_none_or(|part| edit.entity.rows(part).is_empty()) {
            edit.accepted.notices.push("new products without a visibility do not show in any sales channel");
        }
        Ok(())
    }

    /// A parent that the shop and the file lack. It is inactive until someone fills it in.
    pub fn begin_stub(&self, number: &str, tax: Option<Id>, shape: &Shape) -> Entity {
        let mut stub = self.begin((Id::generate(), number), None, shape);
        stub.set(self.name, number);
        stub.set(self.tax, tax);
        stub.set(self.active, 0);
        stub.set(self.available, 0);
        stub
    }

    /// Takes what a root must have from the first variant.
    pub fn complete_stub(&self, stub: &mut Entity, variant: &Entity) -> Result<(), String> {
        for place in [self.name, self.price, self.tax]
            .into_iter()
            .chain(self.kind)
            .filter(|&place| !variant.get(place).is_null())
        {
            stub.set(place, variant.get(place).clone());
        }
        match [self.price, self.tax].map(|place| stub.get(place).is_null()) {
            [false, false] => Ok(()),
            _ => Err("is not in the shop, and to create it this row needs a price and a tax".into()),
        }
    }

    pub fn lacking(columns: &[&str]) -> String {
        format!("is not in the shop, and a new product needs {}", columns.join(" and "))
    }
}
