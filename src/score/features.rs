use super::surface;
use crate::fit::linear::Row;
use crate::text::{Token, hash};
use crate::words::{DIMENSIONS, Lexicon, Word};

/// Dense features are two pooled vectors, then the surface features.
pub const SURFACE_START: usize = 2 * DIMENSIONS;
pub const WIDTH: usize = SURFACE_START + surface::COUNT;
/// The trees see the surface features and this many leading dimensions of the first pooled vector.
pub const TREE_DIMENSIONS: usize = 24;
/// How much less each word counts than the next, in the pool that leans on the sentence's end.
const END_DECAY: f32 = 0.75;

/// A normalised text with its tokens looked up.
pub struct Text<'a> {
    pub lexicon: &'a Lexicon,
    pub text: &'a str,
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
    pub fn row(&self) -> Row<'_> {
        Row { dense: &self.dense, terms: &self.terms }
    }
}

impl<'a> Text<'a> {
    pub fn new(lexicon: &'a Lexicon, text: &'a str) -> Self {
        let tokens = lexicon.tokenize(text);
        let words = tokens.iter().map(|token| lexicon.vectors.get(&token.base)).collect();
        Self { lexicon, text, tokens, words }
    }

    /// Each token's share in the two pools: one favours rare words, one the end. Unknown words have none.
    pub(super) fn pool_weights(&self) -> [Vec<f32>; 2] {
        let by_rarity = self.words.iter().map(|word| word.map_or(0.0, |word| word.rarity * word.rarity)).collect();
        let (mut by_place, mut weight) = (vec![0.0; self.words.len()], 1.0);
        // Sixty words back, the weight no longer shows in a sum.
        for at in (0..self.words.len()).rev().filter(|&at| self.words[at].is_some()).take(60) {
            by_place[at] = weight;
            weight *= END_DECAY;
        }
        [by_rarity, by_place].map(|weights: Vec<f32>| {
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            weights.into_iter().map(|weight| weight / total).collect()
        })
    }

    pub fn features(&self) -> Features {
        let mut dense = Vec::with_capacity(WIDTH);
        for weights in self.pool_weights() {
            let mut pool = [0.0; DIMENSIONS];
            for (word, weight) in self.words.iter().zip(weights).filter_map(|(word, weight)| Some(((*word)?, weight))) {
                pool.iter_mut().zip(word.vector).for_each(|(sum, value)| *sum += weight * value);
            }
            dense.extend(pool);
        }
        dense.extend(surface::features(self));
        Features { dense, terms: distinct(self.tokens.iter().map(|token| hash(&token.base)).collect()) }
    }
}

pub(super) fn distinct(mut terms: Vec<u32>) -> Vec<u32> {
    terms.sort_unstable();
    terms.dedup();
    terms
}
