//! The names of what moves a prediction.

use crate::score::{Factor, Measure};

pub fn factor(factor: &Factor) -> String {
    match factor {
        Factor::Meaning => say!("what the words mean", "語の意味"),
        Factor::MeaningOfEnding => say!("what the ending means", "文末の意味"),
        Factor::ParticularWords => say!("particular words", "特定の語"),
        Factor::Word(word) => say!("the word {word}", "単語 {word}"),
        Factor::Measure(kind) => measure(*kind),
        Factor::Has(parts) => say!("has {}", "{} を含む", parts.join(" / ")),
        Factor::StartsWith(parts) => say!("starts with {}", "{} で始まる", parts.join(" / ")),
        Factor::EndsIn(parts) => say!("ends in {}", "{} で終わる", parts.join(" / ")),
        Factor::EndsInHiragana => say!("ends in hiragana", "ひらがなで終わる"),
    }
}

fn measure(measure: Measure) -> String {
    match measure {
        Measure::Length => say!("length", "文字数"),
        Measure::WordCount => say!("word count", "語数"),
        Measure::Hiragana => say!("hiragana", "ひらがなの割合"),
        Measure::Katakana => say!("katakana", "カタカナの割合"),
        Measure::Kanji => say!("kanji", "漢字の割合"),
        Measure::Capitals => say!("capitals", "大文字の割合"),
        Measure::Digits => say!("digits", "数字の割合"),
        Measure::HasNumber => say!("has a number", "数字の有無"),
        Measure::Names => say!("names", "固有名詞の割合"),
        Measure::ContentWords => say!("content words", "内容語の割合"),
        Measure::Rarity => say!("word rarity", "語の珍しさ"),
        Measure::RarestWord => say!("rarest word", "最も珍しい語"),
        Measure::CommonestWord => say!("commonest word", "最もありふれた語"),
        Measure::RarityOfLast => say!("rarity of the last word", "最後の語の珍しさ"),
        Measure::RarityOfFirst => say!("rarity of the first word", "最初の語の珍しさ"),
        Measure::UnknownWords => say!("unknown words", "未知語の割合"),
        Measure::Relatedness => say!("how related the words are", "語どうしの近さ"),
        Measure::LeastRelated => say!("least related words", "最も遠い語の組"),
        Measure::MostRelated => say!("most related words", "最も近い語の組"),
        Measure::Latin => say!("Latin words", "英字の割合"),
    }
}
