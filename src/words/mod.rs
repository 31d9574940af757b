//! Quantized vectors, neighbours, vector file formats.

mod lexicon;
mod neighbours;
mod vectors;

#[cfg(not(target_arch = "wasm32"))]
pub mod build;
#[cfg(not(target_arch = "wasm32"))]
pub mod nearest;
#[cfg(not(target_arch = "wasm32"))]
pub mod vector_file;

pub use lexicon::{Dictionary, Language, Lexicon, LexiconId};
pub use neighbours::Neighbours;
pub use vectors::{DIMENSIONS, UNKNOWN_RARITY, Vector, Vectors, Word, cosine};
