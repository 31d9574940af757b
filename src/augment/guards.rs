//! The parts of a text that no swap may touch.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use serde::{Deserialize, Serialize};

use super::clues::Sentence;
use super::mapped::Mapped;
use super::{Mode, Thesaurus};
use crate::text::{Script, quoted_spans};

/// A name between two percent signs is no longer than this, in bytes. Two percentages lie further apart, or have digits.
const LONGEST_VARIABLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guard {
    Protected,
    /// A number, code, address, path, placeholder, contraction or hyphenated compound.
    Code,
    Quotation,
    FixedPhrase,
}

/// By byte.
pub(super) struct Guards(Vec<Option<Guard>>);

impl Guards {
    pub fn new(sentence: &Sentence, mode: Mode, protected: Option<&AhoCorasick>, thesaurus: &Thesaurus) -> Self {
        let text = sentence.text;
        let mut guards = Self(vec![None; text.len()]);
        if mode == Mode::Safe {
            guards.set(Guard::FixedPhrase, thesaurus.fixed_phrases(sentence));
            // A quotation is a title, a name or someone's exact words, unless it is the whole text.
            let is_part = |quote: &Range<usize>| quote.len() + 3 < text.trim().len();
            guards.set(Guard::Quotation, quoted_spans(text).into_iter().chain(single_quoted(text)).filter(is_part));
        }
        guards.set(Guard::Code, codes(text).chain(placeholders(text)).chain(paths(text)).chain(variables(text)));
        if let Some(protected) = protected {
            let plain = Mapped::for_matching(text);
            guards.set(
                Guard::Protected,
                protected.find_overlapping_iter(&*plain.text).map(|found| plain.original(found.range())),
            );
        }
        guards
    }

    fn set(&mut self, guard: Guard, spans: impl Iterator<Item = Range<usize>>) {
        for span in spans {
            self.0[span].fill(Some(guard));
        }
    }

    pub fn on(&self, span: &Range<usize>) -> Option<Guard> {
        self.0[span.clone()].iter().find_map(|&guard| guard)
    }
}

/// From a mark that starts a word to one that ends a word. An apostrophe does neither, or only the second.
fn single_quoted(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut open) = (Vec::new(), None);
    let is_latin = |c: char| Script::of(c) == Script::Latin || c.is_ascii_digit();
    for (at, mark) in text.match_indices(['\'', '‘', '’']) {
        let end = at + mark.len();
        match open {
            Some(start) if mark != "‘" && !text[end..].starts_with(is_latin) => {
                spans.push(start..end);
                open = None;
            }
            None if mark != "’" && !text[..at].ends_with(is_latin) => open = Some(at),
            _ => {}
        }
    }
    spans
}

/// Japanese names on either side of a path's separator or before a file's extension, up to the next particle.
fn paths(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_name = |c: char| c.is_alphanumeric() && Script::of(c) != Script::Hiragana;
    let is_separator =
        |&(at, mark): &(usize, &str)| mark != "." || text[at + 1..].starts_with(|c: char| c.is_ascii_lowercase());
    let around = move |(at, _): (usize, &str)| {
        text[..at].trim_end_matches(is_name).len()..text.len() - text[at + 1..].trim_start_matches(is_name).len()
    };
    text.match_indices(['/', '\\', '_', '.', '#', '@', '$']).filter(is_separator).map(around)
}

/// Such as `%price%`.
fn variables(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('%').filter_map(|(start, _)| {
        let (name, _) = text[start + 1..].split_once('%')?;
        (name.len() <= LONGEST_VARIABLE && name.chars().all(char::is_alphabetic)).then(|| start..start + name.len() + 2)
    })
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
    const BRACKETS: [(char, char); 6] = [('{', '}'), ('<', '>'), ('[', ']'), ('`', '`'), ('〔', '〕'), ('【', '】')];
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
