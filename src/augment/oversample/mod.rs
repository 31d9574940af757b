//! Adds variants of a table's rows to it, streaming, so that the table may be larger than memory.

mod drawing;
mod export;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Augmenter, Rules, Seen};
use crate::error::{Error, Quantity, Result};
use crate::settings::Ratio;
use crate::table::classes::Classes;
use crate::table::{Columns, Row, Table};
use crate::text::check_length;
use crate::words::Language;
use crate::{limits, work};

/// More source rows than this, or fewer if they are long, are sampled down.
const POOL_ROWS: usize = 400_000;
const POOL_BYTES: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amount {
    Count(usize),
    /// Grow the class to this multiple of the largest other class.
    Ratio(Ratio),
    /// This many of each row that allows them. No row makes up for another.
    PerRow(usize),
    /// Grow every class to the size of the largest.
    Balance,
}

/// What makes up for variants that cannot be found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Fill {
    /// Leave the class short
    #[default]
    Nothing,
    /// Plain copies of its rows
    Copies,
    /// Raw swaps, which often break grammar and meaning
    Raw,
    /// A weight column, under which the class counts as if it had grown
    Weights,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// `None` for every row.
    pub class: Option<String>,
    pub amount: Amount,
    pub fill: Fill,
    pub rules: Rules,
    /// Adds a `weight` column under which this class, new rows and all, counts as much as all the others.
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
    /// How many of those are copies or raw swaps that make up for a shortfall.
    pub filled: usize,
    pub has_weights: bool,
    /// Cells that got an apostrophe so that spreadsheets show them as text.
    pub escaped: usize,
}

/// A row and its number among the table's rows, from 1.
pub struct SourceRow {
    pub number: usize,
    pub row: Row,
}

/// Rows that share one target: a class, or the whole table.
#[derive(Default)]
struct Lot {
    sources: Vec<SourceRow>,
    wanted: usize,
}

/// The rows that variants are drawn from.
pub struct Pool<'a> {
    augmenter: Augmenter<'a>,
    columns: Columns,
    job: &'a Job,
    /// Empty if the job needs no labels.
    classes: Classes,
    /// One for each class when balancing, and otherwise one in all.
    lots: Vec<Lot>,
    seen: Seen,
    /// The highest number in the `source_row` column of an earlier export.
    last_source: usize,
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
        let is_balancing = job.amount == Amount::Balance;
        let needs_classes = is_balancing || job.class.is_some() || job.weigh_class.is_some();
        let classes = if needs_classes { Classes::count(table, columns)? } else { Classes::default() };
        let class = job.class.as_ref().filter(|_| !is_balancing).map(|name| classes.named(name)).transpose()?;
        let largest = classes.largest(None);
        let lot_of = |row: &Row| match classes.of_row(row, columns) {
            own if is_balancing => own.filter(|&own| classes.all[own].rows < largest),
            own => (class.is_none() || own == class).then_some(0),
        };
        let (mut sources, mut seen, mut summary, mut last_source) =
            (Vec::new(), Seen::default(), Summary::default(), 0);
        let (mut rng, mut bytes, mut is_full) = (work::rng(job.rules.seed, 0), 0, false);
        for row in table.rows()? {
            let row = row?;
            summary.rows += 1;
            seen.insert(row.cell(columns.text));
            last_source = last_source
                .max(columns.source(&row).and_then(|source| source.parse::<u32>().ok()).unwrap_or(0) as usize);
            let Some(lot) = lot_of(&row).filter(|_| !columns.is_augmented(&row)) else { continue };
            if !is_usable(&row, columns, language) {
                summary.unusable += 1;
                continue;
            }
            summary.sources += 1;
            bytes += row.cells.as_slice().len();
            is_full |= sources.len() == POOL_ROWS || bytes > POOL_BYTES;
            let source = (lot, SourceRow { number: summary.rows, row });
            if !is_full {
                sources.push(source);
            } else if let Some(replaced) = sources.get_mut(rng.random_range(0..summary.sources as u64) as usize) {
                *replaced = source;
            }
        }
        let mut lots = lots(job.amount, &classes, class, summary.sources)?;
        summary.wanted = lots.iter().fold(0, |sum: usize, lot| sum.saturating_add(lot.wanted));
        Quantity::Variants.at_most(summary.wanted, limits::VARIANTS)?;
        sources.shuffle(&mut rng);
        for (lot, source) in sources {
            lots[lot].sources.push(source);
        }
        Ok(Self { augmenter, columns, job, classes, lots, seen, last_source, summary })
    }
}

fn lots(amount: Amount, classes: &Classes, class: Option<usize>, sources: usize) -> Result<Vec<Lot>> {
    let wanted = match (amount, class) {
        (Amount::Count(count), _) => vec![count],
        (Amount::PerRow(count), _) => vec![count.saturating_mul(sources)],
        (Amount::Ratio(ratio), Some(class)) => {
            let target = (classes.largest(Some(class)) as f64 * ratio.get()).round() as usize;
            vec![target.saturating_sub(classes.all[class].rows)]
        }
        (Amount::Ratio(_), None) => return Err(Error::RatioWithoutClass),
        (Amount::Balance, _) => {
            let largest = classes.largest(None);
            classes.all.iter().map(|class| largest - class.rows).collect()
        }
    };
    Ok(wanted.into_iter().map(|wanted| Lot { wanted, ..Lot::default() }).collect())
}

fn is_usable(row: &Row, columns: Columns, language: Language) -> bool {
    let is_sound = |text: &str| {
        !text.trim().is_empty() && !text.contains(char::REPLACEMENT_CHARACTER) && check_length(text).is_ok()
    };
    row.usable(columns.text).is_ok_and(|text| is_sound(text) && language.check(text).is_ok())
}
