//! The show's list: its pinned copy, Hee-AI's scraper, and the aired trivia most like a text.

pub mod aired;
pub mod daily;
pub mod similar;
#[cfg(feature = "cli")]
pub mod wikipedia;
