//! Reads the score of each row.

use super::labelled::Labelled;
use super::number::{self, Decimal, Evidence};
use super::{Cell, CellType, Columns, Row, Scale, Skipped, Table, scale};
use crate::error::{Error, Result};
use crate::words::Language;

/// A hee column without a maximum column is out of five panelists' 20 presses.
const FULL_HEE: f64 = 100.0;

/// Texts with scores: shares of the maximum from 0 to 1 if `is_hee`, else the file's own numbers on `scale`.
#[derive(Clone)]
pub struct Scored {
    pub rows: Labelled<f32>,
    pub is_hee: bool,
    pub scale: Scale,
}

impl Scored {
    /// # Errors
    /// As for [`Labelled::read`], or if a comma in the scores is ambiguous.
    pub fn read(table: &mut Table, columns: Columns, language: Language) -> Result<Self> {
        let decimal = decimal_mark(table, columns)?;
        let score = |row: &Row| {
            let cell = row.typed(columns.label.ok_or(Error::EmptyLabel)?);
            let score = value(cell, decimal).ok_or_else(|| match cell.kind {
                CellType::Uncalculated => Error::Uncalculated,
                _ => Error::NotAScore(excerpt(cell.text)),
            })?;
            let maximum = match columns.maximum.map(|column| row.typed(column)) {
                Some(cell) => value(cell, decimal)
                    .filter(|&most| most > 0.0)
                    .ok_or_else(|| Error::NotAMaximum(excerpt(cell.text)))?,
                None if columns.is_hee => FULL_HEE,
                None => return Ok(score),
            };
            if !(0.0..=maximum).contains(&score) {
                return Err(Error::ScoreOutOfRange { score: score.to_string(), maximum: maximum.to_string() });
            }
            Ok(score / maximum)
        };
        let mut rows = Labelled::read(table, columns, language, score)?;
        let is_hee = columns.is_hee || columns.maximum.is_some();
        let scale = if is_hee { Scale::Plain } else { skip_strays(&mut rows) };
        Ok(Self { rows: rows.map(|score| scale.to_learned(score) as f32), is_hee, scale })
    }
}

/// Gives the scale that suits the rest.
fn skip_strays(rows: &mut Labelled<f64>) -> Scale {
    let (scale, are_strays) = scale::survey(&rows.examples.iter().map(|row| row.label).collect::<Vec<_>>());
    for (row, is_stray) in std::mem::take(&mut rows.examples).into_iter().zip(are_strays) {
        if is_stray {
            rows.skipped.push(Skipped { line: row.line, reason: Error::StrayScore(row.label.to_string()) });
        } else {
            rows.examples.push(row);
        }
    }
    rows.skipped.sort_by_key(|row| row.line);
    scale
}

fn excerpt(cell: &str) -> String {
    cell.trim().chars().take(40).collect()
}

/// A workbook's number is its whole value, however it is rounded for show. 85% is 85 there as in a text file.
fn value(cell: Cell, decimal: Decimal) -> Option<f64> {
    match *cell.kind {
        CellType::Number { value, .. } if cell.text.ends_with('%') => number::within_bounds(value * 100.0),
        CellType::Number { .. } if number::is_moment(cell.text) => None,
        CellType::Number { value, .. } => number::within_bounds(value),
        CellType::Json => number::parse(cell.text, Decimal::Point),
        _ => number::parse(cell.text, number::proven_decimal(cell.text).unwrap_or(decimal)),
    }
}

/// What the mark means in cells like `1,234`, going by all the others.
fn decimal_mark(table: &mut Table, columns: Columns) -> Result<Decimal> {
    let (mut evidence, mut first_unclear) = (Evidence::default(), None);
    for row in table.rows()?.take(crate::limits::LEARNING_ROWS) {
        let row = row?;
        for cell in [columns.label, columns.maximum].into_iter().flatten().map(|column| row.typed(column)) {
            if matches!(cell.kind, CellType::Untyped | CellType::Text) && !evidence.add(cell.text) {
                first_unclear
                    .get_or_insert_with(|| Error::AmbiguousNumber { line: row.line, cell: excerpt(cell.text) });
            }
        }
    }
    first_unclear.map_or(Ok(Decimal::Point), |unclear| evidence.decimal().ok_or(unclear))
}
