//! The address bar, the clipboard and the share sheet. A text enters the address only through [`publish`].

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

use crate::link::{self, DamagedLink};

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn bare_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

pub fn linked_text() -> Result<Option<String>, DamagedLink> {
    link::shared_text(&fragment())
}

/// Puts the text in the address, and returns that.
pub fn publish(text: &str) -> String {
    let address = bare_address() + &link::fragment(text);
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&address));
    address
}

/// Takes a text that has been edited out of the address.
pub fn withdraw() {
    if !fragment().is_empty() {
        let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&bare_address()));
    }
}

/// Loads the page anew. The draft rides in the history entry, which stays on the device.
pub fn reload_keeping(draft: &str) {
    let _ = history().replace_state(&draft.into(), "");
    let _ = window().location().reload();
}

/// What [`reload_keeping`] kept, once.
pub fn take_draft() -> Option<String> {
    let draft = history().state().ok()?.as_string()?;
    history().replace_state(&JsValue::NULL, "").ok().map(|()| draft)
}

pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn has_share_sheet() -> bool {
    js_sys::Reflect::get(&window().navigator(), &"share".into()).is_ok_and(|share| share.is_function())
}

pub async fn open_share_sheet(text: &str, address: &str) {
    let data = ShareData::new();
    data.set_text(text);
    data.set_url(address);
    // It fails when the visitor closes the sheet, which needs no message.
    let _ = JsFuture::from(window().navigator().share_with_data(&data)).await;
}
