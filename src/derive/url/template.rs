//! The little of Twig that simple URL templates use: variables, `lower` and `upper`, `if`, and a loop over the
//! breadcrumb.

use super::slug::Slugger;
use crate::catalog::Value;
use crate::derive::php::is_filled;

/// `V` stands for a variable of the product or category.
pub struct Template<V>(Vec<Node<V>>);

enum Node<V> {
    Text(String),
    /// `None` is the loop's item.
    Print(Option<V>, Option<Case>),
    If(V, Vec<Node<V>>, Vec<Node<V>>),
    Each(Vec<Node<V>>),
}

#[derive(Clone, Copy)]
enum Case {
    Lower,
    Upper,
}

/// What a template is rendered with.
pub trait Subject<V> {
    /// `None` where Twig would fail, as on a field of something that is not set.
    fn value(&self, variable: &V) -> Option<Value>;

    fn breadcrumb(&self) -> &[&str] {
        &[]
    }
}

impl<V> Template<V> {
    /// `None` if the template is beyond us. `list` is the one variable that it may loop over.
    pub fn parse(source: &str, list: Option<&str>, variable: &mut dyn FnMut(&str) -> Option<V>) -> Option<Self> {
        let (nodes, end) = Parser { rest: source.trim(), list, item: None, variable }.nodes()?;
        end.is_empty().then_some(Self(nodes))
    }

    pub fn render(&self, subject: &impl Subject<V>, slugger: &Slugger) -> Option<String> {
        let mut path = String::new();
        render(&self.0, "", subject, slugger, &mut path)?;
        Some(path)
    }
}

fn render<V>(
    nodes: &[Node<V>],
    item: &str,
    subject: &impl Subject<V>,
    slugger: &Slugger,
    path: &mut String,
) -> Option<()> {
    for node in nodes {
        match node {
            Node::Text(text) => path.push_str(text),
            Node::Print(variable, case) => {
                let value = variable.as_ref().map_or_else(|| Some(item.into()), |variable| subject.value(variable))?;
                if value.is_null() && case.is_none() && slugger.refuses_null {
                    return None;
                }
                let text = value.text().unwrap_or_default();
                path.push_str(&slugger.slug(&match case {
                    None => text.into(),
                    Some(Case::Lower) => slugger.lowercase.apply(text),
                    Some(Case::Upper) => text.to_uppercase(),
                }));
            }
            Node::If(condition, then, otherwise) => {
                let branch = if subject.value(condition)?.text().is_some_and(is_filled) { then } else { otherwise };
                render(branch, item, subject, slugger, path)?;
            }
            Node::Each(body) => {
                subject.breadcrumb().iter().try_for_each(|item| render(body, item, subject, slugger, path))?;
            }
        }
    }
    Some(())
}

struct Parser<'a, V> {
    rest: &'a str,
    list: Option<&'a str>,
    item: Option<&'a str>,
    variable: &'a mut dyn FnMut(&str) -> Option<V>,
}

impl<'a, V> Parser<'a, V> {
    /// Reads up to a tag that ends a block, and returns that tag's name too.
    fn nodes(&mut self) -> Option<(Vec<Node<V>>, &'a str)> {
        let mut nodes = Vec::new();
        while !self.rest.is_empty() {
            if let Some(expression) = self.between("{{", "}}") {
                nodes.push(self.print(expression)?);
            } else if let Some(tag) = self.between("{%", "%}") {
                // Twig drops the line break that follows a tag.
                self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
                match tag.split_whitespace().collect::<Vec<_>>()[..] {
                    [end @ ("else" | "endif" | "endfor")] => return Some((nodes, end)),
                    ["if", condition] => nodes.push(self.condition(condition)?),
                    ["for", item, "in", list] if Some(list) == self.list => nodes.push(self.each(item)?),
                    _ => return None,
                }
            } else {
                let is_plain = |character: char| character.is_ascii_alphanumeric() || "/-_.~".contains(character);
                let (text, rest) = self.rest.split_at(self.rest.find(|it| !is_plain(it)).unwrap_or(self.rest.len()));
                nodes.push(Node::Text(Some(text).filter(|text| !text.is_empty())?.into()));
                self.rest = rest;
            }
        }
        Some((nodes, ""))
    }

    fn between(&mut self, open: &str, close: &str) -> Option<&'a str> {
        let inner;
        (inner, self.rest) = self.rest.strip_prefix(open)?.split_once(close)?;
        Some(inner)
    }

    fn print(&mut self, expression: &str) -> Option<Node<V>> {
        let (name, case) = match expression.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            [name] => (name, None),
            [name, "lower"] => (name, Some(Case::Lower)),
            [name, "upper"] => (name, Some(Case::Upper)),
            _ => return None,
        };
        Some(Node::Print(if Some(name) == self.item { None } else { Some((self.variable)(name)?) }, case))
    }

    fn condition(&mut self, name: &str) -> Option<Node<V>> {
        let condition = (self.variable)(name)?;
        let (then, end) = self.nodes()?;
        let (otherwise, end) = if end == "else" { self.nodes()? } else { (Vec::new(), end) };
        (end == "endif").then_some(Node::If(condition, then, otherwise))
    }

    fn each(&mut self, item: &'a str) -> Option<Node<V>> {
        let is_name = item.chars().all(|character| character.is_ascii_alphabetic()) && item != "category";
        let is_outermost = self.item.replace(item).is_none();
        let (body, end) = self.nodes()?;
        self.item = None;
        (is_name && is_outermost && end == "endfor").then_some(Node::Each(body))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::derive::Edition;

    struct Chair;

    impl Subject<String> for Chair {
        fn value(&self, variable: &String) -> Option<Value> {
            match variable.as_str() {
                "name" => Some("Big Chair".into()),
                "ean" => Some(Value::Null),
                _ => None,
            }
        }

        fn breadcrumb(&self) -> &[&str] {
            &["Living Room", "Chairs"]
        }
    }

    fn parse(source: &str) -> Option<Template<String>> {
        Template::parse(source, Some("crumbs"), &mut |name| {
            ["name", "ean", "unset.name"].contains(&name).then(|| name.into())
        })
    }

    #[test]
    fn simple_templates_are_rendered() {
        let slugger = Slugger::new(&Default::default(), Edition::V6_7).unwrap();
        for (source, path) in [
            ("shop/{{ name|lower }}.html", Some("shop/big-chair.html")),
            ("{% for part in crumbs %}\n{{part | upper}}/{% endfor %}", Some("LIVING-ROOM/CHAIRS/")),
            ("{% if ean %}{{ ean }}{% else %}{{ name }}{% endif %}", Some("Big-Chair")),
            ("{{ ean }}/{{ name }}", None),
            ("{{ ean|lower }}/{{ name }}", Some("/Big-Chair")),
            ("{{ unset.name }}/{{ name }}", None),
        ] {
            assert_eq!(parse(source).unwrap().render(&Chair, &slugger).as_deref(), path);
        }
    }

    #[test]
    fn any_other_template_is_refused() {
        for source in [
            "{{ name|slice(0, 5) }}",
            "{{ price }}",
            "a b",
            "{{ name",
            "{% if ean %}x",
            "x{% endfor %}",
            "{# c #}",
            "{{- name }}",
        ] {
            assert!(parse(source).is_none(), "{source}");
        }
    }
}
