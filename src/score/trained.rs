//! Either kind of model, and either kind of answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Classification, Classifier, Model, Score};
use crate::text::Lang;

/// Whatever was learned. Clones share it.
#[derive(Clone, Debug)]
pub enum Trained {
    Scores(Arc<Model>),
    Classes(Arc<Classifier>),
}

impl Trained {
    pub fn lang(&self) -> Lang {
        match self {
            Self::Scores(model) => model.lang(),
            Self::Classes(classifier) => classifier.lang(),
        }
    }
}

impl From<Model> for Trained {
    fn from(model: Model) -> Self {
        Self::Scores(model.into())
    }
}

impl From<Classifier> for Trained {
    fn from(classifier: Classifier) -> Self {
        Self::Classes(classifier.into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Score(Score),
    Class(Classification),
}

impl Answer {
    /// What answers are ranked by: `hee` and then the estimate, or how sure a classifier is.
    pub fn merit(&self) -> f64 {
        match self {
            Self::Score(Score { hee: Some(hee), estimate, .. }) => f64::from(*hee) + estimate / 1_000.0,
            Self::Score(score) => score.estimate,
            Self::Class(classification) => classification.label().1.into(),
        }
    }
}
