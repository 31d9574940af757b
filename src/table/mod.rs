//! Users' CSV and Excel files in, CSV out.

mod columns;
mod delimited;
pub mod export;
mod json_lines;
pub mod labelled;
mod layout;
pub(crate) mod number;
mod records;
pub mod scored;
mod workbook;

use std::io::{Read, Seek};

use csv::StringRecord;
use serde::{Deserialize, Serialize};

pub use columns::{AUGMENTED, ColumnChoice, Columns, SOURCE_ROW, Target};
pub use records::{decode, encoding_named};

use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::text::Lang;
use records::Records;

/// How many rows are looked at to find the header and guess the columns.
const SAMPLE_ROWS: usize = 200;

pub trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

#[derive(Clone, Debug)]
pub struct Row {
    /// The line of the file, or row of the sheet, counted from 1.
    pub line: u64,
    pub cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    /// # Errors
    /// If the row is wider than the header, in which case its cells may sit under the wrong names.
    pub fn check_width(&self, width: usize) -> Result<()> {
        if self.cells.iter().skip(width).all(|cell| cell.trim().is_empty()) { Ok(()) } else { Err(Error::ExtraCells) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u64,
    pub reason: Error,
}

/// A table whose rows can be streamed any number of times.
pub struct Table {
    records: Records,
    /// The header's cells, or `column 1`, `column 2`… where there is none.
    pub names: Vec<String>,
    /// The first rows below the header.
    pub sample: Vec<Row>,
    header_line: u64,
}

impl Table {
    /// `choice` helps to tell the header from a title or from data.
    ///
    /// # Errors
    /// If the source is unreadable, empty, over a limit or not a table.
    pub fn open(source: impl Input + 'static, choice: &ColumnChoice) -> Result<Self> {
        let mut records = Records::open(Box::new(source), choice)?;
        let rows = records.rows()?.filter(|row| row.as_ref().map_or(true, |row| row.filled() > 0));
        let mut sample: Vec<Row> = rows.take(SAMPLE_ROWS).collect::<Result<_>>()?;
        let widest = sample.iter().map(|row| row.cells.len()).max().ok_or(Error::EmptyTable)?;
        Quantity::Columns.at_most(widest, limits::COLUMNS)?;
        let header = layout::header(&sample, choice).and_then(|at| sample.drain(..=at).next_back());
        if sample.is_empty() {
            return Err(Error::EmptyTable);
        }
        let width = header.as_ref().map_or_else(|| layout::usual_width(&sample), |header| header.cells.len());
        let name = |column: usize| match header.as_ref().map(|header| header.cell(column).trim()) {
            None | Some("") => format!("column {}", column + 1),
            Some(name) => name.to_owned(),
        };
        let names = (0..width).map(name).collect();
        Ok(Self { records, names, sample, header_line: header.map_or(0, |header| header.line) })
    }

    /// The rows below the header that are not blank.
    ///
    /// # Errors
    /// If the source cannot be read again.
    pub fn rows(&mut self) -> Result<impl Iterator<Item = Result<Row>>> {
        let header_line = self.header_line;
        let is_data = move |row: &Row| row.line > header_line && row.filled() > 0;
        Ok(self.records.rows()?.filter(move |row| row.as_ref().map_or(true, is_data)))
    }

    /// # Errors
    /// If the table cannot be read.
    pub fn count_rows(&mut self) -> Result<usize> {
        self.rows()?.try_fold(0, |count, row| row.map(|_| count + 1))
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
