//! Keeps a spreadsheet from running a cell as a formula: such a cell is written behind a `'`, which reading removes.

/// Whether a spreadsheet might evaluate the cell. A plain negative number is harmless.
pub fn looks_like_formula(cell: &str) -> bool {
    let is_number =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
    let visible = cell.trim_start();
    cell.starts_with(['\t', '\r'])
        || visible.starts_with(['=', '+', '@'])
        || visible.strip_prefix('-').is_some_and(|rest| !is_number(rest))
}

pub fn guarded(cell: &str) -> std::borrow::Cow<'_, str> {
    if looks_like_formula(cell) && !cell.trim().is_empty() { format!("'{cell}").into() } else { cell.into() }
}
