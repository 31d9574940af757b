//! The page's end of a worker: starts it on first use, feeds it what it lacks, and replaces it if it dies.

use std::cell::RefCell;

use futures::channel::oneshot;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::{downloads, site};
use crate::error::{Error, Result};
use crate::pack;
use crate::web::assets::Asset;
use crate::web::protocol::{Call, FromWorker, Refusal, Supply, ToWorker};
use crate::work::Progress;

/// Jobs that can be cancelled each get a worker of their own.
#[derive(Clone, Copy, PartialEq)]
pub enum Client {
    Infer,
    Tables,
    Learn,
    RateFile,
    Oversample,
    Compare,
}

type Answer = std::result::Result<ByteBuf, Refusal>;

struct Pending {
    id: u32,
    answer: oneshot::Sender<Answer>,
    on_progress: Callback<Progress>,
}

struct Running {
    worker: Worker,
    /// Messages held back until the worker says that it is ready.
    queue: Option<Vec<Uint8Array>>,
    pending: Vec<Pending>,
    last_id: u32,
    /// A worker that the browser kills raises no event; only its silence shows.
    watchdog: Option<Timeout>,
    _listeners: [EventListener; 2],
}

thread_local!(static RUNNING: RefCell<[Option<Running>; 6]> = RefCell::default());

impl Client {
    pub async fn ask<C: Call>(self, call: &C) -> Result<C::Reply> {
        self.ask_watching(call, Callback::noop()).await
    }

    pub async fn ask_watching<C: Call>(self, call: &C, on_progress: Callback<Progress>) -> Result<C::Reply> {
        pack::decode(&self.exchange(C::NAME, pack::encode(call), on_progress).await?)
    }

    /// Stops the worker at once. What was asked of it fails with [`Error::Cancelled`].
    pub fn cancel(self) {
        self.stop(&Error::Cancelled);
    }

    async fn exchange(self, name: &str, request: Vec<u8>, on_progress: Callback<Progress>) -> Result<ByteBuf> {
        let error = loop {
            let failure = match self.send(name, request.clone(), on_progress.clone()).await {
                Ok(reply) => return Ok(reply),
                Err(Refusal::Needs(assets)) => self.supply(&assets).await.err(),
                Err(Refusal::Failed(error @ (Error::WorkerStopped | Error::Download(_)))) => Some(error),
                Err(Refusal::Failed(error)) => return Err(error),
            };
            if let Some(error) = failure {
                break error;
            }
        };
        Err(if error != Error::Cancelled && site::is_outdated().await { Error::Updated } else { error })
    }

    async fn supply(self, assets: &[Asset]) -> Result<()> {
        let started: Vec<_> = assets.iter().map(|&asset| (asset, downloads::asset(asset))).collect();
        for (asset, download) in started {
            let (call, url) = (Supply { asset, bytes: download.await? }, downloads::url(asset));
            // Otherwise a job cancelled during the download would start a new worker and go on.
            self.with(|_| ()).ok_or(Error::Cancelled)?;
            match self.send(Supply::NAME, pack::encode(&call), Callback::noop()).await {
                Err(Refusal::Failed(error @ (Error::Cancelled | Error::WorkerStopped))) => return Err(error),
                Err(_) => {
                    downloads::reject(&url);
                    return Err(Error::DamagedDownload);
                }
                Ok(_) => downloads::keep(&url, &call.bytes),
            }
        }
        Ok(())
    }

    async fn send(self, name: &str, request: Vec<u8>, on_progress: Callback<Progress>) -> Answer {
        if self.with(|_| ()).is_none() {
            self.start().ok_or(Error::WorkerStopped)?;
        }
        let (answer, answered) = oneshot::channel();
        self.with(|running| {
            running.last_id += 1;
            let message = ToWorker { id: running.last_id, call: name.to_owned(), request: request.into() };
            let message = Uint8Array::from(&pack::encode(&message)[..]);
            running.pending.push(Pending { id: running.last_id, answer, on_progress });
            match &mut running.queue {
                Some(queue) => queue.push(message),
                None => post(&running.worker, &message),
            }
            if running.watchdog.is_none() {
                self.rewind_watchdog(running);
            }
        });
        answered.await.unwrap_or(Err(Error::WorkerStopped.into()))
    }

    fn with<T>(self, change: impl FnOnce(&mut Running) -> T) -> Option<T> {
        RUNNING.with_borrow_mut(|all| all[self as usize].as_mut().map(change))
    }

    /// The shim, the bindings and the code.
    fn files(self) -> [String; 3] {
        let (folder, name) = (site::app_folder(), if self == Self::Infer { "infer" } else { "learn" });
        [format!("{folder}worker.js"), format!("{folder}{name}.js"), format!("{folder}{name}_bg.wasm")]
    }

    fn start(self) -> Option<()> {
        let ([shim, bindings, code], options) = (self.files(), WorkerOptions::new());
        options.set_type(WorkerType::Module);
        options.set_name(bindings.rsplit('/').next()?);
        let worker = Worker::new_with_options(&shim, &options).ok()?;
        let on_message = EventListener::new(&worker, "message", move |event| {
            let bytes = Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec();
            pack::decode(&bytes).map_or_else(|_| self.stop(&Error::WorkerStopped), |message| self.receive(message));
        });
        let on_error = EventListener::new(&worker, "error", move |_| self.stop(&Error::WorkerStopped));
        let _listeners = [on_message, on_error];
        let running = Running {
            worker: worker.clone(),
            queue: Some(Vec::new()),
            pending: Vec::new(),
            last_id: 0,
            watchdog: None,
            _listeners,
        };
        RUNNING.with_borrow_mut(|all| all[self as usize] = Some(running));
        let download = downloads::start(&code, None);
        spawn_local(async move {
            match download.await {
                Ok(code) => post(&worker, &Uint8Array::from(&code[..])),
                Err(error) => self.stop(&error),
            }
        });
        Some(())
    }

    fn receive(self, message: FromWorker) {
        match message {
            FromWorker::Ready => {
                self.with(|running| running.queue.take().iter().flatten().for_each(|held| post(&running.worker, held)));
                let [shim, bindings, code] = self.files();
                [shim, bindings].into_iter().for_each(downloads::keep_script);
                spawn_local(async move {
                    downloads::start(&code, None).await.iter().for_each(|bytes| downloads::keep(&code, bytes))
                });
            }
            FromWorker::Progress(id, progress) => {
                let listener =
                    |running: &mut Running| Some(running.pending.iter().find(|p| p.id == id)?.on_progress.clone());
                self.with(listener).flatten().inspect(|listener| listener.emit(progress));
            }
            FromWorker::Answer(id, answer) => {
                let asker = self.with(|running| running.pending.extract_if(.., |pending| pending.id == id).next());
                asker.flatten().map(|asker| asker.answer.send(answer));
            }
        }
        self.with(|running| self.rewind_watchdog(running));
    }

    fn rewind_watchdog(self, running: &mut Running) {
        let patience = if self == Self::Infer { 15_000 } else { 180_000 };
        let is_working = running.queue.is_none() && !running.pending.is_empty();
        running.watchdog = is_working.then(|| Timeout::new(patience, move || self.stop(&Error::WorkerStopped)));
    }

    fn stop(self, why: &Error) {
        let Some(running) = RUNNING.with_borrow_mut(|all| all[self as usize].take()) else { return };
        running.worker.terminate();
        if running.queue.is_some() && *why != Error::Cancelled {
            downloads::reject(&self.files()[2]);
        }
        for pending in running.pending {
            let _ = pending.answer.send(Err(why.clone().into()));
        }
    }
}

fn post(worker: &Worker, bytes: &Uint8Array) {
    // This fails only for a worker that is gone, which the watchdog notices.
    let _ = worker.post_message_with_transfer(bytes, &Array::of1(&bytes.buffer()));
}
