//! Features, the model, its explanation.

mod blend;
mod features;
mod gate;
mod model;
mod original;
mod record;
mod scorer;
mod stored;
mod surface;

pub use blend::{Blend, Explanation};
pub use features::{Factor, FeatureVersion, Features, Passage, SURFACE_START, TREE_DIMENSIONS, WIDTH, distinct};
pub use gate::{Doubt, Gate, Patterns};
pub use model::{Model, Regressor};
pub use original::{Document, Original, Vocabulary};
pub use record::Record;
pub use scorer::{Score, Scorer};
pub use surface::Measure;
