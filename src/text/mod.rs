//! Normalise, pick the language, tokenise with byte offsets, inflect.

pub mod conjugate;
pub mod decoration;
pub mod english;
pub mod foreign;
pub mod inflect;
pub mod japanese;
mod normalize;
mod script;
mod token;
mod word_list;

pub use crate::lang::Lang;
pub(crate) use normalize::combining_voice_mark;
pub use normalize::{check_length, fold, normalize, normalize_as_first};
pub use script::{Script, quoted_spans};
pub use token::{Pos, Token};
pub use word_list::WordList;

/// A hash that is the same on every platform and in every release, so models may store it.
pub fn hash(text: &str) -> u32 {
    twox_hash::XxHash32::oneshot(0, text.as_bytes())
}
