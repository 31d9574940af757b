//! Finds the aired trivia most like a text.

use serde::{Deserialize, Serialize};

use super::aired::Aired;
use crate::score::{Passage, distinct};
use crate::text::{hash, normalize};
use crate::words::{Lexicon, Vector, cosine};

const SHOWN: usize = 3;
/// Likeness is mostly what the words mean; the rest is sharing the very words, which catches names.
const MEANING_SHARE: f32 = 0.6;
/// Below this, the nearest trivia has nothing to do with the text.
const LEAST_LIKENESS: f32 = 0.3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    /// The text itself, if it aired.
    pub same: Option<Aired>,
    pub similar: Vec<Aired>,
}

struct Profile {
    /// The letters and digits alone, in lower case.
    key: String,
    meaning: Vector,
    content_words: Vec<u32>,
}

impl Profile {
    fn new(lexicon: &Lexicon, text: &str) -> Self {
        let normalized = normalize(text).unwrap_or_default();
        let text = Passage::new(lexicon, &normalized);
        let content = || text.tokens.iter().filter(|token| token.pos.is_content()).map(|token| token.base.as_ref());
        Self {
            key: normalized.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""),
            meaning: lexicon.vectors.sum(content()),
            content_words: distinct(content().map(hash).collect()),
        }
    }

    fn likeness(&self, other: &Self) -> f32 {
        let shared = self.content_words.iter().filter(|word| other.content_words.contains(word)).count();
        let overlap = 2.0 * shared as f32 / (self.content_words.len() + other.content_words.len()).max(1) as f32;
        MEANING_SHARE * cosine(&self.meaning, &other.meaning) + (1.0 - MEANING_SHARE) * overlap
    }
}

pub struct AiredIndex(Vec<(Aired, Profile)>);

impl AiredIndex {
    pub fn new(lexicon: &Lexicon, list: &[Aired]) -> Self {
        Self(list.iter().map(|trivia| (trivia.clone(), Profile::new(lexicon, &trivia.text))).collect())
    }

    pub fn find(&self, lexicon: &Lexicon, text: &str) -> Matches {
        let own = Profile::new(lexicon, text);
        let (same, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|(_, profile)| profile.key == own.key);
        let mut rated: Vec<_> = others.into_iter().map(|(trivia, profile)| (own.likeness(profile), trivia)).collect();
        rated.retain(|(likeness, _)| *likeness >= LEAST_LIKENESS);
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        Matches {
            same: same.first().map(|(trivia, _)| trivia.clone()),
            similar: rated.into_iter().take(SHOWN).map(|(_, trivia)| trivia.clone()).collect(),
        }
    }
}
