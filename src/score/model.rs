//! What is learned. `stored` turns it into a file.

use super::{Blend, FeatureVersion, Gate, Original, Vocabulary};
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Clone, Debug)]
pub enum Regressor {
    Blend(Blend),
    Original(Original),
}

/// It holds numbers, hashes of words and, for `original`, five words; never a sentence.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) lexicon: LexiconId,
    pub(crate) features: FeatureVersion,
    /// Whether the regressor predicts a share of the maximum, shown as 0 to 100, or the file's own numbers.
    pub(crate) is_hee: bool,
    pub(crate) rows: u32,
    pub(crate) regressor: Regressor,
    /// The 10th and 90th percentiles of how far held-out scores lay above their predictions.
    pub(crate) misses: [f32; 2],
    /// The percentiles of the held-out predictions.
    pub(crate) percentiles: Vec<f32>,
    pub(crate) gate: Option<Gate>,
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

    /// What one unit of the regressor's output is worth where scores are shown.
    pub fn unit(&self) -> f32 {
        if self.is_hee { 100.0 } else { 1.0 }
    }

    pub(super) fn shown(&self, prediction: f32) -> f32 {
        if self.is_hee { prediction.clamp(0.0, 1.0) * self.unit() } else { prediction }
    }

    pub(super) fn is_valid(&self) -> bool {
        let regressor_is_valid = match &self.regressor {
            Regressor::Blend(blend) => blend.is_valid(),
            Regressor::Original(original) => original.forest.is_valid(Vocabulary::WIDTH),
        };
        regressor_is_valid && self.gate.as_ref().is_none_or(Gate::is_valid)
    }
}
