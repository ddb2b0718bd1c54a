use super::Route;
use crate::catalog::{Action, Id, Value, tables};
use crate::derive::Findings;

/// A path that an entity should get. It is unique in its sales channel and language, whatever its case.
pub struct Claim {
    pub(super) route: &'static Route,
    pub owner: Id,
    pub channel: Id,
    pub language: Id,
    pub path: String,
    /// The canonical URL so far, which then redirects.
    pub(super) former: Option<Id>,
}

/// The row that has a claimed path.
#[derive(Clone, Copy)]
pub struct Holder {
    pub row: Id,
    /// Whether it is the URL under which an entity is found now.
    pub is_in_use: bool,
}

impl Claim {
    /// Returns the path's holder afterwards.
    pub fn settle(self, holder: Option<Holder>, findings: &mut Findings) -> Option<Holder> {
        // What becomes of the loser differs between releases.
        if holder.is_some_and(|holder| holder.is_in_use && Some(holder.row) != self.former) {
            findings.leave(self.owner, self.route.part.into(), "another product or category has the same URL");
            return holder;
        }
        let (table, id) = (tables::SEO_URL.name, Id::generate());
        if let Some(former) = self.former {
            findings
                .clearance
                .cells(table, Action::Update, 1, &["id", "is_canonical"])
                .extend([former.into(), Value::Null]);
        }
        if let Some(holder) = holder {
            findings.clearance.cells(table, Action::Delete, 1, &["id"]).push(holder.row.into());
        }
        findings.examine(self.route.part, self.owner, |findings| {
            let row = [
                ("id", id.into()),
                ("language_id", self.language.into()),
                ("sales_channel_id", self.channel.into()),
                ("foreign_key", self.owner.into()),
                ("route_name", self.route.name.into()),
                ("path_info", Value::Text(format!("{}{}", self.route.prefix, self.owner))),
                ("seo_path_info", Value::Text(self.path)),
                ("is_canonical", 1.into()),
            ];
            findings.write(Action::Insert, table, 0, row);
            Ok(())
        });
        Some(Holder { row: id, is_in_use: true })
    }
}
