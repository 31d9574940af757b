//! Features, the model, its explanation.

mod blend;
mod explanation;
mod features;
pub mod frame;
mod gate;
mod judge;
mod model;
mod original;
mod patterns;
mod record;
mod scorer;
mod stored;
mod surface;

pub use blend::Blend;
pub use explanation::Explanation;
pub use features::{Factor, FeatureVersion, Features, Passage, SURFACE_START, TREE_DIMENSIONS, WIDTH, distinct};
pub use gate::Gate;
pub use judge::{Doubt, FLOOR, Findings, Judge, Surprise};
pub use model::{Model, Regressor, Stage};
pub use original::{Document, Original, Vocabulary};
pub use patterns::Patterns;
pub use record::Record;
pub use scorer::{Score, Scorer};
pub use surface::Measure;
