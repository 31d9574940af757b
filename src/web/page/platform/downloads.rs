//! Fetches each file once, with progress. A file is cached only after a worker has accepted it.

use std::cell::RefCell;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CacheQueryOptions, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, Response};
use yew::Callback;

use super::{settled, site, within};
use crate::error::{Error, Result};
use crate::limits;
use crate::web::assets::Asset;
use crate::web::protocol::Bytes;

const LIST_PATH: &str = "data/trivia-ja.csv";
/// A connection that sends nothing for this long counts as broken.
const STALL_MILLISECONDS: u32 = 30_000;

type Download = Shared<LocalBoxFuture<'static, Result<Bytes>>>;

#[derive(Default)]
struct State {
    started: Vec<(String, Download)>,
    /// These must skip the browser's HTTP cache, which may hold the bad copy.
    rejected: Vec<String>,
    /// Bytes received and expected, over the packs being fetched. `Content-Length` would be the compressed size.
    meter: (usize, usize),
    running: usize,
    on_progress: Callback<Option<f32>>,
}

thread_local!(static STATE: RefCell<State> = RefCell::default());

/// `listener` hears the share downloaded, or `None` when nothing is under way.
pub fn watch(listener: Callback<Option<f32>>) {
    STATE.with_borrow_mut(|state| state.on_progress = listener);
}

fn meter(received: usize, expected: usize, running: isize) {
    let (listener, share) = STATE.with_borrow_mut(|state| {
        state.running = state.running.saturating_add_signed(running);
        state.meter = if state.running == 0 { (0, 0) } else { (state.meter.0 + received, state.meter.1 + expected) };
        let (received, expected) = state.meter;
        (state.on_progress.clone(), (expected > 0).then(|| (received as f32 / expected as f32).min(1.0)))
    });
    listener.emit(share);
}

pub fn url(asset: Asset) -> String {
    asset.shipped().map_or(LIST_PATH.to_owned(), |pack| format!("{}?v={:08x}", pack.path, pack.fingerprint))
}

pub fn asset(asset: Asset) -> Download {
    start(&url(asset), asset.shipped().map(|pack| pack.size))
}

pub fn is_started(asset: Asset) -> bool {
    STATE.with_borrow(|state| state.started.iter().any(|(other, _)| *other == url(asset)))
}

/// Starts at once, whether or not it is awaited. Only files of known `size` show in the progress bar.
pub fn start(url: &str, size: Option<usize>) -> Download {
    let known = STATE.with_borrow(|state| state.started.iter().find(|(other, _)| other == url).cloned());
    known.map(|(_, download)| download).unwrap_or_else(|| {
        let download = load(url.to_owned(), size).boxed_local().shared();
        STATE.with_borrow_mut(|state| state.started.push((url.to_owned(), download.clone())));
        spawn_local(download.clone().map(drop));
        download
    })
}

async fn cached(url: &str) -> Option<Response> {
    settled(site::cache().await?.match_with_str(url)).await.ok()
}

/// Whether the show's list can be had without asking another host.
pub async fn has_list() -> bool {
    site::has_list() || is_started(Asset::List) || cached(LIST_PATH).await.is_some()
}

/// Keeps the list that was downloaded from its source, as if the site had it.
pub fn adopt_list(csv: Bytes) {
    keep(LIST_PATH, &csv);
    let ready = std::future::ready(Ok(csv)).boxed_local().shared();
    STATE.with_borrow_mut(|state| state.started.insert(0, (LIST_PATH.to_owned(), ready)));
}

async fn load(url: String, size: Option<usize>) -> Result<Bytes> {
    let was_rejected = STATE.with_borrow(|state| state.rejected.contains(&url));
    if !was_rejected
        && let Some(response) = cached(&url).await
        && let Some(bytes) = read(&response, |_| ()).await
    {
        return Ok(Rc::new(bytes.into()));
    }
    meter(0, size.unwrap_or(0), 1);
    let response = site::fetch(&url, if was_rejected { RequestCache::Reload } else { RequestCache::Default }).await;
    let bytes = match response.as_ref().filter(|response| response.ok()) {
        Some(response) => read(response, |received| meter(size.map_or(0, |_| received), 0, 0)).await,
        None => None,
    };
    meter(0, 0, -1);
    bytes.map(|bytes| Rc::new(bytes.into())).ok_or_else(|| {
        reject(&url);
        let name = url.rsplit('/').next().and_then(|name| name.split('?').next()).unwrap_or_default();
        let status =
            response.filter(|response| !response.ok()).map(|response| format!(" (HTTP {})", response.status()));
        Error::Download(name.to_owned() + &status.unwrap_or_default())
    })
}

async fn read(response: &Response, on_bytes: impl Fn(usize)) -> Option<Vec<u8>> {
    let reader: ReadableStreamDefaultReader = response.body()?.get_reader().unchecked_into();
    let mut bytes = Vec::new();
    while bytes.len() < limits::PACK_BYTES as usize {
        let chunk: ReadableStreamReadResult =
            within(STALL_MILLISECONDS, JsFuture::from(reader.read())).await?.ok()?.unchecked_into();
        if chunk.get_done() == Some(true) {
            return Some(bytes);
        }
        let chunk = Uint8Array::new(&chunk.get_value()).to_vec();
        on_bytes(chunk.len());
        bytes.extend(chunk);
    }
    None
}

/// Forgets a bad copy, so that a retry fetches it afresh.
pub fn reject(url: &str) {
    STATE.with_borrow_mut(|state| {
        state.started.retain(|(other, _)| other != url);
        state.rejected.push(url.to_owned());
    });
}

/// Stores a good copy for offline use, in place of any other version.
pub fn keep(url: &str, bytes: &Bytes) {
    let (url, bytes) = (url.to_owned(), Rc::clone(bytes));
    let store = async move {
        let was_rejected = STATE.with_borrow(|state| state.rejected.contains(&url));
        if was_rejected || cached(&url).await.is_none() {
            let (cache, any_version) = (site::cache().await?, CacheQueryOptions::new());
            any_version.set_ignore_search(true);
            JsFuture::from(cache.delete_with_str_and_options(&url, &any_version)).await.ok()?;
            let response = Response::new_with_opt_buffer_source(Some(&Uint8Array::from(&bytes[..]))).ok()?;
            JsFuture::from(cache.put_with_str(&url, &response)).await.ok()?;
        }
        Some(())
    };
    spawn_local(store.map(drop));
}

/// Stores a script that the browser has already run.
pub fn keep_script(url: String) {
    let store = async move {
        let response = site::fetch(&url, RequestCache::ForceCache).await.filter(Response::ok)?;
        JsFuture::from(site::cache().await?.put_with_str(&url, &response)).await.ok()
    };
    spawn_local(store.map(drop));
}
