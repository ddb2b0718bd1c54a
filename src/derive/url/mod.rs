//! `SeoUrlUpdater` and `SeoUrlPersister`.

mod claim;
mod product;
mod slug;
mod template;

pub use claim::{Claim, Holder};
pub use product::ProductUrls;
pub use slug::SlugSettings;
use slug::Slugger;
pub use template::Subject;
use template::Template;

use super::findings::Doubt;
use super::plan::Basis;
use super::{Findings, Language, Layout, Member, Part};
use crate::catalog::{Action, Id, Slot, Value, tables};

const MAX_PATH_LENGTH: usize = 750;

pub struct Route {
    pub part: Part,
    pub name: &'static str,
    /// The technical path, up to the entity's id.
    pub prefix: &'static str,
    /// The variable that a template may loop over.
    pub list: Option<&'static str>,
}

/// Whether an entity has a URL in a sales channel and language.
pub enum Presence<S> {
    Shown(S),
    /// It gets none there, but keeps those that it has.
    Elsewhere(S),
    Hidden,
}

pub struct Channel<V> {
    pub id: Id,
    pub entry_points: Vec<Id>,
    pub languages: Vec<Language>,
    template: Template<V>,
}

/// The URLs of one route. `V` stands for the variables of its templates.
pub struct Urls<V> {
    route: &'static Route,
    pub channels: Vec<Channel<V>>,
    slugger: Slugger,
    channel: Slot,
    language: Slot,
    route_name: Slot,
    path: Slot,
    is_canonical: Slot,
    is_modified: Slot,
    is_deleted: Slot,
}

impl<V> Urls<V> {
    pub(super) fn new(
        route: &'static Route,
        basis: Basis,
        layout: &mut Layout,
        variable: impl Fn(&str, &mut Layout) -> Option<V>,
    ) -> Result<Self, String> {
        let template_of = |channel: Option<Id>| {
            let mut templates = basis.facts.url_templates.iter();
            templates
                .rfind(|(name, own, _)| name == route.name && *own == channel)
                .map(|(.., source)| source.as_deref())
        };
        let mut channels = Vec::new();
        for storefront in basis.facts.storefronts.iter().filter(|storefront| !storefront.languages.is_empty()) {
            let default = template_of(None).ok_or("the shop has no default URL template")?;
            let source = template_of(Some(storefront.id)).flatten().or(default);
            let Some(source) = source.filter(|source| !source.is_empty()) else { continue };
            let template = Template::parse(source, route.list, &mut |name| variable(name, layout))
                .ok_or_else(|| format!("the URL template {source} is not a simple one"))?;
            let (entry_points, languages) = (storefront.entry_points.clone(), storefront.languages.clone());
            channels.push(Channel { id: storefront.id, entry_points, languages, template });
        }
        let mut column = |name| layout.output_cell(&tables::SEO_URL, name);
        Ok(Self {
            route,
            channels,
            slugger: Slugger::new(basis.settings, basis.edition)?,
            channel: column("sales_channel_id"),
            language: column("language_id"),
            route_name: column("route_name"),
            path: column("seo_path_info"),
            is_canonical: column("is_canonical"),
            is_modified: column("is_modified"),
            is_deleted: column("is_deleted"),
        })
    }

    pub(super) fn derive<S: Subject<V>>(
        &self,
        entity: &Member,
        presence: impl Fn(&Channel<V>, Language) -> Result<Presence<S>, Doubt>,
        findings: &mut Findings,
    ) -> Result<(), Doubt> {
        for channel in &self.channels {
            let mut paths = Vec::new();
            for &language in &channel.languages {
                let (subject, is_shown) = match presence(channel, language)? {
                    Presence::Shown(subject) => (subject, true),
                    Presence::Elsewhere(subject) => (subject, false),
                    Presence::Hidden => continue,
                };
                let path = channel.template.render(&subject, &self.slugger).filter(|path| !path.is_empty());
                paths.extend(path.map(|path| (language.id, path, is_shown)));
            }
            // Shopware sets the mark for all languages at once, so the one that it happens to take last decides.
            if !paths.is_empty() && paths.len() < channel.languages.len() {
                return Err("the URL template gives a path in some languages only");
            }
            let is_deleted = Value::Int(paths.is_empty().into());
            for row in self.stored(entity, channel.id).filter(|row| *self.is_deleted.of(row) != is_deleted) {
                findings.write(
                    Action::Update,
                    tables::SEO_URL.name,
                    1,
                    [("id", row[0].clone()), ("is_deleted", is_deleted.clone())],
                );
            }
            for (language, path, _) in paths.into_iter().filter(|(.., is_shown)| *is_shown) {
                findings.claims.extend(self.claim(entity, channel.id, language, path.trim_start_matches('/'))?);
            }
        }
        Ok(())
    }

    fn stored<'a>(&self, entity: &'a Member, channel: Id) -> impl Iterator<Item = &'a [Value]> {
        entity.rows(self.path.part).iter().filter(move |row| self.channel.of(row).id() == Some(channel))
    }

    /// `None` if the entity has this URL already, or one that the merchant has chosen.
    fn claim(&self, entity: &Member, channel: Id, language: Id, path: &str) -> Result<Option<Claim>, Doubt> {
        let current = self.stored(entity, channel).find(|row| {
            self.is_canonical.of(row).int() == Some(1)
                && self.language.of(row).id() == Some(language)
                && self.route_name.of(row).text() == Some(self.route.name)
        });
        if current
            .is_some_and(|row| self.is_modified.of(row).int() != Some(0) || self.path.of(row).text() == Some(path))
        {
            return Ok(None);
        }
        if path.is_empty() || path.len() > MAX_PATH_LENGTH {
            return Err("the URL is empty or too long");
        }
        let former = current.and_then(|row| row[0].id());
        Ok(Some(Claim { route: self.route, owner: entity.id(), channel, language, path: path.into(), former }))
    }
}
