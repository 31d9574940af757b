//! Swaps, guards, oversampling.

pub mod clues;
mod english;
mod guards;
mod japanese;
mod lookup;
mod mapped;
pub mod oversample;
mod plan;
mod rewriter;
pub mod thesaurus;

use serde::{Deserialize, Serialize};

pub use guards::Guard;
pub use lookup::Synonyms;
pub use plan::{Plan, Seen, Swap, Variant};
pub use rewriter::{Kept, Prospect, Rewriter};
pub use thesaurus::Thesaurus;

use crate::settings::Keep;
use crate::words::{Lexicon, Neighbours};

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
    /// Swaps never to make, as `from` and `to`, in any of their forms.
    pub rejected: Vec<(String, String)>,
    /// The user's own swaps, made just as they are written.
    pub added: Vec<(String, String)>,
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
