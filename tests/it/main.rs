//! The one test binary. Tests in `page` need `dist/` and a browser, and those in a `with_data` module need the folder
//! `HEE_DATA`; both kinds are ignored unless `scripts/test` runs them.
#![cfg(not(target_arch = "wasm32"))]

mod accuracy;
mod augmenting;
mod classifying;
#[path = "../../tools/pack_compiler/corpus.rs"]
mod corpus;
#[path = "../../tools/pack_compiler/deck.rs"]
mod deck;
mod fetching;
mod formats;
mod layers;
mod learning;
mod limits;
mod outputs;
mod oversampling;
mod page;
mod properties;
mod scales;
mod scoring;
mod support;
mod tables;
mod vector_files;
mod workbooks;
