use crate::catalog::{Entity, Id, Place, Value};
use crate::channel::Select;
use crate::deputy::blueprint::{Blueprint, Layout};
use crate::deputy::edit::Edit;
use crate::error::Result;
use crate::mapping::{Column, RowError};

/// Where the sales channels' navigations start.
pub struct EntryPoints {
    /// Each sales channel with each of its categories.
    pub starts: Vec<(Id, Id)>,
    kind: Option<(Column, Place)>,
}

impl EntryPoints {
    pub fn load(blueprint: &mut Blueprint, layout: &mut Layout) -> Result<Self> {
        let columns = ["id", "navigation_category_id", "footer_category_id", "service_category_id"];
        let channels = blueprint.backend.select(Select::new("sales_channel", columns))?;
        Ok(Self {
            starts: channels.iter().flat_map(|row| row[1..].iter().filter_map(|it| row[0].id().zip(it.id()))).collect(),
            kind: blueprint.column("type").map(|column| (column.clone(), layout.place(column))),
        })
    }

    /// As `EntryPointValidator` has it.
    pub fn check(&self, edit: &Edit, before: &Entity) -> Result<(), RowError> {
        if let Some((column, place)) = &self.kind
            && *edit.entity.get(*place) == Value::from("link")
            && edit.entity.get(*place) != before.get(*place)
            && self.starts.iter().any(|(_, start)| *start == before.id())
        {
            return Err(column.error("link", "is not allowed where a sales channel's navigation starts"));
        }
        Ok(())
    }
}
