//! Share links: `#t=` shows a text's score, and `#c=` first asks for the reader's own. The text is percent-encoded.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The fragment that opens the daily game.
pub const DAILY: &str = "#daily";

/// The fragment is a share link whose percent-encoding is broken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamagedLink;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub text: String,
    pub is_challenge: bool,
}

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

pub fn fragment(text: &str) -> String {
    format!("#t={}", encode(text))
}

pub fn challenge_fragment(text: &str) -> String {
    format!("#c={}", encode(text))
}

/// What a URL fragment shares, if it is a share link.
///
/// # Errors
/// If the percent-encoding is broken.
pub fn parse(fragment: &str) -> Result<Option<Link>, DamagedLink> {
    let Some((kind @ ("#t" | "#c"), encoded)) = fragment.split_once('=') else { return Ok(None) };
    let is_escape = |after: &str| after.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
    match percent_decode_str(encoded).decode_utf8() {
        Ok(text) if encoded.split('%').skip(1).all(is_escape) => {
            Ok(Some(Link { text: text.into_owned(), is_challenge: kind == "#c" }))
        }
        _ => Err(DamagedLink),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_links_are_told_from_other_fragments() {
        assert_eq!(parse("#t=a%20%E3%81%82+"), Ok(Some(Link { text: "a あ+".to_owned(), is_challenge: false })));
        assert_eq!(parse(&challenge_fragment("a=b")), Ok(Some(Link { text: "a=b".to_owned(), is_challenge: true })));
        assert_eq!(parse("#top"), Ok(None));
        for broken in ["#t=%", "#c=%E3%81", "#t=100%zz"] {
            assert_eq!(parse(broken), Err(DamagedLink));
        }
    }
}
