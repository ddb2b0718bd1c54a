use super::MediaColumns;
use super::library::Shelf;
use crate::catalog::Id;
use crate::channel::{Backend, Lock};
use crate::deputy::export::Cells;
use crate::deputy::workset::Workset;
use crate::error::Result;
use crate::mapping::ListSyntax;

/// The images of a page's entities.
pub struct Page<'a> {
    columns: &'a MediaColumns,
    holders: Workset<'a>,
    shelf: Shelf<'a>,
}

impl MediaColumns {
    pub fn page(&self, ids: impl IntoIterator<Item = Id>, backend: &mut dyn Backend) -> Result<Page<'_>> {
        let mut holders = Workset::new(&self.shape, Lock::None, true);
        holders.load_ids(ids, backend)?;
        let media = holders.iter().flat_map(|entity| self.holder.media(entity)).collect();
        Ok(Page { columns: self, shelf: self.library.shelf(media, &[], Lock::None, backend)?, holders })
    }
}

impl Page<'_> {
    pub fn has(&self, id: Id) -> bool {
        self.holders.index_of(id).is_some()
    }

    /// Leaves out what has no address. An import keeps that, as it is an upload.
    pub fn export(&self, id: Id, syntax: &ListSyntax, cells: &mut Cells) {
        let (Self { columns, shelf, .. }, Some(entity)) = (self, self.holders.find(id)) else { return };
        let (list, main) = columns.holder.shown(entity);
        let addressed = |media| shelf.media.find(media).zip(shelf.address(media));
        let (list, main) = (Vec::from_iter(list.into_iter().filter_map(addressed)), main.and_then(addressed));
        if let Some(column) = &columns.list {
            list.iter().for_each(|(_, address)| cells.append(column, &syntax.escape_item(address), syntax));
        }
        if let Some((column, (_, address))) = columns.main.as_ref().zip(main.as_ref()) {
            cells.put(column, address);
        }
        for caption in &columns.captions {
            if caption.is_list {
                let entries: Vec<String> =
                    list.iter().map(|(media, _)| syntax.escape_item(caption.of(media))).collect();
                let filled = entries.iter().rposition(|entry| !entry.is_empty()).map_or(0, |last| last + 1);
                cells.put(&caption.column, &entries[..filled].join(syntax.delimiter()));
            } else if let Some((media, _)) = &main {
                cells.put(&caption.column, caption.of(media));
            }
        }
    }
}
