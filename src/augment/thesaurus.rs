//! What `safe` mode knows about words. `examples/packs` builds it.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::pack::{self, Kind};
use crate::text::conjugate::VerbClass;
use crate::text::english::is_number_word;
use crate::text::{Pos, Token};

/// A part of speech together with its inflection. Japanese entries are base forms, so they use few of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Noun,
    Plural,
    Verb,
    VerbS,
    VerbIng,
    Past,
    Participle,
    Adjective,
    Adverb,
    /// A Japanese noun before する.
    SuruNoun,
    NaAdjective,
    /// A word that is swapped as it stands, whatever it is.
    Fixed,
}

impl Role {
    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::Plural)
    }

    pub fn is_verb(self) -> bool {
        (Self::Verb..=Self::Participle).contains(&self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Synonym {
    pub word: String,
    /// For an English verb that fits only with an object, or only without one.
    pub with_object: Option<bool>,
    /// For a Japanese verb.
    pub class: Option<VerbClass>,
    /// Words that show the right sense; one must be there. Empty if the synonym fits every sense.
    pub needs: Vec<Clue>,
    /// Words that show a wrong sense.
    pub avoids: Vec<Clue>,
}

impl Synonym {
    pub(super) fn suits(&self, tokens: &[Token], at: usize) -> bool {
        let is_there = |clue: &Clue| clue.is_there(tokens, at);
        (self.needs.is_empty() || self.needs.iter().any(is_there)) && !self.avoids.iter().any(is_there)
    }
}

/// A token's base, or `#` for any number, in some place near a word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    Previous(String),
    Next(String),
    Near(String),
}

impl Clue {
    fn is_there(&self, tokens: &[Token], at: usize) -> bool {
        const REACH: usize = 6;
        let (word, places) = match self {
            Self::Previous(word) => (word, at.saturating_sub(1)..at),
            Self::Next(word) => (word, at + 1..at + 2),
            Self::Near(word) => (word, at.saturating_sub(REACH)..at + REACH + 1),
        };
        places.filter(|&place| place != at).filter_map(|place| tokens.get(place)).any(|token| match word.as_str() {
            "#" => token.pos == Pos::Number || token.surface == "$" || is_number_word(&token.base),
            word => token.base == word || (word.len() > 2 && token.base.strip_suffix('s') == Some(word)),
        })
    }
}

/// One way to read a word. A reading without synonyms still matters: it blocks swaps that would not fit it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub role: Role,
    pub synonyms: Vec<Synonym>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct StoredThesaurus {
    /// By English word form or Japanese base form; the likeliest reading first.
    pub readings: BTreeMap<String, Vec<Reading>>,
    /// Runs of token bases, joined by spaces, in which nothing is swapped.
    pub phrases: Vec<String>,
}

pub struct Thesaurus {
    readings: HashMap<String, Vec<Reading>>,
    phrases: HashSet<String>,
}

impl Thesaurus {
    /// # Errors
    /// If the file holds no sound thesaurus.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (stored, _): (StoredThesaurus, _) = pack::open(Kind::Thesaurus, file)?;
        Ok(Self { readings: stored.readings.into_iter().collect(), phrases: stored.phrases.into_iter().collect() })
    }

    pub fn readings(&self, word: &str) -> &[Reading] {
        self.readings.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn has_synonyms(&self, word: &str) -> bool {
        self.readings(word).iter().any(|reading| !reading.synonyms.is_empty())
    }

    /// The synonyms of every reading, each once.
    pub fn all_of(&self, word: &str) -> Vec<&str> {
        let mut seen = HashSet::default();
        let synonyms = self.readings(word).iter().flat_map(|reading| &reading.synonyms);
        synonyms.map(|synonym| synonym.word.as_str()).filter(|word| seen.insert(*word)).collect()
    }

    pub(super) fn fixed_phrases(&self, tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
        let mut key = String::new();
        (2..=4).flat_map(|length| tokens.windows(length)).filter_map(move |run| {
            key.clear();
            run.iter().for_each(|token| key.extend([" ", &token.base]));
            self.phrases.contains(&key[1..]).then(|| run[0].start..run[run.len() - 1].end())
        })
    }
}
