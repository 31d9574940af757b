//! The English tokeniser.

use super::token::lower_case;
use super::{Pos, Token};

/// Words and numbers, clitics such as `'s` and `n't` apart, and one token for each other visible character.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let follows_word = tokens.last().is_some_and(|last| last.end() == start && last.pos != Pos::Symbol);
        let clitic = if follows_word { clitic(rest) } else { None };
        let length = match clitic {
            Some((length, _)) => length,
            None if first.is_alphanumeric() => word_length(rest),
            None => first.len_utf8(),
        };
        let surface = &rest[..length];
        if !first.is_whitespace() {
            let base = clitic.map_or_else(|| lower_case(surface), |(_, base)| base.into());
            let opens_sentence = tokens.last().is_none_or(|last| matches!(last.surface, "." | "!" | "?"));
            let pos = match first {
                _ if clitic.is_some() || is_function_word(&base) => Pos::Particle,
                c if c.is_numeric() => Pos::Number,
                c if c.is_uppercase() && !opens_sentence => Pos::Name,
                c if c.is_alphabetic() => Pos::Noun,
                _ => Pos::Symbol,
            };
            tokens.push(Token { start, surface, base, pos });
        }
        start += length;
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let end = text.find(|c: char| !c.is_alphanumeric() && !is_accent(c)).unwrap_or(text.len());
    // The n of "isn't" belongs to the negation.
    let negated = end > 1 && text[..end].ends_with(['n', 'N']) && clitic(&text[end - 1..]).is_some();
    end - usize::from(negated)
}

/// The length and full form of the clitic that `text` starts with.
fn clitic(text: &str) -> Option<(usize, &'static str)> {
    const CLITICS: [(&str, &str); 6] =
        [("s", "'s"), ("re", "are"), ("ve", "have"), ("ll", "will"), ("d", "would"), ("m", "am")];
    let after_n = text.strip_prefix(['n', 'N']);
    let rest = after_n.unwrap_or(text).strip_prefix(['\'', '’'])?;
    let letters = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
    let known: &[(&str, &str)] = if after_n.is_some() { &[("t", "not")] } else { &CLITICS };
    let (_, base) = known.iter().find(|(short, _)| short.eq_ignore_ascii_case(letters))?;
    Some((text.len() - rest.len() + letters.len(), base))
}

#[rustfmt::skip]
pub fn is_function_word(word: &str) -> bool {
    matches!(
        word,
        "a" | "an" | "the" | "of" | "in" | "on" | "at" | "to" | "for" | "from" | "by" | "with" | "as" | "is" | "are"
        | "was" | "were" | "be" | "been" | "being" | "am" | "it" | "its" | "this" | "that" | "these" | "those"
        | "there" | "and" | "or" | "but" | "if" | "so" | "not" | "no" | "do" | "does" | "did" | "has" | "have"
        | "had" | "will" | "would" | "can" | "could" | "i" | "you" | "he" | "she" | "we" | "they" | "my" | "your"
        | "his" | "her" | "our" | "their" | "me" | "him" | "them" | "us" | "who" | "which" | "what" | "when"
        | "than" | "then"
    )
}

#[rustfmt::skip]
pub fn is_number_word(word: &str) -> bool {
    matches!(
        word,
        "one" | "two" | "three" | "four" | "five" | "six" | "seven" | "eight" | "nine" | "ten" | "eleven" | "twelve"
        | "fifteen" | "twenty" | "thirty" | "forty" | "fifty" | "sixty" | "seventy" | "eighty" | "ninety" | "half"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_clitics_are_tokens_of_their_own() {
        let bases: Vec<_> = tokenize("I can’t, it's O'Neil's 3rd").into_iter().map(|token| token.base).collect();
        assert_eq!(bases, ["i", "ca", "not", ",", "it", "'s", "o", "'", "neil", "'s", "3rd"]);
    }
}
