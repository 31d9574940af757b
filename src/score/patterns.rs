//! A text's wording, as hashed terms.

use super::{Passage, distinct};
use crate::text::{Pos, Token, hash};

/// English has no tagger here, so endings stand in for parts of speech.
const ENDINGS: [&str; 5] = ["ss", "s", "ed", "ing", "ly"];

/// The signs of this many leading dimensions part names, things, actions and qualities.
const REGION_DIMENSIONS: usize = 5;
/// Keeping 22 bits of a hash leaves collisions rare and the stored model small.
const DROPPED_BITS: u32 = 10;

pub struct Patterns {
    /// Words, pairs of words, and pairs of their shapes.
    pub for_trivia: Vec<u32>,
    /// The same, and pairs of their regions, which show up word salad.
    pub for_sentence: Vec<u32>,
}

impl Patterns {
    pub fn of(passage: &Passage) -> Self {
        let words = passage.hashes();
        let shapes = shapes(passage, &words);
        let mut regions = shapes.clone();
        for (at, token) in passage.tokens.iter().enumerate() {
            if let Some(word) = passage.words[at].filter(|_| token.pos.is_content()) {
                regions[at] = region(&word.vector[..REGION_DIMENSIONS]);
            }
        }
        let for_trivia = [pairs(1, &words), pairs(2, &shapes), words].concat();
        let for_sentence = [&for_trivia[..], &pairs(3, &regions)].concat();
        let shorten = |terms: Vec<u32>| distinct(terms.into_iter().map(|term| term >> DROPPED_BITS).collect());
        Self { for_trivia: shorten(for_trivia), for_sentence: shorten(for_sentence) }
    }
}

/// A term, and the tokens that it comes from.
pub(super) struct OwnedTerm {
    pub term: u32,
    pub tokens: std::ops::Range<usize>,
}

/// [`Patterns::for_trivia`], to explain by.
pub(super) fn owned_patterns(passage: &Passage) -> Vec<OwnedTerm> {
    let (words, mut owned) = (passage.hashes(), Vec::new());
    for (at, word) in words.iter().enumerate() {
        owned.push(OwnedTerm { term: word >> DROPPED_BITS, tokens: at..at + 1 });
    }
    for pairs in [pairs(1, &words), pairs(2, &shapes(passage, &words))] {
        for (at, pair) in pairs.into_iter().enumerate() {
            owned.push(OwnedTerm { term: pair >> DROPPED_BITS, tokens: at.saturating_sub(1)..words.len().min(at + 1) });
        }
    }
    owned
}

pub(super) fn shapes(passage: &Passage, hashes: &[u32]) -> Vec<u32> {
    (0..hashes.len()).map(|at| shape(&passage.tokens[at], passage.words[at].is_some()).unwrap_or(hashes[at])).collect()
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
pub(super) fn region(vector: &[f32]) -> u32 {
    let mut bits = 1;
    for &value in vector {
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

/// Whether the opening is one phrase over and over, or mostly words or runs of characters that came before.
pub(super) fn is_repetitive(text: &Passage) -> bool {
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
