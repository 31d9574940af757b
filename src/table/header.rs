//! Finds the header among a table's first rows: by its names, or else by how it differs from the rows below.

use super::row::usual_width;
use super::{Row, TableChoice, names, number};
use crate::error::{Error, Result};

/// A header may sit this far down, under titles and notes.
const SEARCH_ROWS: usize = 20;
/// With fewer rows than this below it, a cell is not odd for being unlike them all.
const FEWEST_TO_COMPARE: usize = 3;

/// What one cell says of its row.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// Words over figures, or a name over sentences.
    Header,
    /// A figure, or a value that comes again below.
    Data,
    /// The only value of its kind in a column whose other values all repeat.
    Odd,
    Nothing,
}

/// The header's index in `rows`, or `None` if the table starts with data.
pub(super) fn find(rows: &[Row], choice: &TableChoice) -> Result<Option<usize>> {
    let by_name = named(rows, choice);
    if choice.has_header == Some(false) || by_name.is_some() {
        return Ok(by_name.filter(|_| choice.has_header != Some(false)));
    }
    let at = below_titles(rows);
    let signs = signs(rows, at);
    let is_all_names = rows[at].cells.len() > 1 && rows[at].cells.iter().all(is_name);
    if choice.has_header == Some(true) {
        Ok(Some(at))
    } else if signs.contains(&Sign::Data) {
        Ok(None)
    } else if signs.contains(&Sign::Header) || is_all_names && signs.contains(&Sign::Odd) {
        Ok(Some(at))
    } else if rows.len() > at + 1 && (is_all_names || signs.contains(&Sign::Odd)) {
        Err(Error::UnclearHeader(rows[at].line))
    } else {
        Ok(None)
    }
}

/// The first row with the most known column names. A title such as `Trivia` has fewer than the header below it.
pub(super) fn named(rows: &[Row], choice: &TableChoice) -> Option<usize> {
    let known = |at: usize| rows[at].cells.iter().filter(|cell| names::is_known(cell, choice)).count();
    let first = below_titles(rows);
    let is_candidate = |&at: &usize| match (known(at), rows[at].filled()) {
        (0, _) => false,
        // In a list, the word is a header only at the top, or under a title that a blank line sets off.
        (1, 1) if rows[at].cells.len() == 1 => at == 0 || at <= 3 && rows[at].line > rows[at - 1].line + 1,
        // One known name may just be a label, such as `question`, beside its sentence.
        (1, _) => {
            let signs = signs(rows, at);
            let is_short = rows[at].cells.iter().all(|cell| cell.len() <= 24 && cell.split_whitespace().count() <= 3);
            at == first && !signs.contains(&Sign::Data) && (is_short || signs.contains(&Sign::Header))
        }
        _ => true,
    };
    let best = (0..rows.len().min(SEARCH_ROWS))
        .filter(is_candidate)
        .rev()
        .max_by_key(|&at| (known(at), rows[at].filled() > 1));
    // A lone name over a header of other names is a title.
    best.filter(|&at| rows[at].filled() > 1 || at >= first || !signs(rows, first).contains(&Sign::Header))
}

/// The first row that fills a fair part of the table's width.
fn below_titles(rows: &[Row]) -> usize {
    let mut fills: Vec<usize> = rows.iter().map(Row::filled).collect();
    fills.sort_unstable();
    let usual_fill = fills.get(fills.len() / 2).copied().unwrap_or(1);
    let is_full = |row: &Row| row.filled() * 2 > usual_fill && row.cells.len() >= usual_width(rows).min(2);
    rows.iter().take(SEARCH_ROWS).position(is_full).unwrap_or(0)
}

fn signs(rows: &[Row], at: usize) -> Vec<Sign> {
    let mut signs = Vec::new();
    for (column, cell) in rows[at].cells.iter().map(str::trim).enumerate() {
        let below = rows[at + 1..].iter().map(|row| row.cell(column).trim()).filter(|cell| !cell.is_empty());
        signs.push(sign(cell, &below.collect::<Vec<_>>(), rows[at].cells.len()));
    }
    signs
}

fn sign(cell: &str, below: &[&str], width: usize) -> Sign {
    let count = |holds: &dyn Fn(&str) -> bool| below.iter().filter(|other| holds(other)).count();
    let is_lone = |value: &str| count(&|other| other == value) == 1;
    let is_missing = ["na", "n/a", "nan", "null", "none", "-", "?", ""].contains(&cell.to_lowercase().as_str());
    // A list's first text may well be short, so only a single word counts there.
    let is_heading = is_name(cell) && (width > 1 || !cell.contains(' ') && below.len() >= FEWEST_TO_COMPARE);
    if is_missing {
        Sign::Nothing
    } else if is_figure(cell) || below.contains(&cell) {
        Sign::Data
    } else if count(&is_figure) * 2 > below.len() || is_heading && count(&is_name) * 10 < below.len() {
        Sign::Header
    } else if width > 1 && below.len() >= 10 && count(&is_lone) * 20 < below.len() {
        // The share of lone values is the chance that one more row brings a new one (Good-Turing).
        Sign::Odd
    } else {
        Sign::Nothing
    }
}

/// A number, date or time.
fn is_figure(cell: &str) -> bool {
    number::is_number(cell) || number::is_moment(cell)
}

/// A word or two that could not be a sentence.
fn is_name(cell: &str) -> bool {
    let cell = cell.trim();
    let is_short = cell.len() <= 30 && cell.split_whitespace().count() <= 2;
    is_short
        && !cell.ends_with(['。', '!', '！'])
        && !cell.contains(['は', 'が', 'を', 'に', 'で', 'だ', 'た', 'る', 'す'])
}
