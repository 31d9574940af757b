//! The `default` recipe's model: a ridge regression and boosted trees, mixed.

use serde::{Deserialize, Serialize};

use super::{Factor, Features, Passage, SURFACE_START, TREE_DIMENSIONS, WIDTH, surface};
use crate::fit::forest::Forest;
use crate::fit::linear::{Linear, dot};
use crate::text::Lang;
use crate::words::DIMENSIONS;

#[derive(Clone, Debug)]
pub struct Blend {
    pub centre: f32,
    pub linear: Linear,
    pub linear_weight: f32,
    pub forest: Forest,
    pub forest_weight: f32,
}

/// An estimate in parts that add up to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// Where every text starts.
    pub start: f32,
    /// Each token, in order, and how far it moved the estimate.
    pub words: Vec<(String, f32)>,
    /// Length, scripts, endings and whatever else belongs to no one word.
    pub style: f32,
}

impl Explanation {
    pub(super) fn scaled(mut self, factor: f32) -> Self {
        self.start *= factor;
        for (_, part) in &mut self.words {
            *part *= factor;
        }
        self
    }

    /// Puts down to style whatever the start and the words leave of `total`.
    pub(super) fn adding_up_to(self, total: f32) -> Self {
        Self { style: total - self.start - self.words.iter().map(|(_, part)| part).sum::<f32>(), ..self }
    }
}

impl Blend {
    pub fn predict(&self, features: &Features) -> f32 {
        self.centre
            + self.linear_weight * self.linear.predict(features.point())
            + self.forest_weight * self.forest.predict(&features.dense)
    }

    /// How far each dense feature moved the prediction, through both parts.
    fn dense_parts(&self, dense: &[f32]) -> Vec<f32> {
        let both = self.linear.dense_parts(dense).zip(self.forest.contributions(dense));
        both.map(|(linear, trees)| self.linear_weight * linear + self.forest_weight * trees).collect()
    }

    /// The start and each word's part; the caller knows the total, and so the style.
    pub(super) fn explain(&self, passage: &Passage, features: &Features) -> Explanation {
        let mut parts = vec![0.0; passage.tokens.len()];
        let by_rarity = passage.shares_by_rarity();
        self.credit_pool(passage, &by_rarity, 0, &mut parts);
        self.credit_pool(passage, &passage.shares_by_place(), DIMENSIONS, &mut parts);
        self.credit_terms(passage, features, &mut parts);
        self.credit_trees(passage, features, &by_rarity, &mut parts);
        Explanation {
            start: self.centre + self.linear_weight * self.linear.intercept + self.forest_weight * self.forest.start(),
            words: passage.tokens.iter().map(|token| token.surface.to_owned()).zip(parts).collect(),
            style: 0.0,
        }
    }

    /// A pool is a weighted mean of words, so its linear part splits exactly among them.
    fn credit_pool(&self, passage: &Passage, shares: &[f32], first_column: usize, parts: &mut [f32]) {
        let weights = &self.linear.weights[first_column..][..DIMENSIONS];
        let usual = dot(&self.linear.means[first_column..][..DIMENSIONS], weights);
        for (at, word) in passage.words.iter().enumerate() {
            if let Some(word) = word {
                parts[at] += self.linear_weight * shares[at] * (dot(word.vector, weights) - usual);
            }
        }
    }

    /// A word that occurs twice counts once, so each gets half.
    fn credit_terms(&self, passage: &Passage, features: &Features, parts: &mut [f32]) {
        let hashes = passage.hashes();
        for (part, &term) in parts.iter_mut().zip(&hashes) {
            let occurrences = hashes.iter().filter(|&&other| other == term).count() as f32;
            *part += self.linear_weight * self.linear.term_weight(term) * features.point().term_value() / occurrences;
        }
    }

    /// What the trees made of a vector dimension is shared by the words that pulled it away from its mean.
    fn credit_trees(&self, passage: &Passage, features: &Features, shares: &[f32], parts: &mut [f32]) {
        let contributions = self.forest.contributions(&features.dense);
        for (dimension, contribution) in contributions.into_iter().enumerate().take(TREE_DIMENSIONS) {
            let mean = self.linear.means[dimension];
            let side = (features.dense[dimension] - mean).signum();
            let mut pulls = Vec::with_capacity(parts.len());
            for (word, share) in passage.words.iter().zip(shares) {
                pulls.push(word.map_or(0.0, |word| (share * (word.vector[dimension] - mean) * side).max(0.0)));
            }
            let total = pulls.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            for (part, pull) in parts.iter_mut().zip(pulls) {
                *part += self.forest_weight * contribution * (pull / total);
            }
        }
    }

    pub fn factors(lang: Lang) -> Vec<Factor> {
        let mut factors = vec![Factor::Meaning, Factor::MeaningOfEnding, Factor::ParticularWords];
        factors.extend(surface::factors(lang));
        factors
    }

    /// How far each of [`Self::factors`] moved the prediction.
    pub fn parts(&self, features: &Features) -> Vec<f32> {
        let dense = self.dense_parts(&features.dense);
        let terms: f32 = features.terms.iter().map(|&term| self.linear.term_weight(term)).sum();
        let pools = dense[..SURFACE_START].chunks(DIMENSIONS).map(|pool| pool.iter().sum());
        pools
            .chain([self.linear_weight * terms * features.point().term_value()])
            .chain(dense[SURFACE_START..].iter().copied())
            .collect()
    }

    pub(super) fn is_valid(&self) -> bool {
        self.linear.is_valid(WIDTH) && self.forest.is_valid(WIDTH)
    }
}
