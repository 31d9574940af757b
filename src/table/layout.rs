//! Finds the delimiter and the header.

use super::columns::is_known_name;
use super::{ColumnChoice, Row, SAMPLE_ROWS, number, records};

/// A header may sit this far down, under titles and notes.
const HEADER_SEARCH_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub quoting: bool,
}

impl Dialect {
    /// One text a line, as it stands. Files that hold the delimiter used here are refused as binary.
    pub const LINES: Self = Self { delimiter: 0, quoting: false };
}

/// Prefers a delimiter that reveals a known header, then one that gives rows of equal width.
pub(super) fn dialect(sample: &[u8], choice: &ColumnChoice) -> Dialect {
    let rate = |delimiter: u8| {
        let dialect = Dialect { delimiter, quoting: true };
        let rows = records::delimited(sample, dialect).map_while(Result::ok).filter(|row| row.filled() > 0);
        let rows: Vec<Row> = rows.take(SAMPLE_ROWS).collect();
        let header = named_header(&rows, choice).map(|at| &rows[at]);
        let width = header.map_or_else(|| usual_width(&rows), |header| header.cells.len());
        let even = rows.iter().filter(|row| row.cells.len() == width).count();
        let is_prose =
            |row: &Row| row.cells.iter().skip(1).all(|cell| cell.starts_with(' ') && !number::is_number(cell));
        let is_table = width > 1 && even > 1 && even * 4 >= rows.len() * 3 && !rows.iter().all(is_prose);
        // Under a lone header, commas are part of the text.
        let dialect = if width == 1 { Dialect { delimiter: 0, quoting: true } } else { dialect };
        (header.is_some() || is_table).then_some(((header.is_some(), width > 1, even), dialect))
    };
    // Later ones win ties: commas also occur inside the cells of the others.
    b",;\t"
        .iter()
        .copied()
        .filter_map(rate)
        .max_by_key(|(rating, _)| *rating)
        .map_or(Dialect::LINES, |(_, found)| found)
}

pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}

/// The first row with the most known column names. A title such as `Trivia` has fewer than the header below it.
fn named_header(rows: &[Row], choice: &ColumnChoice) -> Option<usize> {
    let known = |row: &Row| row.cells.iter().filter(|cell| is_known_name(cell, choice)).count();
    let is_title_or_first = |at: usize| rows[..at].iter().all(|above| above.filled() < rows[at].filled().max(2));
    let lone_line = |at: usize| at > 0 && rows[at].cells.len() == 1;
    let candidates = (0..rows.len().min(HEADER_SEARCH_ROWS)).filter(|&at| !lone_line(at));
    let candidates = candidates.filter(|&at| known(&rows[at]) > usize::from(!is_title_or_first(at)));
    candidates.rev().max_by_key(|&at| (known(&rows[at]), rows[at].filled() > 1))
}

/// The header's index in `rows`, or `None` if the table starts with data.
pub(super) fn header(rows: &[Row], choice: &ColumnChoice) -> Option<usize> {
    let first_full = rows.iter().take(HEADER_SEARCH_ROWS).position(|row| row.filled() > 1);
    let named =
        named_header(rows, choice).filter(|&at| rows[at].filled() > 1 || rows[at].cells.len() >= usual_width(rows));
    named
        .filter(|&at| rows[at].filled() > 1 || first_full.is_none_or(|full| !is_header(rows, full)))
        .or_else(|| first_full.filter(|&at| is_header(rows, at)))
}

/// Names are short, are not numbers, and do not recur in their column as labels do.
fn is_header(rows: &[Row], at: usize) -> bool {
    let is_name = |(column, cell): (usize, &str)| {
        let recurs = !cell.trim().is_empty() && rows[at + 1..].iter().any(|row| row.cell(column) == cell);
        cell.chars().count() <= 40
            && !cell.trim_end().ends_with(['.', '。', '!'])
            && !number::is_number(cell)
            && !recurs
    };
    rows[at].cells.iter().enumerate().all(is_name)
}
