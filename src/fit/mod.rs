//! Numbers only: trees, linear models, folds, metrics, search.

pub mod boost;
pub mod confusion;
pub mod folds;
pub mod forest;
pub mod linear;
pub mod metrics;
pub mod search;
pub mod svm;

/// The tests here expect the numbers that scikit-learn and SciPy give for the same inputs.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_near(found: &[f32], expected: &[f32]) {
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01),
        "{found:?}"
    );
}
