//! The parts of a text that no swap may touch.

use std::ops::Range;

use super::clues::Sentence;
use super::{Mode, Rules, Thesaurus};
use crate::text::quoted_spans;

pub(super) struct Guards(Vec<bool>);

impl Guards {
    pub fn new(sentence: &Sentence, rules: &Rules, thesaurus: &Thesaurus) -> Self {
        let text = sentence.text;
        let mut guarded = vec![false; text.len()];
        let mut guard = |span: Range<usize>| guarded[span].fill(true);
        codes(text).chain(placeholders(text)).for_each(&mut guard);
        rules.protected.iter().flat_map(|phrase| occurrences(text, phrase)).for_each(&mut guard);
        if rules.mode == Mode::Safe {
            // A quotation is a title, a name or someone's exact words, unless it is the whole text.
            let is_part = |quote: &Range<usize>| quote.len() + 3 < text.trim().len();
            quoted_spans(text).into_iter().filter(is_part).for_each(&mut guard);
            thesaurus.fixed_phrases(sentence).for_each(&mut guard);
        }
        Self(guarded)
    }

    pub fn allow(&self, span: &Range<usize>) -> bool {
        !self.0[span.clone()].contains(&true)
    }
}

/// Unspaced runs that are more than a word: numbers, codes, addresses, paths, contractions, hyphenated compounds.
fn codes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_boundary = |c: char| c.is_whitespace() || c == '—' || c >= '\u{3000}';
    let is_code = |run: &&str| {
        let core = run.trim_matches(|c| "\"'‘’“”()[].,;:!?…".contains(c));
        !core.chars().all(char::is_alphabetic)
    };
    text.split(is_boundary).filter(is_code).map(move |run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        // A link may go on in Japanese.
        let link_end = || text[start..].find(char::is_whitespace).unwrap_or(text.len() - start);
        start..start + if run.contains("://") { link_end() } else { run.len() }
    })
}

fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    const BRACKETS: [(char, char); 6] = [('{', '}'), ('<', '>'), ('[', ']'), ('`', '`'), ('｛', '｝'), ('【', '】')];
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let mut ahead = text[from..].char_indices();
            let (at, &(opening, closing)) =
                ahead.find_map(|(at, c)| Some((at, BRACKETS.iter().find(|pair| pair.0 == c)?)))?;
            let start = from + at;
            from = start + opening.len_utf8();
            if let Some(length) = text[from..].find(closing) {
                from += length + closing.len_utf8();
                return Some(start..from);
            }
        }
    })
}

/// Where the phrase stands, whatever its capitals and the spaces between its words.
fn occurrences(text: &str, phrase: &str) -> impl Iterator<Item = Range<usize>> {
    let matched_length = move |start: usize| {
        let mut rest = &text[start..];
        for word in phrase.split_whitespace() {
            let (found, after) = rest.trim_start().split_at_checked(word.len())?;
            rest = (found.chars().flat_map(char::to_lowercase).eq(word.chars().flat_map(char::to_lowercase)))
                .then_some(after)?;
        }
        Some(start..text.len() - rest.len())
    };
    text.char_indices().filter(|(_, c)| !c.is_whitespace()).filter_map(move |(start, _)| matched_length(start))
}
