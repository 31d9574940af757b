//! Features, the model, its explanation.

mod best;
mod blend;
mod classifier;
mod explanation;
mod features;
pub mod frame;
mod gate;
pub(crate) mod grams;
mod judge;
mod model;
mod original;
mod patterns;
mod record;
mod scorer;
mod self_check;
mod stored;
mod surface;
mod trained;

pub use best::Best;
pub use blend::Blend;
pub use classifier::{Classification, Classifier};
pub(crate) use classifier::{KnownGram, block_scales};
pub use explanation::Explanation;
pub use features::{Factor, FeatureVersion, Features, Passage, SURFACE_START, TREE_DIMENSIONS, WIDTH, distinct};
pub use gate::Gate;
pub use judge::{Doubt, FLOOR, Findings, Judge, Surprise};
pub use model::{Model, Regressor, Stage};
pub use original::{Document, Original, Vocabulary};
pub use patterns::Patterns;
pub use record::{Figure, Record};
pub use scorer::{Score, Scorer};
pub use self_check::self_check;
pub use surface::Measure;
pub use trained::{Answer, Trained};
