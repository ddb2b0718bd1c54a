/// The cells of one row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Record {
    /// As a spreadsheet numbers it.
    pub row: u32,
    pub(super) text: String,
    pub(super) ends: Vec<u32>,
}

impl Record {
    pub fn new<'a>(row: u32, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut record = Self { row, ..Self::default() };
        cells.into_iter().for_each(|cell| record.push(cell));
        record
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Empty beyond the last cell.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..end as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.get(index))
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}
