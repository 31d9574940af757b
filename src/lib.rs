//! Hee scores trivia like the panel of Trivia no Izumi, learns models of users' own scores, and augments text with
//! synonyms, in Japanese and English. [`Engine`] does all of it:
//!
//! ```
//! let engine = hee::Engine::embedded();
//! let fact = engine.score("Wombat poop is cube-shaped")?;
//! let chat = engine.score("今日は早く帰ります")?;
//! assert!(fact.hee > chat.hee && chat.lang == hee::Lang::Ja);
//! # Ok::<(), hee::Error>(())
//! ```
//!
//! With `default-features = false` this is a library alone. The `cli` feature adds the command, and `web` the page.
//! `docs/code-map.md` explains the layers; each imports only from those before it.

mod lang;

mod catalog;

pub mod error;
pub mod limits;
pub mod settings;
pub mod work;

pub mod link;
pub mod text;

pub mod pack;

pub mod fit;

pub mod words;

pub mod table;

pub mod score;

pub mod show;

pub mod augment;

pub mod learn;

pub mod engine;

#[cfg(any(feature = "cli", all(feature = "web", target_arch = "wasm32")))]
#[macro_use]
mod wording;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub mod web;

pub use catalog::Pack;
pub use engine::Engine;
pub use error::{Error, Result};
pub use lang::Lang;
pub use score::{Answer, Model, Score, Trained};
