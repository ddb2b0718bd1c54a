/// The cells of one row.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Record {
    /// As a spreadsheet numbers it.
    pub row: u32,
    pub(super) text: String,
    /// With the cell's type in the top bits.
    pub(super) ends: Vec<u32>,
}

/// What a format says of a cell, beyond its text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CellType {
    #[default]
    Text,
    /// Written with a decimal point, whatever the style of its column.
    Number,
    /// Several values, joined by the list delimiter.
    List,
    /// A spreadsheet's error, such as `#N/A`.
    Fault,
}

const TYPE_SHIFT: u32 = 30;
const OFFSET_MASK: u32 = (1 << TYPE_SHIFT) - 1;

impl Record {
    pub fn new<'a>(row: u32, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let mut record = Self { row, ..Self::default() };
        cells.into_iter().for_each(|cell| record.push(cell));
        record
    }

    /// Empty, with room for cells like this one's and for `more`.
    pub fn sibling(&self, more: usize) -> Self {
        let text = String::with_capacity(self.text.len() + 32 * more);
        Self { row: self.row, text, ends: Vec::with_capacity(self.ends.len() + more) }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn push(&mut self, cell: &str) {
        self.push_as(cell, CellType::Text);
    }

    pub fn push_as(&mut self, cell: &str, cell_type: CellType) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32 | (cell_type as u32) << TYPE_SHIFT);
    }

    /// Adds blank cells.
    pub fn widen(&mut self, width: usize) {
        self.ends.resize(width.max(self.width()), self.text.len() as u32);
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Empty beyond the last cell.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[(start & OFFSET_MASK) as usize..(end & OFFSET_MASK) as usize]
    }

    pub fn cell_type(&self, index: usize) -> CellType {
        let types = [CellType::Text, CellType::Number, CellType::List, CellType::Fault];
        self.ends.get(index).map_or(CellType::Text, |end| types[(end >> TYPE_SHIFT) as usize])
    }

    /// Without the blank cells at the end.
    pub fn filled_width(&self) -> usize {
        (0..self.width()).rfind(|&index| !self.get(index).trim().is_empty()).map_or(0, |last| last + 1)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.get(index))
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}
