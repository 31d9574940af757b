//! Share links: `#t=<percent-encoded text>`.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::error::{Error, Result};

pub fn fragment(text: &str) -> String {
    format!("#t={}", utf8_percent_encode(text, NON_ALPHANUMERIC))
}

/// The text that a URL fragment shares, if it is a share link.
///
/// # Errors
/// If the percent-encoding is broken.
pub fn shared_text(fragment: &str) -> Result<Option<String>> {
    let Some(encoded) = fragment.strip_prefix("#t=") else { return Ok(None) };
    let is_escape = |after: &str| after.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
    match percent_decode_str(encoded).decode_utf8() {
        Ok(text) if encoded.split('%').skip(1).all(is_escape) => Ok(Some(text.into_owned())),
        _ => Err(Error::DamagedLink),
    }
}
