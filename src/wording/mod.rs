//! Sentences for people, shared by the CLI and the page. The core returns only data.
//!
//! [`say!`] is the one way to translate: each phrase is written in both languages, side by side, where it is used.

/// `format!` in the current language, English first.
macro_rules! say {
    ($english:literal, $japanese:literal $(, $($arguments:tt)*)?) => {
        $crate::wording::pick(
            format_args!($english $(, $($arguments)*)?),
            format_args!($japanese $(, $($arguments)*)?),
        )
    };
}

pub mod account;
mod factors;
pub mod numbers;
pub mod reading;
pub mod remedies;

use std::cell::Cell;
use std::fmt;

pub use factors::factor;

use crate::Lang;

thread_local! {
    /// Only the page ever changes this.
    pub static LANGUAGE: Cell<Lang> = const { Cell::new(Lang::En) };
}

#[inline(never)]
pub fn pick(english: fmt::Arguments, japanese: fmt::Arguments) -> String {
    fmt::format(if LANGUAGE.get() == Lang::Ja { japanese } else { english })
}

pub fn language(lang: Lang) -> String {
    match lang {
        Lang::Ja => say!("Japanese", "日本語"),
        Lang::En => say!("English", "英語"),
    }
}
