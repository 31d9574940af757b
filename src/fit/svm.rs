//! Linear support vector machines, one for each class against the rest, by dual coordinate descent on the squared
//! hinge loss (Hsieh et al. 2008).
//!
//! `LANES` classes are trained side by side, so that one read of a column serves them all. Each lane's sums keep their
//! order, so the page and the CLI fit the same weights.

use rand::seq::SliceRandom;

use crate::work;

/// Training stops once no row's gradient is larger than this. Finer weights predict no better.
const TOLERANCE: f32 = 0.15;
const MOST_PASSES: usize = 14;
/// A row this far beyond every margin sits out until the next full pass.
const RESTING_MARGIN: f32 = 0.05;
const PASSES_PER_FULL_ONE: usize = 5;

/// A row's columns and their values.
pub type SparseRow = Vec<(u32, f32)>;

pub struct Problem<'a> {
    pub rows: &'a [SparseRow],
    pub classes: &'a [u16],
    /// How much each row's loss counts.
    pub costs: &'a [f32],
    pub columns: usize,
}

pub struct Machines<const LANES: usize> {
    first_class: usize,
    /// By column.
    pub weights: Vec<[f32; LANES]>,
    /// By row.
    duals: Vec<[f32; LANES]>,
}

impl<const LANES: usize> Machines<LANES> {
    /// For the classes from `first_class` on, untrained.
    pub fn new(problem: &Problem, first_class: usize) -> Self {
        Self {
            first_class,
            weights: vec![[0.0; LANES]; problem.columns],
            duals: vec![[0.0; LANES]; problem.rows.len()],
        }
    }

    pub fn scores(&self, row: &[(u32, f32)]) -> [f32; LANES] {
        let mut scores = [0.0; LANES];
        for &(column, value) in row {
            let weights = &self.weights[column as usize];
            for lane in 0..LANES {
                scores[lane] += weights[lane] * value;
            }
        }
        scores
    }

    pub fn train(&mut self, problem: &Problem, seed: u64) {
        let mut rng = work::rng(seed, 6);
        let mut active: Vec<usize> = Vec::new();
        for pass in 0..MOST_PASSES {
            // After the first pass the weights are too young to rest any row by.
            let is_full = pass == 1 || pass % PASSES_PER_FULL_ONE == 0;
            if is_full {
                active = (0..problem.rows.len()).collect();
            }
            active.shuffle(&mut rng);
            let mut steepest = 0.0_f32;
            active.retain(|&row| {
                let slope = self.improve(problem, row);
                steepest = steepest.max(slope);
                slope > -RESTING_MARGIN
            });
            if steepest < TOLERANCE && pass > PASSES_PER_FULL_ONE {
                break;
            }
        }
    }

    /// Sets one row's duals to their best. Returns how far they were from that or, below 0, how safe the row is.
    fn improve(&mut self, problem: &Problem, at: usize) -> f32 {
        let (row, softness) = (&problem.rows[at], 0.5 / problem.costs[at]);
        let scores = self.scores(row);
        let (mut steps, mut slope) = ([0.0; LANES], f32::MIN);
        let mut curvature = None;
        for (lane, dual) in self.duals[at].iter_mut().enumerate() {
            let side = if usize::from(problem.classes[at]) == self.first_class + lane { 1.0 } else { -1.0 };
            let gradient = side * scores[lane] - 1.0 + softness * *dual;
            slope = slope.max(if *dual > 0.0 { gradient.abs() } else { -gradient });
            if *dual > 0.0 || gradient < 0.0 {
                let curvature = curvature.get_or_insert_with(|| softness + row.iter().map(|(_, x)| x * x).sum::<f32>());
                let best = (*dual - gradient / *curvature).max(0.0);
                (steps[lane], *dual) = (side * (best - *dual), best);
            }
        }
        if curvature.is_some() {
            for &(column, value) in row {
                let weights = &mut self.weights[column as usize];
                for lane in 0..LANES {
                    weights[lane] += steps[lane] * value;
                }
            }
        }
        slope
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected weights are those of scikit-learn's `LinearSVC(C=0.2, fit_intercept=False)`.
    #[test]
    fn the_weights_are_near_scikit_learns() {
        let dense =
            [[1.0, 0.0, 0.2], [0.8, 0.3, 0.0], [0.0, 1.0, 0.1], [0.2, 0.9, 0.4], [0.1, 0.0, 1.0], [0.0, 0.4, 0.7]];
        let rows: Vec<SparseRow> = dense.iter().map(|row| (0..).zip(*row).collect()).collect();
        let problem = Problem { rows: &rows, classes: &[0, 0, 1, 1, 2, 2], costs: &[0.2; 6], columns: 3 };
        let mut machines = Machines::<3>::new(&problem, 0);
        machines.train(&problem, 0);
        crate::fit::assert_near(
            machines.weights.as_flattened(),
            &[0.439, -0.409, -0.444, -0.407, 0.359, -0.411, -0.444, -0.360, 0.351],
        );
    }
}
