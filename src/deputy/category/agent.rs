use crate::catalog::Reference;
use crate::deputy::Agent;
use crate::mapping::{Field, Kind, Preset};

pub static AGENT: Agent = Agent {
    data_type: "category",
    fields: &[
        Field::new("category_path", Kind::Key),
        Field::new("active", Kind::Flag).preset(Preset::Int(1)).required(),
        Field::new("visible", Kind::Flag).preset(Preset::Int(1)).required(),
        Field::new("type", Kind::Choice(&["page", "link", "folder"])).preset(Preset::Text("page")).required(),
        Field::new("image", Kind::Media),
        Field::new("description", Kind::Html).translated(),
        Field::new("meta_title", Kind::Text).translated(),
        Field::new("meta_description", Kind::Text).translated(),
        Field::new("keywords", Kind::Text).translated(),
        Field::new("name", Kind::Text).translated().required(),
        Field::new("external_link", Kind::Text).translated(),
        Field::new("custom_fields", Kind::CustomFields).translated(),
        Field::new("custom", Kind::CustomField).stored_in("custom_fields").translated(),
        Field::caption("image_alt", "alt"),
        Field::caption("image_title", "title"),
    ],
    keys: &["category_path"],
    leading: &[],
    omitted: &["name"],
    creates: &[Reference::Category],
    example: &[
        ("category_path", &["Clothing", "Clothing > Shirts", "Clothing > Jackets", "Kitchen"]),
        ("active", &["1", "1", "1", "1"]),
        ("visible", &["1", "1", "0", "1"]),
        ("type", &["page", "page", "page", "page"]),
        ("description", &["<p>For each day.</p>", "", "", "<p>Tools for coffee.</p>"]),
        ("meta_title", &["Clothing", "Shirts", "Jackets", "Kitchen"]),
    ],
    deputy: super::deputy,
};
