//! Scores every row of a table as a stream, and gives the table back with the scores added.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Engine;
use crate::error::{Error, Result};
use crate::score::{Record, Score};
use crate::table::export::{Export, Format};
use crate::table::{Cell, CellType, Columns, Row, Table, next_batch};
use crate::work::{self, Meter, OnProgress};

const ADDED: [&str; 7] = ["lang", "hee", "estimate", "low", "high", "trivia", "reason"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub scored: usize,
    pub unscored: usize,
    /// Cells that got an apostrophe so that spreadsheets show them as text.
    pub escaped: usize,
}

impl Tally {
    pub fn count(&mut self, score: &Result<Score>) {
        *if score.is_ok() { &mut self.scored } else { &mut self.unscored } += 1;
    }
}

impl Engine {
    /// Hands each row and its score to `emit`, in order, until that returns `false`.
    ///
    /// # Errors
    /// If the table cannot be read or a pack is missing, or those of `emit`.
    pub fn score_rows(
        &self,
        table: &mut Table,
        columns: Columns,
        mut emit: impl FnMut(&Row, &Result<Score>) -> Result<bool>,
    ) -> Result<Tally> {
        let mut rows = table.rows()?;
        let mut tally = Tally::default();
        let score = |row: &Row| self.score(row.usable(columns.text)?);
        loop {
            let batch = next_batch(&mut rows)?;
            if batch.is_empty() {
                return Ok(tally);
            }
            for (row, score) in batch.iter().zip(work::map(&batch, score)) {
                // That is no fault of the row's.
                if let Err(missing @ Error::MissingPacks(_)) = score {
                    return Err(missing);
                }
                tally.count(&score);
                if !emit(row, &score)? {
                    return Ok(tally);
                }
            }
        }
    }

    /// Writes the table with the scores added.
    ///
    /// # Errors
    /// If the table cannot be read, a pack is missing or `out` refuses a write.
    pub fn export_scores(
        &self,
        table: &mut Table,
        columns: Columns,
        format: Format,
        out: impl Write,
        progress: OnProgress,
    ) -> Result<Tally> {
        let meter = Meter::new(table.reading.rows, progress);
        let mut export = Export::new(out, format, &table.headings, &ADDED)?;
        let tally = self.score_rows(table, columns, |row, score| {
            meter.advance(1, None);
            let added = cells(Record::new("", score));
            export.write_with(row, columns.width, added.iter().map(|(text, kind)| Cell { text, kind }))?;
            Ok(true)
        })?;
        Ok(Tally { escaped: export.finish()?, ..tally })
    }
}

fn cells(record: Record) -> [(String, CellType); ADDED.len()] {
    let typed =
        |cell: Option<String>, kind: CellType| cell.map_or((String::new(), CellType::Null), |cell| (cell, kind));
    let number = |value: Option<f32>| typed(value.map(|value| value.to_string()), CellType::Json);
    [
        typed(record.lang.map(|lang| lang.code().to_owned()), CellType::Text),
        number(record.hee.map(f32::from)),
        number(record.estimate),
        number(record.low),
        number(record.high),
        typed(record.trivia.map(|trivia| format!("{trivia:.3}")), CellType::Json),
        typed(record.reason.or(record.note.map(str::to_owned)), CellType::Text),
    ]
}
