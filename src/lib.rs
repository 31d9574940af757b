//! Hee scores trivia and augments text. `docs/code-map.md` explains the layers; each imports only from those before it.

pub mod error;
pub mod limits;
pub mod work;

pub mod text;

pub mod pack;

pub mod fit;

pub mod table;

pub mod words;

pub mod score;

pub mod augment;

pub mod learn;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(target_arch = "wasm32")]
pub mod web;
