//! What a classifier reads of a text: words, pairs of words, runs of characters and the pooled word vectors.

use std::ops::Range;

use super::{Passage, distinct};
use crate::text::{Lang, hash};
use crate::words::DIMENSIONS;

/// Further into a text, only whole words count, so that a long one stays quick.
const SPELLED_TOKENS: usize = 150;
/// Each gram is in one of two blocks, which are scaled apart: words and pairs, or runs of characters.
pub const BLOCKS: usize = 2;
/// One pool leans on rare words, and the other counts each word alike.
pub const POOLED: usize = 2 * DIMENSIONS;

#[derive(Clone)]
pub struct Grams {
    /// Distinct hashes. Saved classifiers depend on them.
    pub hashes: Vec<u32>,
    pub pooled: Vec<f32>,
}

pub fn block(gram: u32) -> usize {
    (gram & 1) as usize
}

impl Grams {
    pub fn of(passage: &Passage) -> Self {
        let mut hashes = Vec::with_capacity(passage.text.len() * 4);
        each_gram(passage, |gram, _| hashes.push(gram));
        let mut hashes = distinct(hashes);
        hashes.shrink_to_fit();
        Self { hashes, pooled: pools(passage).iter().flat_map(|shares| passage.pool(shares)).collect() }
    }
}

/// Each token's share in each pool.
pub(super) fn pools(passage: &Passage) -> [Vec<f32>; 2] {
    [passage.shares_by_rarity(), passage.equal_shares()]
}

/// Hands over each gram with the tokens that it comes from.
pub(super) fn each_gram(passage: &Passage, mut each: impl FnMut(u32, Range<usize>)) {
    let mut previous = 0;
    for (at, token) in passage.tokens.iter().enumerate() {
        let word = hash(&token.base);
        each(word & !1, at..at + 1);
        if at > 0 {
            each(mixed(previous, word) & !1, at - 1..at + 1);
        }
        previous = word;
    }
    // Japanese has no spaces and says much in one character, so its runs are shorter and cross words.
    let is_japanese = passage.lexicon.lang() == Lang::Ja;
    let lengths = if is_japanese { 1..=3 } else { 2..=5 };
    let mut characters: Vec<(char, usize)> = Vec::new();
    let tokens = &passage.tokens[..passage.tokens.len().min(SPELLED_TOKENS)];
    for (at, token) in tokens.iter().enumerate() {
        let pad = (!is_japanese).then_some(' ');
        characters.extend(
            pad.into_iter().chain(token.surface.chars().flat_map(char::to_lowercase)).chain(pad).map(|c| (c, at)),
        );
        if is_japanese && at + 1 < tokens.len() {
            continue;
        }
        for start in 0..characters.len() {
            let mut gram = 0;
            for (length, &(character, last)) in (1..=*lengths.end()).zip(&characters[start..]) {
                gram = mixed(gram, character.into());
                if lengths.contains(&length) {
                    each(gram | 1, characters[start].1..last + 1);
                }
            }
        }
        characters.clear();
    }
}

fn mixed(first: u32, second: u32) -> u32 {
    let product = (u64::from(first) << 32 | u64::from(second)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ product as u32
}
