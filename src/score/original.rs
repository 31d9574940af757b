//! The `original` recipe's model: Hee-AI's 11 features under boosted trees.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Factor, Measure};
use crate::fit::forest::Forest;
use crate::text::Token;

const TOP_WORDS: usize = 5;
const SHAPES: [Measure; 6] =
    [Measure::Length, Measure::WordCount, Measure::Hiragana, Measure::Katakana, Measure::Latin, Measure::Kanji];
const SCRIPTS: [RangeInclusive<char>; 4] = ['あ'..='ん', 'ァ'..='ヴ', 'a'..='z', '一'..='鿐'];

/// A text before any vocabulary is fitted.
pub struct Document {
    shape: [f32; SHAPES.len()],
    /// Runs of two or more word characters, as scikit-learn's tf-idf finds them.
    words: Vec<String>,
}

impl Document {
    pub fn new(tokens: &[Token]) -> Self {
        let bases: Vec<String> = tokens.iter().map(|token| token.base.to_lowercase()).collect();
        let joined = bases.join(" ");
        let share = |script: RangeInclusive<char>| {
            bases.iter().filter(|base| base.chars().all(|c| script.contains(&c))).count() as f32
                / bases.len().max(1) as f32
        };
        let [hiragana, katakana, latin, kanji] = SCRIPTS.map(share);
        let words =
            joined.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.chars().nth(1).is_some());
        Self {
            shape: [joined.chars().count() as f32, bases.len() as f32, hiragana, katakana, latin, kanji],
            words: words.map(str::to_owned).collect(),
        }
    }
}

/// The most frequent words in alphabetical order, each with its inverse document frequency.
#[derive(Clone, Debug)]
pub struct Vocabulary(pub Vec<(String, f32)>);

impl Vocabulary {
    pub const WIDTH: usize = TOP_WORDS + SHAPES.len();

    pub fn fit(documents: &[&Document]) -> Self {
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        for word in documents.iter().flat_map(|document| &document.words) {
            *counts.entry(word).or_default() += 1;
        }
        let mut top: Vec<&String> = counts.keys().copied().collect();
        top.sort_by_key(|word| std::cmp::Reverse(counts[word]));
        top.truncate(TOP_WORDS);
        top.sort();
        let idf = |word: &String| {
            let holders = documents.iter().filter(|document| document.words.contains(word)).count();
            libm::logf((1 + documents.len()) as f32 / (1 + holders) as f32) + 1.0
        };
        Self(top.into_iter().map(|word| (word.clone(), idf(word))).collect())
    }

    /// Five tf-idf values of unit length, then the shape.
    pub fn features(&self, document: &Document) -> Vec<f32> {
        let mut tfidf = [0.0; TOP_WORDS];
        for (value, (word, idf)) in tfidf.iter_mut().zip(&self.0) {
            *value = document.words.iter().filter(|other| *other == word).count() as f32 * idf;
        }
        let length = tfidf.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        tfidf.iter().map(|value| value / length).chain(document.shape).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Original {
    pub vocabulary: Vocabulary,
    pub forest: Forest,
}

impl Original {
    pub fn predict(&self, document: &Document) -> f32 {
        self.forest.predict(&self.vocabulary.features(document))
    }

    pub fn factors(&self) -> Vec<Factor> {
        let word = |at: usize| self.vocabulary.0.get(at).map(|(word, _)| word.clone()).unwrap_or_default();
        (0..TOP_WORDS).map(word).map(Factor::Word).chain(SHAPES.map(Factor::Measure)).collect()
    }

    /// How far each of [`Self::factors`] moved the prediction.
    pub fn parts(&self, document: &Document) -> Vec<f32> {
        self.forest.contributions(&self.vocabulary.features(document))
    }
}
