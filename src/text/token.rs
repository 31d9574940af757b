use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Part of speech. English tokens are only ever `Noun` (any open-class word), `Name`, `Number`, `Particle` or `Symbol`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pos {
    Noun,
    /// A noun that takes する.
    SuruNoun,
    /// The stem of a な adjective.
    NaStem,
    Name,
    Verb,
    Adjective,
    Adverb,
    Number,
    Pronoun,
    /// A noun that cannot stand alone, such as こと.
    DependentNoun,
    Prefix,
    Suffix,
    /// A verb or adjective that leans on another, such as the いる of している.
    Helper,
    Auxiliary,
    Particle,
    Symbol,
    Other,
}

impl Pos {
    pub fn is_content(self) -> bool {
        use Pos::*;
        matches!(self, Noun | SuruNoun | NaStem | Name | Verb | Adjective | Adverb)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    /// Byte offset in the tokenised text.
    pub start: usize,
    pub surface: &'a str,
    /// The dictionary form in Japanese; the lower-case word in English.
    pub base: Cow<'a, str>,
    pub pos: Pos,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.surface.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }
}

pub(super) fn lower_case(word: &str) -> Cow<'_, str> {
    if word.chars().any(char::is_uppercase) { word.to_lowercase().into() } else { word.into() }
}
