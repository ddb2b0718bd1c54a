//! The shop's `shopware.html_sanitizer` configuration.

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};
use serde_json::{Map, Value, json};

/// `shop.html` of the request. What is left out is as in a fresh shop.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HtmlSettings {
    pub(super) enabled: bool,
    pub(super) decode_entities: bool,
    purifier_version: Option<String>,
    #[serde(deserialize_with = "php_map")]
    sets: HashMap<String, Set>,
    #[serde(deserialize_with = "php_map")]
    fields: HashMap<String, Field>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Set {
    pub tags: Vec<String>,
    pub attributes: Vec<String>,
    pub custom_attributes: Vec<CustomAttributes>,
    pub custom_tags: Vec<CustomTag>,
    #[serde(deserialize_with = "php_map")]
    options: Map<String, Value>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct CustomAttributes {
    pub tags: Vec<String>,
    pub attributes: Vec<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct CustomTag {
    pub tag: String,
    #[serde(rename = "type")]
    pub level: Option<String>,
    pub contents: Option<String>,
    pub attr_collections: Vec<String>,
    pub attributes: Vec<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct Field {
    sets: Option<Vec<String>>,
}

/// PHP encodes an empty map as `[]`.
pub fn php_map<'de, D: Deserializer<'de>, M: DeserializeOwned + Default>(deserializer: D) -> Result<M, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(M::default()),
        Value::Array(list) if list.is_empty() => Ok(M::default()),
        map => M::deserialize(map).map_err(D::Error::custom),
    }
}

impl HtmlSettings {
    pub(super) fn sets_of(&self, field: &str) -> Vec<&Set> {
        match self.fields.get(field).and_then(|field| field.sets.as_ref()) {
            Some(names) => names.iter().filter_map(|name| self.sets.get(name)).collect(),
            None => self.sets.get("basic").into_iter().collect(),
        }
    }

    /// HTMLPurifier 4.19 stopped limiting the size of images and learned the CSS property `direction`.
    pub(super) fn has_purifier_4_19(&self) -> bool {
        let numbers = self.purifier_version.iter().flat_map(|version| version.split('.'));
        numbers.map_while(|number| number.parse::<u32>().ok()).ge([4, 19])
    }
}

/// The HTMLPurifier options of a field's sets. A later set wins.
pub struct Options<'a>(pub &'a [&'a Set]);

impl Options<'_> {
    pub fn get(&self, key: &str) -> Option<&Value> {
        let option = self.0.iter().rev().find_map(|set| set.options.get(key))?;
        // Symfony unwraps a lone `value`, but not `values`.
        Some(option.get("value").or(option.get("values")).unwrap_or(option))
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value == true || value == 1 || listed_as_on(value))
    }

    pub fn text(&self, key: &str) -> Option<String> {
        match self.get(key)? {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        Some(match self.get(key)? {
            Value::Array(items) => items.iter().filter_map(Value::as_str).map(String::from).collect(),
            Value::Object(lookup) => lookup.keys().cloned().collect(),
            Value::String(items) => items.split([',', '\n']).map(|item| item.trim().to_owned()).collect(),
            _ => return None,
        })
    }
}

fn listed_as_on(value: &Value) -> bool {
    matches!(value.as_str(), Some("on" | "true" | "1"))
}

const BASIC_TAGS: &str = "a abbr acronym address b bdo big blockquote br caption center cite code col colgroup dd del \
    dfn dir div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd li menu ol p pre q s samp small span strike strong \
    sub sup table tbody td tfoot th thead tr tt u ul var";
const BASIC_ATTRIBUTES: &str = "align alt bgcolor border cellpadding cellspacing cite class clear color colspan dir \
    face frame height href id lang name noshade nowrap rel rev rowspan scope size span src start style summary target \
    title type valign value width";
const HTML5_TAGS: &str = "article aside audio bdi canvas datalist details dialog embed figcaption figure footer header \
    input main mark meter nav output progress rp rt ruby section source summary svg time track video wbr";
const HTML5_ATTRIBUTES: &str = "accept autocomplete autofocus autoplay checked controls datetime default disabled for \
    formaction formenctype formmethod formnovalidate formtarget high kind label list loop low max maxlength media min \
    minlength multiple muted open optimum pattern placeholder poster preload readonly required srclang step type value";

impl Default for HtmlSettings {
    fn default() -> Self {
        let words = |list: &str| list.split(' ').map(String::from).collect();
        let set = |tags, attributes| Set { tags: words(tags), attributes: words(attributes), ..Set::default() };
        let options = Map::from_iter([
            ("Attr.AllowedFrameTargets".into(), json!(["_blank", "_self", "_parent", "_top"])),
            ("Attr.AllowedRel".into(), json!(["nofollow", "print"])),
            ("Attr.EnableID".into(), json!(true)),
        ]);
        Self {
            enabled: true,
            decode_entities: false,
            purifier_version: None,
            sets: HashMap::from_iter([
                ("basic".into(), Set { options, ..set(BASIC_TAGS, BASIC_ATTRIBUTES) }),
                ("media".into(), set("img", "src alt")),
                ("HTML5".into(), set(HTML5_TAGS, HTML5_ATTRIBUTES)),
            ]),
            fields: HashMap::from_iter([
                ("product_translation.description".into(), Field { sets: Some(words("basic media HTML5")) }),
                ("product_translation.descriptionTeaser".into(), Field { sets: Some(Vec::new()) }),
            ]),
        }
    }
}
