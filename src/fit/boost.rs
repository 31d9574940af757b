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
use super::metrics::mean;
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
    pub rows: &'a [Vec<f32>],
    pub targets: &'a [f32],
    /// Rounds without improvement after which to stop.
    pub patience: usize,
}

/// Rows and targets, binned once for any number of fits.
pub struct Booster {
    rows: Vec<Vec<f32>>,
    targets: Vec<f32>,
    columns: Vec<usize>,
    binned: BinnedData<f64>,
}

impl Booster {
    /// Trees will split only on `columns`. There must be a row, and every value must be finite.
    pub fn new(rows: Vec<Vec<f32>>, targets: Vec<f32>, columns: Vec<usize>, bins: u16) -> Self {
        let by_column: Vec<f64> = columns.iter().flat_map(|&c| rows.iter().map(move |row| row[c].into())).collect();
        let matrix = Matrix::new(&by_column, rows.len(), columns.len());
        let binned = bin_matrix(&matrix, &vec![1.0; rows.len()], bins, f64::NAN, false).expect("features are finite");
        Self { rows, targets, columns, binned }
    }

    /// With a `watch`, the forest ends at the round that predicted it best.
    pub fn fit(&self, params: Params, watch: Option<&Watch>) -> Forest {
        let mut forest = Forest { base: mean(&self.targets), trees: Vec::new() };
        let mut gradients: Vec<f32> = self.targets.iter().map(|target| forest.base - target).collect();
        let mut misses: Vec<f32> = watch.iter().flat_map(|w| w.targets).map(|target| forest.base - target).collect();
        let (mut best_rounds, mut best_error) = (0, f32::INFINITY);
        let mut grower = Grower::new(self, params);
        for round in 1..=params.rounds {
            let tree = grower.grow(&mut gradients);
            let mut error = 0.0;
            for (miss, row) in misses.iter_mut().zip(watch.iter().flat_map(|watch| watch.rows)) {
                *miss += tree.walk(row, |_, _| ());
                error += *miss * *miss;
            }
            forest.trees.push(tree);
            match watch {
                Some(watch) if error >= best_error && round - best_rounds >= watch.patience => break,
                Some(_) if error >= best_error => {}
                _ => (best_rounds, best_error) = (round, error),
            }
        }
        forest.trees.truncate(best_rounds);
        forest
    }
}

struct Grower<'a> {
    booster: &'a Booster,
    params: Params,
    bins: Matrix<'a, u16>,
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
        Self { booster, params, bins, hessians: vec![1.0; booster.rows.len()], splitter, rng: work::rng(params.seed, 0) }
    }

    /// Grows one tree and adds its predictions to `gradients`.
    fn grow(&mut self, gradients: &mut [f32]) -> Tree {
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
                    rows.iter().for_each(|&row| gradients[row] += value as f32);
                }
            }
            None => gradients.iter_mut().zip(&self.booster.rows).for_each(|(g, row)| *g += tree.walk(row, |_, _| ())),
        }
        tree
    }
}
