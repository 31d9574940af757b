//! Version 2 of a model, which names its packs by their content, and the features that it expects.

use serde::{Deserialize, Serialize};

use super::parts::{StoredGate, StoredRegressor};
use crate::error::Result;
use crate::pack::{Identity, Kind, Stored};
use crate::score::{FeatureVersion, Model};
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Serialize, Deserialize)]
pub struct StoredModel {
    lang: Lang,
    dictionary: Option<Identity>,
    vectors: Identity,
    features: u16,
    is_hee: bool,
    rows: u32,
    regressor: StoredRegressor,
    misses: [f32; 2],
    percentiles: Vec<f32>,
    gate: Option<StoredGate>,
}

impl Stored for StoredModel {
    const KIND: Kind = Kind::Model;
    const VERSION: u16 = 2;
}

impl StoredModel {
    pub fn of(model: &Model) -> Self {
        Self {
            lang: model.lexicon.lang,
            dictionary: model.lexicon.dictionary,
            vectors: model.lexicon.vectors,
            features: model.features as u16,
            is_hee: model.is_hee,
            rows: model.rows,
            regressor: (&model.regressor).into(),
            misses: model.misses,
            percentiles: model.percentiles.clone(),
            gate: model.gate.as_ref().map(Into::into),
        }
    }

    pub fn into_model(self) -> Result<Model> {
        Ok(Model {
            lexicon: LexiconId { lang: self.lang, dictionary: self.dictionary, vectors: self.vectors },
            features: FeatureVersion::numbered(self.features)?,
            is_hee: self.is_hee,
            rows: self.rows,
            regressor: self.regressor.into(),
            misses: self.misses,
            percentiles: self.percentiles,
            gate: self.gate.map(Into::into),
        })
    }
}
