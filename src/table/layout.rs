//! Finds the delimiter and the header.

use super::columns::is_known_name;
use super::delimited::{self, Dialect};
use super::{ColumnChoice, Row, SAMPLE_ROWS, number};

/// A header may sit this far down, under titles and notes.
const HEADER_SEARCH_ROWS: usize = 20;

/// Prefers a delimiter that reveals a known header, then one that gives rows of equal width.
pub(super) fn dialect(sample: &[u8], choice: &ColumnChoice) -> Dialect {
    let rate = |delimiter: u8| {
        // Tab-separated and one-column files often leave quotation marks as they are.
        let dialect = Dialect { delimiter, quoting: delimiter != b'\t' || quotes_whole_cells(sample, delimiter) };
        let rows = delimited::rows(sample, dialect).map_while(Result::ok).filter(|row| row.filled() > 0);
        let rows: Vec<Row> = rows.take(SAMPLE_ROWS).collect();
        let header = named_header(&rows, choice).map(|at| &rows[at]);
        let width = header.map_or_else(|| usual_width(&rows), |header| header.cells.len());
        let even = rows.iter().filter(|row| row.cells.len() == width).count();
        let is_table = width > 1 && even > 1 && even * 4 >= rows.len() * 3 && !rows.iter().all(is_prose);
        // Under a lone header, commas are part of the text.
        let dialect =
            if width == 1 { Dialect { quoting: quotes_whole_cells(sample, 0), ..Dialect::LINES } } else { dialect };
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

/// Whether every quote that opens a cell also closes it, as in CSV.
fn quotes_whole_cells(sample: &[u8], delimiter: u8) -> bool {
    let is_boundary = |byte: &u8| [delimiter, b'\n', b'\r'].contains(byte);
    let (mut bytes, mut is_open, mut at_cell_start) = (sample.iter().peekable(), false, true);
    while let Some(byte) = bytes.next() {
        match (byte, is_open) {
            (b'"', false) => is_open = at_cell_start,
            (b'"', true) if bytes.next_if_eq(&&b'"').is_some() => {}
            (b'"', true) if bytes.peek().is_none_or(|next| is_boundary(next)) => is_open = false,
            (b'"', true) => return false,
            _ => {}
        }
        at_cell_start = is_boundary(byte);
    }
    true
}

/// Whether the row is one sentence, cut at its own commas: after a word, or inside a number like 5,000.
fn is_prose(row: &Row) -> bool {
    let continues = |(before, cell): (&str, &str)| {
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        let splits_number = digits == 3 && before.ends_with(|c: char| c.is_ascii_digit());
        splits_number || (cell.starts_with(' ') && !number::is_number(cell))
    };
    row.cells.iter().zip(row.cells.iter().skip(1)).all(continues)
}

pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}

/// The first row with the most known column names. A title such as `Trivia` has fewer than the header below it.
fn named_header(rows: &[Row], choice: &ColumnChoice) -> Option<usize> {
    let known = |at: usize| rows[at].cells.iter().filter(|cell| is_known_name(cell, choice)).count();
    let is_candidate = |&at: &usize| match (known(at), rows[at].cells.len()) {
        (0, _) => false,
        (1, 1) => at == 0,
        // One known name may just be a label, such as `question`, beside its sentence.
        (1, _) => {
            let has_only_titles_above = rows[..at].iter().all(|above| above.filled() < rows[at].filled().max(2));
            let is_short = |cell: &str| cell.len() <= 24 && cell.split_whitespace().count() <= 3;
            has_only_titles_above && (rows[at].cells.iter().all(is_short) || stands_out(rows, at))
        }
        _ => true,
    };
    (0..rows.len().min(HEADER_SEARCH_ROWS))
        .filter(is_candidate)
        .rev()
        .max_by_key(|&at| (known(at), rows[at].filled() > 1))
}

/// The header's index in `rows`, or `None` if the table starts with data.
pub(super) fn header(rows: &[Row], choice: &ColumnChoice) -> Option<usize> {
    let first_full = rows.iter().take(HEADER_SEARCH_ROWS).position(|row| row.filled() > 1);
    let unnamed = first_full.filter(|&at| stands_out(rows, at));
    let is_title =
        |at: usize| rows[at].filled() == 1 && (unnamed.is_some() || rows[at].cells.len() < usual_width(rows));
    named_header(rows, choice).filter(|&at| !is_title(at)).or(unnamed)
}

/// Whether the row could be names, and differs from those below: words over numbers, or short over long.
fn stands_out(rows: &[Row], at: usize) -> bool {
    let below = |column: usize| rows[at + 1..].iter().map(move |row| row.cell(column));
    let is_name = |(column, cell): (usize, &str)| {
        let recurs = !cell.trim().is_empty() && below(column).any(|other| other == cell);
        cell.chars().count() <= 40
            && !cell.trim_end().ends_with(['.', '。', '!'])
            && !number::is_number(cell)
            && !recurs
    };
    let differs = |(column, cell): (usize, &str)| {
        let is_unlike = |other: &&str| number::is_number(other) || other.len() > 2 * cell.len().max(6);
        2 * below(column).filter(is_unlike).count() > below(column).count()
    };
    rows[at].cells.iter().enumerate().all(is_name) && rows[at].cells.iter().enumerate().any(differs)
}
