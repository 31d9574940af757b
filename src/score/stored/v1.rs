//! Version 1 of a model. It is only ever read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::parts::{StoredGate, StoredRegressor};
use crate::pack::{Checksum, Identity, Kind, Stored};
use crate::score::{FeatureVersion, Model, Stage};
use crate::table::Scale;
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Serialize, Deserialize)]
pub struct StoredModel {
    lang: Lang,
    dictionary: Option<Checksum>,
    vectors: Checksum,
    is_hee: bool,
    rows: u32,
    regressor: StoredRegressor,
    misses: [f32; 2],
    percentiles: Vec<f32>,
    gate: Option<StoredGate>,
}

impl Stored for StoredModel {
    const KIND: Kind = Kind::Model;
    const VERSION: u16 = 1;
}

impl StoredModel {
    pub fn into_model(self) -> Model {
        let lexicon = LexiconId {
            lang: self.lang,
            dictionary: self.dictionary.as_ref().map(Identity::from_version_1),
            vectors: Identity::from_version_1(&self.vectors),
        };
        Model {
            lexicon,
            features: FeatureVersion::First,
            is_hee: self.is_hee,
            scale: Scale::Plain,
            range: if self.is_hee { [0.0, 1.0] } else { [f32::NEG_INFINITY, f32::INFINITY] },
            rows: self.rows,
            regressor: self.regressor.into(),
            misses: self.misses,
            percentiles: self.percentiles,
            stage: self.gate.map_or(Stage::None, |gate| Stage::Gate(Arc::new(gate.into()))),
        }
    }
}
