//! The column names that Hee recognises. Each list is in order of preference, written as [`plain`] leaves them.

use super::{Pick, TableChoice};
use crate::text::fold;

pub(super) const TEXT: &[&str] = &[
    "text",
    "content",
    "questiontext",
    "トリビア",
    "テキスト",
    "本文",
    "sentence",
    "文章",
    "文",
    "内容",
    "trivia",
    "comment",
    "review",
    "message",
    "question",
    "fact",
    "funfact",
    "facts",
    "texts",
    "sentences",
    "comments",
    "reviews",
    "reviewtext",
    "feedback",
    "tweet",
    "body",
    "utterance",
    "コメント",
    "レビュー",
    "感想",
    "雑学",
    "豆知識",
    "メッセージ",
    "質問",
];
pub(super) const HEE: &[&str] = &["hee", "へぇ", "へえ", "へぇ数", "へー", "ヘェ"];
pub(super) const SCORE: &[&str] =
    &["score", "スコア", "点数", "得点", "rating", "評価", "stars", "likes", "votes", "満足度", "いいね", "いいね数"];
/// These may hold scores as well as classes.
pub(super) const LABEL: &[&str] = &["label", "target", "class", "ラベル"];
pub(super) const CLASS: &[&str] =
    &["クラス", "category", "カテゴリ", "カテゴリー", "分類", "kind", "intent", "sentiment"];
pub(super) const MAXIMUM: &[&str] = &["maxhee", "manhee", "満へぇ", "満へえ", "max", "maximum", "maxscore", "満点"];
/// `unnamed:0` is the index that pandas wrote and read back.
pub(super) const IDENTIFIER: &[&str] =
    &["id", "qid", "no", "#", "index", "row", "番号", "unnamed:0", "sourcerow", "augmented"];

/// Longer cells are not even looked up.
const LONGEST_BYTES: usize = 200;

pub(super) fn plain(name: &str) -> String {
    fold(name).replace([' ', '_', '-', '.'], "")
}

pub(super) fn is_known(cell: &str, choice: &TableChoice) -> bool {
    if cell.len() > LONGEST_BYTES {
        return false;
    }
    let name = plain(cell);
    let is_picked = |pick: &Pick| matches!(pick, Pick::Named(picked) if plain(picked) == name);
    let could_be_picked = !name.is_empty() && name.parse::<usize>().is_err();
    [TEXT, HEE, SCORE, LABEL, CLASS, MAXIMUM].iter().any(|names| names.contains(&name.as_str()))
        || could_be_picked && [&choice.text, &choice.label].into_iter().flatten().any(is_picked)
}
