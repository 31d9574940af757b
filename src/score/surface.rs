//! What a text looks like, apart from what its words mean.

use libm::logf;
use serde::{Deserialize, Serialize};

use super::{Factor, Passage};
use crate::fit::linear::dot;
use crate::fit::metrics::mean;
use crate::text::{Lang, Pos, Script};
use crate::words::{UNKNOWN_RARITY, Vector};

pub(super) const COUNT: usize = MEASURES.len() + MARKERS;
const MARKERS: usize = 22;
/// Words compared with each other, so that a long text stays quick.
const COMPARED_WORDS: usize = 16;

/// About the cosine of two words of one sentence, for a text that has no two to compare.
const USUAL_COSINE: f32 = 0.3;

/// A number that describes a whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Length,
    WordCount,
    Hiragana,
    Katakana,
    Kanji,
    Capitals,
    Digits,
    HasNumber,
    Names,
    ContentWords,
    Rarity,
    RarestWord,
    CommonestWord,
    RarityOfLast,
    RarityOfFirst,
    UnknownWords,
    Relatedness,
    LeastRelated,
    MostRelated,
    Latin,
}

/// In the order of [`features`].
const MEASURES: [Measure; 19] = [
    Measure::Length,
    Measure::WordCount,
    Measure::Hiragana,
    Measure::Katakana,
    Measure::Kanji,
    Measure::Capitals,
    Measure::Digits,
    Measure::HasNumber,
    Measure::Names,
    Measure::ContentWords,
    Measure::Rarity,
    Measure::RarestWord,
    Measure::CommonestWord,
    Measure::RarityOfLast,
    Measure::RarityOfFirst,
    Measure::UnknownWords,
    Measure::Relatedness,
    Measure::LeastRelated,
    Measure::MostRelated,
];

enum Marker {
    Has(&'static [&'static str]),
    Ends(&'static [&'static str]),
    FirstWord(&'static [&'static str]),
    Word(&'static [&'static str]),
    EndsInHiragana,
}

use Marker::*;

const JAPANESE_MARKERS: [Marker; MARKERS] = [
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

const ENGLISH_MARKERS: [Marker; MARKERS] = [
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

fn markers(lang: Lang) -> &'static [Marker; MARKERS] {
    if lang == Lang::Ja { &JAPANESE_MARKERS } else { &ENGLISH_MARKERS }
}

impl Marker {
    fn is_in(&self, Passage { text, tokens, .. }: &Passage) -> bool {
        match self {
            Has(parts) => parts.iter().any(|part| text.contains(part)),
            Ends(ends) => ends.iter().any(|end| text.ends_with(end)),
            FirstWord(words) => tokens.first().is_some_and(|token| words.contains(&token.base.as_ref())),
            Word(words) => tokens.iter().any(|token| words.contains(&token.base.as_ref())),
            EndsInHiragana => text.chars().next_back().map(Script::of) == Some(Script::Hiragana),
        }
    }

    fn factor(&self) -> Factor {
        let owned = |parts: &[&str]| parts.iter().map(|&part| part.to_owned()).collect();
        match self {
            Has(parts) | Word(parts) => Factor::Has(owned(parts)),
            Ends(parts) => Factor::EndsIn(owned(parts)),
            FirstWord(parts) => Factor::StartsWith(owned(parts)),
            EndsInHiragana => Factor::EndsInHiragana,
        }
    }
}

pub(super) fn factors(lang: Lang) -> impl Iterator<Item = Factor> {
    MEASURES.into_iter().map(Factor::Measure).chain(markers(lang).iter().map(Marker::factor))
}

#[derive(Default)]
struct CharacterCounts {
    length: f32,
    hiragana: f32,
    katakana: f32,
    kanji: f32,
    capitals: f32,
    digits: f32,
}

fn count_characters(text: &str) -> CharacterCounts {
    let mut counts = CharacterCounts::default();
    for c in text.chars() {
        counts.length += 1.0;
        match Script::of(c) {
            Script::Hiragana => counts.hiragana += 1.0,
            Script::Katakana => counts.katakana += 1.0,
            Script::Kanji => counts.kanji += 1.0,
            _ if c.is_ascii_uppercase() => counts.capitals += 1.0,
            _ if c.is_ascii_digit() => counts.digits += 1.0,
            _ => {}
        }
    }
    counts
}

/// The cosine of every pair; never empty.
fn pairwise_cosines(vectors: &[&Vector]) -> Vec<f32> {
    let lengths: Vec<f32> = vectors.iter().map(|&vector| dot(vector, vector).sqrt()).collect();
    let mut cosines = Vec::new();
    for a in 0..vectors.len() {
        for b in 0..a {
            cosines.push(dot(vectors[a], vectors[b]) / (lengths[a] * lengths[b]).max(f32::MIN_POSITIVE));
        }
    }
    if cosines.is_empty() { vec![USUAL_COSINE] } else { cosines }
}

pub(super) fn features(text: &Passage) -> impl Iterator<Item = f32> {
    let CharacterCounts { length, hiragana, katakana, kanji, capitals, digits } = count_characters(&text.text);
    let length = length.max(1.0);
    let tokens = text.tokens.len().max(1) as f32;
    let mut rarities = Vec::new();
    let mut vectors = Vec::new();
    for (token, word) in text.tokens.iter().zip(&text.words) {
        if token.pos.is_content() {
            rarities.push(word.map_or(UNKNOWN_RARITY, |word| word.rarity));
            vectors.extend(word.map(|word| word.vector));
        }
    }
    let cosines = pairwise_cosines(&vectors[..vectors.len().min(COMPARED_WORDS)]);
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
        (rarities.len() - vectors.len()) as f32 / rarities.len().max(1) as f32,
        mean(&cosines),
        extreme(&cosines, f32::min),
        extreme(&cosines, f32::max),
    ];
    measures.into_iter().chain(markers(text.lexicon.lang()).iter().map(|marker| f32::from(marker.is_in(text))))
}
