//! Tells other Latin-script languages from English, but only when sure: a text that is wrongly let through merely
//! scores low, while one that is wrongly refused gets nothing.

use super::english::is_function_word;
use super::{Pos, Token, quoted_spans};

/// Frequent words of each language, without those that English or its text messages also use.
const LANGUAGES: [&str; 14] = [
    "le la les un une des du de est et je il elle nous vous tu pas que qui dans sur avec ce cette sont ont avant très bonjour merci",
    "el la los las un una es y en de del por con para que muy mi como pero tiene tienen está hola gracias",
    "der die das den dem ein eine ist und ich nicht mit sind auf zu von sie wir hat habe haben heute viele ihrer guten",
    "il la le un una è di che gli sono della con su non per questo ciao bella",
    "o os uma um é de da em que não com para muito depois você",
    "het een ik niet zijn de en van naar mijn meer dan elke",
    "och att jag det är på en har ska vi du inte över",
    "nie jest się że na w z co gdzie jak",
    "bir ve bu çok değil için ne var bugün",
    "yang dan di saya tidak ini itu adalah belum sedang hari",
    "ang ng mga sa ako ka na ba kami",
    "là và của có không tôi bạn đi nhất một",
    "ja ei että kanssa noin hän minä",
    "ni ya wa na kwa ana sana katika",
];

/// `is_english` says whether a lower-case word is in the English vocabulary.
pub fn is_foreign(text: &str, tokens: &[Token], is_english: impl Fn(&str) -> bool) -> bool {
    let quotes = quoted_spans(text);
    // Names and quotations come from every language.
    let is_evidence = |token: &&Token| {
        matches!(token.pos, Pos::Noun | Pos::Particle) && !quotes.iter().any(|quote| quote.contains(&token.start))
    };
    let words: Vec<&str> = tokens.iter().filter(is_evidence).map(|token| token.base.as_ref()).collect();
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    // Shorter grammar words, such as "a", "in" and "no", belong to many languages.
    let grammar =
        count(&|word| is_function_word(word) && (word.len() > 2 || matches!(word, "is" | "of" | "it" | "my")));
    if grammar * 4 >= words.len() {
        return false;
    }
    let unknown = count(&|word| !is_english(word) && is_pronounceable(word));
    let accented = count(&|word| !word.is_ascii() && !is_english(word));
    let listed_in = |language: &&str| count(&|word| language.split(' ').any(|listed| listed == word));
    let listed = if unknown > 0 { LANGUAGES.iter().map(listed_in).max().unwrap_or(0) } else { 0 };
    // Unknown words alone may be slang or typing errors, so it takes a language's own words or letters as well.
    let marks = listed + accented;
    // English borrows accented words, so without a language's own words nearly all must be unknown.
    let fifths_needed = if listed > 0 { 3 } else { 4 };
    marks > grammar && marks + unknown >= 3 && (listed + unknown) * 5 >= words.len() * fifths_needed
}

fn is_pronounceable(word: &str) -> bool {
    let is_vowel = |c: char| "aeiouy".contains(c) || !c.is_ascii();
    word.contains(is_vowel) && word.split(is_vowel).all(|consonants| consonants.len() <= 4)
}
