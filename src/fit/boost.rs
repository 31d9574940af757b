//! Gradient boosting with forust's binning and leaf-wise tree grower.
//!
//! Hee drives the rounds itself: forust's booster would bin the rows again for every trial of a search.

use forust_ml::Matrix;
use forust_ml::binning::{BinnedData, bin_matrix};
use forust_ml::gradientbooster::GrowPolicy;
use forust_ml::sampler::SampleMethod;
use forust_ml::splitter::MissingImputerSplitter;
use rand::seq::index;

use super::forest::{Forest, Node, Split, Tree};
use super::metrics::{Quantiles, mean, mse, range};
use crate::work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params {
    /// The most trees to grow.
    pub rounds: usize,
    pub learning_rate: f32,
    pub max_depth: usize,
    pub max_leaves: usize,
    pub min_leaf_rows: usize,
    /// How many random columns each tree may use; `None` for all.
    pub columns_per_tree: Option<usize>,
    pub seed: u64,
}

/// Held-out rows for early stopping.
pub struct Watch<'a> {
    pub rows: Vec<&'a [f32]>,
    pub targets: Vec<f32>,
    /// Rounds without improvement after which to stop.
    pub patience: usize,
}

/// Rows and targets, binned once for any number of fits.
pub struct Booster<'a> {
    rows: Vec<&'a [f32]>,
    targets: Vec<f32>,
    columns: Vec<usize>,
    binned: BinnedData<f64>,
}

impl<'a> Booster<'a> {
    /// Trees will split only on `columns`. There must be a row, and every value must be finite.
    pub fn new(rows: Vec<&'a [f32]>, targets: Vec<f32>, columns: Vec<usize>, bins: u16) -> Self {
        let column = |&column: &usize| with_room_for_the_few(rows.iter().map(|row| row[column]).collect(), bins);
        let by_column: Vec<f64> = columns.iter().flat_map(column).map(f64::from).collect();
        let matrix = Matrix::new(&by_column, rows.len(), columns.len());
        let binned = bin_matrix(&matrix, &vec![1.0; rows.len()], bins, f64::NAN, false).expect("features are finite");
        Self { rows, targets, columns, binned }
    }

    pub fn fit(&self, params: Params) -> Forest {
        let mut grower = Grower::new(self, params);
        Forest { base: grower.base, trees: (0..params.rounds).map(|_| grower.grow()).collect() }
    }

    /// The forest as it stood in the round that predicted `watch` best, and those predictions.
    pub fn fit_watching(&self, params: Params, watch: &Watch) -> (Forest, Vec<f32>) {
        let mut grower = Grower::new(self, params);
        let mut forest = Forest { base: grower.base, trees: Vec::new() };
        let mut predicted = vec![forest.base; watch.rows.len()];
        let mut best = (0, f32::INFINITY, predicted.clone());
        while forest.trees.len() < params.rounds.min(best.0 + watch.patience) {
            let tree = grower.grow();
            for (sum, row) in predicted.iter_mut().zip(&watch.rows) {
                *sum += tree.walk(row, |_, _| ());
            }
            forest.trees.push(tree);
            let error = mse(&predicted, &watch.targets);
            if error < best.1 {
                best = (forest.trees.len(), error, predicted.clone());
            }
        }
        forest.trees.truncate(best.0);
        (forest, best.2)
    }
}

/// Percentile bins would all fall on the commonest value of a feature that is mostly at its lowest. Such a column is
/// rounded down to percentiles of its other values, and forust then gives each of those a bin.
fn with_room_for_the_few(mut values: Vec<f32>, bins: u16) -> Vec<f32> {
    let [lowest, _] = range(values.iter().copied());
    let others: Vec<f32> = values.iter().copied().filter(|&value| value > lowest).collect();
    if others.len() * 2 < values.len() && others.len() >= bins.into() {
        let (others, steps) = (Quantiles::new(others), bins - 1);
        let cuts: Vec<f32> = (0..steps).map(|step| others.at(f32::from(step) / f32::from(steps))).collect();
        for value in values.iter_mut().filter(|value| **value > lowest) {
            *value = cuts[cuts.partition_point(|cut| cut <= value) - 1];
        }
    }
    values
}

struct Grower<'a> {
    booster: &'a Booster<'a>,
    params: Params,
    bins: Matrix<'a, u16>,
    base: f32,
    /// Each row's prediction so far, minus its target.
    gradients: Vec<f32>,
    hessians: Vec<f32>,
    splitter: MissingImputerSplitter,
    rng: work::Rng,
}

impl<'a> Grower<'a> {
    fn new(booster: &'a Booster, params: Params) -> Self {
        let splitter = MissingImputerSplitter {
            l1: 0.0,
            l2: 0.0,
            max_delta_step: 0.0,
            gamma: 0.0,
            min_leaf_weight: params.min_leaf_rows as f32,
            learning_rate: params.learning_rate,
            allow_missing_splits: false,
            constraints_map: Default::default(),
        };
        let bins = Matrix::new(&booster.binned.binned_data, booster.rows.len(), booster.columns.len());
        let base = mean(&booster.targets);
        let gradients = booster.targets.iter().map(|target| base - target).collect();
        Self {
            booster,
            params,
            bins,
            base,
            gradients,
            hessians: vec![1.0; booster.rows.len()],
            splitter,
            rng: work::rng(params.seed, 0),
        }
    }

    fn grow(&mut self) -> Tree {
        let gradients = &mut self.gradients;
        let width = self.bins.cols;
        let mut columns = match self.params.columns_per_tree {
            Some(count) => index::sample(&mut self.rng, width, count.min(width)).into_vec(),
            None => (0..width).collect(),
        };
        columns.sort_unstable();
        let mut grown = forust_ml::tree::Tree::new();
        let leaf_rows = grown.fit(
            &self.bins,
            self.bins.index.clone(),
            &columns,
            &self.booster.binned.cuts,
            gradients,
            &self.hessians,
            &self.splitter,
            self.params.max_leaves,
            self.params.max_depth,
            false,
            &SampleMethod::None,
            &GrowPolicy::LossGuide,
        );
        let nodes = grown.nodes.iter().map(|node| Node {
            value: node.weight_value,
            split: (!node.is_leaf).then(|| Split {
                feature: self.booster.columns[node.split_feature] as u16,
                threshold: node.split_value as f32,
                below: node.left_child as u16,
                rest: node.right_child as u16,
            }),
        });
        let tree = Tree(nodes.collect());
        match leaf_rows {
            Some(leaf_rows) => {
                for (rows, value) in leaf_rows.leaves(&grown) {
                    for &row in rows {
                        gradients[row] += value as f32;
                    }
                }
            }
            None => {
                for (gradient, row) in gradients.iter_mut().zip(&self.booster.rows) {
                    *gradient += tree.walk(row, |_, _| ());
                }
            }
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fit::assert_near;

    #[test]
    fn a_feature_that_few_rows_have_can_be_split() {
        let rows: Vec<[f32; 1]> = (0..400).map(|row| [if row < 30 { 1.0 + row as f32 } else { 0.0 }]).collect();
        let targets = rows.iter().map(|[x]| f32::from(*x > 0.0)).collect();
        let params = Params {
            rounds: 60,
            learning_rate: 0.2,
            max_depth: 2,
            max_leaves: 4,
            min_leaf_rows: 5,
            columns_per_tree: None,
            seed: 0,
        };
        let forest = Booster::new(rows.iter().map(|row| &row[..]).collect(), targets, vec![0], 8).fit(params);
        assert_near(&[forest.predict(&[0.0]), forest.predict(&[1.0]), forest.predict(&[20.0])], &[0.0, 1.0, 1.0]);
    }

    #[test]
    fn boosting_learns_a_step_and_stops_early_when_it_stops_helping() {
        let rows: Vec<[f32; 1]> = (0..200).map(|x| [x as f32]).collect();
        let booster = Booster::new(
            rows.iter().map(|row| &row[..]).collect(),
            rows.iter().map(|[x]| f32::from(*x >= 100.0)).collect(),
            vec![0],
            32,
        );
        let params = Params {
            rounds: 100,
            learning_rate: 0.1,
            max_depth: 2,
            max_leaves: 4,
            min_leaf_rows: 5,
            columns_per_tree: None,
            seed: 0,
        };
        let forest = booster.fit(params);
        assert_near(
            &[forest.predict(&[20.0]), forest.predict(&[180.0]), forest.start() + forest.contributions(&[180.0])[0]],
            &[0.0, 1.0, 1.0],
        );
        // 0.5 × 0.9⁷ is the nearest that the trees come to 0.25.
        let (stopped, _) =
            booster.fit_watching(params, &Watch { rows: vec![&[20.0]], targets: vec![0.25], patience: 30 });
        assert_eq!(stopped.tree_count(), 7);
    }
}
