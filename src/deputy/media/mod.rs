//! The images of products and categories. They are a pass of their own, so that nothing else waits for a download, and
//! nothing else is written again after one.

mod captions;
mod due;
mod export;
mod gallery;
mod library;
mod pass;
mod portrait;
mod row;
mod turn;

use captions::Caption;
pub use due::Due;
use gallery::Gallery;
use library::Library;
pub use pass::{Finding, MediaDeputy};

use super::Blueprint;
use crate::catalog::{Entity, Id, Place, Shape, Table, tables};
use crate::mapping::{Column, Kind};

/// A file's columns for media, and where they are stored.
pub struct MediaColumns {
    /// `media`.
    list: Option<Column>,
    /// `cover` or `image`.
    main: Option<Column>,
    /// The id of a media that stands in for a blank `main`, in Shopware's files.
    main_id: Option<Column>,
    captions: Vec<Caption>,
    shape: Shape,
    holder: Holder,
    library: Library,
}

enum Holder {
    Product(Gallery),
    /// A category or an option.
    Single(Place),
}

impl MediaColumns {
    pub fn new(blueprint: &Blueprint, table: &'static Table) -> Option<Self> {
        blueprint.columns_of(|kind| kind == Kind::Media).next()?;
        let (mut shape, mut layout) = (Shape::new(table), Library::layout());
        let holder = match *table == tables::PRODUCT {
            true => Holder::Product(Gallery::new(&mut shape)),
            false => Holder::Single(shape.place("media_id")),
        };
        let captions = blueprint.columns_of(|kind| kind == Kind::Media).filter(|column| column.field.translated);
        Some(Self {
            list: blueprint.column("media").cloned(),
            main: blueprint.column("cover").or(blueprint.column("image")).cloned(),
            main_id: blueprint.column("cover_media_id").or(blueprint.column("image_id")).cloned(),
            captions: captions.map(|column| Caption::new(column, &mut layout)).collect(),
            library: Library::new(layout.shape, &blueprint.scene.media_url),
            shape,
            holder,
        })
    }

    /// Whose default folder takes new media. Options have none, and get the one that Shopware's importer gives them.
    pub fn entity(&self) -> &'static str {
        let table = self.shape.root().table;
        if *table == tables::PROPERTY_OPTION { "import_export_profile" } else { table.name }
    }

    fn all(&self) -> impl Iterator<Item = &Column> {
        self.list.iter().chain(&self.main).chain(&self.main_id).chain(self.captions.iter().map(|it| &it.column))
    }
}

impl Holder {
    /// The media of a gallery in order, and the cover or image.
    fn shown(&self, entity: &Entity) -> (Vec<Id>, Option<Id>) {
        match self {
            Self::Product(gallery) => {
                let (links, cover) = gallery.read(entity);
                (links.iter().map(|link| link.media).collect(), cover.map(|link| link.media))
            }
            Self::Single(image) => (Vec::new(), entity.get(*image).id()),
        }
    }

    fn media(&self, entity: &Entity) -> impl Iterator<Item = Id> + use<> {
        let (list, main) = self.shown(entity);
        list.into_iter().chain(main)
    }
}
