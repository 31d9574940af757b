//! Makes up the things that people type which are not sentences.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::text::inflect::match_case;
use crate::text::{Lang, Token};
use crate::words::Lexicon;
use crate::work::{self, Rng};

const KEYBOARD: [&str; 4] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./", "1234567890"];
const SYMBOLS: &str = "!?@#$%&*()-+=~^_:;<>";

/// `sentences` lend their words, so that the noise differs from them in form and not in vocabulary.
pub(super) fn make(lexicon: &Lexicon, sentences: &[&str], count: usize, seed: u64) -> Vec<String> {
    let tokens: Vec<Token> = sentences.iter().flat_map(|text| lexicon.tokenize(text)).collect();
    // People make word salad from uninflected words, and from rare ones as readily as from common ones.
    let is_bare = |token: &&Token| {
        token.surface.to_lowercase() == token.base && !["s", "ed", "ing"].iter().any(|end| token.surface.ends_with(end))
    };
    let content: Vec<&str> =
        tokens.iter().filter(|token| token.pos.is_content()).filter(is_bare).map(|token| token.surface).collect();
    let distinct: Vec<&str> = BTreeSet::from_iter(content.iter().copied()).into_iter().collect();
    let any: Vec<&str> = tokens.iter().map(|token| token.surface).collect();
    let vocabulary = lexicon.vectors.words();
    // Word salad has four words or more: three cannot be told from a short sentence.
    let mut rng = work::rng(seed, 3);
    let one = |number: usize| {
        let rng = &mut rng;
        let is_english = lexicon.lang() == Lang::En;
        let gaps: &[&str] = if is_english { &[" ", " ", " ", ", "] } else { &["", "", " ", "、"] };
        let gap = pick(gaps, rng);
        let mut words: Vec<String> = match number % 12 {
            0 => (0..rng.random_range(4..10)).map(|_| pick(&content, rng).to_owned()).collect(),
            1 | 7 => (0..rng.random_range(4..9)).map(|_| pick(&distinct, rng).to_owned()).collect(),
            8 | 10 | 11 => (0..rng.random_range(5..10))
                .map(|_| pick(if rng.random_bool(0.3) { &any } else { &distinct }, rng).to_owned())
                .collect(),
            2 => (0..rng.random_range(4..9)).map(|_| pick(&vocabulary, rng).to_owned()).collect(),
            3 => (0..rng.random_range(6..16)).map(|_| pick(&any, rng).to_owned()).collect(),
            4 => (0..rng.random_range(1..6)).map(|_| mash(is_english, rng)).collect(),
            5 | 6 => (0..rng.random_range(1..6)).map(|_| syllables(is_english, rng)).collect(),
            _ => {
                let few: Vec<&str> = (0..rng.random_range(1..4)).map(|_| pick(&any, rng)).collect();
                few.repeat(rng.random_range(2..5)).into_iter().map(str::to_owned).collect()
            }
        };
        if rng.random_bool(0.1) {
            words.push((0..rng.random_range(1..5)).map(|_| letter(SYMBOLS, rng)).collect());
            words.shuffle(rng);
        }
        let text = words.join(gap);
        match rng.random_range(0..10) {
            0 => text.to_uppercase(),
            1..3 => text.to_lowercase(),
            3..6 => text,
            _ => match_case(&text, "Xx"),
        }
    };
    (0..count).map(one).collect()
}

fn pick<'a>(words: &[&'a str], rng: &mut Rng) -> &'a str {
    words.choose(rng).copied().unwrap_or_default()
}

fn letter(letters: &str, rng: &mut Rng) -> char {
    letters.chars().nth(rng.random_range(0..letters.chars().count())).unwrap_or_default()
}

/// Keys hit at random. Through a Japanese IME, the vowels come out as kana.
fn mash(is_english: bool, rng: &mut Rng) -> String {
    let row = pick(&KEYBOARD, rng);
    let key = |rng: &mut Rng| match letter(if rng.random_bool(0.7) { row } else { pick(&KEYBOARD[..3], rng) }, rng) {
        _ if !is_english && rng.random_bool(0.45) => kana('ぁ', rng),
        key => key,
    };
    (0..rng.random_range(3..13)).map(|_| key(rng)).collect()
}

fn kana(first: char, rng: &mut Rng) -> char {
    char::from_u32(u32::from(first) + rng.random_range(0..83)).unwrap_or(first)
}

fn syllables(is_english: bool, rng: &mut Rng) -> String {
    if is_english {
        let syllable =
            |rng: &mut Rng| [letter("bcdfghjklmnprstvwz", rng), letter("aeiou", rng), letter("bglmnprstxz", rng)];
        return (0..rng.random_range(1..4))
            .flat_map(|_| syllable(rng).into_iter().take(rng.random_range(2..4)))
            .collect();
    }
    let script = rng.random_range(0..7);
    let next = |rng: &mut Rng| match script {
        0..4 => kana('ぁ', rng),
        4 | 5 => kana('ァ', rng),
        _ => rng.random_range('一'..'龠'),
    };
    (0..rng.random_range(3..9)).map(|_| next(rng)).collect()
}
