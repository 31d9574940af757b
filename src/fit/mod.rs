//! Numbers only: trees, linear models, folds, metrics, search.

pub mod boost;
pub mod folds;
pub mod forest;
pub mod linear;
pub mod metrics;
pub mod search;
