//! The arms of a comparison, and its advice.

use crate::learn::compare::{Arm, Comparison, Remedy};

pub fn arm(Arm { remedy, keep, per_row }: Arm) -> String {
    let swaps = match remedy {
        Remedy::Nothing => return say!("nothing", "そのまま"),
        Remedy::ClassWeights => return say!("class weights", "クラスの重み付け"),
        Remedy::Duplication => return say!("duplication ×{per_row}", "複製 ×{per_row}"),
        Remedy::Raw => say!("raw swaps", "近い語への置き換え"),
        Remedy::Safe => say!("safe swaps", "安全な置き換え"),
        Remedy::SafeAllWeighted => say!("safe in every class + weights", "全クラスで安全な置き換え＋重み"),
    };
    say!("{swaps} ×{per_row}, keep {}", "{swaps} ×{per_row}・残す確率 {}", keep.get())
}

pub fn verdict(comparison: &Comparison) -> String {
    let Some(Arm { remedy, keep, per_row }) = comparison.winner() else {
        return say!(
            "No remedy tells this class from the rest better than chance; do not augment.",
            "どの方法でも、このクラスを偶然以上には見分けられません。行を増やす必要はありません。"
        );
    };
    let swaps = match remedy {
        Remedy::Nothing => {
            return say!(
                "Use the data as it is; do not augment.",
                "そのまま使いましょう。行を増やす必要はありません。"
            );
        }
        Remedy::ClassWeights => {
            return say!(
                "Use class weights; do not augment.",
                "クラスの重み付けがおすすめです。行を増やす必要はありません。"
            );
        }
        Remedy::Duplication => {
            return say!(
                "Add {per_row} plain copies of each rare row; swapping words adds nothing.",
                "少数クラスの各行を{per_row}回複製しましょう。語の置き換えは効果がありません。"
            );
        }
        Remedy::Raw => say!("raw swaps in the rare class", "少数クラスでの近い語への置き換え"),
        Remedy::Safe => say!("safe swaps in the rare class", "少数クラスでの安全な置き換え"),
        Remedy::SafeAllWeighted => {
            say!("safe swaps in every class, with class weights", "全クラスでの安全な置き換えと重み付け")
        }
    };
    say!(
        "Use {swaps}: {per_row} for each row, keeping each word with chance {}.",
        "{swaps}がおすすめです（1行につき{per_row}件、語を残す確率{}）。",
        keep.get()
    )
}
