//! Finds the words that move a model most, from their parts in many texts.

use std::collections::BTreeMap;

const QUOTED_CHARS: usize = 300;

/// For each word, the sum of its parts and their number.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<String, (f32, f32)>);

impl Tally {
    pub fn add<'a>(&mut self, parts: impl Iterator<Item = (&'a str, f32)>) {
        // A lone letter or kana is grammar, and tells a reader nothing.
        let is_word =
            |word: &str| word.contains(char::is_alphabetic) && (word.chars().nth(1).is_some() || word >= "\u{3400}");
        for (word, part) in parts.filter(|(word, _)| is_word(word)) {
            let (sum, count) = self.0.entry(word.to_lowercase()).or_default();
            (*sum, *count) = (*sum + part, *count + 1.0);
        }
    }

    /// The words that push furthest in the `direction` 1 or -1. Being common counts, but less than being strong.
    pub fn strongest(&self, direction: f32, most: usize) -> Vec<String> {
        let push =
            |(word, (sum, count)): (&String, &(f32, f32))| (direction * sum / (count + 2.0).sqrt(), word.clone());
        let mut words: Vec<(f32, String)> = self.0.iter().map(push).filter(|(push, _)| *push > 0.0).collect();
        words.sort_by(|a, b| b.0.total_cmp(&a.0));
        words.into_iter().take(most).map(|(_, word)| word).collect()
    }
}

/// As much of a text as a report shows.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}
