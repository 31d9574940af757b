//! `hee`: one smooth function of the chance that a text is a fact, its surprise, and the panel's estimate.

use serde::{Deserialize, Serialize};

use super::explanation::Credit;
use super::frame::Unframer;
use super::patterns::owned_patterns;
use super::{Blend, Passage, Patterns, WIDTH};
use crate::fit::linear::{Linear, Point, sigmoid};

/// What the dullest fact would get.
pub const FLOOR: f32 = 28.0;
/// What a text is worth while it is in doubt. The ratings' model has seen few such texts, so its word counts for less.
const WORTH_IN_DOUBT: f32 = 45.0;
/// A point of the panel's estimate counts as this many of surprise. More would drown that in the estimate's noise.
const PANEL_WEIGHT: f32 = 0.6;
/// The sentence model's line is where it is sure of noise, so the score is already falling well before that.
const SENTENCE_MARGIN: f32 = 1.0;
/// The share of its score that a text keeps when a rule finds it to be no sentence.
const RULED_OUT: f32 = 0.1;

/// Why a text does not count as trivia.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    /// It reads like a plain statement or chit-chat, not trivia.
    Plain,
    /// It mostly repeats itself.
    Repeated,
    /// It does not read like a sentence.
    Noise,
}

#[derive(Clone, Debug)]
pub struct Judge {
    pub unframer: Unframer,
    /// The logit of facts against everyday sentences.
    pub fact: Linear,
    /// The logit of real sentences against noise. It is below 0 only where it is sure.
    pub sentence: Linear,
    /// `None` if there were no ratings to learn it from. A fact is then worth its estimate.
    pub surprise: Option<Surprise>,
    /// The percentiles of `hee` among the scored texts, out of fold.
    pub percentiles: Vec<f32>,
}

#[derive(Clone, Debug)]
pub struct Surprise {
    /// Predicts the rating, from 0 to 100.
    pub rating: Blend,
    /// The appeal that is worth the middle of the scale, and how much more of it makes one logit.
    pub middle: f32,
    pub width: f32,
    /// What the most astonishing fact would get.
    pub ceiling: f32,
}

impl Surprise {
    /// How far up the scale an appeal is, from 0 to 1.
    pub fn height(&self, appeal: f32) -> f32 {
        sigmoid((appeal - self.middle) / self.width)
    }
}

/// What the judge's models make of one text.
#[derive(Clone, Copy)]
pub struct Findings {
    pub fact_logit: f32,
    pub sentence_logit: f32,
    /// Set by a rule, whatever the models say.
    pub ruling: Option<Doubt>,
    /// The rating and the panel's estimate together.
    pub appeal: f32,
}

impl Findings {
    /// The chance that the text is a fact.
    pub fn chance(self) -> f32 {
        let kept = if self.ruling.is_some() { RULED_OUT } else { 1.0 };
        kept * sigmoid(self.fact_logit) * sigmoid(self.sentence_logit - SENTENCE_MARGIN)
    }

    pub fn doubt(self) -> Option<Doubt> {
        match self.ruling {
            None if self.sentence_logit < 0.0 => Some(Doubt::Noise),
            None if self.fact_logit < 0.0 => Some(Doubt::Plain),
            ruling => ruling,
        }
    }
}

impl Judge {
    /// `estimate` is the panel's, from 0 to 100.
    pub fn examine(&self, fact: &Passage, dense: &[f32], patterns: &Patterns, estimate: f32) -> Findings {
        let point = Point { dense, terms: &patterns.for_trivia };
        let sentence_logit = self.sentence.predict(Point { dense, terms: &patterns.for_sentence });
        let ruling = (!fact.text.contains(char::is_alphabetic)).then_some(Doubt::Noise);
        let appeal = self
            .surprise
            .as_ref()
            .map_or(estimate, |surprise| surprise.rating.predict(point) + PANEL_WEIGHT * estimate);
        Findings { fact_logit: self.fact.predict(point), sentence_logit, ruling, appeal }
    }

    pub fn hee(&self, findings: Findings) -> f32 {
        expected(findings.chance(), self.worth(findings.appeal))
    }

    /// What a text would get if it were certainly a fact.
    fn worth(&self, appeal: f32) -> f32 {
        match &self.surprise {
            Some(surprise) => FLOOR + (surprise.ceiling - FLOOR) * surprise.height(appeal),
            None => appeal.clamp(0.0, 100.0),
        }
    }

    /// Splits the way from an average text's `hee` to this one's between chance and worth, half in each order, and
    /// shares each among the words by what they did to its model. `estimate` explains the panel's.
    pub(super) fn credit(&self, fact: &Passage, point: Point, findings: Findings, estimate: Credit) -> Credit {
        let terms = owned_patterns(fact);
        let logit = Credit::of_linear(&self.fact, fact, point, &terms);
        let appeal = match &self.surprise {
            Some(surprise) => surprise.rating.credit(fact, point, &terms).plus(PANEL_WEIGHT, &estimate),
            None => estimate,
        };
        let (chance, usual_chance) = (sigmoid(findings.fact_logit), sigmoid(logit.start));
        let (worth, usual_worth) = (self.worth(findings.appeal), self.worth(appeal.start));
        let slope = |rise: f32, run: f32| if run == 0.0 { 0.0 } else { rise / run };
        let (start, end) = (expected(usual_chance, usual_worth), expected(chance, worth));
        let (chance_first, worth_first) = (expected(chance, usual_worth), expected(usual_chance, worth));
        let per_logit = slope((chance_first - start + end - worth_first) / 2.0, findings.fact_logit - logit.start);
        let per_appeal = slope((worth_first - start + end - chance_first) / 2.0, findings.appeal - appeal.start);
        // Noise is noise whatever its words, so they count for no more than it does.
        let kept = findings.chance() / chance.max(f32::MIN_POSITIVE);
        let words = Credit::flat(fact, 0.0).plus(kept * per_logit, &logit).plus(kept * per_appeal, &appeal);
        Credit { start, ..words }
    }

    pub(super) fn is_valid(&self) -> bool {
        let surprise_is_valid = self.surprise.as_ref().is_none_or(|surprise| {
            surprise.rating.is_valid() && surprise.width > 0.0 && (FLOOR..=100.0).contains(&surprise.ceiling)
        });
        self.unframer.is_valid() && self.fact.is_valid(WIDTH) && self.sentence.is_valid(WIDTH) && surprise_is_valid
    }
}

/// `hee`, given the chance that a text is a fact and its worth if it is one. It rises with both.
fn expected(chance: f32, worth: f32) -> f32 {
    chance * (chance * worth + (1.0 - chance) * WORTH_IN_DOUBT.min(2.0 * worth))
}
