//! What a text looks like, apart from what its words mean.

use libm::logf;

use super::{Name, Text};
use crate::fit::linear::dot;
use crate::fit::metrics::mean;
use crate::text::{Lang, Pos, Script};
use crate::words::UNKNOWN_RARITY;

pub(super) const COUNT: usize = MEASURES.len() + CUES;
const CUES: usize = 22;
/// Words compared with each other, so that a long text stays quick.
const COMPARED_WORDS: usize = 16;

const MEASURES: [Name; 19] = [
    ["length", "文字数"],
    ["word count", "語数"],
    ["hiragana", "ひらがなの割合"],
    ["katakana", "カタカナの割合"],
    ["kanji", "漢字の割合"],
    ["capitals", "大文字の割合"],
    ["digits", "数字の割合"],
    ["has a number", "数字の有無"],
    ["names", "固有名詞の割合"],
    ["content words", "内容語の割合"],
    ["word rarity", "語の珍しさ"],
    ["rarest word", "最も珍しい語"],
    ["commonest word", "最もありふれた語"],
    ["rarity of the last word", "最後の語の珍しさ"],
    ["rarity of the first word", "最初の語の珍しさ"],
    ["unknown words", "未知語の割合"],
    ["how related the words are", "語どうしの近さ"],
    ["least related words", "最も遠い語の組"],
    ["most related words", "最も近い語の組"],
];

enum Cue {
    Has(&'static [&'static str]),
    Ends(&'static [&'static str]),
    FirstWord(&'static [&'static str]),
    Word(&'static [&'static str]),
    EndsInHiragana,
}

use Cue::*;

const JAPANESE_CUES: [Cue; CUES] = [
    Has(&["「", "『"]),
    Ends(&["」", "』"]),
    Ends(&["がある"]),
    Ends(&["がいる"]),
    Ends(&["事がある", "ことがある"]),
    Ends(&["た"]),
    Ends(&["ない"]),
    Ends(&["なかった"]),
    Ends(&["と言う", "という"]),
    Ends(&["である"]),
    Has(&["できる", "出来る"]),
    Has(&["昔", "かつて"]),
    Has(&["実は", "本当"]),
    Has(&["名前", "名称"]),
    Has(&["語で"]),
    Has(&["ため", "為"]),
    Has(&["世界", "日本"]),
    Has(&["最初", "初め", "最も"]),
    EndsInHiragana,
    Has(&["です", "ます"]),
    Has(&["?", "!"]),
    Has(&["、", " "]),
];

const ENGLISH_CUES: [Cue; CUES] = [
    Has(&["\""]),
    Ends(&["\""]),
    FirstWord(&["there"]),
    FirstWord(&["in"]),
    Word(&["was", "were"]),
    Word(&["not", "no", "never", "cannot"]),
    Word(&["once", "used", "originally"]),
    Word(&["actually", "really"]),
    Word(&["called", "name", "named"]),
    Word(&["word", "means"]),
    Word(&["can"]),
    Word(&["who", "that"]),
    Word(&["i", "my", "we"]),
    Word(&["you"]),
    Has(&["?", "!"]),
    Has(&[","]),
    Has(&["("]),
    Word(&["if", "when"]),
    Word(&["first", "most", "world"]),
    Word(&["japan", "japanese"]),
    Word(&["'s"]),
    Word(&["is", "are"]),
];

fn cues(lang: Lang) -> &'static [Cue; CUES] {
    if lang == Lang::Ja { &JAPANESE_CUES } else { &ENGLISH_CUES }
}

impl Cue {
    fn is_in(&self, Text { text, tokens, .. }: &Text) -> bool {
        match self {
            Has(parts) => parts.iter().any(|part| text.contains(part)),
            Ends(ends) => ends.iter().any(|end| text.ends_with(end)),
            FirstWord(words) => tokens.first().is_some_and(|token| words.contains(&token.base.as_ref())),
            Word(words) => tokens.iter().any(|token| words.contains(&token.base.as_ref())),
            EndsInHiragana => text.chars().next_back().map(Script::of) == Some(Script::Hiragana),
        }
    }

    fn name(&self) -> [String; 2] {
        let (english, japanese, parts) = match self {
            Has(parts) | Word(parts) => ("has", "を含む", parts),
            Ends(parts) => ("ends in", "で終わる", parts),
            FirstWord(parts) => ("starts with", "で始まる", parts),
            EndsInHiragana => return ["ends in hiragana", "ひらがなで終わる"].map(String::from),
        };
        [format!("{english} {}", parts.join(" / ")), format!("{} {japanese}", parts.join(" / "))]
    }
}

pub(super) fn names(lang: Lang) -> impl Iterator<Item = [String; 2]> {
    MEASURES.iter().map(|name| name.map(String::from)).chain(cues(lang).iter().map(Cue::name))
}

pub(super) fn features(text: &Text) -> impl Iterator<Item = f32> {
    let mut counts = [0.0_f32; 6];
    for c in text.text.chars() {
        let script = Script::of(c);
        let tests = [
            true,
            script == Script::Hiragana,
            script == Script::Katakana,
            script == Script::Kanji,
            c.is_ascii_uppercase(),
            c.is_ascii_digit(),
        ];
        counts.iter_mut().zip(tests).for_each(|(count, holds)| *count += f32::from(holds));
    }
    let [length, hiragana, katakana, kanji, capitals, digits] = counts;
    let (length, tokens) = (length.max(1.0), text.tokens.len().max(1) as f32);
    let content =
        || text.tokens.iter().zip(&text.words).filter(|(token, _)| token.pos.is_content()).map(|(_, word)| *word);
    let rarities: Vec<f32> = content().map(|word| word.map_or(UNKNOWN_RARITY, |word| word.rarity)).collect();
    let known: Vec<_> = content()
        .flatten()
        .take(COMPARED_WORDS)
        .map(|word| (word.vector, dot(word.vector, word.vector).sqrt()))
        .collect();
    let mut cosines = Vec::new();
    for (at, (a, a_length)) in known.iter().enumerate() {
        cosines
            .extend(known[..at].iter().map(|(b, b_length)| dot(*a, *b) / (a_length * b_length).max(f32::MIN_POSITIVE)));
    }
    if cosines.is_empty() {
        // About what two words of one sentence have.
        cosines.push(0.3);
    }
    let extreme = |values: &[f32], pick: fn(f32, f32) -> f32| values.iter().copied().reduce(pick).unwrap_or_default();
    let measures: [f32; MEASURES.len()] = [
        logf(length + 1.0),
        logf(tokens + 1.0),
        hiragana / length,
        katakana / length,
        kanji / length,
        capitals / length,
        digits / length,
        f32::from(digits > 0.0),
        text.tokens.iter().filter(|token| token.pos == Pos::Name).count() as f32 / tokens,
        rarities.len() as f32 / tokens,
        mean(&rarities),
        extreme(&rarities, f32::max),
        extreme(&rarities, f32::min),
        rarities.last().copied().unwrap_or_default(),
        rarities.first().copied().unwrap_or_default(),
        content().filter(Option::is_none).count() as f32 / rarities.len().max(1) as f32,
        mean(&cosines),
        extreme(&cosines, f32::min),
        extreme(&cosines, f32::max),
    ];
    measures.into_iter().chain(cues(text.lexicon.lang()).iter().map(|cue| f32::from(cue.is_in(text))))
}
