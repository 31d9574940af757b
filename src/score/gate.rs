//! Is it trivia at all?

use serde::{Deserialize, Serialize};

use super::features::distinct;
use super::{Features, Text, WIDTH};
use crate::fit::linear::{Linear, Row, sigmoid};
use crate::text::{Pos, Token, hash};
use crate::words::Word;

/// The most chance of being trivia that noise is given.
const NOISE_CHANCE: f32 = 0.15;
/// English has no tagger here, so endings stand in for parts of speech.
const ENDINGS: [&str; 5] = ["ss", "s", "ed", "ing", "ly"];

const REGION_DIMENSIONS: usize = 5;

/// Why a text does not count as trivia.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Doubt {
    #[error("it reads like a plain statement or chit-chat, not trivia")]
    Plain,
    #[error("it mostly repeats itself")]
    Repeated,
    #[error("it does not read like a sentence")]
    Noise,
}

/// Two logistic models, each with its line at an even chance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gate {
    /// Trivia against plain statements.
    pub trivia: Linear,
    /// Any real sentence against made-up noise.
    pub sentence: Linear,
}

impl Gate {
    /// The chance that the text is trivia, and the doubt if that is below a half.
    pub fn judge(&self, text: &Text, features: &Features) -> (f32, Option<Doubt>) {
        let chance = |model: &Linear, terms: &[u32]| sigmoid(model.predict(Row { dense: &features.dense, terms }));
        let [for_trivia, for_sentence] = patterns(text);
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

/// Whether the opening is one phrase over and over, or mostly words or runs of characters that came before.
fn is_repetitive(text: &Text) -> bool {
    fn repeats(items: Vec<u32>) -> bool {
        let count = items.len();
        let is_periodic = (1..=count / 2).any(|period| items[period..] == items[..count - period]);
        is_periodic || (count > 2 && distinct(items).len() * 5 < count * 2)
    }
    let words = text.tokens.iter().filter(|token| token.pos != Pos::Symbol).take(40).map(|token| hash(&token.base));
    let chars: Vec<char> = text.text.chars().take(200).collect();
    let digest = |run: &[char]| run.iter().fold(0_u32, |digest, &c| digest.wrapping_mul(65_599).wrapping_add(c.into()));
    repeats(words.collect()) || repeats(chars.windows(3).map(digest).collect())
}

/// Whether there is no word that Hee knows, or a long row of words with no grammar between them.
fn is_shapeless(text: &Text) -> bool {
    let is_known = |(word, token): (&Option<_>, &Token)| word.is_some() && token.pos != Pos::Number;
    let is_bare = |token: &Token| token.pos.is_content() && !token.base.ends_with('s') && !token.base.ends_with("ed");
    let words = || text.tokens.iter().filter(|token| token.pos != Pos::Symbol);
    !text.words.iter().zip(&text.tokens).any(is_known) || (words().count() > 5 && words().all(is_bare))
}

/// The terms of the two models: words, pairs of words, and pairs with each content word reduced to its part of speech.
/// The second also has pairs with each reduced to its region of the vector space, which shows up word salad.
pub fn patterns(text: &Text) -> [Vec<u32>; 2] {
    let words: Vec<u32> = text.tokens.iter().map(|token| hash(&token.base)).collect();
    let shape = |((token, word), hash): ((&Token, &Option<_>), &u32)| match token.pos {
        pos if pos.is_content() || pos == Pos::Number => {
            let ending = ENDINGS.iter().position(|ending| token.base.ends_with(ending)).unwrap_or(ENDINGS.len());
            u32::from_le_bytes([1, pos as u8, ending as u8, word.is_none().into()])
        }
        _ => *hash,
    };
    let shapes: Vec<u32> = text.tokens.iter().zip(&text.words).zip(&words).map(shape).collect();
    // The leading dimensions of a vector part names, things, actions and qualities.
    let region = |word: &Word| {
        word.vector[..REGION_DIMENSIONS].iter().fold(1, |bits, value| bits << 1 | u32::from(*value > 0.0))
    };
    let kind = |((token, word), shape): ((&Token, &Option<Word>), &u32)| {
        word.as_ref().filter(|_| token.pos.is_content()).map_or(*shape, region)
    };
    let kinds: Vec<u32> = text.tokens.iter().zip(&text.words).zip(&shapes).map(kind).collect();
    let pairs = |seed: u32, run: &[u32]| -> Vec<u32> {
        let pair = |(a, b): (&u32, &u32)| {
            twox_hash::XxHash32::oneshot(seed, [a.to_le_bytes(), b.to_le_bytes()].as_flattened())
        };
        [&0].into_iter().chain(run).zip(run.iter().chain([&0])).map(pair).collect()
    };
    let for_trivia = [pairs(1, &words), pairs(2, &shapes), words].concat();
    let for_sentence = [&for_trivia[..], &pairs(3, &kinds)].concat();
    // 22 bits keep collisions rare and the stored model small.
    [for_trivia, for_sentence].map(|terms| distinct(terms.into_iter().map(|term| term >> 10).collect()))
}
