//! The arms of a comparison, and its advice.

use crate::learn::compare::{Arm, Comparison, Remedy};
use crate::learn::verdict::{FEWEST_TO_CALL, Verdict};

pub fn arm(Arm { remedy, keep, per_row }: Arm) -> String {
    let swaps = match remedy {
        Remedy::Nothing => return say!("nothing", "そのまま"),
        Remedy::ClassWeights => return say!("class weights", "クラスの重み付け"),
        Remedy::Duplication => return say!("duplication ×{per_row}", "複製 ×{per_row}"),
        Remedy::Raw => say!("raw swaps", "自由な置き換え"),
        Remedy::Safe => say!("safe swaps", "安全な置き換え"),
        Remedy::SafeAllWeighted => say!("safe in every class + weights", "全クラスで安全な置き換え＋重み"),
    };
    say!("{swaps} ×{per_row}, keep {}", "{swaps} ×{per_row}・残す確率 {}", keep.get())
}

pub fn verdict(comparison: &Comparison) -> String {
    match comparison.verdict() {
        Verdict::NoSkill => say!(
            "No remedy tells this class from the rest better than chance; do not augment.",
            "どの方法でも、このクラスを偶然以上には見分けられません。行を増やす必要はありません。"
        ),
        Verdict::TooFewRows => say!(
            "With fewer than {FEWEST_TO_CALL} rows in the class, the rows are too few to tell the remedies apart. Use the simplest, class weights, and collect more real rows.",
            "このクラスは {FEWEST_TO_CALL} 行に満たないため、方法の優劣はわかりません。いちばん簡単なクラスの重み付けを使い、実際のデータを増やしましょう。"
        ),
        Verdict::TooClose => say!(
            "Too close to call: no remedy clearly beats class weights. Use the simplest, class weights; do not augment.",
            "僅差です。クラスの重み付けにはっきり勝つ方法はありません。いちばん簡単な重み付けがおすすめで、行を増やす必要はありません。"
        ),
        Verdict::Clear(Arm { remedy: Remedy::Nothing, .. }) => {
            say!("Use the data as it is; do not augment.", "そのまま使いましょう。行を増やす必要はありません。")
        }
        Verdict::Clear(winner) => say!(
            "Use {}: it clearly beats class weights.",
            "「{}」がおすすめです。クラスの重み付けにはっきり勝ちました。",
            arm(winner)
        ),
    }
}

pub fn measures(comparison: &Comparison) -> String {
    say!(
        "F1 is high when a classifier finds most rows of the class with few false alarms, at the best threshold. Average precision is high when it ranks them first; guessing gets {:.2}. Both run from 0 to 1, on original rows that it had not seen; ± is the spread over {} folds. A remedy wins only by more than that noise explains.",
        "F1 は、最適なしきい値で、見逃しも誤検出も少ないほど高くなります。平均適合率は、そのクラスの行を上位に並べられるほど高くなります（当てずっぽうなら {:.2}）。どちらも 0〜1 で、学習に使っていない元の行で測りました。± は {} 回の分割でのばらつきです。ばらつきでは説明できない差がついたときだけ、勝ちとします。",
        comparison.chance(),
        comparison.repeats * crate::fit::folds::FOLDS
    )
}

pub fn weight_column() -> String {
    say!(
        "The weight column says how much each row should count in training: pass it as sample_weight.",
        "weight 列は、学習で各行を何行分として数えるかを表します。sample_weight に渡してください。"
    )
}
