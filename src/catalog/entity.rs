use super::{Id, PartId, Place, Rows, Shape, Value};

/// One product, category or the like, with its rows in each part of a [`Shape`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entity {
    parts: Vec<Rows>,
}

impl Entity {
    /// From the entity's own row, in the order of the shape's columns.
    pub fn from_row(shape: &Shape, row: impl IntoIterator<Item = Value>) -> Self {
        let mut parts: Vec<Rows> = shape.parts().map(|(_, part)| Rows::new(part.columns.len())).collect();
        parts[0].cells.extend(row);
        Self { parts }
    }

    pub fn blank(shape: &Shape, id: Id) -> Self {
        let mut entity = Self::from_row(shape, []);
        entity.add(PartId(0), id);
        entity
    }

    pub fn id(&self) -> Id {
        self.parts[0].cells[0].id().unwrap_or_default()
    }

    pub fn rows(&self, part: PartId) -> &Rows {
        &self.parts[part.0]
    }

    pub fn push_row(&mut self, part: PartId, row: impl IntoIterator<Item = Value>) {
        self.parts[part.0].cells.extend(row);
    }

    pub fn keys(&self, part: PartId) -> impl Iterator<Item = Id> {
        self.rows(part).iter().filter_map(|row| row[0].id())
    }

    pub fn has(&self, part: PartId, key: Id) -> bool {
        self.start_of(part, key).is_some()
    }

    /// NULL where the row does not exist.
    pub fn get(&self, place: Place) -> &Value {
        let start = place.key.map_or(Some(0), |key| self.start_of(place.slot.part, key));
        start.map_or(&Value::Null, |start| &self.rows(place.slot.part).cells[start + place.slot.column])
    }

    /// Adds the row if it is missing, though not merely to hold a NULL.
    pub fn set(&mut self, place: Place, value: impl Into<Value>) {
        let (part, value) = (place.slot.part, value.into());
        let start = match place.key {
            None => 0,
            Some(key) if value.is_null() && !self.has(part, key) => return,
            Some(key) => self.add(part, key),
        };
        self.parts[part.0].cells[start + place.slot.column] = value;
    }

    /// Makes sure that the row exists, and tells where it starts.
    pub fn add(&mut self, part: PartId, key: Id) -> usize {
        self.start_of(part, key).unwrap_or_else(|| {
            let Rows { width, cells } = &mut self.parts[part.0];
            let start = cells.len();
            cells.resize(start + *width, Value::Null);
            cells[start] = key.into();
            start
        })
    }

    pub fn remove(&mut self, part: PartId, key: Id) {
        if let Some(start) = self.start_of(part, key) {
            let Rows { width, cells } = &mut self.parts[part.0];
            cells.drain(start..start + *width);
        }
    }

    pub fn clear(&mut self, part: PartId) {
        self.parts[part.0].cells.clear();
    }

    fn start_of(&self, part: PartId, key: Id) -> Option<usize> {
        let rows = self.rows(part);
        rows.iter().position(|row| row[0].id() == Some(key)).map(|index| index * rows.width)
    }
}
