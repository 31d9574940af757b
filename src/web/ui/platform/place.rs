//! Where the visitor is, kept in the browser tab's history entry so that Back and reload return there. That never
//! leaves the device.

use gloo::utils::history;
use js_sys::Array;

use crate::web::ui::state::Tab;

#[derive(Default)]
pub struct Place {
    pub tab: Tab,
    /// What is in the box.
    pub text: String,
    pub is_revealed: bool,
}

impl Place {
    pub fn current() -> Self {
        let state = history().state().unwrap_or_default();
        let parts = if Array::is_array(&state) { Array::from(&state) } else { Array::of1(&state) };
        let tab = parts.get(1).as_f64().and_then(|tab| Tab::ALL.get(tab as usize)).copied().unwrap_or_default();
        Self { tab, text: parts.get(0).as_string().unwrap_or_default(), is_revealed: parts.get(2).is_truthy() }
    }

    fn to_js(&self) -> Array {
        Array::of3(&self.text.as_str().into(), &(self.tab as u8).into(), &self.is_revealed.into())
    }
}

/// A browser may refuse if this is done many times a second, and the next keystroke then catches up.
pub fn note_text(text: &str, is_revealed: bool) {
    let _ = history().replace_state(&Place { text: text.to_owned(), is_revealed, ..Place::current() }.to_js(), "");
}

/// Adds an entry, unless Back or Forward has just come to this tab's.
pub fn note_tab(tab: Tab) {
    let place = Place::current();
    if place.tab != tab {
        let _ = history().push_state(&Place { tab, ..place }.to_js(), "");
    }
}
