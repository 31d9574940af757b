//! Fits the judge's three models. Their settings were chosen on sources held out from training.

use crate::fit::boost::{Booster, Params};
use crate::fit::linear::{Design, Linear, Point};
use crate::fit::metrics::mean;
use crate::score::{Blend, SURFACE_START, TREE_DIMENSIONS, WIDTH};

const LOGISTIC_PENALTY: f32 = 250.0;
const RIDGE_PENALTY: f32 = 3_000.0;
/// Surface features are few and telling, so they are penalised less than vector dimensions.
const SURFACE_SCALE: f32 = 2.0;
/// Times the root of a term's one-sidedness.
const LOGISTIC_TERM_SCALE: f32 = 30.0;
/// Times a term's inverse document frequency.
const RIDGE_TERM_SCALE: f32 = 5.0;
const RATING_TERMS: usize = 13_000;
const TREE_SHARE: f32 = 0.3;
const BINS: u16 = 16;
const TREES: Params = Params {
    rounds: 90,
    learning_rate: 0.11,
    max_depth: 4,
    max_leaves: 12,
    min_leaf_rows: 20,
    columns_per_tree: Some(20),
    seed: 0,
};

/// Rows to fit, each with its target and weight.
pub(super) struct Rows<'a, Target> {
    pub points: Vec<Point<'a>>,
    pub targets: Vec<Target>,
    pub weights: Vec<f32>,
}

impl<'a, Target> Rows<'a, Target> {
    pub fn new() -> Self {
        Self { points: Vec::new(), targets: Vec::new(), weights: Vec::new() }
    }

    pub fn push(&mut self, point: Point<'a>, target: Target, weight: f32) {
        self.points.push(point);
        self.targets.push(target);
        self.weights.push(weight);
    }

    fn design(&self, term_scale: impl Fn(&[u32]) -> f32) -> Design {
        Design::new(&self.points, |column| if column < SURFACE_START { 1.0 } else { SURFACE_SCALE }, term_scale)
    }
}

impl Rows<'_, bool> {
    /// A term is penalised less, the more one-sided it is (naive Bayes weighting).
    pub fn classifier(&self, most_terms: usize) -> Linear {
        let mut terms_by_side = [1, 1];
        for (point, &label) in self.points.iter().zip(&self.targets) {
            terms_by_side[usize::from(label)] += point.terms.len();
        }
        let balance = terms_by_side[0] as f32 / terms_by_side[1] as f32;
        let design = self.design(|holders| {
            let positive = holders.iter().filter(|&&row| self.targets[row as usize]).count();
            let odds = balance * (positive + 1) as f32 / (holders.len() - positive + 1) as f32;
            LOGISTIC_TERM_SCALE * (libm::logf(odds).abs() + 0.1).sqrt()
        });
        let mut solution = design.logistic(&self.targets, &self.weights, LOGISTIC_PENALTY);
        design.prune(&mut solution, most_terms);
        design.linear(&solution)
    }
}

impl Rows<'_, f32> {
    pub fn regressor(&self, seed: u64) -> Blend {
        let centre = mean(&self.targets);
        let targets: Vec<f32> = self.targets.iter().map(|target| target - centre).collect();
        let rows = targets.len() as f32;
        let design = self.design(|holders| RIDGE_TERM_SCALE * (1.0 + libm::logf(rows / holders.len() as f32)));
        let mut solution = design.zero();
        design.ridge(&targets, &self.weights, RIDGE_PENALTY, &mut solution);
        design.prune(&mut solution, RATING_TERMS);
        let columns = (0..TREE_DIMENSIONS).chain(SURFACE_START..WIDTH).collect();
        let booster = Booster::new(self.points.iter().map(|point| point.dense).collect(), targets, columns, BINS);
        let forest = booster.fit(Params { seed, ..TREES });
        Blend {
            centre,
            linear: design.linear(&solution),
            linear_weight: 1.0 - TREE_SHARE,
            forest,
            forest_weight: TREE_SHARE,
        }
    }
}
