//! What the outer folds say about a model. Scores here are on the scale it was trained on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::fit::metrics::{deviation, mean, range, spearman};
use crate::score::Factor;
use crate::table::Scale;
use crate::table::labelled::Example;

const PLOTTED_POINTS: usize = 1_200;
const HISTOGRAM_BINS: usize = 20;
const LISTED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct HeldOut<'a> {
    pub example: &'a Example<f32>,
    pub predicted: f32,
    /// The mean score of the rows that the prediction was learned from.
    pub baseline: f32,
}

impl HeldOut<'_> {
    /// Squared, as is the baseline's.
    pub fn error(&self) -> f32 {
        (self.predicted - self.example.label) * (self.predicted - self.example.label)
    }

    pub fn baseline_error(&self) -> f32 {
        Self { predicted: self.baseline, ..*self }.error()
    }
}

/// The share of the baseline's squared error that was removed, give or take its 95% margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub r2: f32,
    pub margin: f32,
}

impl Skill {
    pub fn is_real(self) -> bool {
        self.r2 > self.margin
    }

    /// Rows of one group count as one observation, as they are not independent.
    fn new(rows: &[HeldOut], gains: impl Iterator<Item = f32>, baseline_mse: f32) -> Self {
        let mut by_group: BTreeMap<usize, f32> = BTreeMap::new();
        for (row, gain) in rows.iter().zip(gains) {
            *by_group.entry(row.example.origin.group).or_default() += gain;
        }
        let gains: Vec<f32> = by_group.into_values().map(|gain| gain / baseline_mse.max(f32::MIN_POSITIVE)).collect();
        let (groups, rows) = (gains.len() as f32, rows.len() as f32);
        Self { r2: mean(&gains) * groups / rows, margin: 1.96 * deviation(&gains) * groups.sqrt() / rows }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    pub text: String,
    pub predicted: f32,
    pub actual: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub scale: Scale,
    pub mse: f32,
    /// With 95% confidence, the true mean squared error is no further than this from `mse`.
    pub mse_margin: f32,
    pub baseline_mse: f32,
    pub skill: Skill,
    pub spearman: f32,
    /// If Hee added variants: the error without them, and the R² that they added.
    pub without_variants: Option<(f32, Skill)>,
    /// Predicted and actual, for some or all rows.
    pub points: Vec<(f32, f32)>,
    /// The lowest and highest score.
    pub range: (f32, f32),
    pub histogram: Vec<usize>,
    /// The features that move the final model's predictions most, and by how much on average.
    pub features: Vec<(Factor, f32)>,
    /// The words that raise a score most, and those that lower it most.
    pub raising: Vec<String>,
    pub lowering: Vec<String>,
    pub misses: Vec<Miss>,
}

/// `parts` has, for some rows, how far each of `factors` moved the prediction.
pub(super) fn build(
    rows: &[HeldOut],
    without_variants: Option<&[HeldOut]>,
    scale: Scale,
    factors: Vec<Factor>,
    parts: &[Vec<f32>],
) -> Report {
    let errors: Vec<f32> = rows.iter().map(HeldOut::error).collect();
    let baseline_errors: Vec<f32> = rows.iter().map(HeldOut::baseline_error).collect();
    let baseline_mse = mean(&baseline_errors);
    let gain_over =
        |others: &[f32]| Skill::new(rows, others.iter().zip(&errors).map(|(other, own)| other - own), baseline_mse);
    let (predicted, actual): (Vec<f32>, Vec<f32>) = rows.iter().map(|row| (row.predicted, row.example.label)).unzip();
    let range = <(f32, f32)>::from(range(actual.iter().copied()));
    let mut histogram = vec![0; HISTOGRAM_BINS];
    for score in &actual {
        histogram
            [(((score - range.0) / (range.1 - range.0) * HISTOGRAM_BINS as f32) as usize).min(HISTOGRAM_BINS - 1)] += 1;
    }

    let size = |part: usize| mean(&parts.iter().map(|row| row[part].abs()).collect::<Vec<_>>());
    let mut features: Vec<_> = factors.into_iter().zip((0..).map(size)).filter(|(_, size)| *size > 0.0).collect();
    features.sort_by(|a, b| b.1.total_cmp(&a.1));
    features.truncate(LISTED);
    let mut worst: Vec<&HeldOut> = rows.iter().collect();
    worst.sort_by(|a, b| b.error().total_cmp(&a.error()));
    let miss = |row: &&HeldOut| Miss {
        text: super::telling::excerpt(&row.example.text),
        predicted: row.predicted,
        actual: row.example.label,
    };
    Report {
        scale,
        mse: mean(&errors),
        mse_margin: Skill::new(rows, errors.iter().copied(), baseline_mse).margin * baseline_mse,
        baseline_mse,
        skill: gain_over(&baseline_errors),
        spearman: spearman(&predicted, &actual),
        without_variants: without_variants.map(|others| {
            let errors: Vec<f32> = others.iter().map(|row| row.error()).collect();
            (mean(&errors), gain_over(&errors))
        }),
        points: predicted.into_iter().zip(actual).step_by(rows.len().div_ceil(PLOTTED_POINTS).max(1)).collect(),
        range,
        histogram,
        features,
        raising: Vec::new(),
        lowering: Vec::new(),
        misses: worst.iter().take(LISTED).map(miss).collect(),
    }
}
