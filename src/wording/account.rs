//! Where a model came from.

use crate::learn::{Account, Findings, Recipe};

/// Names its data and its recipe.
pub fn origin(Account { lang, rows, options, findings }: &Account, file: &str) -> String {
    let mut recipe = match (findings, options.recipe) {
        (Findings::Classes { classes, .. }, _) => say!("a classifier of {} classes", "{} クラスの分類", classes.len()),
        (_, Recipe::Default) => say!("the default recipe", "標準の学習方法"),
        (_, Recipe::Original(trials)) => {
            say!("the original recipe with {} trials", "Hee-AI の学習方法・探索 {} 回", trials.get())
        }
    };
    if let variants @ 1.. = options.variants_per_row.get() {
        recipe += &say!(", up to {variants} variants a row", "、1行あたり言い換え {variants} 件まで");
    }
    let (language, seed) = (super::language(*lang), options.seed);
    say!(
        "Learned from {rows} {language} rows of {file}: {recipe}, seed {seed}.",
        "{file} の{language} {rows} 行から学習しました（{recipe}、シード {seed}）。"
    )
}

pub fn log_scale() -> String {
    say!(
        "A few scores are far larger than most, so they were learned and measured on a logarithmic scale.",
        "一部の値が飛び抜けて大きいため、対数の尺度で学習・評価しました。",
    )
}
