//! Features, the model, its explanation.
//!
//! Saved models depend on how features are computed, so a change here needs a new model version.

pub mod batch;
mod blend;
mod features;
mod gate;
mod model;
mod original;
pub mod similar;
mod surface;

pub use blend::{Blend, Explanation};
pub use features::{Features, SURFACE_START, TREE_DIMENSIONS, Text, WIDTH};
pub use gate::{Doubt, Gate, patterns};
pub use model::{Model, Regressor, Score, Scorer};
pub use original::{Document, Original, Vocabulary};

/// A feature's name, in English and Japanese.
pub type Name = [&'static str; 2];
