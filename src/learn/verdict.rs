//! Turns a comparison into advice. Class weights add no row, so they stand unless another remedy clearly beats them.

use super::compare::{Arm, ArmResult, Comparison, Remedy};
use crate::fit::folds::FOLDS;
use crate::fit::metrics::{deviation, mean};

/// Standard errors that a gain must exceed. It is above the usual 2 because the best of many arms is tested.
const CLEAR: f32 = 2.5;
/// A smaller gain is not worth more rows, however steady.
const WORTHWHILE: f32 = 0.02;
/// With fewer rare rows than this, one row moves a fold's figures more than any remedy does.
pub const FEWEST_TO_CALL: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// No arm tells the class from the rest better than chance.
    NoSkill,
    TooFewRows,
    /// Every other remedy is too close to class weights to call, or worse.
    TooClose,
    Clear(Arm),
}

impl ArmResult {
    /// In each fold, the mean of F1 and average precision.
    fn merits(&self) -> Vec<f32> {
        self.f1.folds.iter().zip(&self.average_precision.folds).map(|(f1, precision)| (f1 + precision) / 2.0).collect()
    }

    fn clearly_beats(&self, other: &Self) -> bool {
        let gains: Vec<f32> = self.merits().iter().zip(other.merits()).map(|(own, other)| own - other).collect();
        // Folds share their rows, so repeating them cannot shrink the error below this (Nadeau and Bengio 2003).
        let error = deviation(&gains) * (1.0 / gains.len() as f32 + 1.0 / (FOLDS - 1) as f32).sqrt();
        mean(&gains) > WORTHWHILE.max(CLEAR * error)
    }
}

impl Comparison {
    /// The average precision of guessing.
    pub fn chance(&self) -> f32 {
        self.rare_rows as f32 / (self.rare_rows + self.other_rows) as f32
    }

    /// A remedy's best arm.
    pub fn best(&self, remedy: Remedy) -> Option<&ArmResult> {
        let among = self.results.iter().filter(|result| result.arm.remedy == remedy);
        among.rev().max_by(|a, b| mean(&a.merits()).total_cmp(&mean(&b.merits())))
    }

    pub fn verdict(&self) -> Verdict {
        let Some(weights) = self.best(Remedy::ClassWeights) else { return Verdict::NoSkill };
        let mut winner = weights;
        // The arms go from the simplest up, and each must clearly beat the winner so far.
        for challenger in &self.results {
            if challenger.clearly_beats(winner) {
                winner = challenger;
            }
        }
        // Sharing training rows across folds about doubles the variance of an AUC.
        let auc_error = (2.0 * (1.0 / self.rare_rows as f32 + 1.0 / self.other_rows as f32) / 12.0).sqrt();
        if self.rare_rows < FEWEST_TO_CALL {
            Verdict::TooFewRows
        } else if winner.auc - 0.5 <= CLEAR * auc_error {
            Verdict::NoSkill
        } else if winner.arm == weights.arm {
            Verdict::TooClose
        } else {
            Verdict::Clear(winner.arm)
        }
    }

    /// What to use; `None` if nothing helps.
    pub fn winner(&self) -> Option<Arm> {
        match self.verdict() {
            Verdict::NoSkill => None,
            Verdict::Clear(arm) => Some(arm),
            Verdict::TooFewRows | Verdict::TooClose => Some(self.best(Remedy::ClassWeights)?.arm),
        }
    }
}
