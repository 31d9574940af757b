//! Tells other Latin-script languages from English and from keyboard noise.

use super::english::is_function_word;
use super::{Pos, Token, quoted_spans};

/// Frequent words of other languages. whatlang is unsure about short texts; these are not.
const FOREIGN_WORDS: &str = "le la les un une des du est et je il elle nous vous pas que qui dans sur avec bonjour \
    merci tout très ce el los las una es y por con para del muy hola gracias como pero tiene der das ein eine ist und \
    ich nicht mit sind auf zu von den dem sie wir haben guten che di gli sono della ciao uma os da em muito com \
    het een ik niet zijn de en och att jag det nie jest bir ve bu yang dan saya tidak ini itu ang ng mga ako ni ya \
    wa na ja ei";

/// `is_common` says whether a lower-case word is an everyday English one.
pub fn is_foreign(text: &str, tokens: &[Token], is_common: impl Fn(&str) -> bool) -> bool {
    let quotes = quoted_spans(text);
    let unquoted = |token: &&Token| !quotes.iter().any(|quote| quote.contains(&token.start));
    let words: Vec<&str> = tokens
        .iter()
        .filter(|token| matches!(token.pos, Pos::Noun | Pos::Particle))
        .filter(unquoted)
        .map(|token| token.base.as_ref())
        .collect();
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let is_listed = |word: &str| word.len() <= 7 && FOREIGN_WORDS.split(' ').any(|foreign| foreign == word);
    let english = count(&|word| is_function_word(word) || word == "'s" || is_common(word));
    let grammar = count(&|word| word.len() > 2 && is_function_word(word) || matches!(word, "is" | "of"));
    if english * 4 >= words.len() * 3 && grammar > 0 {
        return false;
    }
    let listed = count(&is_listed);
    let english = count(&|word| !is_listed(word) && (is_function_word(word) || is_common(word)));
    if english * 5 >= words.len() * 3 || words.len() < 2 {
        return false;
    }
    let marks = listed + count(&|word| !word.is_ascii());
    let is_confident = |found: whatlang::Info| found.lang() != whatlang::Lang::Eng && found.confidence() > 0.5;
    let pronounceable = count(&is_pronounceable) * 5 >= words.len() * 4;
    (marks > grammar && (pronounceable || marks > 1))
        || (grammar == 0 && pronounceable && words.len() > 2 && whatlang::detect(text).is_some_and(is_confident))
}

fn is_pronounceable(word: &str) -> bool {
    let is_vowel = |c: char| "aeiouy".contains(c) || !c.is_ascii();
    word.contains(is_vowel) && word.split(is_vowel).all(|consonants| consonants.len() <= 4)
}
