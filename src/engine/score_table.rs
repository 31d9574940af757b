//! Scores every row of a table as a stream, and gives the table back with the answers added.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Engine;
use crate::error::{Error, Result};
use crate::score::{Answer, Best, Figure, Record};
use crate::table::export::{Export, Format};
use crate::table::{Cell, CellType, Columns, Row, Table, next_batch};
use crate::text::Lang;
use crate::work;

const FOR_SCORES: [&str; 7] = ["lang", "hee", "estimate", "low", "high", "trivia", "reason"];
const FOR_CLASSES: [&str; 4] = ["lang", "label", "probability", "reason"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub scored: usize,
    pub unscored: usize,
    /// Cells that got an apostrophe so that spreadsheets show them as text.
    pub escaped: usize,
}

impl Tally {
    pub fn count(&mut self, answer: &Result<Answer>) {
        *if answer.is_ok() { &mut self.scored } else { &mut self.unscored } += 1;
    }
}

/// What to write of a scored table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub format: Format,
    /// Only the best rows, best first.
    pub top: Option<usize>,
}

impl Engine {
    /// The language of the classifier that answers this table, if one does. Classes and scores cannot share columns.
    fn classified_lang(&self, table: &mut Table, columns: Columns) -> Result<Option<Lang>> {
        if Lang::ALL.iter().all(|&lang| self.classifier(lang).is_none()) {
            return Ok(None);
        }
        Ok(Some(self.lang_of_table(table, columns)?).filter(|&lang| self.classifier(lang).is_some()))
    }

    /// Hands each row and its answer to `emit`, in order, until that returns `false`.
    ///
    /// # Errors
    /// If the table cannot be read or a pack is missing, or those of `emit`.
    pub fn score_rows(
        &self,
        table: &mut Table,
        columns: Columns,
        mut emit: impl FnMut(Row, Result<Answer>) -> Result<bool>,
    ) -> Result<Tally> {
        let classifying = self.classified_lang(table, columns)?.map(|lang| self.clone().only(lang)).transpose()?;
        let answer = |row: &Row| match &classifying {
            Some(engine) => engine.answer(row.usable(columns.text)?),
            None => self.score(row.usable(columns.text)?).map(Answer::Score),
        };
        let (mut rows, mut tally) = (table.rows()?, Tally::default());
        loop {
            let batch = next_batch(&mut rows)?;
            if batch.is_empty() {
                return Ok(tally);
            }
            for (answer, row) in work::map(&batch, answer).into_iter().zip(batch) {
                // That is no fault of the row's.
                if let Err(missing @ Error::MissingPacks(_)) = answer {
                    return Err(missing);
                }
                tally.count(&answer);
                if !emit(row, answer)? {
                    return Ok(tally);
                }
            }
        }
    }

    /// Writes the table with the answers added. `watch` sees every row as it is scored.
    ///
    /// # Errors
    /// If the table cannot be read, a pack is missing or `out` refuses a write.
    pub fn export_scores(
        &self,
        table: &mut Table,
        columns: Columns,
        Delivery { format, top }: Delivery,
        out: impl Write,
        mut watch: impl FnMut(&Row, &Result<Answer>),
    ) -> Result<Tally> {
        let names = if self.classified_lang(table, columns)?.is_some() { &FOR_CLASSES[..] } else { &FOR_SCORES };
        let mut export = Export::new(out, format, &table.headings, names)?;
        let mut write = |row: &Row, answer: &Result<Answer>| {
            let record = Record::new("", answer);
            let added: Vec<(String, CellType)> = names.iter().map(|name| cell(&record, name)).collect();
            export.write_with(row, columns.width, added.iter().map(|(text, kind)| Cell { text, kind }))
        };
        let mut best = top.map(Best::new);
        let tally = self.score_rows(table, columns, |row, answer| {
            watch(&row, &answer);
            match &mut best {
                Some(best) => best.offer(row, answer),
                None => write(&row, &answer)?,
            }
            Ok(true)
        })?;
        for (row, answer) in best.map(Best::in_order).unwrap_or_default() {
            write(&row, &Ok(answer))?;
        }
        Ok(Tally { escaped: export.finish()?, ..tally })
    }
}

fn cell(record: &Record, name: &str) -> (String, CellType) {
    let text = |text: Option<&str>| text.map(|text| (text.to_owned(), CellType::Text));
    let figure = |figure: Option<Figure>| figure.map(|figure| (figure.to_string(), CellType::Json));
    let chance = |chance: Option<f32>| chance.map(|chance| (format!("{chance:.3}"), CellType::Json));
    let cell = match name {
        "lang" => text(record.lang.map(Lang::code)),
        "hee" => figure(record.hee.map(|hee| f64::from(hee).into())),
        "estimate" => figure(record.estimate),
        "low" => figure(record.low),
        "high" => figure(record.high),
        "trivia" => chance(record.trivia),
        "label" => text(record.label),
        "probability" => chance(record.probabilities.first().map(|(_, probability)| *probability)),
        _ => text(record.reason.as_deref().or(record.note)),
    };
    cell.unwrap_or((String::new(), CellType::Null))
}
