//! A rule's conditions, in the form that the rule builder shows: OR, then AND, then the rest.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Id;

const OR: &str = "orContainer";
const AND: &str = "andContainer";
const ALWAYS: &str = "alwaysValid";
/// MySQL cascades a delete through at most 15 levels.
pub const MAX_DEPTH: usize = 12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a condition with a type")]
pub struct Condition {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub value: Json,
    /// Of a condition that an app provides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script_id: Option<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Condition>,
}

impl Condition {
    /// From a tree, or from a list of conditions that must all hold.
    pub fn read(text: &str) -> Result<Self, String> {
        let conditions = match text.trim_start().starts_with('[') {
            true => serde_json::from_str(text),
            false => serde_json::from_str(text).map(|tree| vec![tree]),
        };
        conditions.map(Self::all_of).map_err(|cause| format!("is not a JSON tree or list of conditions: {cause}"))
    }

    pub fn all_of(mut conditions: Vec<Self>) -> Self {
        let grouped = |it: Self| if it.kind == AND { it } else { Self::container(AND, vec![it]) };
        conditions.iter_mut().for_each(Self::tidy);
        let alternatives = match &mut conditions[..] {
            [] => vec![Self::container(ALWAYS, Vec::new())],
            [only] if only.kind == OR => std::mem::take(&mut only.children),
            [_] => conditions,
            _ => vec![Self::container(AND, conditions)],
        };
        Self::container(OR, alternatives.into_iter().map(grouped).collect())
    }

    /// The shortest text that reads as this tree.
    pub fn text(&self) -> String {
        let text = match &self.children[..] {
            [all] if all.children.is_empty() || all.children.iter().any(|it| !it.children.is_empty()) => {
                serde_json::to_string(self)
            }
            [all] if all.same_as(&Self::all_of(Vec::new()).children[0]) => Ok("[]".into()),
            [all] => serde_json::to_string(&all.children),
            _ => serde_json::to_string(self),
        };
        text.unwrap_or_default()
    }

    pub fn same_as(&self, other: &Self) -> bool {
        (&self.kind, self.script_id, self.children.len()) == (&other.kind, other.script_id, other.children.len())
            && same_json(&self.value, &other.value)
            && self.children.iter().zip(&other.children).all(|(own, other)| own.same_as(other))
    }

    /// What can be told without Shopware's rule classes.
    pub fn check(&self, depth: usize) -> Result<(), String> {
        let (kind, is_container) = (&self.kind, self.kind.ends_with("Container"));
        match () {
            () if depth >= MAX_DEPTH => Err(format!("is nested deeper than {MAX_DEPTH} levels")),
            () if kind.trim().is_empty() => Err("has a condition without a type".into()),
            () if is_container && self.children.is_empty() => Err(format!("has no condition in its {kind}")),
            () if !self.value.is_object() && !self.value.is_null() => {
                Err(format!("has a value for {kind} that is not a JSON object"))
            }
            () => self.children.iter().try_for_each(|child| child.check(depth + 1)),
        }
    }

    /// Each condition of the tree, without its children.
    pub fn flattened(&self) -> Vec<Json> {
        let own = serde_json::json!({"type": self.kind, "value": self.value, "scriptId": self.script_id, "children": self.children.len()});
        [own].into_iter().chain(self.children.iter().flat_map(Self::flattened)).collect()
    }

    fn container(kind: &str, children: Vec<Self>) -> Self {
        Self { kind: kind.into(), children, ..Self::default() }
    }

    fn tidy(&mut self) {
        // PHP encodes an empty object as a list.
        if self.value.as_object().is_some_and(Map::is_empty) || self.value.as_array().is_some_and(Vec::is_empty) {
            self.value = Json::Null;
        }
        self.value.sort_all_objects();
        self.children.iter_mut().for_each(Self::tidy);
    }
}

/// Takes 100 and 100.0 as equal.
fn same_json(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_json(a, b)),
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_json(a, b)))
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_becomes_or_over_and() {
        let list = r#"[{"type":"a","value":{"x":1}}]"#;
        for given in [
            r#"{"type":"a","value":{"x":1}}"#,
            r#"{"type":"andContainer","value":[],"children":[{"type":"a","value":{"x":1}}]}"#,
            r#"{"type":"orContainer","children":[{"type":"a","value":{"x":1}}]}"#,
        ] {
            let tree = Condition::read(given).unwrap();
            assert_eq!((&*tree.kind, &*tree.children[0].kind, &*tree.text()), (OR, AND, list));
        }
        assert_eq!(Condition::read("[]").unwrap().text(), "[]");
    }
}
