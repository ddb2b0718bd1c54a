//! Tells a dry run what rows do to the images of entities that the shop has.

use super::pass::{Finding, MediaDeputy};
use crate::channel::Backend;
use crate::deputy::Effect;
use crate::deputy::export::Cells;
use crate::error::Result;
use crate::mapping::{Cell, Column};
use crate::outbound::Link;
use crate::preview::{Action, Entry};
use crate::source::Record;

impl MediaDeputy<'_> {
    /// The new cell is the row's, since only a download settles the gallery.
    pub(super) fn portray(
        &self,
        records: &[Record],
        findings: &mut [Finding],
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let loads = |finding: &Finding| finding.wants.iter().any(|want| want.known.is_none());
        let changes = |finding: &Finding| loads(finding) || finding.accepted.effect == Effect::Updated;
        let page = self.columns.page(findings.iter().filter(|it| changes(it)).map(|it| it.accepted.entity), backend)?;
        let syntax = &self.scene.syntax;
        // A link may hold a password or a token.
        let shown = |column: &Column, cell: &str| match column.field.translated {
            true => cell.trim().to_owned(),
            false => Vec::from_iter(syntax.entries(cell).map(Link::redact)).join(syntax.delimiter()),
        };
        for (record, finding) in records.iter().zip(findings) {
            if !changes(finding) || !page.has(finding.accepted.entity) {
                continue;
            }
            let mut old = Cells::default();
            page.export(finding.accepted.entity, syntax, &mut old);
            let mut entry = Entry::new(Action::Update, self.columns.shape.root().table.name, "");
            for column in self.columns.all().filter(|it| it.field.translated || finding.rearranges || loads(finding)) {
                let (old, cell) = (old.get(column), column.cell(record));
                let new = cell.text().unwrap_or_default();
                if cell != Cell::Blank && new.trim() != old {
                    entry = entry.with(&column.header, shown(column, old), shown(column, new));
                }
            }
            finding.accepted.entries.push(entry);
        }
        Ok(())
    }
}
