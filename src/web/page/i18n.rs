//! The interface's language. Each phrase is written in both, side by side, where it is used.

use std::cell::Cell;

use gloo::utils::{document, document_element, window};

use crate::text::Lang;

const STORAGE_KEY: &str = "hee-interface";

thread_local!(static CURRENT: Cell<Lang> = const { Cell::new(Lang::En) });

pub fn current() -> Lang {
    CURRENT.get()
}

pub fn t<T>(english: T, japanese: T) -> T {
    if current() == Lang::Ja { japanese } else { english }
}

/// `format!` in the current language.
macro_rules! say {
    ($english:literal, $japanese:literal $(, $($arguments:tt)*)?) => {
        match $crate::web::page::i18n::current() {
            $crate::text::Lang::En => format!($english $(, $($arguments)*)?),
            $crate::text::Lang::Ja => format!($japanese $(, $($arguments)*)?),
        }
    };
}

pub fn name_of(lang: Lang) -> &'static str {
    if lang == Lang::Ja { t("Japanese", "日本語") } else { t("English", "英語") }
}

/// The visitor's earlier choice, or else the first of the browser's languages that Hee speaks.
pub fn preferred() -> Lang {
    let chosen = window().local_storage().ok().flatten().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    let mut tags =
        chosen.into_iter().chain(window().navigator().languages().into_iter().filter_map(|tag| tag.as_string()));
    tags.find_map(|tag| Lang::ALL.into_iter().find(|lang| tag.split('-').next() == Some(lang.code())))
        .unwrap_or(Lang::En)
}

pub fn apply(lang: Lang) {
    CURRENT.set(lang);
    let _ = document_element().set_attribute("lang", lang.code());
    document().set_title(t("Hee: how surprising is your trivia?", "Hee：あなたのトリビアは何へぇ？"));
}

pub fn remember(lang: Lang) {
    window().local_storage().ok().flatten().map(|storage| storage.set_item(STORAGE_KEY, lang.code()));
}
