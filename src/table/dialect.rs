//! Finds a text file's separator from its first rows, and then the use of quotes that fits all of it.

use super::delimited::{self, Dialect};
use super::encoding::Encoded;
use super::quotes::Quoting;
use super::row::usual_width;
use super::{Row, SAMPLE_ROWS, Separator, TableChoice, header, names, number};
use crate::error::{Error, Result};

/// How well a separator explains the first rows. Earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_known_header: bool,
    has_columns: bool,
    even_rows: usize,
    width: usize,
}

pub(super) fn find(text: &mut Encoded, sample: &str, choice: &TableChoice) -> Result<Dialect> {
    let (separator, width) = match choice.separator.or_else(|| declared(sample)) {
        Some(separator) => (separator, usual_width(&first_rows(sample, separator))),
        None => separator(sample, choice)?,
    };
    let mut fault = Error::EmptyTable;
    for quoting in [Quoting::Padded, Quoting::Strict] {
        // In a list, a space before a quote is the text's own.
        if quoting == Quoting::Strict || separator != Separator::None {
            match check(text, Dialect { separator, quoting }, |row| {
                choice.separator.is_some() || !hides_rows(row, separator)
            }) {
                Err(stray @ Error::StrayQuote(_)) => fault = stray,
                outcome => return outcome,
            }
        }
    }
    // Lists and files put together by hand leave their quotes as they are.
    let is_plain = |row: &Row| {
        let fits = row.cells.len() == width || row.filled() <= 1 && !row.cells.as_slice().contains('"');
        fits && !row.cells.iter().any(|cell| is_quoted_by_a_program(cell, separator))
    };
    check(text, Dialect { separator, quoting: Quoting::Literal }, is_plain).map_err(|_| fault)
}

/// Excel's first line `sep=;`.
fn declared(text: &str) -> Option<Separator> {
    let declared = text.lines().next()?.trim_matches(['"', ' ']).strip_prefix("sep=")?;
    Separator::ALL.into_iter().find(|separator| declared.as_bytes() == [separator.byte()])
}

pub(super) fn is_declaration(row: &Row) -> bool {
    row.filled() == 1 && row.cell(0).starts_with("sep=") && row.cell(0).len() <= "sep=;".len()
}

/// Reads the whole file.
fn check(text: &mut Encoded, dialect: Dialect, is_sound: impl Fn(&Row) -> bool) -> Result<Dialect> {
    for row in delimited::rows(text.decoded()?, dialect) {
        let row = row?;
        if row.cells.as_slice().contains('\0') {
            return Err(Error::NulByte(row.line));
        } else if !is_sound(&row) {
            return Err(Error::StrayQuote(row.line));
        }
    }
    Ok(dialect)
}

/// Whether two stray quotes have made one cell of lines that are each a full row: as many cells, numbers in the same
/// columns, and no space after a separator.
fn hides_rows(row: &Row, separator: Separator) -> bool {
    if row.cells.len() < 2 || !row.cells.as_slice().contains('\n') {
        return false;
    }
    let separator = char::from(separator.byte());
    let joined = row.cells.iter().collect::<Vec<_>>().join(&separator.to_string());
    let shape = |line: &str| -> Option<Vec<bool>> {
        let is_number = |cell: &str| (!cell.is_empty() && !cell.starts_with(' ')).then(|| number::is_number(cell));
        line.split(separator).map(is_number).collect()
    };
    let shapes: Vec<_> = joined.lines().map(shape).collect();
    let Some(Some(first)) = shapes.first() else { return false };
    let is_telling = shapes.len() > 2 || first.len() > 2 && first.contains(&true);
    is_telling && first.len() == row.cells.len() && shapes.iter().all(|shape| shape.as_ref() == Some(first))
}

/// A whole text in quotes is common in a list or between tabs, but doubled quotes inside it are a CSV writer's.
fn is_quoted_by_a_program(cell: &str, separator: Separator) -> bool {
    let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| inside.contains("\"\"") || !matches!(separator, Separator::Tab | Separator::None))
}

/// As CSV if that gets far enough to judge by. The sample may end inside a quote, or hold a stray one.
fn first_rows(sample: &str, separator: Separator) -> Vec<Row> {
    let read = |quoting: Quoting| -> Vec<Result<Row>> {
        let rows = delimited::rows(sample.as_bytes(), Dialect { separator, quoting });
        let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(Row::is_blank));
        let mut first = Vec::new();
        while first.len() < SAMPLE_ROWS && first.last().is_none_or(Result::is_ok) {
            let Some(row) = rows.next() else { break };
            first.push(row);
        }
        first
    };
    let quoted = read(Quoting::Padded);
    let is_enough = quoted.len() > 3 || quoted.iter().all(Result::is_ok);
    let has_header = quoted[..quoted.len().min(1)]
        .iter()
        .flatten()
        .any(|row| row.cells.iter().any(|cell| names::is_known(cell, &TableChoice::default())));
    if is_enough || has_header { quoted } else { read(Quoting::Literal) }.into_iter().flatten().collect()
}

/// The separator, and how many cells it gives a row.
fn separator(sample: &str, choice: &TableChoice) -> Result<(Separator, usize)> {
    let (mut best, mut uneven) = (None, None);
    for separator in [Separator::Pipe, Separator::Comma, Separator::Semicolon, Separator::Tab] {
        let rows = first_rows(sample, separator);
        let header = header::named(&rows, choice);
        let width = header.map_or_else(|| usual_width(&rows), |at| rows[at].cells.len());
        let even_rows = rows.iter().filter(|row| row.cells.len() == width).count();
        let split_rows = rows.iter().filter(|row| !is_prose(row, separator)).count();
        // Titles and a few broken rows may differ from the rest.
        let is_split = split_rows > 1 && split_rows * 2 > rows.len();
        let is_even = width > 1 && even_rows > 1 && (even_rows * 4 >= rows.len() * 3 || even_rows + 2 >= rows.len());
        let has_figures = split_rows > 0 && rows.iter().skip(1).any(|row| row.cells.iter().any(number::is_number));
        if header.is_some() || is_even && (is_split || has_figures) {
            let fit = Fit { has_known_header: header.is_some(), has_columns: width > 1, even_rows, width };
            // Later ones win ties: commas also occur inside the cells of the others.
            if best.as_ref().is_none_or(|(best, _)| fit >= *best) {
                best = Some((fit, separator));
            }
        } else if is_split {
            uneven = rows.iter().find(|row| row.cells.len() != width).map(|row| Error::UnevenRows(row.line));
        }
    }
    match (best, uneven) {
        (None, Some(uneven)) => Err(uneven),
        (Some((Fit { width: width @ 2.., .. }, separator)), _) => Ok((separator, width)),
        // Under a lone header, commas are part of the text.
        _ => Ok((Separator::None, 1)),
    }
}

/// Whether the row is one text, whole or cut at its own marks: after a word, or inside a number like 5,000.
fn is_prose(row: &Row, separator: Separator) -> bool {
    let continues = |(before, cell): (&str, &str)| {
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        let splits_number = digits == 3 && before.ends_with(|c: char| c.is_ascii_digit());
        let follows_mark = cell.starts_with(' ') && !number::is_number(cell) || cell.starts_with('"');
        separator != Separator::Tab && (splits_number || follows_mark)
    };
    row.cells.iter().zip(row.cells.iter().skip(1)).all(continues)
}
