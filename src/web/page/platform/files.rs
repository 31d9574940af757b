//! Files in from the visitor's device, and out to it.

use std::rc::Rc;

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{File, HtmlAnchorElement};

use super::settled;
use super::store::Named;
use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::table::export::Format;

pub async fn read(file: File) -> Result<Named> {
    let name = file.name();
    Quantity::FileBytes.at_most(file.size() as u64, limits::FILE_BYTES).map_err(|error| error.in_file(&name))?;
    let buffer =
        settled::<js_sys::ArrayBuffer>(file.array_buffer()).await.map_err(|_| Error::NotATable.in_file(&name))?;
    Ok(Named { name, bytes: Rc::new(Uint8Array::new(&buffer).to_vec().into()) })
}

pub fn save(name: &str, bytes: &[u8]) {
    save_blob(name, Blob::new_with_options(bytes, Some("application/octet-stream")));
}

pub fn save_blob(name: &str, blob: Blob) {
    let Ok(link) = gloo::utils::document().create_element("a") else { return };
    let (link, url): (HtmlAnchorElement, _) = (link.unchecked_into(), ObjectUrl::from(blob));
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The browser reads the address some time after the click.
    Timeout::new(60_000, move || drop(url)).forget();
}

/// `reviews.xlsx` becomes `reviews-scored.csv`.
pub fn derived_name(source: &str, suffix: &str, format: Format) -> String {
    let stem = source.rsplit_once('.').map_or(source, |(stem, _)| stem);
    format!("{stem}-{suffix}.{}", if format == Format::JsonLines { "jsonl" } else { "csv" })
}
