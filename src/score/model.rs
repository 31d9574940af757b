//! What is learned. `stored` turns it into a file.

use std::sync::Arc;

use super::{Blend, Document, FeatureVersion, Features, Gate, Judge, Original, Passage, Vocabulary};
use crate::table::Scale;
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Clone, Debug)]
pub enum Regressor {
    Blend(Blend),
    Original(Original),
}

impl Regressor {
    pub(crate) fn predict(&self, passage: &Passage, features: &Features) -> f32 {
        match self {
            Self::Blend(blend) => blend.predict(features.point()),
            Self::Original(original) => original.predict(&Document::new(&passage.tokens)),
        }
    }
}

/// What turns the estimate into `hee`.
#[derive(Clone, Debug)]
pub enum Stage {
    None,
    Gate(Arc<Gate>),
    Judge(Arc<Judge>),
}

/// It holds numbers, hashes of words and, for `original`, five words; never a sentence.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) lexicon: LexiconId,
    pub(crate) features: FeatureVersion,
    /// Whether the regressor predicts a share of the maximum, shown as 0 to 100, or the file's own numbers.
    pub(crate) is_hee: bool,
    pub(crate) scale: Scale,
    /// The lowest and highest that it may predict, on that scale.
    pub(crate) range: [f32; 2],
    pub(crate) rows: u32,
    pub(crate) regressor: Regressor,
    /// The 10th and 90th percentiles of how far held-out scores lay above their predictions.
    pub(crate) misses: [f32; 2],
    /// The percentiles of the held-out predictions.
    pub(crate) percentiles: Vec<f32>,
    pub(crate) stage: Stage,
}

impl Model {
    pub fn lang(&self) -> Lang {
        self.lexicon.lang
    }

    /// Whether it predicts hee, from 0 to 100, or numbers on its file's own scale.
    pub fn is_hee(&self) -> bool {
        self.is_hee
    }

    pub fn regressor(&self) -> &Regressor {
        &self.regressor
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// What one unit of the regressor's output is worth where scores are shown.
    pub fn unit(&self) -> f32 {
        if self.is_hee { 100.0 } else { 1.0 }
    }

    /// A prediction kept within the range, as hee or on the model's scale.
    pub(crate) fn shown(&self, prediction: f32) -> f32 {
        prediction.clamp(self.range[0], self.range[1]) * self.unit()
    }

    pub(super) fn is_valid(&self) -> bool {
        let regressor_is_valid = match &self.regressor {
            Regressor::Blend(blend) => blend.is_valid(),
            Regressor::Original(original) => original.forest.is_valid(Vocabulary::WIDTH),
        };
        let stage_is_valid = match &self.stage {
            Stage::None => true,
            Stage::Gate(gate) => gate.is_valid(),
            Stage::Judge(judge) => judge.is_valid(),
        };
        regressor_is_valid && stage_is_valid && self.range[0] <= self.range[1]
    }
}
