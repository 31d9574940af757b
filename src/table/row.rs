//! A row's cells: each the text that the user saw, and the type that their file gave it.

use std::sync::Arc;

use csv::StringRecord;

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum CellType {
    /// From a text file, which has no types.
    #[default]
    Untyped,
    Text,
    /// A number, truth value, list or object. The cell's text is its JSON, unchanged.
    Json,
    Null,
    /// A key that this JSON object lacks.
    Missing,
    /// A workbook's number, date or time, with its number format. Dates count days from 1900.
    Number {
        value: f64,
        format: Arc<str>,
    },
    /// A workbook's formula whose result was not saved. The cell's text is the formula.
    Uncalculated,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub kind: &'a CellType,
}

impl<'a> Cell<'a> {
    pub fn text(text: &'a str) -> Self {
        Self { text, kind: &CellType::Text }
    }

    /// A number that Hee has written out, or null if that is empty.
    pub fn number(text: &'a str) -> Self {
        Self { text, kind: if text.is_empty() { &CellType::Null } else { &CellType::Json } }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line of the file, row of the sheet or place in the JSON array, counted from 1.
    pub line: u64,
    pub cells: StringRecord,
    /// Empty for a text file.
    pub(super) types: Vec<CellType>,
    /// Why the row is no data, though an export keeps it.
    pub(super) flaw: Option<Error>,
}

impl Row {
    pub(super) fn new(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    pub(super) fn push(&mut self, text: &str, kind: CellType) {
        self.cells.push_field(text);
        self.types.push(kind);
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn typed(&self, column: usize) -> Cell<'_> {
        Cell { text: self.cell(column), kind: self.types.get(column).unwrap_or(&CellType::Untyped) }
    }

    /// Any filled cells to the right of the header's last.
    pub fn beyond(&self, width: usize) -> impl Iterator<Item = Cell<'_>> {
        (width..self.cells.len()).map(|column| self.typed(column)).filter(|cell| !cell.text.is_empty())
    }

    /// A cell to score or learn from.
    ///
    /// # Errors
    /// If the row is a total or wider than the header, or the cell is a formula without a result.
    pub fn usable(&self, column: usize) -> Result<&str> {
        match (&self.flaw, self.typed(column)) {
            (Some(flaw), _) => Err(flaw.clone()),
            (None, Cell { kind: CellType::Uncalculated, .. }) => Err(Error::Uncalculated),
            (None, cell) => Ok(cell.text),
        }
    }

    pub(super) fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    pub(super) fn filled(&self) -> usize {
        self.filled_cells().count()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled_cells().next().is_none()
    }

    /// The cells beyond `width` are not all empty, so the others may sit under the wrong names.
    pub(super) fn overflows(&self, width: usize) -> bool {
        self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty())
    }
}

/// How many cells most of the rows have.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}
