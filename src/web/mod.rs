//! The page and its two workers, which share nothing but the protocol.

mod assets;
mod protocol;

pub mod page;
pub mod workers;
