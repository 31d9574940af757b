//! Reads the score of each row.

use super::labelled::Labelled;
use super::number::{self, Decimal};
use super::{Columns, Row, Table};
use crate::error::{Error, Result};
use crate::words::Language;

/// A hee column without a maximum column is out of five panelists' 20 presses.
const FULL_HEE: f64 = 100.0;

/// Texts with scores: shares of the maximum from 0 to 1 if `is_hee`, else the file's own numbers.
#[derive(Clone)]
pub struct Scored {
    pub rows: Labelled<f32>,
    pub is_hee: bool,
}

impl Scored {
    /// # Errors
    /// As for [`Labelled::read`], or if a comma in the scores is ambiguous.
    pub fn read(table: &mut Table, columns: Columns, language: Language) -> Result<Self> {
        let decimal = decimal_mark(table, columns)?;
        let parse = |cell: &str| number::parse(cell, number::proven_decimal(cell).unwrap_or(decimal));
        let score = |row: &Row| {
            let cell = columns.label(row);
            let score = parse(cell).ok_or_else(|| Error::NotAScore(excerpt(cell)))?;
            let maximum = match columns.maximum.map(|column| row.cell(column)) {
                Some(cell) => {
                    parse(cell).filter(|&most| most > 0.0).ok_or_else(|| Error::NotAMaximum(excerpt(cell)))?
                }
                None if columns.is_hee => FULL_HEE,
                None => return Ok(score as f32),
            };
            if !(0.0..=maximum).contains(&score) {
                return Err(Error::ScoreOutOfRange { score: score.to_string(), maximum: maximum.to_string() });
            }
            Ok((score / maximum) as f32)
        };
        let rows = Labelled::read(table, columns, language, score)?;
        Ok(Self { rows, is_hee: columns.is_hee || columns.maximum.is_some() })
    }
}

fn excerpt(cell: &str) -> String {
    cell.trim().chars().take(40).collect()
}

/// Lets the first cell that can only be read one way decide for those like `1,234`.
fn decimal_mark(table: &mut Table, columns: Columns) -> Result<Decimal> {
    let mut unclear = None;
    for row in table.rows()?.take(crate::limits::LEARNING_ROWS) {
        let row = row?;
        for cell in [columns.label, columns.maximum].into_iter().flatten().map(|column| row.cell(column)) {
            if cell.bytes().all(|byte| byte.is_ascii_digit()) {
                continue;
            } else if let Some(decimal) = number::proven_decimal(cell) {
                return Ok(decimal);
            } else if unclear.is_none() && number::has_unclear_comma(cell) {
                unclear = Some(Error::AmbiguousNumber { line: row.line, cell: excerpt(cell) });
            }
        }
    }
    unclear.map_or(Ok(Decimal::Point), Err)
}
