//! The interface's language.

use gloo::utils::{document, document_element, window};

use super::platform;
use crate::text::Lang;

const STORAGE_KEY: &str = "hee-interface";

/// The visitor's earlier choice, or else the first of the browser's languages that Hee speaks.
pub fn preferred() -> Lang {
    let chosen = platform::recall(STORAGE_KEY);
    let mut tags =
        chosen.into_iter().chain(window().navigator().languages().into_iter().filter_map(|tag| tag.as_string()));
    tags.find_map(|tag| Lang::ALL.into_iter().find(|lang| tag.split('-').next() == Some(lang.code())))
        .unwrap_or(Lang::En)
}

pub fn apply(lang: Lang) {
    crate::wording::LANGUAGE.set(lang);
    let _ = document_element().set_attribute("lang", lang.code());
    document().set_title(&say!("Hee: how surprising is your trivia?", "Hee：あなたのトリビアは何へぇ？"));
}

pub fn remember(lang: Lang) {
    platform::remember(STORAGE_KEY, lang.code());
}
