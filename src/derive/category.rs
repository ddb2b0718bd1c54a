//! The updaters of `CategoryIndexer`, and `NavigationPageSeoUrlRoute`.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde_json::{Map, Value as Json};

use super::findings::Doubt;
use super::layout::Output;
use super::member::first_set;
use super::plan::Basis;
use super::references::lineage;
use super::url::{Channel, Presence, Route, Subject, Urls};
use super::{Edition, Findings, Language, Layout, Member, Part};
use crate::catalog::tables::CATEGORY_TRANSLATION;
use crate::catalog::{Action, Id, Place, Slot, Value};

static ROUTE: Route = Route {
    part: Part::CategoryUrls,
    name: "frontend.navigation.page",
    prefix: "/navigation/",
    list: Some("category.seoBreadcrumb"),
};

/// Some categories, with all those above them.
#[derive(Default)]
pub struct Tree {
    pub members: BTreeMap<Id, Member>,
    pub parents: HashMap<Id, Id>,
    /// Of those whose child count is due.
    pub child_counts: HashMap<Id, i64>,
}

/// Each part is `None` if it is left to Shopware.
#[derive(Default)]
pub struct Categories {
    child_count: Option<Output>,
    path_and_level: Option<(Output, Output)>,
    breadcrumbs: Option<Breadcrumbs>,
    pages: Option<Pages>,
}

struct Breadcrumbs {
    languages: Vec<Language>,
    name: Slot,
    breadcrumb: Slot,
}

struct Pages {
    urls: Urls<Variable>,
    name: Slot,
    active: Place,
    kind: Place,
}

enum Variable {
    Id,
    Translated(Slot),
}

struct Page<'a> {
    category: &'a Member,
    language: Language,
    breadcrumb: Vec<&'a str>,
}

impl Categories {
    pub(super) fn add(&mut self, part: Part, basis: Basis, layout: &mut Layout) -> Result<(), String> {
        match part {
            Part::ChildCount => self.child_count = Some(layout.output("child_count")),
            Part::Path => self.path_and_level = Some((layout.output("path"), layout.output("level"))),
            Part::Breadcrumb => self.breadcrumbs = Some(Breadcrumbs::new(basis, layout)),
            _ => self.pages = Some(Pages::new(basis, layout)?),
        }
        Ok(())
    }

    pub fn derive(&self, tree: &Tree, findings: &mut Findings) {
        for (&id, category) in tree.members.iter().filter(|(_, category)| !category.due.is_empty()) {
            let ids = lineage(id, |child| tree.parents.get(&child).copied());
            let lineage: Option<Vec<&Member>> = ids.and_then(|ids| ids.iter().map(|id| tree.members.get(id)).collect());
            let Some(lineage) = lineage else {
                findings.leave(id, category.due, "the category's ancestors do not lead to a root");
                continue;
            };
            for part in category.due.iter() {
                findings.examine(part, id, |findings| self.derive_part(part, &lineage, tree, findings));
            }
        }
    }

    fn derive_part(&self, part: Part, lineage: &[&Member], tree: &Tree, findings: &mut Findings) -> Result<(), Doubt> {
        let Some((category, ancestors)) = lineage.split_last() else { return Ok(()) };
        match (part, self) {
            (Part::ChildCount, Self { child_count: Some(output), .. }) => {
                findings.set(category, *output, tree.child_counts.get(&category.id()).copied().unwrap_or(0));
            }
            (Part::Path, Self { path_and_level: Some((path, level)), .. }) => {
                let text = ancestors.iter().fold("|".to_owned(), |text, above| format!("{text}{}|", above.id()));
                findings.set(category, *path, (!ancestors.is_empty()).then_some(&*text));
                findings.set(category, *level, lineage.len() as i64);
            }
            (Part::Breadcrumb, Self { breadcrumbs: Some(it), .. }) => it.derive(category, lineage, findings),
            (Part::CategoryUrls, Self { pages: Some(pages), .. }) => {
                let presence =
                    |channel: &Channel<Variable>, language| pages.presence(category, lineage, channel, language);
                return pages.urls.derive(category, presence, findings);
            }
            _ => {}
        }
        Ok(())
    }
}

impl Breadcrumbs {
    fn new(basis: Basis, layout: &mut Layout) -> Self {
        let languages = basis.facts.languages.iter().filter(|it| it.is_active || basis.edition == Edition::V6_6);
        Self {
            languages: languages.copied().collect(),
            name: layout.cell(&CATEGORY_TRANSLATION, "name"),
            breadcrumb: layout.output_cell(&CATEGORY_TRANSLATION, "breadcrumb"),
        }
    }

    fn derive(&self, category: &Member, lineage: &[&Member], findings: &mut Findings) {
        for &language in &self.languages {
            let entry = |member: &&Member| (member.id().into(), translated(member, self.name, language).into());
            let names: Map<String, Json> = lineage.iter().map(entry).collect();
            if category.get(self.breadcrumb.at(language.id)).json::<Map<_, _>>().as_ref() == Some(&names) {
                continue;
            }
            let (id, breadcrumb) = (category.id(), Value::from_json(&names));
            if category.has(self.name.part, language.id) {
                findings.edit(&CATEGORY_TRANSLATION, (id, language.id), "breadcrumb", breadcrumb);
            } else {
                let row = [("category_id", id.into()), ("language_id", language.id.into()), ("breadcrumb", breadcrumb)];
                findings.write(Action::Insert, CATEGORY_TRANSLATION.name, 0, row);
            }
        }
    }
}

impl Pages {
    fn new(basis: Basis, layout: &mut Layout) -> Result<Self, String> {
        let variable = |name: &str, layout: &mut Layout| match name {
            "category.id" => Some(Variable::Id),
            "category.translated.name" => Some(Variable::Translated(layout.cell(&CATEGORY_TRANSLATION, "name"))),
            "category.translated.metaTitle" => {
                Some(Variable::Translated(layout.cell(&CATEGORY_TRANSLATION, "meta_title")))
            }
            _ => None,
        };
        let urls = Urls::new(&ROUTE, basis, layout, variable)?;
        // Shopware builds these URLs from breadcrumbs that it no longer updates.
        if urls.channels.iter().flat_map(|channel| &channel.languages).any(|language| !language.is_active) {
            return Err("a domain has an inactive language".into());
        }
        Ok(Self {
            urls,
            name: layout.cell(&CATEGORY_TRANSLATION, "name"),
            active: layout.input("active"),
            kind: layout.input("type"),
        })
    }

    fn presence<'a>(
        &self,
        category: &'a Member,
        lineage: &[&'a Member],
        channel: &Channel<Variable>,
        language: Language,
    ) -> Result<Presence<Page<'a>>, Doubt> {
        if category.get(self.active).int() == Some(0)
            || matches!(category.get(self.kind).text(), Some("folder" | "link"))
        {
            return Ok(Presence::Hidden);
        }
        let entry = channel.entry_points.iter().find_map(|&entry| lineage.iter().position(|it| it.id() == entry));
        let names = lineage.iter().map(|member| translated(member, self.name, language));
        let mut breadcrumb: Vec<&str> = names.collect::<Option<_>>().ok_or("a category has no name")?;
        breadcrumb.drain(..entry.map_or(0, |entry| entry + 1));
        let page = Page { category, language, breadcrumb };
        Ok(if entry.is_some() { Presence::Shown(page) } else { Presence::Elsewhere(page) })
    }
}

impl Subject<Variable> for Page<'_> {
    fn value(&self, variable: &Variable) -> Option<Value> {
        Some(match *variable {
            Variable::Id => Value::Text(self.category.id().into()),
            Variable::Translated(slot) => translated(self.category, slot, self.language).into(),
        })
    }

    fn breadcrumb(&self) -> &[&str] {
        &self.breadcrumb
    }
}

fn translated(category: &Member, slot: Slot, language: Language) -> Option<&str> {
    first_set(language.chain().map(|language| category.translation(slot, language))).text()
}
