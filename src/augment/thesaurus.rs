//! What `safe` mode knows about words. `tools/pack_compiler` builds it.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::clues::{Clue, Sentence};
use crate::error::Result;
use crate::pack::{self, Kind, Stored};
use crate::text::conjugate::VerbClass;
use crate::text::hash;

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
    pub(super) fn suits(&self, sentence: &Sentence, at: usize) -> bool {
        (self.needs.is_empty() || sentence.shows(&self.needs, at)) && !sentence.shows(&self.avoids, at)
    }
}

/// One way to read a word. A reading without synonyms still matters: it blocks swaps that would not fit it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub role: Role,
    pub synonyms: Vec<Synonym>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredThesaurus {
    /// By English word form or Japanese base form; the likeliest reading first.
    pub readings: Vec<(String, Vec<Reading>)>,
    /// Runs of token bases, joined by spaces, in which nothing is swapped.
    pub phrases: Vec<String>,
}

impl Stored for StoredThesaurus {
    const KIND: Kind = Kind::Thesaurus;
    const VERSION: u16 = 1;
}

pub struct Thesaurus {
    readings: HashMap<String, Vec<Reading>>,
    phrases: HashSet<u64>,
}

impl Thesaurus {
    /// # Errors
    /// If the file holds no sound thesaurus.
    pub fn open(file: &[u8]) -> Result<Self> {
        let (stored, _) = pack::open::<StoredThesaurus>(file)?;
        let phrases = stored.phrases.iter().map(|phrase| phrase_key(phrase.split(' ').map(hash))).collect();
        Ok(Self { readings: stored.readings.into_iter().collect(), phrases })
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

    pub(super) fn fixed_phrases(&self, sentence: &Sentence) -> impl Iterator<Item = Range<usize>> {
        let Sentence { tokens, keys, .. } = sentence;
        let runs = (2..=4).flat_map(|length| tokens.windows(length).zip(keys.windows(length)));
        runs.filter(|(_, keys)| self.phrases.contains(&phrase_key(keys.iter().map(|[own, _]| *own))))
            .map(|(run, _)| run[0].start..run[run.len() - 1].end())
    }
}

fn phrase_key(word_hashes: impl Iterator<Item = u32>) -> u64 {
    word_hashes.fold(1, |key: u64, word| (key ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}
