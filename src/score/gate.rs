//! Is it trivia at all?

use serde::{Deserialize, Serialize};

use super::features::distinct;
use super::{Features, Passage, WIDTH};
use crate::fit::linear::{Linear, Point, sigmoid};
use crate::text::{Pos, Token, hash};
use crate::words::Word;

/// The most chance of being trivia that noise is given.
const NOISE_CHANCE: f32 = 0.15;
/// English has no tagger here, so endings stand in for parts of speech.
const ENDINGS: [&str; 5] = ["ss", "s", "ed", "ing", "ly"];

/// The signs of this many leading dimensions part names, things, actions and qualities.
const REGION_DIMENSIONS: usize = 5;
/// Keeping 22 bits of a hash leaves collisions rare and the stored model small.
const DROPPED_BITS: u32 = 10;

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

/// Whether the opening is one phrase over and over, or mostly words or runs of characters that came before.
fn is_repetitive(text: &Passage) -> bool {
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
fn is_shapeless(text: &Passage) -> bool {
    let is_known = |(word, token): (&Option<_>, &Token)| word.is_some() && token.pos != Pos::Number;
    let is_bare = |token: &Token| token.pos.is_content() && !token.base.ends_with('s') && !token.base.ends_with("ed");
    let words = || text.tokens.iter().filter(|token| token.pos != Pos::Symbol);
    !text.words.iter().zip(&text.tokens).any(is_known) || (words().count() > 5 && words().all(is_bare))
}

/// The terms of the two models.
pub struct Patterns {
    /// Words, pairs of words, and pairs of their shapes.
    pub for_trivia: Vec<u32>,
    /// The same, and pairs of their regions, which show up word salad.
    pub for_sentence: Vec<u32>,
}

impl Patterns {
    pub fn of(passage: &Passage) -> Self {
        let words = passage.hashes();
        let (mut shapes, mut regions) = (Vec::new(), Vec::new());
        for ((token, word), &hash) in passage.tokens.iter().zip(&passage.words).zip(&words) {
            let shape = shape(token, word.is_some()).unwrap_or(hash);
            shapes.push(shape);
            regions.push(word.filter(|_| token.pos.is_content()).map_or(shape, region));
        }
        let for_trivia = [pairs(1, &words), pairs(2, &shapes), words].concat();
        let for_sentence = [&for_trivia[..], &pairs(3, &regions)].concat();
        let shorten = |terms: Vec<u32>| distinct(terms.into_iter().map(|term| term >> DROPPED_BITS).collect());
        Self { for_trivia: shorten(for_trivia), for_sentence: shorten(for_sentence) }
    }
}

/// A content word or number, reduced to its part of speech and ending. Grammar words have no shape but themselves.
fn shape(token: &Token, is_known: bool) -> Option<u32> {
    if !token.pos.is_content() && token.pos != Pos::Number {
        return None;
    }
    let ending = ENDINGS.iter().position(|ending| token.base.ends_with(ending)).unwrap_or(ENDINGS.len());
    Some(u32::from_le_bytes([1, token.pos as u8, ending as u8, u8::from(!is_known)]))
}

/// Where in the vector space a word lies.
fn region(word: Word) -> u32 {
    let mut bits = 1;
    for &value in &word.vector[..REGION_DIMENSIONS] {
        bits = bits << 1 | u32::from(value > 0.0);
    }
    bits
}

/// A hash of each item with the one before, with 0 standing for both ends. `seed` keeps kinds of pair apart.
fn pairs(seed: u32, items: &[u32]) -> Vec<u32> {
    let mut hashes = Vec::with_capacity(items.len() + 1);
    let mut previous = 0_u32;
    for &item in items.iter().chain(&[0]) {
        hashes.push(twox_hash::XxHash32::oneshot(seed, [previous.to_le_bytes(), item.to_le_bytes()].as_flattened()));
        previous = item;
    }
    hashes
}
