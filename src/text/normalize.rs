use unicode_normalization::UnicodeNormalization;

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
    if is_shouted(&clean) {
        clean[1..].make_ascii_lowercase();
    }
    if clean.is_empty() { Err(Error::EmptyText) } else { Ok(clean) }
}

/// Whether this is an English sentence all in capitals, in which every word would pass for a name.
fn is_shouted(text: &str) -> bool {
    text.is_ascii() && text.matches(' ').count() >= 2 && !text.contains(char::is_lowercase)
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// NFKC would turn the free-standing marks into a space and a mark, leaving the kana unvoiced.
fn combining_voice_mark(c: char) -> char {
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
