//! A text in a plainer form, with the way back to its own bytes.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfkc};

use crate::text::combining_voice_mark;

pub(super) struct Mapped<'a> {
    pub text: Cow<'a, str>,
    /// For each byte of `text`, the bytes of the original that it came from. Empty if nothing changed.
    origins: Vec<Range<usize>>,
}

impl<'a> Mapped<'a> {
    /// Composed, and with the usual widths.
    pub fn plain(text: &'a str) -> Self {
        if text.is_ascii() || is_nfkc(text) {
            return Self { text: text.into(), origins: Vec::new() };
        }
        Self::new(text, |plain, c| plain.push(c))
    }

    /// Also in lower case, with one kind of apostrophe and quotation mark, and single spaces.
    pub fn for_matching(text: &str) -> Self {
        Self::new(text, |plain, c| match c {
            '‘' | '’' | 'ʼ' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            c if c.is_whitespace() && plain.ends_with(' ') => {}
            c if c.is_whitespace() => plain.push(' '),
            c if c.is_ascii() => plain.push(c.to_ascii_lowercase()),
            c => plain.extend(c.to_lowercase()),
        })
    }

    fn new(text: &str, push: impl Fn(&mut String, char)) -> Self {
        let (mut plain, mut origins) = (String::with_capacity(text.len()), Vec::with_capacity(text.len()));
        let is_mark = |c: char| !c.is_ascii() && (is_combining_mark(combining_voice_mark(c)) || matches!(c, 'ﾞ' | 'ﾟ'));
        let mut characters = text.char_indices().peekable();
        while let Some((start, first)) = characters.next() {
            while characters.next_if(|&(_, next)| is_mark(next)).is_some() {}
            let end = characters.peek().map_or(text.len(), |&(at, _)| at);
            if end - start == 1 {
                push(&mut plain, first);
            } else {
                for c in text[start..end].chars().map(combining_voice_mark).nfkc() {
                    push(&mut plain, c);
                }
            }
            origins.resize(plain.len(), start..end);
        }
        Self { text: plain.into(), origins }
    }

    /// `span` must not be empty.
    pub fn original(&self, span: Range<usize>) -> Range<usize> {
        if self.origins.is_empty() { span } else { self.origins[span.start].start..self.origins[span.end - 1].end }
    }

    /// Whether the span cuts through no character of the original, as 株 would through ㈱.
    pub fn is_whole(&self, span: &Range<usize>) -> bool {
        let is_edge = |at: usize| at == 0 || at >= self.origins.len() || self.origins[at - 1] != self.origins[at];
        is_edge(span.start) && is_edge(span.end)
    }
}
