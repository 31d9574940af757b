//! Draws a pool's new rows, spread evenly over its sources.

use super::{Amount, Fill, Lot, Pool, SourceRow, Summary};
use crate::augment::{Mode, Rules, Seen, Variant};
use crate::error::Result;
use crate::settings::Keep;
use crate::work::{self, Meter, OnProgress};

/// The texts of the variants drawn side by side come to about this much. Fixed, so that the core count cannot change
/// the result.
const BATCH_BYTES: usize = 400_000;
/// A variant takes at least this much, however short its text.
const LEAST_BYTES: usize = 100;
/// With this many times the wanted variants in existence, repeats cannot leave a shortfall.
const AMPLE: usize = 4;

type Emit<'a> = &'a mut dyn FnMut(&SourceRow, Variant) -> Result<bool>;

/// One drawing, under way.
struct Drawing<'a> {
    pool: &'a Pool<'a>,
    seen: Seen,
    summary: Summary,
    meter: Meter<'a>,
    emit: Emit<'a>,
    was_stopped: bool,
}

impl Pool<'_> {
    fn text<'r>(&self, source: &'r SourceRow) -> &'r str {
        source.row.cell(self.columns.text)
    }

    /// Hands distinct variants to `emit`, until it returns `false` or enough are made. Each call gives the same ones.
    ///
    /// # Errors
    /// Those of `emit`.
    pub fn draw(
        &self,
        progress: OnProgress,
        mut emit: impl FnMut(&SourceRow, Variant) -> Result<bool>,
    ) -> Result<Summary> {
        let (meter, rules) = (Meter::new(self.summary.wanted, progress), &self.job.rules);
        let (seen, summary) = (self.seen.clone(), self.summary.clone());
        let mut drawing = Drawing { pool: self, seen, summary, meter, emit: &mut emit, was_stopped: false };
        let filling = match self.job.fill {
            Fill::Copies => Some(Rules { keep: Keep::ALL, ..rules.clone() }),
            Fill::Raw => Some(Rules { mode: Mode::Raw, ..rules.clone() }),
            Fill::Nothing | Fill::Weights => None,
        };
        for lot in &self.lots {
            let made = drawing.take(lot, lot.wanted, rules, false)?;
            if let Some(filling) = &filling {
                drawing.summary.filled += drawing.take(lot, lot.wanted - made, filling, true)?;
            }
        }
        // Stopping when asked to is no shortfall.
        let wanted = if drawing.was_stopped { drawing.summary.made } else { drawing.summary.wanted };
        Ok(Summary { wanted, ..drawing.summary })
    }

    /// What [`Self::draw`] would make. Where variants abound, they are counted and not drawn.
    pub fn forecast(&self) -> Summary {
        let rewriter = self.augmenter.under(&self.job.rules);
        let is_ample = |lot: &Lot| {
            let mut found = 0_usize;
            let mut capacities =
                lot.sources.iter().map(|source| rewriter.plan(self.text(source)).map_or(0, |plan| plan.capacity()));
            lot.wanted == 0
                || capacities.any(|capacity| {
                    // Rows may be twins, so no one row vouches for much.
                    found = found.saturating_add(capacity.min(lot.wanted));
                    found >= lot.wanted * AMPLE && capacity >= lot.wanted
                })
        };
        if !matches!(self.job.amount, Amount::PerRow(_)) && self.lots.iter().all(is_ample) {
            return Summary { made: self.summary.wanted, ..self.summary.clone() };
        }
        // Drawing fails only where its receiver does.
        self.draw(&|_| (), |_, _| Ok(true)).unwrap_or_default()
    }

    /// One variant each of the first few sources that allow one.
    pub fn examples(&self, most: usize, most_tried: usize) -> Vec<(String, Variant)> {
        let (rules, rewriter) = (&self.job.rules, self.augmenter.under(&self.job.rules));
        let lots = || self.lots.iter().filter(|lot| lot.wanted > 0);
        let sources = (0..most_tried).flat_map(|at| lots().filter_map(move |lot| lot.sources.get(at))).take(most_tried);
        let example = |source: &SourceRow| {
            let variants =
                rewriter.plan(self.text(source)).ok()?.variants(1, rules.keep, &self.seen, &mut rng(rules, source, 1));
            Some((self.text(source).to_owned(), variants.into_iter().next()?))
        };
        sources.filter_map(example).take(most).collect()
    }
}

fn rng(rules: &Rules, source: &SourceRow, round: u64) -> work::Rng {
    work::rng(rules.seed, (source.number as u64) << 24 | round)
}

impl Drawing<'_> {
    /// Goes round the lot's sources until `wanted` variants are made or none is left. Gives how many that was.
    fn take(&mut self, lot: &Lot, wanted: usize, rules: &Rules, is_filling: bool) -> Result<usize> {
        let (pool, rewriter) = (self.pool, self.pool.augmenter.under(rules));
        let is_copying = rules.keep == Keep::ALL;
        let (mut alive, mut made, mut allowance): (Vec<&SourceRow>, _, _) =
            (lot.sources.iter().collect(), 0, usize::MAX);
        if let (Amount::PerRow(count), false) = (pool.job.amount, is_filling) {
            allowance = count;
        }
        let size = |source: &&SourceRow| pool.text(source).len().max(LEAST_BYTES);
        for round in 1.. {
            if made == wanted || alive.is_empty() || allowance == 0 || self.was_stopped {
                break;
            }
            let longest = alive.iter().map(size).max().unwrap_or(LEAST_BYTES);
            let quota = if is_copying {
                1
            } else {
                ((wanted - made) / alive.len()).min(BATCH_BYTES / longest).min(allowance).max(1)
            };
            allowance -= quota;
            let (mut survivors, mut waiting) = (Vec::new(), &alive[..]);
            while !waiting.is_empty() {
                let mut bytes = 0;
                let fitting = waiting.iter().take(wanted - made + 1).take_while(|source| {
                    bytes += size(source) * quota;
                    bytes <= BATCH_BYTES
                });
                let batch;
                (batch, waiting) = waiting.split_at(fitting.count().max(1));
                let seen = &self.seen;
                let drawn = work::map(batch, |source| {
                    let plan = rewriter.plan(pool.text(source));
                    plan.map(|plan| plan.variants(quota, rules.keep, seen, &mut rng(rules, source, round)))
                        .unwrap_or_default()
                });
                for (&source, variants) in batch.iter().zip(drawn) {
                    self.summary.without_swaps += usize::from(round == 1 && !is_filling && variants.is_empty());
                    survivors.extend((variants.len() == quota).then_some(source));
                    for variant in variants {
                        made += usize::from(self.hand_over(source, variant, is_copying)?);
                        if made == wanted || self.was_stopped {
                            return Ok(made);
                        }
                    }
                }
            }
            alive = survivors;
        }
        Ok(made)
    }

    /// Whether it counted. Two sources of one batch can draw the same text.
    fn hand_over(&mut self, source: &SourceRow, variant: Variant, is_copy: bool) -> Result<bool> {
        let is_new = is_copy || self.seen.insert(&variant.text);
        if is_new {
            self.summary.made += 1;
            self.meter.advance(1, None);
            self.was_stopped = !(self.emit)(source, variant)?;
        }
        Ok(is_new)
    }
}
