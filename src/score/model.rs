use serde::{Deserialize, Serialize};

use super::{Blend, Document, Doubt, Explanation, Gate, Original, Text, Vocabulary};
use crate::error::{Error, Result};
use crate::pack::{self, Kind};
use crate::text::{Lang, normalize};
use crate::words::{Lexicon, LexiconId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Regressor {
    Blend(Blend),
    Original(Original),
}

/// All that is learned. It holds numbers, hashes of words and, for `original`, five words; never a sentence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub lexicon: LexiconId,
    /// Whether the regressor predicts a share of the maximum, shown as 0 to 100, or the file's own numbers.
    pub is_hee: bool,
    pub rows: u32,
    pub regressor: Regressor,
    /// The 10th and 90th percentiles of how far held-out scores lay above their predictions.
    pub misses: [f32; 2],
    /// The percentiles of the held-out predictions.
    pub percentiles: Vec<f32>,
    pub gate: Option<Gate>,
}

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

impl Model {
    /// # Errors
    /// If the file holds no sound model.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (model, _): (Self, _) = pack::open(Kind::Model, file)?;
        let regressor_is_valid = match &model.regressor {
            Regressor::Blend(blend) => blend.is_valid(),
            Regressor::Original(original) => original.forest.is_valid(Vocabulary::WIDTH),
        };
        let is_valid = regressor_is_valid && model.gate.as_ref().is_none_or(Gate::is_valid);
        if is_valid { Ok(model) } else { Err(Error::DamagedPack) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        pack::seal(Kind::Model, self)
    }

    /// What one unit of the regressor's output is worth where scores are shown.
    pub fn unit(&self) -> f32 {
        if self.is_hee { 100.0 } else { 1.0 }
    }

    fn shown(&self, prediction: f32) -> f32 {
        if self.is_hee { prediction.clamp(0.0, 1.0) * self.unit() } else { prediction }
    }
}

/// A model together with the very dictionary and vectors that it was trained with.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    model: &'a Model,
    lexicon: &'a Lexicon,
    checks_language: bool,
}

impl<'a> Scorer<'a> {
    /// # Errors
    /// If the model was trained with another lexicon.
    pub fn new(model: &'a Model, lexicon: &'a Lexicon) -> Result<Self> {
        if model.lexicon == lexicon.id {
            Ok(Self { model, lexicon, checks_language: true })
        } else {
            Err(Error::OtherWords)
        }
    }

    /// Takes every text to be in the model's language.
    pub fn trusting_language(self) -> Self {
        Self { checks_language: false, ..self }
    }

    /// # Errors
    /// If the text is empty, too long, damaged or in another language.
    pub fn score(&self, text: &str) -> Result<Score> {
        self.score_read(&Text::new(self.lexicon, &normalize(text)?))
    }

    /// # Errors
    /// As for [`Self::score`].
    pub fn explain(&self, text: &str) -> Result<(Score, Explanation)> {
        let normalized = normalize(text)?;
        let text = Text::new(self.lexicon, &normalized);
        let score = self.score_read(&text)?;
        let (mut parts, prediction) = match &self.model.regressor {
            Regressor::Blend(blend) => (blend.explain(&text, &text.features()), blend.predict(&text.features())),
            Regressor::Original(original) => {
                let document = Document::new(&text.tokens);
                let style = original.parts(&document).iter().sum();
                (Explanation { start: original.forest.start(), words: Vec::new(), style }, original.predict(&document))
            }
        };
        let unit = self.model.unit();
        parts
            .words
            .iter_mut()
            .map(|(_, part)| part)
            .chain([&mut parts.start, &mut parts.style])
            .for_each(|part| *part *= unit);
        // Whatever was cut off at 0 or 100.
        parts.style += score.estimate - prediction * unit;
        Ok((score, parts))
    }

    fn score_read(&self, text: &Text) -> Result<Score> {
        let (model, lang) = (self.model, self.lexicon.lang());
        if self.checks_language {
            lang.check(text.text)?;
            if self.lexicon.is_foreign(text.text, &text.tokens) {
                return Err(Error::UnknownLanguage);
            }
        }
        let features = text.features();
        let prediction = match &model.regressor {
            Regressor::Blend(blend) => blend.predict(&features),
            Regressor::Original(original) => original.predict(&Document::new(&text.tokens)),
        };
        let (trivia, doubt) = model.gate.as_ref().map(|gate| gate.judge(text, &features)).unzip();
        let [estimate, low, high] = [0.0, model.misses[0], model.misses[1]].map(|miss| model.shown(prediction + miss));
        if ![estimate, low, high, trivia.unwrap_or_default()].iter().all(|number| number.is_finite()) {
            return Err(Error::DamagedPack);
        }
        let kept = doubt.flatten().and(trivia).unwrap_or(1.0);
        let rank = model.percentiles.partition_point(|&other| other < prediction).min(99) as u8;
        let hee = model.is_hee.then(|| (estimate * kept).round() as u8);
        Ok(Score { lang, hee, estimate, low, high, trivia, doubt: doubt.flatten(), rank })
    }
}
