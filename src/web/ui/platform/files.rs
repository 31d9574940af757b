//! Files in from the visitor's device, and out to it.

use gloo::file::ObjectUrl;
use gloo::timers::callback::Timeout;
use js_sys::{Array, ArrayBuffer};
use wasm_bindgen::JsCast;
use web_sys::{Blob, File, HtmlAnchorElement};

use super::settled;
use crate::error::Quantity;
use crate::limits;
use crate::table::export::Format;
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::Named;

/// Takes a copy, as the file on the disk may be edited afterwards.
pub async fn read(file: &File) -> Result<Named> {
    let name = file.name();
    Quantity::FileBytes
        .at_most(file.size() as u64, limits::FILE_BYTES)
        .map_err(|cause| Failure::Core(cause).in_file(&name))?;
    let buffer: ArrayBuffer = settled(file.array_buffer()).await.map_err(|_| Failure::UnreadableFile(name.clone()))?;
    Ok(Named { name, data: Data::of_parts(&Array::of1(&buffer)) })
}

pub fn save(name: &str, blob: &Blob) {
    // Without a type, some browsers would rename the file after a guess at its content.
    let Ok(blob) = blob.slice_with_f64_and_f64_and_content_type(0.0, blob.size(), "application/octet-stream") else {
        return;
    };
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
    format!("{stem}-{suffix}.{}", format.extension())
}
