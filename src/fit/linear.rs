//! Ridge and logistic regression over dense columns plus sparse hashed terms, by conjugate gradients.
//!
//! Every sum runs in a fixed order, so that the page and the CLI fit the same weights.

use foldhash::HashMap;
use ndarray::{Array1, Array2, ArrayView1, s};
use serde::{Deserialize, Serialize};

/// Large tables would take more steps to converge, for no gain out of fold; the cap keeps time in step with the rows.
const MOST_STEPS: usize = 40;

/// One example. Its `terms` are distinct hashes.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub dense: &'a [f32],
    pub terms: &'a [u32],
}

impl Row<'_> {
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linear {
    /// The prediction for an average row with no known term.
    pub intercept: f32,
    pub means: Vec<f32>,
    pub weights: Vec<f32>,
    /// Sorted hashes, stored as the gaps between them.
    #[serde(with = "gaps")]
    terms: Vec<u32>,
    term_weights: Vec<i8>,
    term_step: f32,
}

impl Linear {
    pub fn predict(&self, row: Row) -> f32 {
        let terms: f32 = row.terms.iter().map(|&term| self.term_weight(term)).sum();
        self.intercept + self.dense_parts(row.dense).sum::<f32>() + terms * row.term_value()
    }

    pub fn dense_parts(&self, dense: &[f32]) -> impl Iterator<Item = f32> {
        dense.iter().zip(&self.means).zip(&self.weights).map(|((value, mean), weight)| (value - mean) * weight)
    }

    pub fn term_weight(&self, term: u32) -> f32 {
        self.terms.binary_search(&term).map_or(0.0, |at| f32::from(self.term_weights[at]) * self.term_step)
    }

    pub fn is_valid(&self, width: usize) -> bool {
        [self.means.len(), self.weights.len()] == [width; 2]
            && self.terms.len() == self.term_weights.len()
            && [self.intercept, self.term_step].iter().chain(&self.means).chain(&self.weights).all(|x| x.is_finite())
    }
}

mod gaps {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(sorted: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
        let gaps = sorted.iter().scan(0, |last, &next| Some(next.wrapping_sub(std::mem::replace(last, next))));
        gaps.collect::<Vec<_>>().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
        let mut values = Vec::<u32>::deserialize(deserializer)?;
        (1..values.len()).for_each(|at| values[at] = values[at].wrapping_add(values[at - 1]));
        Ok(values)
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
    pub fn new(rows: &[Row], dense_scale: impl Fn(usize) -> f32, term_scale: impl Fn(&[u32]) -> f32) -> Self {
        let width = rows.first().map_or(0, |row| row.dense.len());
        let mut dense = Array2::from_shape_fn((rows.len(), width), |(row, column)| rows[row].dense[column]);
        let column_means = |matrix: &Array2<f32>, each: fn(f32) -> f32| {
            let mut sums = Array1::<f64>::zeros(width);
            matrix.rows().into_iter().for_each(|row| sums.zip_mut_with(&row, |sum, &x| *sum += f64::from(each(x))));
            sums.mapv(|sum| (sum / rows.len() as f64) as f32)
        };
        let means = column_means(&dense, |x| x);
        dense -= &means;
        let variances = column_means(&dense, |x| x * x);
        let scales = Array1::from_shape_fn(width, |column| dense_scale(column) / (variances[column].sqrt() + 1e-3));
        dense *= &scales;

        let mut holders: HashMap<u32, Vec<u32>> = HashMap::default();
        for (at, row) in rows.iter().enumerate() {
            row.terms.iter().for_each(|&term| holders.entry(term).or_default().push(at as u32));
        }
        let mut shared: Vec<_> = holders.into_iter().filter(|(_, holders)| holders.len() > 1).collect();
        shared.sort_unstable_by_key(|(term, _)| *term);
        let mut sparse: Vec<Vec<_>> = rows.iter().map(|row| Vec::with_capacity(row.terms.len())).collect();
        let mut terms = Vec::with_capacity(shared.len());
        for (term, holders) in shared {
            let (column, scale) = ((width + terms.len()) as u32, term_scale(&holders));
            holders.iter().for_each(|&at| sparse[at as usize].push((column, scale * rows[at as usize].term_value())));
            terms.push((term, scale));
        }
        Self { dense, means: means.to_vec(), scales: scales.to_vec(), sparse, terms }
    }

    pub fn zero(&self) -> Solution {
        Solution(Array1::zeros(self.means.len() + self.terms.len() + 1))
    }

    /// Minimises squared error plus `penalty` times the squared weights, starting from `solution`.
    pub fn ridge(&self, targets: &[f32], penalty: f32, solution: &mut Solution) {
        self.newton_step(solution, penalty, 1e-2, |row, fitted| (fitted - targets[row], 1.0));
    }

    /// Minimises weighted log loss plus half of `penalty` times the squared weights.
    pub fn logistic(&self, labels: &[bool], row_weights: &[f32], penalty: f32) -> Linear {
        let mut solution = self.zero();
        let loss = |row: usize, logit: f32| {
            let p = sigmoid(logit);
            (row_weights[row] * (p - f32::from(labels[row])), row_weights[row] * (p * (1.0 - p)).max(1e-4))
        };
        let first_gradient = self.newton_step(&mut solution, penalty, 0.1, loss);
        for _ in 0..12 {
            if self.newton_step(&mut solution, penalty, 0.1, loss) < first_gradient * 2e-3 {
                break;
            }
        }
        self.linear(&solution)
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
            sparse.iter().for_each(|&(column, value)| sum[column as usize] += pull * value);
            sum[last] += pull;
        }
        sum.slice_mut(s![..width]).scaled_add(1.0, &dense_sum);
        sum
    }

    /// The model in the units of the rows. Term weights are rounded to 8 bits, and those that vanish are dropped.
    pub fn linear(&self, Solution(weights): &Solution) -> Linear {
        let term_weights =
            || self.terms.iter().zip(weights.iter().skip(self.means.len())).map(|((t, s), w)| (*t, s * w));
        let term_step = term_weights().fold(f32::MIN_POSITIVE, |most, (_, weight)| most.max(weight.abs() / 127.0));
        let rounded = term_weights().map(|(term, weight)| (term, (weight / term_step).round() as i8));
        let (terms, term_weights) = rounded.filter(|(_, weight)| *weight != 0).unzip();
        Linear {
            intercept: weights[weights.len() - 1],
            means: self.means.clone(),
            weights: self.scales.iter().zip(weights).map(|(scale, weight)| scale * weight).collect(),
            terms,
            term_weights,
            term_step,
        }
    }
}
