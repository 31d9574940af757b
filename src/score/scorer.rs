//! From a text to its score.

use serde::{Deserialize, Serialize};

use super::{Document, Doubt, Explanation, Features, Model, Passage, Regressor};
use crate::error::{Error, Result};
use crate::text::{Lang, normalize};
use crate::words::Lexicon;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub lang: Lang,
    pub hee: Option<u8>,
    pub estimate: f32,
    pub low: f32,
    pub high: f32,
    pub trivia: Option<f32>,
    pub doubt: Option<Doubt>,
    /// The percentage of the training texts that the model rates lower.
    pub rank: u8,
}

/// A model together with the very dictionary and vectors that it was trained with. It takes every text to be in their
/// language; the engine checks that.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    model: &'a Model,
    lexicon: &'a Lexicon,
}

impl<'a> Scorer<'a> {
    /// # Errors
    /// If the model was trained with another lexicon.
    pub fn new(model: &'a Model, lexicon: &'a Lexicon) -> Result<Self> {
        if lexicon.answers_to(model.lexicon) { Ok(Self { model, lexicon }) } else { Err(Error::OtherWords) }
    }

    /// # Errors
    /// If the text is empty, too long or damaged.
    pub fn score(&self, text: &str) -> Result<Score> {
        let normalized = normalize(text)?;
        let passage = Passage::new(self.lexicon, &normalized);
        self.score_read(&passage, &passage.features())
    }

    /// # Errors
    /// As for [`Self::score`].
    pub fn explain(&self, text: &str) -> Result<(Score, Explanation)> {
        let normalized = normalize(text)?;
        let passage = Passage::new(self.lexicon, &normalized);
        let features = passage.features();
        let score = self.score_read(&passage, &features)?;
        let explanation = match &self.model.regressor {
            Regressor::Blend(blend) => blend.explain(&passage, &features),
            Regressor::Original(original) => Explanation { start: original.forest.start(), ..Explanation::default() },
        };
        let explanation = explanation.scaled(self.model.unit()).adding_up_to(score.estimate);
        Ok((score, explanation))
    }

    fn score_read(&self, passage: &Passage, features: &Features) -> Result<Score> {
        let model = self.model;
        let prediction = match &model.regressor {
            Regressor::Blend(blend) => blend.predict(features),
            Regressor::Original(original) => original.predict(&Document::new(&passage.tokens)),
        };
        let (trivia, doubt) = model.gate.as_ref().map(|gate| gate.judge(passage, features)).unzip();
        let [estimate, low, high] = [0.0, model.misses[0], model.misses[1]].map(|miss| model.shown(prediction + miss));
        if ![estimate, low, high, trivia.unwrap_or_default()].iter().all(|number| number.is_finite()) {
            return Err(Error::ScoreOverflow);
        }
        let kept = doubt.flatten().and(trivia).unwrap_or(1.0);
        let rank = model.percentiles.partition_point(|&other| other < prediction).min(99) as u8;
        let hee = model.is_hee.then(|| (estimate * kept).round() as u8);
        Ok(Score { lang: model.lang(), hee, estimate, low, high, trivia, doubt: doubt.flatten(), rank })
    }
}
