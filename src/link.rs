//! Share links: `#t=<percent-encoded text>`.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The fragment is a share link whose percent-encoding is broken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamagedLink;

pub fn fragment(text: &str) -> String {
    format!("#t={}", utf8_percent_encode(text, NON_ALPHANUMERIC))
}

/// The text that a URL fragment shares, if it is a share link.
///
/// # Errors
/// If the percent-encoding is broken.
pub fn shared_text(fragment: &str) -> Result<Option<String>, DamagedLink> {
    let Some(encoded) = fragment.strip_prefix("#t=") else { return Ok(None) };
    let is_escape = |after: &str| after.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
    match percent_decode_str(encoded).decode_utf8() {
        Ok(text) if encoded.split('%').skip(1).all(is_escape) => Ok(Some(text.into_owned())),
        _ => Err(DamagedLink),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_links_are_told_from_other_fragments() {
        assert_eq!(shared_text("#t=a%20%E3%81%82+"), Ok(Some("a あ+".to_owned())));
        assert_eq!(shared_text("#top"), Ok(None));
        for broken in ["#t=%", "#t=%E3%81", "#t=100%zz"] {
            assert_eq!(shared_text(broken), Err(DamagedLink));
        }
    }
}
