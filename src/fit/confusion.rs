//! How often each class was taken for each other.

use serde::{Deserialize, Serialize};

use super::metrics::mean;

/// Counts by actual class, then by predicted class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confusion(pub Vec<Vec<u32>>);

impl Confusion {
    /// `outcomes` are actual and predicted classes.
    pub fn new(classes: usize, outcomes: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        for (actual, predicted) in outcomes {
            counts[actual][predicted] += 1;
        }
        Self(counts)
    }

    pub fn rows(&self, class: usize) -> u32 {
        self.0[class].iter().sum()
    }

    fn calls(&self, class: usize) -> u32 {
        self.0.iter().map(|predicted| predicted[class]).sum()
    }

    pub fn precision(&self, class: usize) -> f32 {
        self.0[class][class] as f32 / self.calls(class).max(1) as f32
    }

    pub fn recall(&self, class: usize) -> f32 {
        self.0[class][class] as f32 / self.rows(class).max(1) as f32
    }

    pub fn f1(&self, class: usize) -> f32 {
        2.0 * self.0[class][class] as f32 / (self.rows(class) + self.calls(class)).max(1) as f32
    }

    pub fn accuracy(&self) -> f32 {
        let classes = 0..self.0.len();
        let right: u32 = classes.clone().map(|class| self.0[class][class]).sum();
        right as f32 / classes.map(|class| self.rows(class)).sum::<u32>().max(1) as f32
    }

    /// The mean of `figure` over the classes that have rows.
    pub fn mean_of(&self, figure: impl Fn(&Self, usize) -> f32) -> f32 {
        let present = (0..self.0.len()).filter(|&class| self.rows(class) > 0);
        mean(&present.map(|class| figure(self, class)).collect::<Vec<_>>())
    }

    pub fn macro_f1(&self) -> f32 {
        self.mean_of(Self::f1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_match_scikit_learn() {
        let confusion = Confusion::new(3, [0, 1, 2, 0, 1, 2].into_iter().zip([0, 2, 1, 0, 0, 1]));
        let found = [confusion.accuracy(), confusion.macro_f1(), confusion.precision(0), confusion.recall(0)];
        crate::fit::assert_near(&found, &[0.333, 0.267, 0.667, 1.0]);
    }
}
