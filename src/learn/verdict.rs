//! Turns a comparison into advice. The simplest remedy stands unless another clearly beats it.

use super::compare::{Arm, Comparison, Outcome, Remedy};
use crate::augment::Rules;
use crate::augment::oversample::{Amount, Job};
use crate::fit::metrics::{deviation, mean};

/// Standard errors that a gain must exceed. It is above the usual 2 because the best of many arms is tested.
const CLEAR: f32 = 2.5;
/// A smaller gain is not worth more rows, however steady.
const WORTHWHILE: f32 = 0.01;

impl Arm {
    /// In English and Japanese.
    pub fn name(self) -> [String; 2] {
        let Self { remedy, keep, per_row } = self;
        let [english, japanese] = match remedy {
            Remedy::Nothing => return ["nothing", "そのまま"].map(String::from),
            Remedy::ClassWeights => return ["class weights", "クラスの重み付け"].map(String::from),
            Remedy::Duplication => return [format!("duplication ×{per_row}"), format!("複製 ×{per_row}")],
            Remedy::Raw => ["raw swaps", "raw"],
            Remedy::Safe => ["safe swaps", "safe"],
            Remedy::SafeAllWeighted => ["safe in every class + weights", "全クラスに safe ＋重み"],
        };
        [format!("{english} ×{per_row}, keep {keep}"), format!("{japanese} ×{per_row}・残す確率 {keep}")]
    }
}

impl Outcome {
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

    fn best(&self, among: impl Fn(Remedy) -> bool) -> Option<&Outcome> {
        let among = self.outcomes.iter().filter(|outcome| among(outcome.arm.remedy));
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

    /// The advice in a sentence, in English and Japanese.
    pub fn verdict(&self) -> [String; 2] {
        let fixed = |english: &str, japanese: &str| [english.to_owned(), japanese.to_owned()];
        let Some(Arm { remedy, keep, per_row }) = self.winner() else {
            return fixed(
                "No remedy tells this class from the rest better than chance; do not augment.",
                "どの方法でも、このクラスを偶然以上には見分けられません。水増しは不要です。",
            );
        };
        let swaps = |english: &str, japanese: &str| {
            [
                format!("Use {english}: {per_row} for each row, keeping each word with chance {keep}."),
                format!("{japanese}がおすすめです（1行につき{per_row}件、語を残す確率{keep}）。"),
            ]
        };
        match remedy {
            Remedy::Nothing => {
                fixed("Use the data as it is; do not augment.", "そのまま使いましょう。水増しは不要です。")
            }
            Remedy::ClassWeights => {
                fixed("Use class weights; do not augment.", "クラスの重み付けがおすすめです。水増しは不要です。")
            }
            Remedy::Duplication => [
                format!("Add {per_row} plain copies of each rare row; swapping words adds nothing."),
                format!("少数クラスの各行を{per_row}回複製しましょう。語の置き換えは効果がありません。"),
            ],
            Remedy::Raw => swaps("raw swaps in the rare class", "少数クラスへの raw の置き換え"),
            Remedy::Safe => swaps("safe swaps in the rare class", "少数クラスへの safe の置き換え"),
            Remedy::SafeAllWeighted => {
                swaps("safe swaps in every class, with class weights", "全クラスへの safe の置き換えと重み付け")
            }
        }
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
