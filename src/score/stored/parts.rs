//! The pieces that every version of a model is made of. They are released, so none of them may change.

use serde::{Deserialize, Serialize};

use crate::fit::forest::{Forest, Node, Split, Tree};
use crate::fit::linear::Linear;
use crate::score::{Blend, Gate, Original, Regressor, Vocabulary};

#[derive(Serialize, Deserialize)]
pub struct StoredLinear {
    intercept: f32,
    means: Vec<f32>,
    weights: Vec<f32>,
    /// The gaps between the sorted hashes.
    term_gaps: Vec<u32>,
    term_weights: Vec<i8>,
    term_step: f32,
}

impl From<&Linear> for StoredLinear {
    fn from(linear: &Linear) -> Self {
        let mut terms: Vec<(u32, i8)> = linear.terms.iter().map(|(&term, &steps)| (term, steps)).collect();
        terms.sort_unstable();
        let (mut term_gaps, mut term_weights) = (Vec::new(), Vec::new());
        let mut previous = 0;
        for (term, steps) in terms {
            term_gaps.push(term - previous);
            term_weights.push(steps);
            previous = term;
        }
        let (means, weights) = (linear.means.clone(), linear.weights.clone());
        Self { intercept: linear.intercept, means, weights, term_gaps, term_weights, term_step: linear.term_step }
    }
}

impl From<StoredLinear> for Linear {
    fn from(StoredLinear { intercept, means, weights, term_gaps, term_weights, term_step }: StoredLinear) -> Self {
        let mut terms = foldhash::HashMap::default();
        terms.reserve(term_gaps.len());
        let mut term = 0_u32;
        for (gap, steps) in term_gaps.into_iter().zip(term_weights) {
            term = term.wrapping_add(gap);
            terms.insert(term, steps);
        }
        Self { intercept, means, weights, terms, term_step }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredNode {
    value: f32,
    /// The feature, its threshold, and the children for values below it and for the rest.
    split: Option<(u16, f32, u16, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredForest {
    base: f32,
    trees: Vec<Vec<StoredNode>>,
}

impl From<&Forest> for StoredForest {
    fn from(forest: &Forest) -> Self {
        let store = |node: &Node| StoredNode {
            value: node.value,
            split: node.split.as_ref().map(|split| (split.feature, split.threshold, split.below, split.rest)),
        };
        Self { base: forest.base, trees: forest.trees.iter().map(|tree| tree.0.iter().map(store).collect()).collect() }
    }
}

impl From<StoredForest> for Forest {
    fn from(stored: StoredForest) -> Self {
        let open = |node: &StoredNode| Node {
            value: node.value,
            split: node.split.map(|(feature, threshold, below, rest)| Split { feature, threshold, below, rest }),
        };
        let trees = stored.trees.iter().map(|nodes| Tree(nodes.iter().map(open).collect())).collect();
        Self { base: stored.base, trees }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredBlend {
    centre: f32,
    linear: StoredLinear,
    linear_weight: f32,
    forest: StoredForest,
    forest_weight: f32,
}

impl From<&Blend> for StoredBlend {
    fn from(blend: &Blend) -> Self {
        let Blend { centre, linear_weight, forest_weight, .. } = *blend;
        Self { centre, linear: (&blend.linear).into(), linear_weight, forest: (&blend.forest).into(), forest_weight }
    }
}

impl From<StoredBlend> for Blend {
    fn from(StoredBlend { centre, linear, linear_weight, forest, forest_weight }: StoredBlend) -> Self {
        Self { centre, linear: linear.into(), linear_weight, forest: forest.into(), forest_weight }
    }
}

#[derive(Serialize, Deserialize)]
pub enum StoredRegressor {
    Blend(StoredBlend),
    Original { vocabulary: Vec<(String, f32)>, forest: StoredForest },
}

impl From<&Regressor> for StoredRegressor {
    fn from(regressor: &Regressor) -> Self {
        match regressor {
            Regressor::Blend(blend) => Self::Blend(blend.into()),
            Regressor::Original(Original { vocabulary, forest }) => {
                Self::Original { vocabulary: vocabulary.0.clone(), forest: forest.into() }
            }
        }
    }
}

impl From<StoredRegressor> for Regressor {
    fn from(stored: StoredRegressor) -> Self {
        match stored {
            StoredRegressor::Blend(blend) => Self::Blend(blend.into()),
            StoredRegressor::Original { vocabulary, forest } => {
                Self::Original(Original { vocabulary: Vocabulary(vocabulary), forest: forest.into() })
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredGate {
    trivia: StoredLinear,
    sentence: StoredLinear,
}

impl From<&Gate> for StoredGate {
    fn from(gate: &Gate) -> Self {
        Self { trivia: (&gate.trivia).into(), sentence: (&gate.sentence).into() }
    }
}

impl From<StoredGate> for Gate {
    fn from(stored: StoredGate) -> Self {
        Self { trivia: stored.trivia.into(), sentence: stored.sentence.into() }
    }
}
