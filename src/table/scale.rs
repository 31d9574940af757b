//! From a file's own numbers to those that a model learns, and back.

use serde::{Deserialize, Serialize};

/// The usual scores run from this quantile to its mirror image.
const EDGE: f64 = 0.05;
/// Counts are heavy-tailed if the usual ones reach this many times their median, and this size.
const TAIL_RATIO: f64 = 4.0;
const LEAST_TAIL: f64 = 20.0;
/// A score is a stray this many times the usual range beyond it, like 45 among ratings of 1 to 5.
const STRAY_REACH: f64 = 5.0;
/// If more than one row in this many is that far out, they are no slips.
const ROWS_PER_STRAY: usize = 20;
/// Scores that differ by less than this share of their size would lose their differences in 32 bits.
const LEAST_RELATIVE_RANGE: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    #[default]
    Plain,
    /// Less this much.
    Offset(f64),
    /// The logarithm of one more than the count.
    Log,
}

impl Scale {
    pub fn to_learned(self, score: f64) -> f64 {
        match self {
            Self::Plain => score,
            Self::Offset(offset) => score - offset,
            Self::Log => libm::log1p(score),
        }
    }

    pub fn to_own(self, learned: f32) -> f64 {
        match self {
            Self::Plain => learned.into(),
            Self::Offset(offset) => offset + f64::from(learned),
            Self::Log => libm::expm1f(learned).into(),
        }
    }
}

/// The scale that suits the scores, and for each score whether it is a stray.
pub(super) fn survey(scores: &[f64]) -> (Scale, Vec<bool>) {
    let mut sorted = scores.to_vec();
    sorted.sort_by(f64::total_cmp);
    let at = |share: f64| {
        sorted.get((share * sorted.len().saturating_sub(1) as f64).round() as usize).copied().unwrap_or(0.0)
    };
    let (low, median, high) = (at(EDGE), at(0.5), at(1.0 - EDGE));
    // With fewer rows the edges are the extremes themselves, and one stray would pass for a tail.
    let has_edges = sorted.len() as f64 * EDGE >= 1.0;
    let scale = if has_edges && low >= 0.0 && high >= LEAST_TAIL && high > TAIL_RATIO * (median + 1.0) {
        Scale::Log
    } else if high - low < median.abs() * LEAST_RELATIVE_RANGE {
        Scale::Offset(median)
    } else {
        Scale::Plain
    };
    let (low, high) = (scale.to_learned(low), scale.to_learned(high));
    let usual = low - STRAY_REACH * (high - low)..=high + STRAY_REACH * (high - low);
    let is_far = |score: f64| low < high && !usual.contains(&scale.to_learned(score));
    let are_slips = scores.iter().filter(|&&score| is_far(score)).count() <= (scores.len() / ROWS_PER_STRAY).max(1);
    (scale, scores.iter().map(|&score| scale == Scale::Log && score < 0.0 || are_slips && is_far(score)).collect())
}
