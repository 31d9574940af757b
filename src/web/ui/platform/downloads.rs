//! Fetches each file once, with progress. A file is cached only after a worker has accepted it.

use std::cell::RefCell;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CacheQueryOptions, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, Response};
use yew::Callback;

use super::{settled, site, within};
use crate::web::assets::{self, shipped};
use crate::web::failure::{Failure, Need, Result};
use crate::web::parcel::Data;
use crate::{Lang, Pack, limits};

pub const LIST_PATH: &str = "data/trivia-ja.csv";
/// A connection that sends nothing for this long counts as broken.
const STALL_MILLISECONDS: u32 = 30_000;

type Download = Shared<LocalBoxFuture<'static, Result<Data>>>;

#[derive(Default)]
struct State {
    started: Vec<(String, Download)>,
    /// These must skip the browser's HTTP cache, which may hold the bad copy.
    rejected: Vec<String>,
    kept: Vec<u64>,
    /// Bytes received and expected, over the packs being fetched. `Content-Length` would be the compressed size.
    meter: (usize, usize),
    running: usize,
    /// No one is waiting for what is fetched ahead, so it shows no progress.
    is_ahead: bool,
    on_progress: Callback<Option<f32>>,
}

thread_local!(static STATE: RefCell<State> = RefCell::default());

/// `listener` hears the share downloaded, or `None` when nothing is under way.
pub fn watch(listener: Callback<Option<f32>>) {
    STATE.with_borrow_mut(|state| state.on_progress = listener);
}

pub fn set_ahead(is_ahead: bool) {
    STATE.with_borrow_mut(|state| state.is_ahead = is_ahead);
    meter(0, 0, 0);
}

fn meter(received: usize, expected: usize, running: isize) {
    let (listener, share) = STATE.with_borrow_mut(|state| {
        state.running = state.running.saturating_add_signed(running);
        state.meter = if state.running == 0 { (0, 0) } else { (state.meter.0 + received, state.meter.1 + expected) };
        let (received, expected) = state.meter;
        (
            state.on_progress.clone(),
            (expected > 0 && !state.is_ahead).then(|| (received as f32 / expected as f32).min(1.0)),
        )
    });
    listener.emit(share);
}

pub fn pack(pack: Pack) -> Download {
    let need = match pack {
        Pack::Dictionary => Need::Scoring(Some(Lang::Ja)),
        Pack::Vectors(lang) | Pack::Model(lang) => Need::Scoring(Some(lang)),
        Pack::Synonyms(lang) => Need::Synonyms(lang),
    };
    start_sized(&assets::address(pack), need, Some(shipped(pack).size))
}

pub fn is_started(url: &str) -> bool {
    STATE.with_borrow(|state| state.started.iter().any(|(other, _)| other == url))
}

pub fn worker_shim() -> String {
    site::app_folder() + "worker.js"
}

/// A WebAssembly program of Hee's, by name.
#[derive(Clone, Copy)]
pub struct Program(pub &'static str);

impl Program {
    fn code(self) -> String {
        format!("{}{}_bg.wasm", site::app_folder(), self.0)
    }

    pub fn download(self) -> Download {
        start(&self.code(), self.need())
    }

    pub fn need(self) -> Need {
        if self.0 == "infer" { Need::Scoring(None) } else { Need::Tools }
    }

    pub fn reject(self) {
        reject(&self.code());
    }

    /// Once it has started.
    pub fn keep(self) {
        keep_script(format!("{}{}.js", site::app_folder(), self.0));
        spawn_local(async move {
            if let Ok(code) = self.download().await {
                keep(&self.code(), &code);
            }
        });
    }
}

/// Starts at once, whether or not it is awaited.
pub fn start(url: &str, need: Need) -> Download {
    start_sized(url, need, None)
}

/// Only files of known `size` show in the progress bar.
fn start_sized(url: &str, need: Need, size: Option<usize>) -> Download {
    let known = STATE.with_borrow(|state| state.started.iter().find(|(other, _)| other == url).cloned());
    known.map(|(_, download)| download).unwrap_or_else(|| {
        let download = load(url.to_owned(), need, size).boxed_local().shared();
        STATE.with_borrow_mut(|state| state.started.push((url.to_owned(), download.clone())));
        spawn_local(download.clone().map(drop));
        download
    })
}

async fn cached(url: &str) -> Option<Response> {
    settled(site::cache().await?.match_with_str(url)).await.ok()
}

/// The copy that [`keep`] stored, on this visit or an earlier one.
pub async fn kept(url: &str) -> Option<Data> {
    settled::<web_sys::Blob>(cached(url).await?.blob().ok()?).await.ok().map(Data::from)
}

/// Whether the show's list can be had without asking another host.
pub async fn has_list() -> bool {
    site::has_list() || is_started(LIST_PATH) || cached(LIST_PATH).await.is_some()
}

/// Keeps the list that was downloaded from its source, as if the site had it.
pub fn adopt_list(csv: Data) {
    keep(LIST_PATH, &csv);
    let ready = std::future::ready(Ok(csv)).boxed_local().shared();
    STATE.with_borrow_mut(|state| state.started.insert(0, (LIST_PATH.to_owned(), ready)));
}

async fn load(url: String, need: Need, size: Option<usize>) -> Result<Data> {
    let was_rejected = STATE.with_borrow(|state| state.rejected.contains(&url));
    if !was_rejected && let Some(copy) = kept(&url).await {
        return Ok(copy);
    }
    meter(0, size.unwrap_or(0), 1);
    let response = site::fetch(&url, if was_rejected { RequestCache::Reload } else { RequestCache::Default }).await;
    let bytes = match response.as_ref().filter(|response| response.ok()) {
        Some(response) => read(response, |received| meter(size.map_or(0, |_| received), 0, 0)).await,
        None => None,
    };
    meter(0, 0, -1);
    bytes.ok_or_else(|| {
        reject(&url);
        match response {
            Some(response) if !response.ok() => Failure::Download(response.status()),
            _ => Failure::Offline(need),
        }
    })
}

async fn read(response: &Response, on_bytes: impl Fn(usize)) -> Option<Data> {
    let reader: ReadableStreamDefaultReader = response.body()?.get_reader().unchecked_into();
    let chunks = Array::new();
    let mut size = 0;
    while size < limits::PACK_BYTES {
        let step: ReadableStreamReadResult =
            within(STALL_MILLISECONDS, JsFuture::from(reader.read())).await?.ok()?.unchecked_into();
        if step.get_done() == Some(true) {
            return Some(Data::of_parts(&chunks));
        }
        let chunk: Uint8Array = step.get_value().unchecked_into();
        on_bytes(chunk.length() as usize);
        size += u64::from(chunk.length());
        chunks.push(&chunk);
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
pub fn keep(url: &str, bytes: &Data) {
    let (url, bytes) = (url.to_owned(), bytes.clone());
    if STATE.with_borrow(|state| state.kept.contains(&bytes.id)) {
        return;
    }
    STATE.with_borrow_mut(|state| state.kept.push(bytes.id));
    let store = async move {
        let was_rejected = STATE.with_borrow(|state| state.rejected.contains(&url));
        if was_rejected || cached(&url).await.is_none() {
            let (cache, any_version) = (site::cache().await?, CacheQueryOptions::new());
            any_version.set_ignore_search(true);
            JsFuture::from(cache.delete_with_str_and_options(&url, &any_version)).await.ok()?;
            let response = Response::new_with_opt_blob(Some(&bytes.blob)).ok()?;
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
