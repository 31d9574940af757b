//! A text as numbers. Saved models depend on these, so a change needs a new [`FeatureVersion`].

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::surface::{self, Measure};
use crate::error::{Error, Result};
use crate::fit::linear::Point;
use crate::text::{Token, hash};
use crate::words::{DIMENSIONS, Lexicon, Vector, Word};

/// Dense features are two pooled vectors, then the surface features.
pub const SURFACE_START: usize = 2 * DIMENSIONS;
pub const WIDTH: usize = SURFACE_START + surface::COUNT;
/// The trees see the surface features and this many leading dimensions of the first pooled vector.
pub const TREE_DIMENSIONS: usize = 24;
/// How much less each word counts than the next, in the pool that leans on the sentence's end.
const END_DECAY: f32 = 0.75;

/// This many words back, that weight no longer shows in a sum.
const END_REACH: usize = 60;

/// How texts were read when a model was trained. The numbers are stored in models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureVersion {
    First = 1,
    /// Also ignores variation selectors, and capitals in accented text.
    Second = 2,
}

impl FeatureVersion {
    pub const NEWEST: Self = Self::Second;

    pub(super) fn numbered(number: u16) -> Result<Self> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => Err(Error::UnknownFeatures(number)),
        }
    }
}

/// Something about a text that moves a prediction, as a report lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Factor {
    Meaning,
    MeaningOfEnding,
    ParticularWords,
    Word(String),
    Measure(Measure),
    /// Any of these pieces of text, anywhere.
    Has(Vec<String>),
    StartsWith(Vec<String>),
    EndsIn(Vec<String>),
    EndsInHiragana,
}

/// A normalised text with its tokens looked up.
pub struct Passage<'a> {
    pub lexicon: &'a Lexicon,
    pub text: Cow<'a, str>,
    pub tokens: Vec<Token<'a>>,
    /// For each token, its vector if it has one.
    pub words: Vec<Option<Word<'a>>>,
}

pub struct Features {
    pub dense: Vec<f32>,
    /// The distinct hashes of the tokens.
    pub terms: Vec<u32>,
}

impl Features {
    pub fn point(&self) -> Point<'_> {
        Point { dense: &self.dense, terms: &self.terms }
    }
}

impl<'a> Passage<'a> {
    pub fn new(lexicon: &'a Lexicon, text: &'a str) -> Self {
        Self::of_tokens(lexicon, text.into(), lexicon.tokenize(text))
    }

    pub(super) fn of_tokens(lexicon: &'a Lexicon, text: Cow<'a, str>, tokens: Vec<Token<'a>>) -> Self {
        let words = tokens.iter().map(|token| lexicon.vectors.get(&token.base)).collect();
        Self { lexicon, text, tokens, words }
    }

    /// Each token's share in the pool that favours rare words. Unknown words have none.
    pub(super) fn shares_by_rarity(&self) -> Vec<f32> {
        as_shares(self.words.iter().map(|word| word.map_or(0.0, |word| word.rarity * word.rarity)).collect())
    }

    /// Each token's share in the pool that favours the end.
    pub(super) fn shares_by_place(&self) -> Vec<f32> {
        let mut weights = vec![0.0; self.words.len()];
        let known_from_last = (0..self.words.len()).rev().filter(|&at| self.words[at].is_some());
        let mut weight = 1.0;
        for at in known_from_last.take(END_REACH) {
            weights[at] = weight;
            weight *= END_DECAY;
        }
        as_shares(weights)
    }

    pub(super) fn equal_shares(&self) -> Vec<f32> {
        as_shares(self.words.iter().map(|word| f32::from(word.is_some())).collect())
    }

    pub(super) fn pool(&self, shares: &[f32]) -> Vector {
        let mut pool = [0.0; DIMENSIONS];
        for (word, share) in self.words.iter().zip(shares) {
            let Some(word) = word else { continue };
            for (sum, value) in pool.iter_mut().zip(word.vector) {
                *sum += share * value;
            }
        }
        pool
    }

    /// The hash of each token's base form.
    pub(super) fn hashes(&self) -> Vec<u32> {
        self.tokens.iter().map(|token| hash(&token.base)).collect()
    }

    pub fn features(&self) -> Features {
        let mut dense = Vec::with_capacity(WIDTH);
        dense.extend(self.pool(&self.shares_by_rarity()));
        dense.extend(self.pool(&self.shares_by_place()));
        dense.extend(surface::features(self));
        Features { dense, terms: distinct(self.hashes()) }
    }
}

fn as_shares(mut weights: Vec<f32>) -> Vec<f32> {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    for weight in &mut weights {
        *weight /= total;
    }
    weights
}

pub fn distinct(mut terms: Vec<u32>) -> Vec<u32> {
    terms.sort_unstable();
    terms.dedup();
    terms
}
