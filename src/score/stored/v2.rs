//! Version 2 of a model, which names its packs by their content, and the features that it expects.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::parts::{StoredBlend, StoredGate, StoredLinear, StoredRegressor};
use crate::error::Result;
use crate::pack::{Identity, Kind, Stored};
use crate::score::frame::Unframer;
use crate::score::{FeatureVersion, Judge, Model, Stage, Surprise};
use crate::table::Scale;
use crate::text::Lang;
use crate::words::LexiconId;

#[derive(Serialize, Deserialize)]
pub struct StoredModel {
    lang: Lang,
    dictionary: Option<Identity>,
    vectors: Identity,
    features: u16,
    is_hee: bool,
    scale: StoredScale,
    range: [f32; 2],
    rows: u32,
    regressor: StoredRegressor,
    misses: [f32; 2],
    percentiles: Vec<f32>,
    stage: StoredStage,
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
            scale: match model.scale {
                Scale::Plain => StoredScale::Plain,
                Scale::Offset(offset) => StoredScale::Offset(offset),
                Scale::Log => StoredScale::Log,
            },
            range: model.range,
            rows: model.rows,
            regressor: (&model.regressor).into(),
            misses: model.misses,
            percentiles: model.percentiles.clone(),
            stage: (&model.stage).into(),
        }
    }

    pub fn into_model(self) -> Result<Model> {
        Ok(Model {
            lexicon: LexiconId { lang: self.lang, dictionary: self.dictionary, vectors: self.vectors },
            features: FeatureVersion::numbered(self.features)?,
            is_hee: self.is_hee,
            scale: match self.scale {
                StoredScale::Plain => Scale::Plain,
                StoredScale::Offset(offset) => Scale::Offset(offset),
                StoredScale::Log => Scale::Log,
            },
            range: self.range,
            rows: self.rows,
            regressor: self.regressor.into(),
            misses: self.misses,
            percentiles: self.percentiles,
            stage: self.stage.into(),
        })
    }
}

#[derive(Serialize, Deserialize)]
enum StoredScale {
    Plain,
    Offset(f64),
    Log,
}

#[derive(Serialize, Deserialize)]
enum StoredStage {
    None,
    Gate(Box<StoredGate>),
    Judge(Box<StoredJudge>),
}

#[derive(Serialize, Deserialize)]
struct StoredJudge {
    unframer: [StoredLinear; 3],
    fact: StoredLinear,
    sentence: StoredLinear,
    /// The rating's model, and the middle, width and ceiling of its scale.
    surprise: Option<(StoredBlend, [f32; 3])>,
    percentiles: Vec<f32>,
}

impl From<&Stage> for StoredStage {
    fn from(stage: &Stage) -> Self {
        match stage {
            Stage::None => Self::None,
            Stage::Gate(gate) => Self::Gate(Box::new(gate.as_ref().into())),
            Stage::Judge(judge) => Self::Judge(Box::new(StoredJudge {
                unframer: [&judge.unframer.inside, &judge.unframer.start, &judge.unframer.end].map(Into::into),
                fact: (&judge.fact).into(),
                sentence: (&judge.sentence).into(),
                surprise: judge
                    .surprise
                    .as_ref()
                    .map(|scale| ((&scale.rating).into(), [scale.middle, scale.width, scale.ceiling])),
                percentiles: judge.percentiles.clone(),
            })),
        }
    }
}

impl From<StoredStage> for Stage {
    fn from(stored: StoredStage) -> Self {
        match stored {
            StoredStage::None => Self::None,
            StoredStage::Gate(gate) => Self::Gate(Arc::new((*gate).into())),
            StoredStage::Judge(judge) => Self::Judge(Arc::new(Judge {
                unframer: {
                    let [inside, start, end] = judge.unframer.map(Into::into);
                    Unframer { inside, start, end }
                },
                fact: judge.fact.into(),
                sentence: judge.sentence.into(),
                surprise: judge.surprise.map(|(rating, [middle, width, ceiling])| Surprise {
                    rating: rating.into(),
                    middle,
                    width,
                    ceiling,
                }),
                percentiles: judge.percentiles,
            })),
        }
    }
}
