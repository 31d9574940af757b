//! A score in parts, and how a model's parts are shared out among the words.

use serde::{Deserialize, Serialize};

use super::patterns::OwnedTerm;
use super::{Passage, TREE_DIMENSIONS};
use crate::fit::forest::Forest;
use crate::fit::linear::{Linear, Point, dot};
use crate::table::Scale;
use crate::words::DIMENSIONS;

/// The number shown, in parts that add up to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// Where every text starts.
    pub start: f32,
    /// Each token, in order, and how far it moved the score. Wording around the fact is one entry, worth nothing.
    pub words: Vec<(String, f32)>,
    /// Length, scripts, endings and whatever else belongs to no one word.
    pub style: f32,
    /// The parts add up on this scale.
    pub scale: Scale,
}

impl Explanation {
    pub(super) fn new(passage: &Passage, Credit { start, parts }: Credit) -> Self {
        let words = passage.tokens.iter().map(|token| token.surface.to_owned()).zip(parts).collect();
        Self { start, words, ..Self::default() }
    }

    /// Puts down to style whatever the start and the words leave of `total`.
    pub(super) fn adding_up_to(self, total: f32, scale: Scale) -> Self {
        Self { style: total - self.start - self.words.iter().map(|(_, part)| part).sum::<f32>(), scale, ..self }
    }
}

/// A prediction's start, and each token's part in it.
pub(super) struct Credit {
    pub start: f32,
    pub parts: Vec<f32>,
}

impl Credit {
    pub fn flat(passage: &Passage, start: f32) -> Self {
        Self { start, parts: vec![0.0; passage.tokens.len()] }
    }

    pub fn plus(mut self, weight: f32, other: &Self) -> Self {
        self.start += weight * other.start;
        for (part, more) in self.parts.iter_mut().zip(&other.parts) {
            *part += weight * more;
        }
        self
    }

    /// Exact: a pool is a weighted mean of words, and a term belongs to the tokens that it comes from.
    pub fn of_linear(linear: &Linear, passage: &Passage, point: Point, terms: &[OwnedTerm]) -> Self {
        let mut credit = Self::flat(passage, linear.intercept);
        for (first_column, shares) in [(0, passage.shares_by_rarity()), (DIMENSIONS, passage.shares_by_place())] {
            let weights = &linear.weights[first_column..][..DIMENSIONS];
            let usual = dot(&linear.means[first_column..][..DIMENSIONS], weights);
            for (at, word) in passage.words.iter().enumerate() {
                credit.parts[at] += word.map_or(0.0, |word| shares[at] * (dot(word.vector, weights) - usual));
            }
        }
        // A term that occurs twice counts once.
        let mut owners: foldhash::HashMap<u32, usize> = Default::default();
        for owned in terms {
            *owners.entry(owned.term).or_default() += owned.tokens.len();
        }
        for OwnedTerm { term, tokens } in terms {
            for part in &mut credit.parts[tokens.clone()] {
                *part += linear.term_weight(*term) * point.term_value() / owners[term] as f32;
            }
        }
        credit
    }

    /// What the trees made of a vector dimension is shared by the words that pulled it away from its mean.
    pub fn of_forest(forest: &Forest, means: &[f32], passage: &Passage, dense: &[f32]) -> Self {
        let mut credit = Self::flat(passage, forest.start());
        let shares = passage.shares_by_rarity();
        for (dimension, contribution) in forest.contributions(dense).into_iter().enumerate().take(TREE_DIMENSIONS) {
            let mean = means[dimension];
            let side = (dense[dimension] - mean).signum();
            let mut pulls = Vec::with_capacity(shares.len());
            for (word, share) in passage.words.iter().zip(&shares) {
                pulls.push(word.map_or(0.0, |word| (share * (word.vector[dimension] - mean) * side).max(0.0)));
            }
            let total = pulls.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            for (part, pull) in credit.parts.iter_mut().zip(pulls) {
                *part += contribution * (pull / total);
            }
        }
        credit
    }
}
