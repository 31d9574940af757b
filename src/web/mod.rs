//! Four programs: the page, the workshop that it loads for the data tools, and two workers.

mod assets;
mod failure;
mod parcel;
mod protocol;
mod ranking;

#[macro_use]
mod ui;

pub mod page;
pub mod workers;
pub mod workshop;
