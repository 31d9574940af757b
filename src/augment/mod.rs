//! Swaps, guards, oversampling.

pub mod clues;
mod english;
mod guards;
mod japanese;
pub mod oversample;
mod plan;
pub mod thesaurus;

use serde::{Deserialize, Serialize};

pub use plan::{Plan, Seen, Swap, Variant};
pub use thesaurus::Thesaurus;

use crate::error::Result;
use crate::settings::Keep;
use crate::text::inflect::match_case;
use crate::text::{Lang, Pos, Token, check_length, fold};
use crate::words::{Lexicon, Neighbours, Vector, cosine};
use clues::Sentence;
use guards::Guards;
use plan::{Replacement, Slot};

/// A synonym may fit the rest of the sentence this much worse, in cosine, than the word that it replaces.
const CONTEXT_SLACK: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Mode {
    /// Swaps that keep the grammar and the meaning
    #[default]
    Safe,
    /// The published method: any of a word's five nearest neighbours
    Raw,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub mode: Mode,
    pub keep: Keep,
    pub protected: Vec<String>,
    /// Swaps never to make, as `from` and `to`.
    pub rejected: Vec<(String, String)>,
    pub seed: u64,
}

/// Made by the engine, so that its three parts are of one language.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Augmenter<'a> {
    pub lexicon: &'a Lexicon,
    pub neighbours: &'a Neighbours,
    pub thesaurus: &'a Thesaurus,
}

impl Augmenter<'_> {
    /// A word's synonyms out of context, each with its cosine similarity where the vectors know it.
    pub fn synonyms_of(&self, word: &str, mode: Mode) -> Vec<(String, Option<f32>)> {
        let (word, folded) = (word.trim(), fold(word));
        let tokens = self.lexicon.tokenize(word);
        let base = tokens.first().filter(|_| tokens.len() == 1).map_or(word, |token| &token.base);
        let similarity = |key: &str, other: &str| {
            let vector = |word: &str| self.lexicon.vectors.get(word.strip_suffix("する").unwrap_or(word));
            Some(cosine(vector(key)?.vector, vector(other)?.vector))
        };
        let lookup = |key: &str| -> Vec<_> {
            match mode {
                Mode::Raw => self.neighbours.of(key).map(|(word, cosine)| (word.to_owned(), Some(cosine))).collect(),
                Mode::Safe => self
                    .thesaurus
                    .all_of(key)
                    .into_iter()
                    .map(|word| (word.to_owned(), similarity(key, word)))
                    .collect(),
            }
        };
        [word, &folded, base].into_iter().map(lookup).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Finds every swap that the rules allow in `text`.
    ///
    /// # Errors
    /// If the text is too long.
    pub fn plan<'t>(&self, text: &'t str, rules: &Rules) -> Result<Plan<'t>> {
        check_length(text)?;
        let sentence = Sentence::new(text, self.lexicon.tokenize(text));
        let (tokens, guards) = (&sentence.tokens, Guards::new(&sentence, rules, self.thesaurus));
        let content = tokens.iter().filter(|token| token.pos.is_content()).map(|token| token.base.as_ref());
        let topic = self.lexicon.vectors.sum(content);
        let slot = |at: usize| {
            let token = &tokens[at];
            if token.pos == Pos::Symbol || !guards.allow(&token.span()) {
                return None;
            }
            let mut options = match rules.mode {
                Mode::Raw => self.raw(token),
                Mode::Safe => self.safe(&sentence, at, &topic),
            };
            let is_rejected = |option: &Replacement| {
                let same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
                rules.rejected.iter().any(|(from, to)| same(from, &token.base) && same(to, &option.word))
            };
            options.retain(|option| {
                guards.allow(&option.span) && option.to != text[option.span.clone()] && !is_rejected(option)
            });
            (!options.is_empty()).then(|| Slot { word: token.base.to_string(), options })
        };
        Ok(Plan::new(text, (0..tokens.len()).filter_map(slot).collect()))
    }

    fn raw(&self, token: &Token) -> Vec<Replacement> {
        let neighbours = self.neighbours;
        let key = if neighbours.of(token.surface).next().is_some() { token.surface } else { &token.base };
        let replace = |(word, _): (&str, f32)| Replacement::new(word, token.span(), match_case(word, token.surface));
        neighbours.of(key).map(replace).collect()
    }

    fn safe(&self, sentence: &Sentence, at: usize, topic: &Vector) -> Vec<Replacement> {
        let (tokens, vectors) = (&sentence.tokens, &self.lexicon.vectors);
        let mut options = match self.lexicon.lang() {
            Lang::En => english::replacements(self.thesaurus, sentence, at),
            Lang::Ja => japanese::replacements(self.thesaurus, sentence, at),
        };
        options.sort_by(|a, b| (&a.word, !a.is_clued).cmp(&(&b.word, !b.is_clued)));
        options.dedup_by(|later, earlier| later.word == earlier.word);
        if options.is_empty() || !tokens[at].pos.is_content() {
            return options;
        }
        // A word that the sentence already uses would make "big and large" into "large and large".
        options.retain(|option| tokens.iter().all(|token| token.base != option.word));
        // Where no clue vouches for the sense, the vectors must.
        if let Some(own) = vectors.get(&tokens[at].base) {
            let context: Vector = std::array::from_fn(|dimension| topic[dimension] - own.vector[dimension]);
            let floor = cosine(own.vector, &context) - CONTEXT_SLACK;
            let fits = |word: &str| vectors.get(word).is_none_or(|word| cosine(word.vector, &context) >= floor);
            options.retain(|option| option.is_clued || fits(&option.word));
        }
        options
    }
}
