//! The file's columns, and what each row type makes of them.

use crate::catalog::{Reference, Table, tables};
use crate::deputy::Agent;
use crate::mapping::{Field, Kind, Preset};

pub static AGENT: Agent = Agent {
    data_type: "entities_metadata",
    fields: &[
        Field::new("_row_type", Kind::Key),
        Field::new("group_name", Kind::Key),
        Field::new("sorting_type", Kind::Key),
        Field::new("display_type", Kind::Key),
        Field::new("option_name", Kind::Key),
        Field::new("option_position", Kind::Key),
        Field::new("custom_field_set_name", Kind::Key),
        Field::new("custom_field_name", Kind::Key),
        Field::new("custom_field_type", Kind::Key),
        Field::new("manufacturer_name", Kind::Key),
        Field::new("name", Kind::Key).translated(),
        Field::new("description", Kind::Key).translated(),
        Field::new("position", Kind::Key),
        Field::new("filterable", Kind::Key),
        Field::new("color_hex_code", Kind::Key),
        Field::new("link", Kind::Key),
        Field::new("custom_field_set_entities", Kind::Key),
        Field::new("config", Kind::Key),
    ],
    keys: &[
        "_row_type",
        "group_name",
        "option_name",
        "custom_field_set_name",
        "custom_field_name",
        "manufacturer_name",
    ],
    leading: &[],
    omitted: &["name"],
    creates: &[
        Reference::PropertyGroup,
        Reference::PropertyOption,
        Reference::CustomFieldSet,
        Reference::CustomFieldSetRelation,
        Reference::CustomField,
        Reference::Manufacturer,
    ],
    example: &[
        (
            "_row_type",
            &[
                "PROPERTY_GROUP",
                "PROPERTY_GROUP_OPTION",
                "PROPERTY_GROUP_OPTION",
                "CUSTOM_FIELD_SET",
                "CUSTOM_FIELD",
                "MANUFACTURER",
            ],
        ),
        ("group_name", &["Size", "Size", "Size"]),
        ("sorting_type", &["position"]),
        ("display_type", &["text"]),
        ("option_name", &["", "M", "L"]),
        ("option_position", &["", "1", "2"]),
        ("custom_field_set_name", &["", "", "", "technical_data", "technical_data"]),
        ("custom_field_name", &["", "", "", "", "power_in_watts"]),
        ("custom_field_type", &["", "", "", "", "int"]),
        ("manufacturer_name", &["", "", "", "", "", "Nordlicht"]),
        ("link", &["", "", "", "", "", "https://example.com"]),
    ],
    deputy: super::deputy,
};

pub struct RowType {
    pub name: &'static str,
    pub reference: Reference,
    /// The column that names the entity, and the one that names what it belongs to.
    pub key: &'static str,
    pub owner: Option<&'static str>,
    /// The entity's table and that of its translations.
    pub tables: (&'static Table, &'static Table),
    pub fields: &'static [Field],
}

pub const NAME: Field = Field::new("name", Kind::Text).translated().required();
pub const SORTING_TYPE: Field = Field::new("sorting_type", Kind::Choice(&["alphanumeric", "numeric", "position"]))
    .preset(Preset::Text("alphanumeric"));
pub const DISPLAY_TYPE: Field =
    Field::new("display_type", Kind::Choice(&["text", "color", "media", "select"])).preset(Preset::Text("text"));
const CONFIG: Field = Field::new("config", Kind::Json).required();
const CUSTOM_FIELD_TYPES: &[&str] = &[
    "text",
    "html",
    "int",
    "float",
    "number",
    "bool",
    "switch",
    "checkbox",
    "datetime",
    "price",
    "json",
    "select",
    "entity",
    "media",
    "colorpicker",
];

/// Each comes after those that it can belong to.
pub static ROW_TYPES: [RowType; 5] = [
    RowType {
        name: "PROPERTY_GROUP",
        reference: Reference::PropertyGroup,
        key: "group_name",
        owner: None,
        tables: (&tables::PROPERTY_GROUP, &tables::PROPERTY_GROUP_TRANSLATION),
        fields: &[
            NAME,
            SORTING_TYPE,
            DISPLAY_TYPE,
            Field::new("filterable", Kind::Flag).preset(Preset::Int(1)),
            Field::new("position", Kind::ANY_INTEGER).translated().preset(Preset::Int(1)),
            Field::new("description", Kind::Text).translated(),
        ],
    },
    RowType {
        name: "PROPERTY_GROUP_OPTION",
        reference: Reference::PropertyOption,
        key: "option_name",
        owner: Some("group_name"),
        tables: (&tables::PROPERTY_OPTION, &tables::PROPERTY_OPTION_TRANSLATION),
        fields: &[
            NAME,
            Field::new("option_position", Kind::ANY_INTEGER).stored_in("position").translated().preset(Preset::Int(1)),
            Field::new("color_hex_code", Kind::Text),
        ],
    },
    RowType {
        name: "CUSTOM_FIELD_SET",
        reference: Reference::CustomFieldSet,
        key: "custom_field_set_name",
        owner: None,
        tables: (&tables::CUSTOM_FIELD_SET, &tables::CUSTOM_FIELD_SET),
        fields: &[Field::new("position", Kind::ANY_INTEGER).preset(Preset::Int(1)), CONFIG],
    },
    RowType {
        name: "CUSTOM_FIELD",
        reference: Reference::CustomField,
        key: "custom_field_name",
        owner: Some("custom_field_set_name"),
        tables: (&tables::CUSTOM_FIELD, &tables::CUSTOM_FIELD),
        fields: &[
            Field::new("custom_field_type", Kind::Choice(CUSTOM_FIELD_TYPES)).stored_in("type").required().immutable(),
            CONFIG,
        ],
    },
    RowType {
        name: "MANUFACTURER",
        reference: Reference::Manufacturer,
        key: "manufacturer_name",
        owner: None,
        tables: (&tables::MANUFACTURER, &tables::MANUFACTURER_TRANSLATION),
        fields: &[
            NAME,
            Field::new("description", Kind::Html).translated(),
            Field::new("link", Kind::Text).translated(),
        ],
    },
];

/// Before Shopware 6.7, a manufacturer has one link for all languages.
pub static MANUFACTURER_WITH_ONE_LINK: &[Field] =
    &[NAME, Field::new("description", Kind::Html).translated(), Field::new("link", Kind::Text)];
