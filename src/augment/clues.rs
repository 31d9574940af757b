//! Nearby words that tell one sense from another. They are compared as hashes, since a common word has hundreds.

use serde::{Deserialize, Serialize};

use crate::text::english::is_number_word;
use crate::text::{Pos, Token, hash};

/// How many tokens away a [`Clue::Near`] may be.
const REACH: usize = 6;

/// The [`hash`] of a token's base, or of `#` for any number, and where it must stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    Previous(u32),
    Next(u32),
    Near(u32),
}

/// Tokens, ready to be searched for clues.
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// For each token, the hash of its base and of the other thing that it counts as: `#`, or its singular.
    pub keys: Vec<[u32; 2]>,
    /// The hash of `@casual` or `@formal`, which counts as near every token.
    register: u32,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, tokens: Vec<Token<'a>>) -> Self {
        let keys = |token: &Token| {
            let is_number = token.pos == Pos::Number || token.surface == "$" || is_number_word(&token.base);
            let singular = token.base.strip_suffix('s').filter(|singular| singular.len() > 2);
            let own = hash(&token.base);
            [own, is_number.then_some("#").or(singular).map_or(own, hash)]
        };
        let register = hash(if is_casual(&tokens) { "@casual" } else { "@formal" });
        Self { text, register, keys: tokens.iter().map(keys).collect(), tokens }
    }

    /// Whether any of the clues holds for the token at `at`.
    pub fn shows(&self, clues: &[Clue], at: usize) -> bool {
        let before = self.keys[at.saturating_sub(REACH)..at].as_flattened();
        let after = self.keys[at + 1..self.keys.len().min(at + 1 + REACH)].as_flattened();
        clues.iter().any(|clue| match clue {
            Clue::Previous(key) => before.last_chunk::<2>().is_some_and(|keys| keys.contains(key)),
            Clue::Next(key) => after.first_chunk::<2>().is_some_and(|keys| keys.contains(key)),
            Clue::Near(key) => *key == self.register || before.contains(key) || after.contains(key),
        })
    }
}

/// Whether this is someone talking, by words that a report or a notice would not have.
#[rustfmt::skip]
fn is_casual(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| match token.base.as_ref() {
        "i" | "me" | "my" | "you" | "lol" | "!" => true,
        "not" | "are" | "have" | "will" | "would" => token.surface.contains(['\'', '’']),
        "ね" | "よ" | "わ" | "ぞ" | "けど" | "って" | "とか" | "じゃ" | "なあ" | "なぁ" => token.pos == Pos::Particle,
        "てる" | "でる" | "ちゃう" | "じゃう" | "俺" | "僕" | "笑" => true,
        _ => false,
    })
}
