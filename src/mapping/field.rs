use crate::catalog::price::{self, Side};
use crate::catalog::{Reference, Value};
use crate::source::Role;

/// A column that a file may have. Parsing, comparing and writing all follow from this declaration.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub kind: Kind,
    /// Where it is stored. The live schema gives its limits.
    pub column: &'static str,
    pub translated: bool,
    /// What a new entity gets for a blank cell, and what `__CLEAR__` restores.
    pub preset: Option<Preset>,
    /// Whether `__CLEAR__` is refused.
    pub required: bool,
    /// Whether a variant takes its parent's value while it has none, so that neither of the above applies to it.
    pub inherited: bool,
    /// Whether Shopware refuses to change it after the insert.
    pub immutable: bool,
    /// Whether an indexer owns it, so that only a new entity takes the cell.
    pub derived: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Read by the deputy itself, mostly to tell which entity a row is about.
    Key,
    Text,
    /// Text that is often all digits, which spreadsheets turn into numbers.
    Identifier,
    Html,
    Flag,
    Integer {
        min: i64,
    },
    Decimal,
    Time,
    Choice(&'static [&'static str]),
    Reference(Reference),
    /// A list that is stored as a JSON array.
    TextList,
    /// A JSON object or list.
    Json,
    Conditions,
    VariantOptions,
    Tax,
    /// Takes a currency: `price.USD`.
    Price(price::Role, Side),
    Tiers,
    Categories,
    Visibility,
    Tags,
    Properties,
    /// Takes a name: `property.Color`.
    PropertyGroup,
    CustomFields,
    /// Takes a name: `custom.care` or `custom_care`.
    CustomField,
    /// Images and their texts, which have a pass of their own.
    Media,
}

#[derive(Debug, Clone, Copy)]
pub enum Preset {
    Int(i64),
    Text(&'static str),
}

impl From<Preset> for Value {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Int(int) => int.into(),
            Preset::Text(text) => text.into(),
        }
    }
}

impl Field {
    pub const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            aliases: &[],
            kind,
            column: name,
            translated: false,
            preset: None,
            required: false,
            inherited: true,
            immutable: false,
            derived: false,
        }
    }

    /// What its cells are to a format with types and lists of its own.
    pub fn role(&self) -> Role {
        match (self.kind, self.name) {
            // Where a file has several kinds of rows, its deputy reads all columns itself.
            (Kind::Key, "config" | "custom_field_value") => Role::Json,
            (Kind::Key, "custom_field_set_entities" | "cross_selling_products") => Role::List,
            (Kind::Decimal | Kind::Tax | Kind::Price(..), _) => Role::Amount,
            (Kind::Key | Kind::Text | Kind::Identifier | Kind::Html | Kind::Choice(_) | Kind::Reference(_), _) => {
                Role::Single
            }
            (Kind::Media, name) if !name.starts_with("media") => Role::Single,
            (Kind::Flag | Kind::Integer { .. } | Kind::Time, _) => Role::Single,
            (Kind::Json | Kind::Conditions | Kind::Tiers | Kind::CustomFields | Kind::CustomField, _) => Role::Json,
            _ => Role::List,
        }
    }

    /// The `alt` or `title` of a media.
    pub const fn caption(name: &'static str, column: &'static str) -> Self {
        Self::new(name, Kind::Media).stored_in(column).translated()
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn stored_in(self, column: &'static str) -> Self {
        Self { column, ..self }
    }

    pub const fn translated(self) -> Self {
        Self { translated: true, ..self }
    }

    pub const fn preset(self, preset: Preset) -> Self {
        Self { preset: Some(preset), ..self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn not_inherited(self) -> Self {
        Self { inherited: false, ..self }
    }

    pub const fn derived(self) -> Self {
        Self { derived: true, ..self }
    }

    pub const fn immutable(self) -> Self {
        Self { immutable: true, ..self }
    }
}

impl Kind {
    pub const ANY_INTEGER: Self = Self::Integer { min: i64::MIN };

    /// Whether its header needs a name after the dot.
    pub fn takes_name(self) -> bool {
        matches!(self, Self::PropertyGroup | Self::CustomField)
    }

    /// The names that its cells are looked up among.
    pub fn references(&self) -> &[Reference] {
        match self {
            Self::Reference(reference) => std::slice::from_ref(reference),
            Self::Tax | Self::Price(..) => &[Reference::Tax],
            Self::Tiers => &[Reference::Tax, Reference::Rule],
            Self::Categories => &[Reference::Category],
            Self::Visibility => &[Reference::SalesChannel],
            Self::Tags => &[Reference::Tag],
            Self::Properties | Self::PropertyGroup | Self::VariantOptions => {
                &[Reference::PropertyGroup, Reference::PropertyOption]
            }
            Self::CustomFields | Self::CustomField => {
                // The tax is for fields that hold a price.
                &[Reference::CustomField, Reference::CustomFieldSet, Reference::CustomFieldSetRelation, Reference::Tax]
            }
            _ => &[],
        }
    }
}
