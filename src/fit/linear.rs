//! Ridge and logistic regression over dense columns plus sparse hashed terms, by conjugate gradients.
//!
//! Every sum runs in a fixed order, so that the page and the CLI fit the same weights.

use foldhash::HashMap;
use ndarray::{Array1, Array2, ArrayView1, s};

/// Large tables would take more steps to converge, for no gain out of fold; the cap keeps time in step with the rows.
const MOST_STEPS: usize = 40;
/// Ridge stops once its gradient has shrunk to this share, which is finer than the weights are stored.
const RIDGE_TOLERANCE: f32 = 1e-2;
/// A Newton step need only be roughly right, since the next one corrects it.
const NEWTON_TOLERANCE: f32 = 0.1;
const MOST_NEWTON_STEPS: usize = 12;
/// Logistic regression stops once its gradient has shrunk to this share.
const CONVERGED: f32 = 2e-3;
/// Keeps a row that is fitted with certainty from making a step endless.
const LEAST_CURVATURE: f32 = 1e-4;
/// Keeps a constant column from being divided by zero.
const LEAST_SPREAD: f32 = 1e-3;

/// One example. Its `terms` are distinct hashes.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub dense: &'a [f32],
    pub terms: &'a [u32],
}

impl Point<'_> {
    /// The value of each term that is present. It keeps long texts from outweighing short ones.
    pub fn term_value(&self) -> f32 {
        1.0 / (self.terms.len().max(1) as f32).sqrt()
    }
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    ArrayView1::from(a).dot(&ArrayView1::from(b))
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

#[derive(Clone, Debug)]
pub struct Linear {
    /// The prediction for an average row with no known term.
    pub intercept: f32,
    pub means: Vec<f32>,
    pub weights: Vec<f32>,
    /// Each term's weight, in steps.
    pub terms: HashMap<u32, i8>,
    pub term_step: f32,
}

impl Linear {
    /// A model of terms alone. Their weights are rounded to 8 bits, and those that vanish are dropped.
    pub fn of_terms(weights: impl Iterator<Item = (u32, f32)> + Clone) -> Self {
        let term_step = weights.clone().fold(f32::MIN_POSITIVE, |most, (_, weight)| most.max(weight.abs() / 127.0));
        let rounded = weights.map(|(term, weight)| (term, (weight / term_step).round() as i8));
        let terms = rounded.filter(|(_, weight)| *weight != 0).collect();
        Self { intercept: 0.0, means: Vec::new(), weights: Vec::new(), terms, term_step }
    }

    /// The model whose every prediction is this one's times `factor`.
    pub fn times(self, factor: f32) -> Self {
        let weights = self.weights.iter().map(|weight| weight * factor).collect();
        Self { intercept: self.intercept * factor, weights, term_step: self.term_step * factor, ..self }
    }

    pub fn predict(&self, row: Point) -> f32 {
        let terms: f32 = row.terms.iter().map(|&term| self.term_weight(term)).sum();
        self.intercept + self.dense_parts(row.dense).sum::<f32>() + terms * row.term_value()
    }

    pub fn dense_parts(&self, dense: &[f32]) -> impl Iterator<Item = f32> {
        dense.iter().zip(&self.means).zip(&self.weights).map(|((value, mean), weight)| (value - mean) * weight)
    }

    pub fn term_weight(&self, term: u32) -> f32 {
        self.terms.get(&term).map_or(0.0, |&steps| f32::from(steps) * self.term_step)
    }

    pub fn is_valid(&self, width: usize) -> bool {
        [self.means.len(), self.weights.len()] == [width; 2]
            && [self.intercept, self.term_step].iter().chain(&self.means).chain(&self.weights).all(|x| x.is_finite())
    }
}

/// Training rows, standardised and scaled. A column with a larger scale is penalised less.
pub struct Design {
    dense: Array2<f32>,
    means: Vec<f32>,
    scales: Vec<f32>,
    /// For each row, its columns and their values.
    sparse: Vec<Vec<(u32, f32)>>,
    /// Each sparse column's term and scale, sorted by term.
    terms: Vec<(u32, f32)>,
}

/// Dense weights, then sparse weights, then the intercept.
pub struct Solution(Array1<f32>);

impl Design {
    /// `term_scale` is given the rows that hold a term. Terms of a single row are dropped.
    pub fn new(rows: &[Point], dense_scale: impl Fn(usize) -> f32, term_scale: impl Fn(&[u32]) -> f32) -> Self {
        let width = rows.first().map_or(0, |row| row.dense.len());
        let mut dense = Array2::from_shape_fn((rows.len(), width), |(row, column)| rows[row].dense[column]);
        let column_means = |matrix: &Array2<f32>, each: fn(f32) -> f32| {
            let mut sums = Array1::<f64>::zeros(width);
            for row in matrix.rows() {
                sums.zip_mut_with(&row, |sum, &x| *sum += f64::from(each(x)));
            }
            sums.mapv(|sum| (sum / rows.len() as f64) as f32)
        };
        let means = column_means(&dense, |x| x);
        dense -= &means;
        let variances = column_means(&dense, |x| x * x);
        let scales =
            Array1::from_shape_fn(width, |column| dense_scale(column) / (variances[column].sqrt() + LEAST_SPREAD));
        dense *= &scales;

        let mut holders: HashMap<u32, Vec<u32>> = HashMap::default();
        for (at, row) in rows.iter().enumerate() {
            for &term in row.terms {
                holders.entry(term).or_default().push(at as u32);
            }
        }
        let mut shared: Vec<_> = holders.into_iter().filter(|(_, holders)| holders.len() > 1).collect();
        shared.sort_unstable_by_key(|(term, _)| *term);
        let mut sparse: Vec<Vec<_>> = rows.iter().map(|row| Vec::with_capacity(row.terms.len())).collect();
        let mut terms = Vec::with_capacity(shared.len());
        for (term, holders) in shared {
            let (column, scale) = ((width + terms.len()) as u32, term_scale(&holders));
            for &at in &holders {
                sparse[at as usize].push((column, scale * rows[at as usize].term_value()));
            }
            terms.push((term, scale));
        }
        Self { dense, means: means.to_vec(), scales: scales.to_vec(), sparse, terms }
    }

    pub fn zero(&self) -> Solution {
        Solution(Array1::zeros(self.means.len() + self.terms.len() + 1))
    }

    /// Minimises weighted squared error plus `penalty` times the squared weights, starting from `solution`.
    pub fn ridge(&self, targets: &[f32], row_weights: &[f32], penalty: f32, solution: &mut Solution) {
        let loss = |row: usize, fitted: f32| (row_weights[row] * (fitted - targets[row]), row_weights[row]);
        self.newton_step(solution, penalty, RIDGE_TOLERANCE, loss);
    }

    /// Minimises weighted log loss plus half of `penalty` times the squared weights.
    pub fn logistic(&self, labels: &[bool], row_weights: &[f32], penalty: f32) -> Solution {
        let mut solution = self.zero();
        let loss = |row: usize, logit: f32| {
            let p = sigmoid(logit);
            (row_weights[row] * (p - f32::from(labels[row])), row_weights[row] * (p * (1.0 - p)).max(LEAST_CURVATURE))
        };
        let first_gradient = self.newton_step(&mut solution, penalty, NEWTON_TOLERANCE, loss);
        for _ in 0..MOST_NEWTON_STEPS {
            if self.newton_step(&mut solution, penalty, NEWTON_TOLERANCE, loss) < first_gradient * CONVERGED {
                break;
            }
        }
        solution
    }

    /// Zeroes all but the `most` terms that matter most over the rows, to keep a model small.
    pub fn prune(&self, Solution(weights): &mut Solution, most: usize) {
        let mut effects = vec![0.0; weights.len()];
        for &(column, value) in self.sparse.iter().flatten() {
            effects[column as usize] += weights[column as usize] * value * weights[column as usize] * value;
        }
        let mut columns: Vec<usize> = (self.means.len()..weights.len() - 1).collect();
        columns.sort_by(|&a, &b| f32::total_cmp(&effects[b], &effects[a]));
        for &column in columns.iter().skip(most) {
            weights[column] = 0.0;
        }
    }

    /// `loss` gives a row's slope and curvature at its fitted value. Returns the gradient's length before the step.
    fn newton_step(
        &self,
        Solution(weights): &mut Solution,
        penalty: f32,
        tolerance: f32,
        loss: impl Fn(usize, f32) -> (f32, f32),
    ) -> f32 {
        let mut curvatures = vec![0.0; self.sparse.len()];
        let mut residual = -self.sweep(weights, penalty, |row, fitted| {
            let (slope, curvature) = loss(row, fitted);
            curvatures[row] = curvature;
            slope
        });
        let mut direction = residual.clone();
        let gradient = residual.dot(&residual);
        let mut remaining = gradient;
        for _ in 0..MOST_STEPS {
            if remaining <= gradient * tolerance * tolerance {
                break;
            }
            let bent = self.sweep(&direction, penalty, |row, fitted| curvatures[row] * fitted);
            let step = remaining / direction.dot(&bent).max(f32::MIN_POSITIVE);
            weights.scaled_add(step, &direction);
            residual.scaled_add(-step, &bent);
            let before = std::mem::replace(&mut remaining, residual.dot(&residual));
            direction = direction * (remaining / before) + &residual;
        }
        gradient.sqrt()
    }

    /// Xᵀ·each(X·weights) + penalty·weights, in one pass over the rows. The intercept goes unpenalised.
    fn sweep(&self, weights: &Array1<f32>, penalty: f32, mut each: impl FnMut(usize, f32) -> f32) -> Array1<f32> {
        let (width, last) = (self.means.len(), weights.len() - 1);
        let dense_weights = weights.slice(s![..width]);
        let mut dense_sum = Array1::zeros(width);
        let mut sum = weights * penalty;
        sum[last] = 0.0;
        for (row, (dense, sparse)) in self.dense.rows().into_iter().zip(&self.sparse).enumerate() {
            let terms: f32 = sparse.iter().map(|&(column, value)| weights[column as usize] * value).sum();
            let pull = each(row, weights[last] + dense.dot(&dense_weights) + terms);
            dense_sum.scaled_add(pull, &dense);
            for &(column, value) in sparse {
                sum[column as usize] += pull * value;
            }
            sum[last] += pull;
        }
        sum.slice_mut(s![..width]).scaled_add(1.0, &dense_sum);
        sum
    }

    /// The model in the units of the rows.
    pub fn linear(&self, Solution(weights): &Solution) -> Linear {
        let term_weights = self.terms.iter().zip(weights.iter().skip(self.means.len()));
        Linear {
            intercept: weights[weights.len() - 1],
            means: self.means.clone(),
            weights: self.scales.iter().zip(weights).map(|(scale, weight)| scale * weight).collect(),
            ..Linear::of_terms(term_weights.map(|((term, scale), weight)| (*term, scale * weight)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fit::assert_near;

    const X: [[f32; 2]; 6] = [[0.0, 1.0], [1.0, 3.0], [2.0, 2.0], [3.0, 7.0], [4.0, 1.0], [5.0, 4.0]];
    const LABELS: [bool; 6] = [false, false, true, true, false, true];

    #[test]
    fn ridge_and_logistic_regression_match_scikit_learn() {
        let rows: Vec<Point> = X.iter().map(|dense| Point { dense, terms: &[] }).collect();
        let design = Design::new(&rows, |_| 1.0, |_| 1.0);
        let mut solution = design.zero();
        design.ridge(&[1.0, 2.0, 2.5, 6.0, 3.0, 6.5], &[1.0; 6], 2.0, &mut solution);
        let (ridge, logistic) = (design.linear(&solution), design.linear(&design.logistic(&LABELS, &[1.0; 6], 1.0)));
        assert_near(&[ridge.predict(rows[0]), ridge.predict(rows[3])], &[1.107, 5.626]);
        assert_near(&[logistic.predict(rows[0]), logistic.predict(rows[3])], &[-1.409, 1.611]);
    }

    /// scikit-learn was given the standardised dense columns, and a column of 3 / sqrt(terms in the row) for terms 1 to 3.
    #[test]
    fn so_they_do_with_sparse_terms() {
        let terms: [&[u32]; 6] = [&[1], &[1, 2], &[2, 3], &[3], &[1, 3, 9], &[2]];
        let rows: Vec<Point> = X.iter().zip(terms).map(|(dense, terms)| Point { dense, terms }).collect();
        let design = Design::new(&rows, |_| 1.0, |_| 3.0);
        let mut solution = design.zero();
        // Each pass takes the error down a hundredfold.
        for _ in 0..2 {
            design.ridge(&[1.0, 2.0, 2.5, 6.0, 3.0, 6.5], &[1.0; 6], 2.0, &mut solution);
        }
        let predict = |model: Linear| rows.iter().map(|&row| model.predict(row)).collect::<Vec<_>>();
        assert_near(&predict(design.linear(&solution)), &[0.926, 2.459, 3.191, 5.562, 3.131, 5.732]);
        let logits = predict(design.linear(&design.logistic(&LABELS, &[1.0, 2.0, 1.0, 0.5, 1.0, 1.0], 1.0)));
        let chances: Vec<f32> = logits.into_iter().map(sigmoid).collect();
        assert_near(&chances, &[-4.093, -1.81, 1.174, 1.61, -1.406, 1.549].map(sigmoid));
    }
}
