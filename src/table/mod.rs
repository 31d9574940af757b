//! Users' tables and lists, in and out. What comes in goes out; a guess must fit the whole file; [`Reading`] says what
//! was guessed, and [`TableChoice`] overrules it.

mod choice;
pub mod classes;
mod columns;
mod delimited;
mod dialect;
mod encoding;
pub mod export;
mod header;
mod json;
pub mod labelled;
mod names;
pub(crate) mod number;
mod quotes;
mod records;
mod row;
mod scale;
pub mod scored;
mod sheet;
mod unsupported;
mod workbook;

use std::io::{Read, Seek};

use serde::{Deserialize, Serialize};

pub use choice::{Container, Pick, Reading, Separator, TableChoice};
pub use columns::{AUGMENTED, Columns, SOURCE_ROW, Target};
pub use encoding::{decode, encoding_named};
pub use row::{Cell, CellType, Row};
pub use scale::Scale;

use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::text::{Lang, fold};
use records::Records;

/// How many rows are looked at to find the header and guess the columns.
const SAMPLE_ROWS: usize = 200;
const TOTALS: [&str; 9] = ["total", "totals", "grand total", "subtotal", "sum", "合計", "総計", "小計", "計"];
/// "Average" is also a review, so these count only in the last rows.
const AVERAGES: [&str; 4] = ["average", "mean", "平均", "平均値"];
const SUMMARY_LINES: u64 = 3;

pub trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u64,
    pub reason: Error,
}

/// A table whose rows can be streamed any number of times.
pub struct Table {
    records: Records,
    pub reading: Reading,
    /// The header's cells as they stand, or `column 1`, `column 2`… where there is no header.
    pub headings: Vec<String>,
    /// The same for people to read: trimmed, and never empty.
    pub names: Vec<String>,
    /// The first rows below the header.
    pub sample: Vec<Row>,
    /// Whether any row has something in the column.
    is_filled: Vec<bool>,
    last_line: u64,
}

impl Table {
    /// Reads the whole source once, so that a fault is found before any work is done.
    ///
    /// # Errors
    /// If the source is unreadable, empty, over a limit, not a table, or could be read in two ways.
    pub fn open(source: impl Input + 'static, choice: &TableChoice) -> Result<Self> {
        let (mut records, container) = Records::open(Box::new(source), choice)?;
        let mut sample: Vec<Row> = records.rows()?.take(SAMPLE_ROWS).collect::<Result<_>>()?;
        let widest = sample.iter().map(|row| row.cells.len()).max().ok_or(Error::EmptyTable)?;
        Quantity::Columns.at_most(widest, limits::COLUMNS)?;
        let at = if sample[0].line == 0 { Some(0) } else { header::find(&sample, choice)? };
        let header = at.and_then(|at| sample.drain(..=at).next_back());
        if sample.is_empty() {
            return Err(Error::EmptyTable);
        }
        let numbered = |column: usize| format!("column {}", column + 1);
        let headings: Vec<String> = match &header {
            Some(header) => header.cells.iter().map(str::to_owned).collect(),
            None => (0..row::usual_width(&sample)).map(numbered).collect(),
        };
        let name = |(column, heading): (usize, &String)| match heading.trim() {
            "" => numbered(column),
            name => name.to_owned(),
        };
        let names = headings.iter().enumerate().map(name).collect();
        let reading =
            Reading { container, header_line: header.map(|header| header.line), rows_above: at.unwrap_or(0), rows: 0 };
        Self { records, reading, headings, names, sample, is_filled: Vec::new(), last_line: u64::MAX }.surveyed()
    }

    fn surveyed(mut self) -> Result<Self> {
        let (mut rows, mut last_line, mut is_filled) = (0, 0, vec![false; self.names.len()]);
        for row in self.rows()? {
            let row = row?;
            (rows, last_line) = (rows + 1, row.line);
            for (is_filled, cell) in is_filled.iter_mut().zip(&row.cells) {
                *is_filled = *is_filled || !cell.trim().is_empty();
            }
        }
        self.reading.rows = rows;
        Ok(Self { last_line, is_filled, ..self })
    }

    /// The rows below the header that are not blank.
    ///
    /// # Errors
    /// If the source cannot be read again.
    pub fn rows(&mut self) -> Result<impl Iterator<Item = Result<Row>>> {
        let above = self.reading.header_line.map_or(0, |_| self.reading.rows_above + 1);
        let (width, last_line) = (self.names.len(), self.last_line);
        Ok(self.records.rows()?.skip(above).map(move |row| {
            let mut row = row?;
            if row.overflows(width) {
                row.flaw = Some(Error::ExtraCells);
            } else if is_total(&row, last_line.saturating_sub(row.line) < SUMMARY_LINES) {
                row.flaw = Some(Error::TotalRow);
            }
            Ok(row)
        }))
    }

    /// The language that most of the texts are in.
    ///
    /// # Errors
    /// If the table cannot be read, or no text is in a known language.
    pub fn lang(&mut self, columns: Columns) -> Result<Lang> {
        let mut counts = [0_usize; Lang::ALL.len()];
        for row in self.rows()? {
            if let Ok(Some(lang)) = Lang::detect(row?.cell(columns.text)) {
                counts[lang as usize] += 1;
            }
        }
        let most = Lang::ALL.into_iter().max_by_key(|&lang| counts[lang as usize]);
        most.filter(|&lang| counts[lang as usize] > 0).ok_or(Error::NoKnownLanguage)
    }
}

/// Takes a few thousand rows, so that a stream can be worked on by several threads.
///
/// # Errors
/// The first error among them.
pub fn next_batch(rows: &mut impl Iterator<Item = Result<Row>>) -> Result<Vec<Row>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < 4_096
        && bytes < limits::ROW_BYTES as usize
        && let Some(row) = rows.next().transpose()?
    {
        bytes += row.cells.as_slice().len();
        batch.push(row);
    }
    Ok(batch)
}

/// A word such as "Total", and nothing but numbers beside it.
fn is_total(row: &Row, is_at_end: bool) -> bool {
    let mut words =
        row.filled_cells().filter(|cell| !cell.starts_with('=') && !cell.starts_with(|c: char| c.is_numeric()));
    let Some(word) = words.next().filter(|word| word.len() < 16) else { return false };
    let word = fold(word.trim_end_matches([':', '：']));
    let is_summary = TOTALS.contains(&word.as_str()) || is_at_end && AVERAGES.contains(&word.as_str());
    is_summary && words.next().is_none() && row.filled() > 1
}
