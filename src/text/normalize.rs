use unicode_normalization::UnicodeNormalization;

use super::Script;
use super::inflect::match_case;
use crate::error::{Error, Quantity, Result};
use crate::limits;

/// # Errors
/// If the text is over the limit.
pub fn check_length(text: &str) -> Result<()> {
    Quantity::TextChars.at_most(text.chars().take(limits::TEXT_CHARS + 1).count(), limits::TEXT_CHARS)
}

/// The form of a text that gets scored: NFKC, straight quotes, single spaces, no final full stop, no shouting.
///
/// # Errors
/// If the text is empty, too long or damaged.
pub fn normalize(text: &str) -> Result<String> {
    // These pick a kanji's glyph, never its meaning.
    let is_selector = |c: char| ('\u{e0100}'..='\u{e01ef}').contains(&c);
    let clean = if text.contains(is_selector) { tidy(&text.replace(is_selector, ""))? } else { tidy(text)? };
    let is_latin = || clean.chars().all(|c| matches!(Script::of(c), Script::Latin | Script::NotALetter));
    Ok(if is_shouted(&clean) && is_latin() { match_case(&clean.to_lowercase(), "Xx") } else { clean })
}

/// [`normalize`] as feature version 1 had it, which its models still need.
///
/// # Errors
/// As for [`normalize`].
pub fn normalize_as_first(text: &str) -> Result<String> {
    let mut clean = tidy(text)?;
    if is_shouted(&clean) && clean.is_ascii() {
        clean[1..].make_ascii_lowercase();
    }
    Ok(clean)
}

fn tidy(text: &str) -> Result<String> {
    check_length(text)?;
    let mut clean = String::with_capacity(text.len());
    let mut push = |c: char| match c {
        '‘' | '’' => clean.push('\''),
        '“' | '”' => clean.push('"'),
        c if c.is_whitespace() && (clean.is_empty() || clean.ends_with(' ')) => {}
        c if c.is_whitespace() => clean.push(' '),
        c if c.is_control() => {}
        c => clean.push(c),
    };
    if text.is_ascii() {
        text.chars().for_each(&mut push);
    } else {
        text.chars().filter(|&c| !is_invisible(c)).map(combining_voice_mark).nfkc().for_each(&mut push);
    }
    clean.truncate(clean.trim_end_matches([' ', '.', '。']).len());
    if clean.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::DamagedText);
    }
    if clean.is_empty() { Err(Error::EmptyText) } else { Ok(clean) }
}

/// Whether this is a sentence all in capitals, in which every word would pass for a name.
fn is_shouted(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.matches(' ').count() >= 2
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// NFKC would turn the free-standing marks into a space and a mark, leaving the kana unvoiced.
pub(crate) fn combining_voice_mark(c: char) -> char {
    match c {
        '゛' => '\u{3099}',
        '゜' => '\u{309a}',
        c => c,
    }
}

/// The form in which names and labels are compared: width, case and outer spaces do not count.
pub fn fold(name: &str) -> String {
    name.nfkc().collect::<String>().trim().to_lowercase()
}
