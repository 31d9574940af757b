//! Hee-AI's search: TPE over depth, learning rate and leaves.

use std::collections::BTreeMap;

use rand::RngExt;
use tpe::TpeOptimizer;

use crate::work;

/// Trials proposed together, so that they can run at once. Fixed, so that the core count cannot change the result.
const BATCH: usize = 4;
const RANDOM_TRIALS: usize = 10;
/// Depth, learning rate in thousandths, leaves; both ends included.
const RANGES: [(u32, u32); 3] = [(1, 20), (1, 100), (2, 70)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    pub max_depth: u32,
    pub learning_rate_thousandths: u32,
    pub max_leaves: u32,
}

impl Trial {
    /// Drops the part of each limit that the other makes unreachable, so that equal trials compare equal.
    fn new([depth, rate, leaves]: [f64; 3]) -> Self {
        let (depth, leaves) = (depth as u32, leaves as u32);
        Self {
            max_depth: depth.min(leaves - 1),
            learning_rate_thousandths: rate as u32,
            max_leaves: leaves.min(1 << depth),
        }
    }
}

/// The best of `trials` (at least one) and its loss. `losses` rates a batch; `on_trial` hears the best loss so far.
pub fn minimise(
    trials: usize,
    seed: u64,
    losses: impl Fn(&[Trial]) -> Vec<f32>,
    mut on_trial: impl FnMut(f32),
) -> (Trial, f32) {
    let mut rng = work::rng(seed, 2);
    let ranges = RANGES.map(|(low, high)| f64::from(low)..f64::from(high + 1));
    let mut optimizers = ranges.clone().map(|range| {
        TpeOptimizer::new(tpe::parzen_estimator(), tpe::range(range.start, range.end).expect("the ranges are ordered"))
    });
    // The search soon circles its optimum, so many trials have been run before.
    let mut known: BTreeMap<Trial, f32> = BTreeMap::new();
    let mut best = (Trial::new([1.0, 1.0, 2.0]), f32::INFINITY);
    for first in (0..trials).step_by(BATCH) {
        let propose = |trial: usize| -> [f64; 3] {
            std::array::from_fn(|axis| match trial {
                ..RANDOM_TRIALS => rng.random_range(ranges[axis].clone()),
                _ => optimizers[axis].ask(&mut rng).expect("the Parzen estimator cannot fail"),
            })
        };
        let points: Vec<[f64; 3]> = (first..trials.min(first + BATCH)).map(propose).collect();
        let mut new: Vec<Trial> = points.iter().map(|&p| Trial::new(p)).filter(|t| !known.contains_key(t)).collect();
        new.sort();
        new.dedup();
        known.extend(new.iter().copied().zip(losses(&new)));
        for point in points {
            let trial = Trial::new(point);
            let loss = known[&trial];
            for (optimizer, value) in optimizers.iter_mut().zip(point) {
                optimizer.tell(value, loss.into()).expect("the point is in range and the loss is a number");
            }
            if loss < best.1 {
                best = (trial, loss);
            }
            on_trial(best.1);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_closes_in_on_an_optimum() {
        let loss =
            |trial: &Trial| (trial.max_depth.abs_diff(4) * 5 + trial.learning_rate_thousandths.abs_diff(37)) as f32;
        assert!(minimise(200, 0, |trials| trials.iter().map(loss).collect(), |_| ()).1 <= 1.0);
    }
}
