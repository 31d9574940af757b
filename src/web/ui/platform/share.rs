//! The address bar, the clipboard and the share sheet. A text enters the address only through [`publish`].

use gloo::utils::{history, window};
use js_sys::Array;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, ShareData};

use super::property;
use crate::link::{self, DamagedLink, Link};

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Where the page is served from.
pub fn home() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['#', '?']).next().unwrap_or_default().trim_end_matches("index.html").to_owned()
}

pub fn followed_link() -> Result<Option<Link>, DamagedLink> {
    link::parse(&fragment())
}

fn set_address(address: &str) {
    let _ = history().replace_state_with_url(&history().state().unwrap_or_default(), "", Some(address));
}

pub fn publish(text: &str) {
    set_address(&(home() + &link::fragment(text)));
}

/// Takes a text that has been edited out of the address.
pub fn withdraw() {
    if !fragment().is_empty() {
        set_address(&home());
    }
}

pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn has_share_sheet() -> bool {
    property(&window().navigator(), "share").is_function()
}

/// Must be called straight from a click.
pub fn open_share_sheet(text: &str, address: &str, image: Option<&File>) {
    let (navigator, data) = (window().navigator(), ShareData::new());
    data.set_text(text);
    data.set_url(address);
    let with_image = ShareData::new();
    // Many apps drop the `url` beside a file, and keep the text.
    with_image.set_text(&format!("{text}\n{address}"));
    with_image.set_files(&image.into_iter().collect::<Array>());
    let takes_image =
        image.is_some() && property(&navigator, "canShare").is_function() && navigator.can_share_with_data(&with_image);
    let sharing = JsFuture::from(navigator.share_with_data(if takes_image { &with_image } else { &data }));
    // It fails when the visitor closes the sheet, which needs no message.
    wasm_bindgen_futures::spawn_local(async { drop(sharing.await) });
}
