//! The deployment that this page came from, and its offline cache. `static/app/start.js` fills in the page's own files.

use gloo::utils::{document, window};
use web_sys::{Cache, RequestCache, RequestInit, Response};

use super::{settled, within};
use crate::web::failure::Failure;

fn setting(name: &str) -> Option<String> {
    document().query_selector(&format!("meta[name={name}]")).ok()??.get_attribute("content")
}

/// The folder of this build's code, such as `app-1a2b3c4d/`.
pub fn app_folder() -> String {
    setting("hee-app").unwrap_or_default()
}

/// Whether the site was built with a copy of the show's list.
pub fn has_list() -> bool {
    setting("hee-list").is_some_and(|value| value == "yes")
}

pub async fn fetch(url: &str, cache: RequestCache) -> Option<Response> {
    let options = RequestInit::new();
    options.set_cache(cache);
    within(30_000, settled(window().fetch_with_str_and_init(url, &options))).await?.ok()
}

/// If the server now has another build, this one's files may be gone, and that is the real cause of a failed download.
pub async fn blame_update(failure: Failure) -> Failure {
    let check = async {
        let response = fetch("./", RequestCache::NoCache).await.filter(Response::ok)?;
        let page = settled::<js_sys::JsString>(response.text().ok()?).await.ok()?;
        Some(page.includes("hee-app", 0) && !page.includes(&app_folder(), 0))
    };
    if within(3_000, check).await.flatten() == Some(true) { Failure::Updated } else { failure }
}

/// `None` where the browser has no cache to offer, as on plain HTTP.
pub async fn cache() -> Option<Cache> {
    let caches = window().caches().ok().filter(|caches| !caches.is_undefined())?;
    let path = window().location().pathname().ok()?;
    let folder = &path[..=path.rfind('/')?];
    within(2_000, settled(caches.open(&format!("hee:{folder}")))).await?.ok()
}
