//! The `default` recipe's model: a ridge regression and boosted trees, mixed.

use serde::{Deserialize, Serialize};

use super::{Features, Name, SURFACE_START, TREE_DIMENSIONS, Text, WIDTH, surface};
use crate::fit::forest::Forest;
use crate::fit::linear::{Linear, dot};
use crate::text::{Lang, hash};
use crate::words::DIMENSIONS;

const BLOCKS: [Name; 3] =
    [["what the words mean", "語の意味"], ["what the ending means", "文末の意味"], ["particular words", "特定の語"]];

#[derive(Clone, Debug, Serialize, Deserialize)]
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

impl Blend {
    pub fn predict(&self, features: &Features) -> f32 {
        self.centre
            + self.linear_weight * self.linear.predict(features.row())
            + self.forest_weight * self.forest.predict(&features.dense)
    }

    /// How far each dense feature moved the prediction, through both parts.
    fn dense_parts(&self, dense: &[f32]) -> Vec<f32> {
        let both = self.linear.dense_parts(dense).zip(self.forest.contributions(dense));
        both.map(|(linear, trees)| self.linear_weight * linear + self.forest_weight * trees).collect()
    }

    /// The linear part splits exactly among the words. What the trees made of a vector dimension is shared by the
    /// words that pulled that dimension away from its mean.
    pub fn explain(&self, text: &Text, features: &Features) -> Explanation {
        let (linear, pools) = (&self.linear, text.pool_weights());
        let mut parts = vec![0.0; text.tokens.len()];
        let known = || text.words.iter().enumerate().filter_map(|(at, word)| Some((at, word.as_ref()?.vector)));
        let first_of_style = if known().next().is_some() { SURFACE_START } else { 0 };
        let mut style: f32 = self.dense_parts(&features.dense)[first_of_style..].iter().sum();

        for (shares, block) in pools.iter().zip([0..DIMENSIONS, DIMENSIONS..SURFACE_START]) {
            let (weights, means) = (&linear.weights[block.clone()], &linear.means[block]);
            known().for_each(|(at, vector)| {
                parts[at] += self.linear_weight * shares[at] * (dot(vector, weights) - dot(means, weights))
            });
        }
        let hashes: Vec<u32> = text.tokens.iter().map(|token| hash(&token.base)).collect();
        for &term in &features.terms {
            let holders = || hashes.iter().enumerate().filter(|(_, hash)| **hash == term).map(|(at, _)| at);
            let part =
                self.linear_weight * linear.term_weight(term) * features.row().term_value() / holders().count() as f32;
            holders().for_each(|at| parts[at] += part);
        }
        let from_trees = self.forest.contributions(&features.dense);
        for dimension in 0..TREE_DIMENSIONS.min(first_of_style) {
            let (mean, part) = (linear.means[dimension], self.forest_weight * from_trees[dimension]);
            let side = (features.dense[dimension] - mean).signum();
            let pulls =
                || known().map(|(at, vector)| (at, (pools[0][at] * (vector[dimension] - mean) * side).max(0.0)));
            match pulls().map(|(_, pull)| pull).sum::<f32>() {
                0.0 => style += part,
                total => pulls().for_each(|(at, pull)| parts[at] += part * pull / total),
            }
        }
        Explanation {
            start: self.centre + self.linear_weight * linear.intercept + self.forest_weight * self.forest.start(),
            words: text.tokens.iter().map(|token| token.surface.to_owned()).zip(parts).collect(),
            style,
        }
    }

    pub fn part_names(lang: Lang) -> Vec<[String; 2]> {
        BLOCKS.iter().map(|name| name.map(String::from)).chain(surface::names(lang)).collect()
    }

    /// How far each of [`Self::part_names`] moved the prediction.
    pub fn parts(&self, features: &Features) -> Vec<f32> {
        let dense = self.dense_parts(&features.dense);
        let terms: f32 = features.terms.iter().map(|&term| self.linear.term_weight(term)).sum();
        let pools = dense[..SURFACE_START].chunks(DIMENSIONS).map(|pool| pool.iter().sum());
        pools
            .chain([self.linear_weight * terms * features.row().term_value()])
            .chain(dense[SURFACE_START..].iter().copied())
            .collect()
    }

    pub(super) fn is_valid(&self) -> bool {
        self.linear.is_valid(WIDTH) && self.forest.is_valid(WIDTH)
    }
}
