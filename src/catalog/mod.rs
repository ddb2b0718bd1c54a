//! Shopware's entities, their rules and their differences. No I/O.

pub mod category;
pub mod condition;
pub mod custom_field;
mod difference;
mod entity;
mod id;
mod owed;
pub mod price;
mod reference;
mod shape;
mod shop;
pub mod tables;
pub mod text;
pub mod tier;
mod value;
mod visibility;
mod write;

pub use difference::Revision;
pub use entity::Entity;
pub use id::Id;
pub use owed::{Owed, PENDING_WORK, Work};
pub use reference::Reference;
pub use shape::{Part, PartId, Place, Shape, Slot, Table};
pub use shop::Shop;
pub use value::{Rows, Value};
pub use visibility::Visibility;
pub use write::{Action, Changes, Name, Write};
