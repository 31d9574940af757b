//! From a text to its score.

use serde::{Deserialize, Serialize};

use super::explanation::Credit;
use super::patterns::{OwnedTerm, is_repetitive};
use super::{Doubt, Explanation, FeatureVersion, Features, Judge, Model, Passage, Patterns, Regressor, Stage, frame};
use crate::error::{Error, Result};
use crate::fit::linear::Point;
use crate::text::{Lang, normalize, normalize_as_first};
use crate::words::Lexicon;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub lang: Lang,
    pub hee: Option<u8>,
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
    pub trivia: Option<f32>,
    pub doubt: Option<Doubt>,
    /// The percentage of the training texts that get a lower `hee` or, without that, a lower estimate.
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
        self.assess(text, &normalize(text)?, None)
    }

    /// # Errors
    /// As for [`Self::score`].
    pub fn explain(&self, text: &str) -> Result<(Score, Explanation)> {
        let mut explanation = Explanation::default();
        Ok((self.assess(text, &normalize(text)?, Some(&mut explanation))?, explanation))
    }

    /// Fills in the `explanation` if there is one.
    pub(crate) fn assess(
        &self,
        text: &str,
        normalized: &str,
        mut explanation: Option<&mut Explanation>,
    ) -> Result<Score> {
        let score = match (&self.model.stage, self.model.features) {
            (Stage::Judge(judge), _) => self.judged(judge, normalized, explanation.as_deref_mut()),
            (_, FeatureVersion::First) => self.estimated(&normalize_as_first(text)?, explanation.as_deref_mut()),
            (_, FeatureVersion::Second) => self.estimated(normalized, explanation.as_deref_mut()),
        };
        if ![score.estimate, score.low, score.high, score.trivia.unwrap_or_default().into()]
            .iter()
            .all(|x| x.is_finite())
        {
            return Err(Error::ScoreOverflow);
        }
        if let Some(explanation) = explanation {
            let total = score.hee.map_or(self.model.scale.to_learned(score.estimate) as f32, f32::from);
            *explanation = std::mem::take(explanation).adding_up_to(total, self.model.scale);
        }
        Ok(score)
    }

    fn judged(&self, judge: &Judge, text: &str, explanation: Option<&mut Explanation>) -> Score {
        let whole = frame::read_whole(text);
        let whole = Passage::new(self.lexicon, &whole);
        let is_repeated = is_repetitive(&whole);
        let unframed = judge.unframer.split(&whole);
        let fact = frame::read_plainly(if unframed.fact == whole.text {
            whole
        } else {
            Passage::new(self.lexicon, &unframed.fact)
        });
        let (features, patterns) = (fact.features(), Patterns::of(&fact));
        let forecast = self.forecast(&fact, &features);
        let estimate = if self.model.is_hee { forecast.estimate as f32 } else { 0.0 };
        let mut findings = judge.examine(&fact, &features.dense, &patterns, estimate);
        if is_repeated {
            findings.ruling = Some(Doubt::Repeated);
        }
        let mut score = Score { trivia: Some(findings.chance()), doubt: findings.doubt(), ..forecast };
        if self.model.is_hee {
            let hee = judge.hee(findings).round();
            (score.hee, score.rank) = (Some(hee as u8), rank(&judge.percentiles, hee));
        }
        if let Some(explanation) = explanation {
            let mut credit = self.credit(&fact, &features);
            if self.model.is_hee {
                credit = judge.credit(
                    &fact,
                    Point { dense: &features.dense, terms: &patterns.for_trivia },
                    findings,
                    credit,
                );
            }
            *explanation = Explanation::new(&fact, credit);
            explanation.words.insert(0, (unframed.opener, 0.0));
            explanation.words.push((unframed.closer, 0.0));
            explanation.words.retain(|(words, _)| !words.is_empty());
        }
        score
    }

    fn estimated(&self, text: &str, explanation: Option<&mut Explanation>) -> Score {
        let passage = Passage::new(self.lexicon, text);
        let features = passage.features();
        let mut score = self.forecast(&passage, &features);
        if let Stage::Gate(gate) = &self.model.stage {
            let (chance, doubt) = gate.judge(&passage, &features);
            (score.trivia, score.doubt) = (Some(chance), doubt);
            if doubt.is_some() {
                score.hee = score.hee.map(|_| (score.estimate as f32 * chance).round() as u8);
            }
        }
        if let Some(explanation) = explanation {
            *explanation = Explanation::new(&passage, self.credit(&passage, &features));
        }
        score
    }

    /// The regressor's word alone.
    fn forecast(&self, passage: &Passage, features: &Features) -> Score {
        let model = self.model;
        let prediction = model.regressor.predict(passage, features);
        let [estimate, low, high] =
            [0.0, model.misses[0], model.misses[1]].map(|miss| model.scale.to_own(model.shown(prediction + miss)));
        let (hee, rank) = (model.is_hee.then_some(estimate.round() as u8), rank(&model.percentiles, prediction));
        Score { lang: model.lang(), hee, estimate, low, high, trivia: None, doubt: None, rank }
    }

    /// The words' parts in the estimate.
    fn credit(&self, passage: &Passage, features: &Features) -> Credit {
        let credit = match &self.model.regressor {
            Regressor::Blend(blend) => {
                let own = |(at, term): (usize, u32)| OwnedTerm { term, tokens: at..at + 1 };
                let terms: Vec<OwnedTerm> = passage.hashes().into_iter().enumerate().map(own).collect();
                blend.credit(passage, features.point(), &terms)
            }
            Regressor::Original(original) => Credit::flat(passage, original.forest.start()),
        };
        Credit::flat(passage, 0.0).plus(self.model.unit(), &credit)
    }
}

fn rank(percentiles: &[f32], value: f32) -> u8 {
    percentiles.partition_point(|&other| other < value).min(99) as u8
}
