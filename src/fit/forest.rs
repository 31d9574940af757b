//! A fitted tree ensemble in Hee's own form, so that saved models outlive the library that grew them.

#[derive(Clone, Debug)]
pub struct Node {
    /// What the tree would answer if it stopped here.
    pub value: f32,
    pub split: Option<Split>,
}

#[derive(Clone, Debug)]
pub struct Split {
    pub feature: u16,
    pub threshold: f32,
    pub below: u16,
    pub rest: u16,
}

#[derive(Clone, Debug)]
pub struct Tree(pub Vec<Node>);

impl Tree {
    /// Walks to a leaf, telling `on_step` each feature asked about and how the answer moved the value.
    pub fn walk(&self, row: &[f32], mut on_step: impl FnMut(usize, f32)) -> f32 {
        let mut node = &self.0[0];
        while let Some(split) = &node.split {
            let feature = usize::from(split.feature);
            let child = &self.0[usize::from(if row[feature] < split.threshold { split.below } else { split.rest })];
            on_step(feature, child.value - node.value);
            node = child;
        }
        node.value
    }

    fn is_valid(&self, features: usize) -> bool {
        let node_is_valid = |(at, node): (usize, &Node)| {
            let leads_on = |child: u16| (at + 1..self.0.len()).contains(&child.into());
            let split_is_valid = |s: &Split| usize::from(s.feature) < features && leads_on(s.below) && leads_on(s.rest);
            node.value.is_finite() && node.split.as_ref().is_none_or(split_is_valid)
        };
        !self.0.is_empty() && self.0.iter().enumerate().all(node_is_valid)
    }
}

#[derive(Clone, Debug)]
pub struct Forest {
    pub base: f32,
    pub trees: Vec<Tree>,
}

impl Forest {
    pub fn predict(&self, row: &[f32]) -> f32 {
        self.trees.iter().fold(self.base, |sum, tree| sum + tree.walk(row, |_, _| ()))
    }

    /// The prediction before any feature is looked at.
    pub fn start(&self) -> f32 {
        self.trees.iter().fold(self.base, |sum, tree| sum + tree.0[0].value)
    }

    /// How far each feature moved the prediction from [`Self::start`], along the paths taken.
    pub fn contributions(&self, row: &[f32]) -> Vec<f32> {
        let mut parts = vec![0.0; row.len()];
        for tree in &self.trees {
            tree.walk(row, |feature, step| parts[feature] += step);
        }
        parts
    }

    pub fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// Whether every walk over rows of this width ends at a leaf.
    pub fn is_valid(&self, features: usize) -> bool {
        self.base.is_finite() && self.trees.iter().all(|tree| tree.is_valid(features))
    }
}
