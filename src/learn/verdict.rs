//! Turns a comparison into advice. The simplest remedy stands unless another clearly beats it.

use super::compare::{Arm, ArmResult, Comparison, Remedy};
use crate::augment::Rules;
use crate::augment::oversample::{Amount, Job};
use crate::fit::metrics::{deviation, mean};

/// Standard errors that a gain must exceed. It is above the usual 2 because the best of many arms is tested.
const CLEAR: f32 = 2.5;
/// A smaller gain is not worth more rows, however steady.
const WORTHWHILE: f32 = 0.01;

impl ArmResult {
    /// In each fold, the mean of F1 and average precision.
    fn merits(&self) -> Vec<f32> {
        self.f1.folds.iter().zip(&self.average_precision.folds).map(|(f1, precision)| (f1 + precision) / 2.0).collect()
    }

    fn clearly_beats(&self, other: &Self) -> bool {
        let gains: Vec<f32> = self.merits().iter().zip(other.merits()).map(|(own, other)| own - other).collect();
        mean(&gains) > WORTHWHILE.max(CLEAR * deviation(&gains) / (gains.len() as f32).sqrt())
    }
}

impl Comparison {
    /// The average precision of guessing.
    pub fn chance(&self) -> f32 {
        self.rare_rows as f32 / (self.rare_rows + self.other_rows) as f32
    }

    fn best(&self, among: impl Fn(Remedy) -> bool) -> Option<&ArmResult> {
        let among = self.results.iter().filter(|result| among(result.arm.remedy));
        among.rev().max_by(|a, b| mean(&a.merits()).total_cmp(&mean(&b.merits())))
    }

    /// What to use; `None` if no arm tells the class from the rest better than chance.
    pub fn winner(&self) -> Option<Arm> {
        let mut winner = self.best(|remedy| matches!(remedy, Remedy::Nothing | Remedy::ClassWeights))?;
        let challengers = [self.best(|remedy| remedy == Remedy::Duplication), self.best(Remedy::swaps_words)];
        for challenger in challengers.into_iter().flatten() {
            if challenger.clearly_beats(winner) {
                winner = challenger;
            }
        }
        // Sharing training rows across folds about doubles the variance of an AUC.
        let auc_error = (2.0 * (1.0 / self.rare_rows as f32 + 1.0 / self.other_rows as f32) / 12.0).sqrt();
        (winner.auc - 0.5 > (CLEAR * auc_error).min(0.45)).then_some(winner.arm)
    }

    /// The export that applies the advice to `class`.
    pub fn winning_job(&self, class: &str, rules: &Rules) -> Option<Job> {
        let Arm { remedy, keep, per_row } = self.winner()?;
        Some(Job {
            class: (remedy != Remedy::SafeAllWeighted).then(|| class.to_owned()),
            amount: Amount::PerRow(per_row),
            rules: Rules { mode: remedy.mode(), keep, ..rules.clone() },
            weigh_class: remedy.weighs_classes().then(|| class.to_owned()),
        })
    }
}
