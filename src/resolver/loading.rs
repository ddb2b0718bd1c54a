//! Reads the names of each kind that a file refers to.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Detail, Directory, Entry, Resolver};
use crate::catalog::category::Forest;
use crate::catalog::custom_field::FieldType;
use crate::catalog::{Id, Reference, Rows, Value};
use crate::channel::{Backend, Select};
use crate::error::Result;
use crate::run::Options;

/// The scope of names that count only where no main name fits, such as a delivery time's in another language.
pub const OTHER_NAMES: Id = Id([0xff; 16]);

impl Resolver {
    pub fn load(
        references: BTreeSet<Reference>,
        own: &'static [Reference],
        options: &Options,
        backend: &mut dyn Backend,
    ) -> Result<Self> {
        let mut resolver = Self {
            known: Directory::default(),
            drafts: Default::default(),
            forest: Forest::default(),
            references: references.clone(),
            own,
            options: options.clone(),
        };
        for reference in references {
            resolver.read(reference, backend)?;
        }
        Ok(resolver)
    }

    /// Catches up with what others have created and deleted, and forgets all drafts.
    pub fn reload(&mut self, backend: &mut dyn Backend) -> Result<()> {
        *self = Self::load(self.references.clone(), self.own, &self.options, backend)?;
        Ok(())
    }

    fn read(&mut self, reference: Reference, backend: &mut dyn Backend) -> Result<()> {
        let table = reference.table();
        let own = |columns: &[&'static str]| Select::new(table, columns.iter().copied());
        let translation = |column: &'static str| {
            Select::new(format!("{table}_translation"), [format!("{table}_id"), column.into(), "language_id".into()])
        };
        let in_system_language = |column| translation(column).with("language_id", Id::SYSTEM_LANGUAGE);
        let mut scopes = Rows::new(2);
        let names = match reference {
            Reference::Tag | Reference::Rule | Reference::CustomFieldSet => own(&["id", "name"]),
            Reference::Tax => own(&["id", "name", "tax_rate"]),
            Reference::CustomField => own(&["id", "name", "type", "config"]),
            Reference::CustomFieldSetRelation => {
                scopes = backend.select(own(&["id", "set_id"]))?;
                own(&["id", "entity_name"])
            }
            Reference::Category => {
                scopes = backend.select(own(&["id", "parent_id", "after_category_id"]))?;
                self.forest = Forest::new(scopes.iter().map(|row| (id(&row[1]), (id(&row[0]), row[2].id()))));
                in_system_language("name")
            }
            Reference::PropertyOption => {
                scopes = backend.select(own(&["id", "property_group_id"]))?;
                in_system_language("name")
            }
            Reference::Unit => in_system_language("short_code"),
            _ => in_system_language("name"),
        };
        let mut scopes: HashMap<Id, Id> = scopes.iter().map(|row| (id(&row[0]), id(&row[1]))).collect();
        for row in backend.select(names)?.iter() {
            let mut detail = Detail::None;
            if reference == Reference::CustomField {
                detail = Detail::CustomField(FieldType::stored(text(&row[2]), &row[3].json().unwrap_or_default()));
            } else if reference == Reference::Tax {
                self.known.taxes.push((id(&row[0]), row[2].decimal().unwrap_or_default().normalize()));
            }
            let scope = scopes.remove(&id(&row[0])).unwrap_or_default();
            self.known.add(id(&row[0]), Entry { reference, scope, name: text(&row[1]).into(), detail });
        }
        // A category without a name still holds its tree together.
        for (id, scope) in scopes {
            self.known.add(id, Entry { reference, scope, name: "".into(), detail: Detail::None });
        }
        let other_names: &[_] = match reference {
            Reference::Unit => &["short_code", "name"],
            Reference::DeliveryTime | Reference::SalesChannel => &["name"],
            _ => &[],
        };
        for column in other_names {
            for row in backend.select(translation(column))?.iter() {
                self.known.add_name(id(&row[0]), reference, OTHER_NAMES, text(&row[1]));
            }
        }
        Ok(())
    }
}

fn id(value: &Value) -> Id {
    value.id().unwrap_or_default()
}

fn text(value: &Value) -> &str {
    value.text().unwrap_or_default()
}
