//! Scores every row of a table as a stream, and gives the table back with the scores added.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Score;
use crate::error::Result;
use crate::table::export::{Export, Format};
use crate::table::{Columns, Row, Table, next_batch};
use crate::work;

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

/// Hands each row and its score to `emit`, in order.
///
/// # Errors
/// If the table cannot be read, or those of `emit`.
pub fn each_row(
    table: &mut Table,
    columns: Columns,
    score: impl Fn(&str) -> Result<Score> + Sync,
    mut emit: impl FnMut(&Row, &Result<Score>) -> Result<()>,
) -> Result<Tally> {
    let (mut rows, mut tally) = (table.rows()?, Tally::default());
    loop {
        let batch = next_batch(&mut rows)?;
        if batch.is_empty() {
            return Ok(tally);
        }
        let scores =
            work::map(&batch, |row| row.check_width(columns.width).and_then(|()| score(row.cell(columns.text))));
        for (row, score) in batch.iter().zip(&scores) {
            tally.count(score);
            emit(row, score)?;
        }
    }
}

/// `on_rows` hears now and then how many rows are done.
///
/// # Errors
/// If the table cannot be read or `out` refuses a write.
pub fn export(
    table: &mut Table,
    columns: Columns,
    score: impl Fn(&str) -> Result<Score> + Sync,
    format: Format,
    out: impl Write,
    on_rows: impl Fn(usize),
) -> Result<Tally> {
    let mut export = Export::new(out, format, table.names.iter().map(String::as_str).chain(ADDED))?;
    let mut done = 0;
    let tally = each_row(table, columns, score, |row, score| {
        done += 1;
        if done % 1_024 == 0 {
            on_rows(done);
        }
        export.write_with(row, columns.width, cells(score).iter().map(String::as_str))
    })?;
    Ok(Tally { escaped: export.finish()?, ..tally })
}

fn cells(score: &Result<Score>) -> [String; ADDED.len()] {
    match score {
        Ok(Score { lang, hee, estimate, low, high, trivia, doubt, .. }) => [
            lang.code().to_owned(),
            hee.map(|hee| hee.to_string()).unwrap_or_default(),
            estimate.to_string(),
            low.to_string(),
            high.to_string(),
            trivia.map(|trivia| format!("{trivia:.3}")).unwrap_or_default(),
            doubt.map(|doubt| doubt.to_string()).unwrap_or_default(),
        ],
        Err(reason) => std::array::from_fn(|at| if at + 1 == ADDED.len() { reason.to_string() } else { String::new() }),
    }
}
