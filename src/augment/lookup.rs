//! A word's neighbours, however it is inflected or spelled.

use super::{Augmenter, Mode};
use crate::text::inflect::lemmas;
use crate::text::{Lang, normalize};
use crate::words::cosine;

const NEAREST: usize = 5;
/// From each hiragana to its katakana.
const KANA_GAP: u32 = 'ア' as u32 - 'あ' as u32;

/// Each with its cosine similarity, where the vectors know it.
pub type Synonyms = Vec<(String, Option<f32>)>;

impl Augmenter<'_> {
    /// A word's synonyms out of context; `None` if Hee does not know the word at all.
    pub fn synonyms_of(&self, word: &str, mode: Mode) -> Option<Synonyms> {
        let keys = self.keys(word);
        let listed = |key: &String| -> Synonyms {
            let similarity = |other: &str| Some(cosine(self.vector(key)?, self.vector(other)?));
            match mode {
                Mode::Raw => self.neighbours.of(key).map(|(word, cosine)| (word.to_owned(), Some(cosine))).collect(),
                Mode::Safe => {
                    self.thesaurus.all_of(key).into_iter().map(|word| (word.to_owned(), similarity(word))).collect()
                }
            }
        };
        keys.iter().map(listed).find(|found| !found.is_empty()).or_else(|| {
            let vector = keys.iter().find_map(|key| self.vector(key))?;
            Some(if mode == Mode::Raw { self.nearest(vector, &keys) } else { Vec::new() })
        })
    }

    /// What the word may be listed under: as typed, plainly, as its dictionary form, and in the other kana.
    pub(super) fn keys(&self, word: &str) -> Vec<String> {
        let plain = normalize(word).unwrap_or_default().to_lowercase();
        let mut keys = vec![word.trim().to_owned(), plain.clone()];
        if self.lexicon.lang() == Lang::En {
            keys.extend(lemmas(&plain).into_iter().filter(|lemma| self.vector(lemma).is_some() || lemma.contains(' ')));
            return keys;
        }
        let shifted = |c: char| match c {
            'ぁ'..='ゖ' => char::from_u32(c as u32 + KANA_GAP).unwrap_or(c),
            'ァ'..='ヶ' => char::from_u32(c as u32 - KANA_GAP).unwrap_or(c),
            _ => c,
        };
        if let [first, endings @ ..] = &self.lexicon.tokenize(&plain)[..]
            && endings.iter().all(|token| !token.pos.is_content() || token.base == "する")
        {
            keys.push(first.base.to_string());
        }
        keys.push(plain.chars().map(shifted).collect());
        keys
    }

    fn vector(&self, word: &str) -> Option<&[f32]> {
        let vectors = &self.lexicon.vectors;
        Some(vectors.get(word).or_else(|| vectors.get(word.strip_suffix("する")?))?.vector)
    }

    /// Among the words that have neighbours of their own, for one that has none.
    fn nearest(&self, vector: &[f32], keys: &[String]) -> Synonyms {
        let others = self.neighbours.headwords().iter().filter(|word| !keys.contains(word));
        let mut scored: Vec<(&String, f32)> =
            others.filter_map(|word| Some((word, cosine(vector, self.vector(word)?)))).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().take(NEAREST).map(|(word, cosine)| (word.clone(), Some(cosine))).collect()
    }
}
