//! Adds variants of a table's rows to it, streaming, so that the table may be larger than memory.

use std::io::Write;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Augmenter, Rules, Seen, Variant};
use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::settings::{Keep, Ratio};
use crate::table::classes::Classes;
use crate::table::export::{Export, Format};
use crate::table::{AUGMENTED, Cell, Columns, Row, SOURCE_ROW, Table};
use crate::text::check_length;
use crate::words::Language;
use crate::work::{self, Meter, OnProgress};

/// A larger class is sampled down to this many source rows, or fewer if they are long.
const POOL_ROWS: usize = 400_000;
const POOL_BYTES: usize = 100_000_000;
/// Variants drawn side by side. Fixed, so that the core count cannot change the result.
const BATCH: usize = 4_096;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amount {
    Count(usize),
    /// Grow the class to this multiple of the largest other class.
    Ratio(Ratio),
    PerRow(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// `None` for every row.
    pub class: Option<String>,
    pub amount: Amount,
    pub rules: Rules,
    /// Adds a `weight` column under which this class counts as much as all the others.
    pub weigh_class: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub rows: usize,
    /// Rows of the class that could be drawn from.
    pub sources: usize,
    /// Rows of the class that were only passed through: empty, too long, malformed or in another language.
    pub unusable: usize,
    /// Sources that were tried and allow no swap.
    pub without_swaps: usize,
    pub wanted: usize,
    pub made: usize,
    /// Cells that got an apostrophe so that spreadsheets show them as text.
    pub escaped: usize,
}

/// A row and its number among the table's rows, from 1.
pub struct SourceRow {
    pub number: usize,
    pub row: Row,
}

/// The rows that variants are drawn from.
pub struct Pool<'a> {
    augmenter: Augmenter<'a>,
    columns: Columns,
    job: &'a Job,
    sources: Vec<SourceRow>,
    seen: Seen,
    summary: Summary,
}

impl<'a> Pool<'a> {
    /// Rows that the `language` rules out are left alone.
    ///
    /// # Errors
    /// If the table cannot be read, lacks the class, or the job is out of bounds.
    pub(crate) fn gather(
        table: &mut Table,
        columns: Columns,
        job: &'a Job,
        augmenter: Augmenter<'a>,
        language: Language,
    ) -> Result<Self> {
        let classes = job.class.as_ref().map(|_| Classes::count(table, columns)).transpose()?;
        let class = classes.as_ref().zip(job.class.as_ref()).map(|(all, name)| all.named(name)).transpose()?;
        let (mut sources, mut seen, mut summary) = (Vec::new(), Seen::default(), Summary::default());
        let (mut rng, mut bytes, mut full) = (work::rng(job.rules.seed, 0), 0, false);
        for row in table.rows()? {
            let row = row?;
            summary.rows += 1;
            seen.insert(row.cell(columns.text));
            if classes.as_ref().is_some_and(|classes| classes.of_row(&row, columns) != class)
                || columns.is_augmented(&row)
            {
                continue;
            } else if !is_usable(&row, columns, language) {
                summary.unusable += 1;
                continue;
            }
            summary.sources += 1;
            bytes += row.cells.as_slice().len();
            full |= sources.len() == POOL_ROWS || bytes > POOL_BYTES;
            let source = SourceRow { number: summary.rows, row };
            if !full {
                sources.push(source);
            } else if let Some(replaced) = sources.get_mut(rng.random_range(0..summary.sources)) {
                *replaced = source;
            }
        }
        sources.shuffle(&mut rng);
        summary.wanted = match (job.amount, classes.as_ref().zip(class)) {
            (Amount::Count(count), _) => count,
            (Amount::PerRow(count), _) => count.saturating_mul(summary.sources),
            (Amount::Ratio(ratio), Some((classes, class))) => {
                let others = classes.all.iter().enumerate().filter(|(other, _)| *other != class);
                let largest_other = others.map(|(_, other)| other.rows).max().unwrap_or_default();
                ((largest_other as f64 * ratio.get()).round() as usize).saturating_sub(classes.all[class].rows)
            }
            (Amount::Ratio(_), _) => return Err(Error::RatioWithoutClass),
        };
        Quantity::Variants.at_most(summary.wanted, limits::VARIANTS)?;
        Ok(Self { augmenter, columns, job, sources, seen, summary })
    }

    /// Hands distinct variants to `emit`, spread evenly over the sources, until it returns `false` or enough are made.
    ///
    /// # Errors
    /// Those of `emit`.
    pub fn draw(
        mut self,
        progress: OnProgress,
        mut emit: impl FnMut(&SourceRow, Variant) -> Result<bool>,
    ) -> Result<Summary> {
        let meter = Meter::new(self.summary.wanted, progress);
        let mut alive: Vec<&SourceRow> = self.sources.iter().collect();
        let copying = self.job.rules.keep == Keep::ALL;
        for round in 1.. {
            let missing = self.summary.wanted - self.summary.made;
            if missing == 0 || alive.is_empty() {
                break;
            }
            let quota = if copying { 1 } else { (missing / alive.len()).clamp(1, BATCH) };
            let mut survivors = Vec::new();
            for batch in alive.chunks(BATCH / quota) {
                let made_before = self.summary.made;
                let drawn = work::map(batch, |source| {
                    let plan = self.augmenter.plan(source.row.cell(self.columns.text), &self.job.rules);
                    let mut rng = work::rng(self.job.rules.seed, (source.number as u64) << 24 | round);
                    plan.map(|plan| plan.variants(quota, self.job.rules.keep, &self.seen, &mut rng)).unwrap_or_default()
                });
                for (&source, variants) in batch.iter().zip(drawn) {
                    self.summary.without_swaps += usize::from(round == 1 && variants.is_empty());
                    if variants.len() == quota {
                        survivors.push(source);
                    }
                    for variant in variants {
                        if copying || self.seen.insert(&variant.text) {
                            self.summary.made += 1;
                            if !emit(source, variant)? || self.summary.made == self.summary.wanted {
                                // Stopping when asked to is no shortfall.
                                return Ok(Summary { wanted: self.summary.made, ..self.summary });
                            }
                        }
                    }
                }
                meter.advance(self.summary.made - made_before, None);
            }
            alive = survivors;
        }
        Ok(self.summary)
    }

    /// Writes every row of the table and then the new ones, each marked with its source row. `also` sees the new ones.
    ///
    /// # Errors
    /// If the table cannot be read again or `out` refuses a write.
    pub fn export(
        self,
        table: &mut Table,
        format: Format,
        out: impl Write,
        progress: OnProgress,
        mut also: impl FnMut(&SourceRow, &Variant) -> Result<()>,
    ) -> Result<Summary> {
        let columns = self.columns;
        let weights = self.job.weigh_class.as_ref().map(|class| self.weights(table, class)).transpose()?;
        // An earlier export already has the two marks.
        let marks = columns.source_row.zip(columns.augmented);
        let added = [SOURCE_ROW, AUGMENTED].into_iter().filter(|_| marks.is_none());
        let added: Vec<&str> = added.chain(weights.as_ref().map(|_| "weight")).collect();
        let mut export = Export::new(out, format, &table.headings, &added)?;
        let weight = |row: &Row| {
            weights.as_ref().map(|(classes, class, weight)| {
                Cell::number(if classes.of_row(row, columns) == Some(*class) { weight } else { "1" })
            })
        };
        for (number, row) in (1_usize..).zip(table.rows()?) {
            let (row, number) = (row?, number.to_string());
            let new_marks = [&number, "0"].map(Cell::number).into_iter().filter(|_| marks.is_none());
            export.write_with(&row, columns.width, new_marks.chain(weight(&row)))?;
        }
        let mut summary = self.draw(progress, |source, variant| {
            let cell = |column: usize| match column {
                _ if column == columns.text => Cell::text(&variant.text),
                _ if marks.is_some_and(|(_, augmented)| augmented == column) => Cell::number("1"),
                _ => source.row.typed(column),
            };
            let number = source.number.to_string();
            let new_marks = [&number, "1"].map(Cell::number).into_iter().filter(|_| marks.is_none());
            export.write((0..columns.width).map(cell).chain(new_marks).chain(weight(&source.row)))?;
            also(source, &variant).map(|()| true)
        })?;
        summary.escaped = export.finish()?;
        Ok(summary)
    }

    /// The class as the table spells it, and its weight when the other rows weigh 1.
    fn weights(&self, table: &mut Table, class: &str) -> Result<(Classes, usize, String)> {
        if self.job.class.is_some() && self.summary.wanted > 0 {
            return Err(Error::WeightsWithGrownClass);
        }
        let classes = Classes::count(table, self.columns)?;
        let class = classes.named(class)?;
        let (all, own) = (classes.all.iter().map(|class| class.rows).sum::<usize>(), classes.all[class].rows);
        Ok((classes, class, format!("{:.4}", (all - own) as f64 / own as f64)))
    }
}

fn is_usable(row: &Row, columns: Columns, language: Language) -> bool {
    let text = row.cell(columns.text);
    let is_sound = !text.trim().is_empty() && !text.contains(char::REPLACEMENT_CHARACTER) && check_length(text).is_ok();
    is_sound && row.usable(columns.text).is_ok() && language.check(text).is_ok()
}
