//! The "is it trivia" stage of version 1 models, which go on scoring as they did. Newer ones have a judge instead.

use super::patterns::is_repetitive;
use super::{Doubt, Features, Passage, Patterns, WIDTH};
use crate::fit::linear::{Linear, Point, sigmoid};
use crate::text::{Pos, Token};

/// The most chance of being trivia that noise is given.
const NOISE_CHANCE: f32 = 0.15;
/// Two logistic models, each with its line at an even chance.
#[derive(Clone, Debug)]
pub struct Gate {
    /// Trivia against plain statements.
    pub trivia: Linear,
    /// Any real sentence against made-up noise.
    pub sentence: Linear,
}

impl Gate {
    /// The chance that the text is trivia, and the doubt if that is below a half.
    pub fn judge(&self, text: &Passage, features: &Features) -> (f32, Option<Doubt>) {
        let chance = |model: &Linear, terms: &[u32]| sigmoid(model.predict(Point { dense: &features.dense, terms }));
        let Patterns { for_trivia, for_sentence } = Patterns::of(text);
        let (trivia, sentence) = (chance(&self.trivia, &for_trivia), chance(&self.sentence, &for_sentence));
        if is_repetitive(text) {
            (trivia.min(sentence).min(NOISE_CHANCE), Some(Doubt::Repeated))
        } else if sentence < 0.5 || is_shapeless(text) {
            (trivia.min(sentence).min(NOISE_CHANCE), Some(Doubt::Noise))
        } else {
            (trivia, (trivia < 0.5).then_some(Doubt::Plain))
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.trivia.is_valid(WIDTH) && self.sentence.is_valid(WIDTH)
    }
}

/// Whether there is no word that Hee knows, or a long row of words with no grammar between them.
fn is_shapeless(text: &Passage) -> bool {
    let is_known = |(word, token): (&Option<_>, &Token)| word.is_some() && token.pos != Pos::Number;
    let is_bare = |token: &Token| token.pos.is_content() && !token.base.ends_with('s') && !token.base.ends_with("ed");
    let words = || text.tokens.iter().filter(|token| token.pos != Pos::Symbol);
    !text.words.iter().zip(&text.tokens).any(is_known) || (words().count() > 5 && words().all(is_bare))
}
