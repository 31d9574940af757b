//! Teaches the unframer, by wrapping sentences in the frames of `data/frames`.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::span::{self, Sentence};
use crate::score::Passage;
use crate::score::frame::{self, Unframer};
use crate::text::{Lang, decoration, normalize};
use crate::words::Lexicon;
use crate::work::{self, Rng};

/// Enough for each frame to meet dozens of sentences.
const SENTENCES: usize = 100_000;
/// Sentences left bare teach where not to cut.
const BARE_SHARE: f64 = 0.3;
/// So does chat: cutting "I want" off a request would leave something like a fact.
const BARE_CHAT_SHARE: f64 = 0.06;
/// The share of framed sentences that get a second frame around the first.
const TWICE_SHARE: f64 = 0.25;
/// The share of framed sentences whose frame is a remark, and the most tokens in one.
const REMARK_SHARE: f64 = 0.2;
const REMARK_TOKENS: usize = 11;

/// What comes before a fact, and what after.
type Frame = (String, String);

/// Only `facts` are wrapped, since `chat` is made of the very words that frames are.
pub(super) fn train(lexicon: &Lexicon, facts: &[&str], chat: &[&str], seed: u64) -> Unframer {
    let frames = match lexicon.lang() {
        Lang::Ja => include_str!("../../../data/frames/ja.txt"),
        Lang::En => include_str!("../../../data/frames/en.txt"),
    };
    let written = frames.lines().filter_map(|frame| frame.split_once("{}"));
    let frames: Vec<Frame> = written.map(|(opener, closer)| (opener.to_owned(), closer.to_owned())).collect();
    let remarks = remarks(lexicon, chat, seed);
    let draws: Vec<u64> = (0..SENTENCES.min(facts.len() * 10) as u64).collect();
    let labelled = work::map(&draws, |&draw| {
        let mut rng = work::rng(seed, 1 << 32 | draw);
        if rng.random_bool(BARE_CHAT_SHARE) {
            let text = frame::read_whole(chat.choose(&mut rng)?);
            return label_tokens(&Passage::new(lexicon, &text), &(0..text.len()));
        }
        let sentence = facts.choose(&mut rng).copied().unwrap_or_default();
        let frames = if !remarks.is_empty() && rng.random_bool(REMARK_SHARE) { &remarks } else { &frames };
        let (text, fact) = wrap(sentence, frames, &mut rng)?;
        label_tokens(&Passage::new(lexicon, &text), &fact)
    });
    span::fit(&labelled.into_iter().flatten().collect::<Vec<_>>(), seed)
}

/// Short personal remarks as frames, for the wordings that no list has.
fn remarks(lexicon: &Lexicon, chat: &[&str], seed: u64) -> Vec<Frame> {
    let (before_fact, after_fact, personal): (&[&str], &[&str], &str) = match lexicon.lang() {
        Lang::Ja => {
            (&["。", "、", "！", "：", " "], &["。", "。", "！", " "], "ね よ な か ます です けど たい てる ? ! w")
        }
        Lang::En => {
            (&[". ", ": ", "! ", ", ", "... ", " - "], &[". ", ". ", "! ", " - "], "i my me you your we ? ! lol")
        }
    };
    let mut rng = work::rng(seed, 4);
    let mut frames = Vec::new();
    for text in chat {
        let tokens = lexicon.tokenize(text);
        let is_personal = tokens.iter().any(|token| personal.split(' ').any(|word| word == token.base));
        if is_personal
            && tokens.len() <= REMARK_TOKENS
            && let (Some(before), Some(after)) = (before_fact.choose(&mut rng), after_fact.choose(&mut rng))
        {
            frames.push(([decoration::trim_marks(text), before].concat(), String::new()));
            frames.push((String::new(), [after, *text].concat()));
        }
    }
    frames
}

/// The text as the unframer will see it, and where the sentence is in it.
fn wrap(sentence: &str, frames: &[Frame], rng: &mut Rng) -> Option<(String, Range<usize>)> {
    let mut fact = frame::read_whole(sentence);
    let layers = if rng.random_bool(BARE_SHARE) { 0 } else { 1 + usize::from(rng.random_bool(TWICE_SHARE)) };
    let (mut opener, mut closer) = (String::new(), String::new());
    for _ in 0..layers {
        let (before, after) = frames.choose(rng)?;
        opener.insert_str(0, before);
        closer.push_str(after);
    }
    // After an opener, people keep the capital or drop it.
    if layers > 0 && rng.random() {
        fact.get_mut(..1).map(str::make_ascii_lowercase);
    }
    let text = frame::read_whole(&normalize(&[opener, fact.clone(), closer].concat()).ok()?);
    let start = text.find(&fact)?;
    Some((text, start..start + fact.len()))
}

/// `None` if no token starts inside the fact's bytes.
fn label_tokens(whole: &Passage, fact: &Range<usize>) -> Option<Sentence> {
    let before = |byte: usize| whole.tokens.partition_point(|token| token.start < byte);
    let fact = before(fact.start)..before(fact.end);
    (!fact.is_empty()).then(|| Sentence { tokens: frame::token_terms(whole), fact })
}
