//! Finds the fact inside its frame: "Did you know that …?", "…らしいよ".
//!
//! Three linear models say of each token whether it is in the fact, starts it and ends it. The run of tokens with the
//! best sum of their logits is kept.

use std::ops::Range;

use super::{Passage, patterns};
use crate::fit::linear::{Linear, Point};
use crate::text::inflect::match_case;
use crate::text::{Lang, Pos, Token, decoration};
use crate::words::UNKNOWN_RARITY;

/// Places further from an end than this are not told apart, nor are clauses longer than this.
const FAR: usize = 12;
/// Keeping 20 bits of a hash leaves collisions rare among a few thousand terms.
pub const TERM_BITS: u32 = 20;
/// Added to each token's logit: cutting into a fact does more harm than leaving a word of its frame.
const BENEFIT_OF_DOUBT: f32 = 0.1;
/// With less than this left, the frame was all there was to read.
const FEWEST_TOKENS: usize = 3;
const REGION_DIMENSIONS: usize = 8;
const CLAUSE_ENDS: &str = ".,!?:;-—。、(【】「」\"";

pub const TERMS: usize = 22;
pub type TokenTerms = [u32; TERMS];

/// Whether a token starts or ends the fact shows in what is right beside it: these of its terms.
pub const START_TERMS: Range<usize> = 0..8;
pub const END_TERMS: Range<usize> = 3..11;

#[derive(Clone, Debug)]
pub struct Unframer {
    pub inside: Linear,
    pub start: Linear,
    pub end: Linear,
}

/// A normalised text in three parts, less its decoration.
pub struct Unframed {
    pub opener: String,
    /// With a capital and no final mark, however it was typed.
    pub fact: String,
    pub closer: String,
}

impl Unframer {
    /// `whole` is the text as [`read_whole`] leaves it.
    pub fn split(&self, whole: &Passage) -> Unframed {
        let tokens = self.fact_tokens(whole);
        let bytes = if tokens.len() < FEWEST_TOKENS {
            0..whole.text.len()
        } else {
            whole.tokens[tokens.start].start..whole.tokens[tokens.end - 1].end()
        };
        let fact = &whole.text[bytes.clone()];
        let trimmed = Some(decoration::trim_marks(fact)).filter(|trimmed| !trimmed.is_empty()).unwrap_or(fact);
        Unframed {
            opener: whole.text[..bytes.start].trim().to_owned(),
            fact: if whole.lexicon.lang() == Lang::En { match_case(trimmed, "Xx") } else { trimmed.to_owned() },
            closer: whole.text[bytes.end..].trim().to_owned(),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        [&self.inside, &self.start, &self.end].iter().all(|model| model.is_valid(0))
    }

    fn fact_tokens(&self, whole: &Passage) -> Range<usize> {
        let (mut best, mut best_sum) = (0..0, f32::MIN);
        let (mut start, mut sum) = (0, f32::MIN);
        for (at, terms) in token_terms(whole).iter().enumerate() {
            let logit = |model: &Linear, terms: &[u32]| model.predict(Point { dense: &[], terms });
            let afresh = logit(&self.start, &terms[START_TERMS]);
            if afresh > sum {
                (start, sum) = (at, afresh);
            }
            sum += logit(&self.inside, terms) + BENEFIT_OF_DOUBT;
            let ending_here = sum + logit(&self.end, &terms[END_TERMS]);
            if ending_here > best_sum {
                (best, best_sum) = (start..at + 1, ending_here);
            }
        }
        best
    }
}

/// A normalised text without its decoration, unless that is all there is.
pub fn read_whole(text: &str) -> String {
    let bare = decoration::strip(text);
    let bare = bare.trim_end_matches([' ', '.', '。']);
    if bare.is_empty() { text } else { bare }.to_owned()
}

/// Reads a fact without the endings that only make it polite, so that あります counts as ある.
pub fn read_plainly(passage: Passage) -> Passage {
    let is = |token: &Token, base: &str| token.pos == Pos::Auxiliary && token.base == base;
    let ends_in_copula =
        passage.tokens.len() > 1 && passage.tokens.last().is_some_and(|last| matches!(last.surface, "だ" | "です"));
    if !ends_in_copula && !passage.tokens.iter().any(|token| is(token, "ます") || is(token, "です")) {
        return passage;
    }
    let (mut tokens, mut text) = (Vec::<Token>::new(), String::new());
    for (at, token) in passage.tokens.iter().enumerate() {
        let follows_masu = at > 0 && is(&passage.tokens[at - 1], "ます");
        let precedes_masu = passage.tokens.get(at + 1).is_some_and(|next| next.surface == "ます");
        // 赤い, 赤いです, 白 and 白だ all end alike; the だ of 読んだ is a past tense, and stays.
        let is_final_copula =
            ends_in_copula && at + 1 == passage.tokens.len() && passage.tokens[at - 1].pos != Pos::Verb;
        let (base, written) = match token.base.as_ref() {
            _ if is(token, "ます") || is_final_copula => continue,
            "です" => ("だ", "だ"),
            "ん" if follows_masu => ("ない", "ない"),
            base => (base, if precedes_masu { base } else { token.surface }),
        };
        text.push_str(written);
        tokens.push(Token { base: base.to_owned().into(), ..*token });
    }
    Passage::of_tokens(passage.lexicon, text.into(), tokens)
}

/// What is known of each token: its neighbours, its place, and the clause that it is in.
pub fn token_terms(whole: &Passage) -> Vec<TokenTerms> {
    let words = whole.hashes();
    let shapes = patterns::shapes(whole, &words);
    let near =
        |items: &[u32], at: usize, offset: isize| items.get(at.wrapping_add_signed(offset)).copied().unwrap_or(0);
    let rarity = |at: usize| match whole.tokens[at].pos {
        pos if pos.is_content() => whole.words[at].map_or(UNKNOWN_RARITY, |word| word.rarity) as u32,
        _ => 0,
    };
    // Words that lie near each other are alike, which carries over to those that no frame had.
    let region = |at: usize, part: usize| {
        whole.words[at]
            .map_or(0, |word| patterns::region(&word.vector[part * REGION_DIMENSIONS..][..REGION_DIMENSIONS]))
    };
    let mut all = Vec::with_capacity(words.len());
    let is_japanese = whole.lexicon.lang() == Lang::Ja;
    let is_spaced = |before: &Token, after: &Token| before.end() < after.start;
    let ends_clause = |token: &Token| token.pos == Pos::Symbol && token.surface.contains(|c| CLAUSE_ENDS.contains(c));
    let gap_before =
        |at: usize| u32::from(at > 0 && at < words.len() && is_spaced(&whole.tokens[at - 1], &whole.tokens[at]));
    for clause in
        whole.tokens.chunk_by(|before, after| !(ends_clause(before) || is_japanese && is_spaced(before, after)))
    {
        let clause = all.len()..all.len() + clause.len();
        let place = u32::from(clause.start == 0) * 2 + u32::from(clause.end == words.len());
        let rarest = clause.clone().map(rarity).max().unwrap_or(0);
        for at in clause.clone() {
            let word = |offset| near(&words, at, offset);
            let shape = |offset| near(&shapes, at, offset);
            let from_start = at.min(FAR) as u32;
            let from_end = (words.len() - 1 - at).min(FAR) as u32;
            let facts = [
                (word(-2), word(-1)),
                (word(-1), 0),
                (shape(-1), gap_before(at)),
                (word(0), 0),
                (shape(-1), shape(0)),
                (word(-1), word(0)),
                (shape(0), shape(1)),
                (word(0), word(1)),
                (shape(1), gap_before(at + 1)),
                (word(1), 0),
                (word(1), word(2)),
                (place, word(0)),
                (word(0), u32::from(from_start < from_end)),
                (from_start, shape(0)),
                (from_end, shape(0)),
                (rarity(at), 0),
                (place, clause.len().min(FAR) as u32),
                (place, rarest),
                (place, shapes[clause.start]),
                (place, shapes[clause.end - 1]),
                (region(at, 0), 0),
                (region(at, 1), 0),
            ];
            all.push(std::array::from_fn(|kind| term(kind, facts[kind])));
        }
    }
    all
}

/// A quick hash: there are many for every token. Saved models depend on it.
fn term(kind: usize, (first, second): (u32, u32)) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed =
        (u64::from(first) << 32 | u64::from(second)).wrapping_add((kind as u64).wrapping_mul(ODD)).wrapping_mul(ODD);
    ((mixed ^ mixed >> 29).wrapping_mul(ODD) >> (u64::BITS - TERM_BITS)) as u32
}
