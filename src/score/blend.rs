//! The `default` recipe's model: a ridge regression and boosted trees, mixed.

use super::explanation::Credit;
use super::patterns::OwnedTerm;
use super::{Factor, Features, Passage, SURFACE_START, WIDTH, surface};
use crate::fit::forest::Forest;
use crate::fit::linear::{Linear, Point};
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

impl Blend {
    pub fn predict(&self, point: Point) -> f32 {
        self.centre
            + self.linear_weight * self.linear.predict(point)
            + self.forest_weight * self.forest.predict(point.dense)
    }

    /// How far each dense feature moved the prediction, through both parts.
    fn dense_parts(&self, dense: &[f32]) -> Vec<f32> {
        let both = self.linear.dense_parts(dense).zip(self.forest.contributions(dense));
        both.map(|(linear, trees)| self.linear_weight * linear + self.forest_weight * trees).collect()
    }

    pub(super) fn credit(&self, passage: &Passage, point: Point, terms: &[OwnedTerm]) -> Credit {
        Credit::flat(passage, self.centre)
            .plus(self.linear_weight, &Credit::of_linear(&self.linear, passage, point, terms))
            .plus(self.forest_weight, &Credit::of_forest(&self.forest, &self.linear.means, passage, point.dense))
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
