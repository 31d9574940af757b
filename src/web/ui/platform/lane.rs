//! A queue of calls and the worker that answers them: started on first use, replaced if it dies, ended when idle.

use std::cell::RefCell;
use std::collections::VecDeque;

use futures::channel::oneshot;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::downloads::{self, Program};
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Parcel;
use crate::web::protocol::{PROGRESS, READY};
use crate::work::Progress;

/// A worker that the browser kills raises no event; only its silence shows. Scoring never takes long, but jobs may.
const INFER_SILENCE_MILLISECONDS: u32 = 15_000;
const JOB_SILENCE_MILLISECONDS: u32 = 180_000;
/// A worker never gives memory back, so one that has had nothing to do for this long is ended.
const IDLE_MILLISECONDS: u32 = 10_000;
/// An abandoned quick call may finish within this time, which is cheaper than starting its worker again.
const GRACE_MILLISECONDS: u32 = 1_500;

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Infer,
    Helper,
    Learn,
    RateFile,
    Oversample,
    CompareToo,
    Compare,
}

struct Request {
    call: Parcel,
    answer: oneshot::Sender<Result<Parcel>>,
    on_progress: Callback<Progress>,
}

struct Running {
    worker: Worker,
    is_ready: bool,
    /// The files that this worker has been sent.
    sent: Vec<u64>,
    _listeners: [EventListener; 2],
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

#[derive(Default)]
struct State {
    running: Option<Running>,
    /// One call at a time, so that those abandoned while they wait are never sent.
    in_flight: Option<Request>,
    waiting: VecDeque<Request>,
    /// For the worker's silence, an abandoned call or idleness, whichever applies.
    timer: Option<Timeout>,
}

thread_local!(static LANES: RefCell<[State; Lane::Compare as usize + 1]> = RefCell::default());

/// Tells the lane when an asker stops waiting.
struct Asker(Lane);

impl Drop for Asker {
    fn drop(&mut self) {
        let lane = self.0;
        spawn_local(async move { lane.advance() });
    }
}

impl Lane {
    pub async fn send(self, call: Parcel, on_progress: Callback<Progress>) -> Result<Parcel> {
        let (answer, answered) = oneshot::channel();
        self.with(|state| state.waiting.push_back(Request { call, answer, on_progress }));
        self.advance();
        let _asker = Asker(self);
        answered.await.unwrap_or(Err(Failure::WorkerStopped))
    }

    fn with<T>(self, change: impl FnOnce(&mut State) -> T) -> T {
        LANES.with_borrow_mut(|all| change(&mut all[self as usize]))
    }

    fn program(self) -> Program {
        Program(if self == Self::Infer { "infer" } else { "jobs" })
    }

    /// Does whatever the lane's state calls for next.
    fn advance(self) {
        let needs_worker = self.with(|state| {
            state.waiting.retain(|request| !request.answer.is_canceled());
            if let Some(running) = state.running.as_mut().filter(|running| running.is_ready)
                && state.in_flight.is_none()
                && let Some(mut request) = state.waiting.pop_front()
            {
                request.call.files.retain(|file| !running.sent.contains(&file.id));
                running.sent.extend(request.call.files.iter().map(|file| file.id));
                // This fails only for a worker that is gone, which its silence shows.
                let _ = running.worker.post_message(&request.call.to_js());
                state.in_flight = Some(request);
            }
            state.timer = self.timer(state);
            state.running.is_none() && !state.waiting.is_empty()
        });
        if needs_worker && self.start().is_none() {
            self.fail(&Failure::WorkerStopped);
        }
    }

    fn timer(self, state: &State) -> Option<Timeout> {
        let fail_after = |milliseconds| Timeout::new(milliseconds, move || self.fail(&Failure::WorkerStopped));
        let end_after = |milliseconds| Timeout::new(milliseconds, move || self.end_worker());
        match (&state.in_flight, self) {
            (Some(_), Self::Infer) => Some(fail_after(INFER_SILENCE_MILLISECONDS)),
            (Some(request), _) if !request.answer.is_canceled() => Some(fail_after(JOB_SILENCE_MILLISECONDS)),
            (Some(_), Self::Helper) => Some(end_after(GRACE_MILLISECONDS)),
            (Some(_), _) => Some(end_after(0)),
            (None, Self::Infer) => None,
            (None, _) => (state.running.is_some() && state.waiting.is_empty()).then(|| end_after(IDLE_MILLISECONDS)),
        }
    }

    fn start(self) -> Option<()> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(self.program().0);
        let worker = Worker::new_with_options(&downloads::worker_shim(), &options).ok()?;
        let on_message = EventListener::new(&worker, "message", move |event| {
            self.receive(Parcel::from_js(event.unchecked_ref::<MessageEvent>().data()).unwrap_or_default());
        });
        let on_error = EventListener::new(&worker, "error", move |event| {
            let is_ready = self.with(|state| state.running.as_ref().is_some_and(|running| running.is_ready));
            // Only a trap in the running program comes with a message.
            let has_trapped = is_ready && super::property(event, "message").is_string();
            self.fail(&match (is_ready || super::is_online(), has_trapped) {
                (false, _) => Failure::Offline(self.program().need()),
                (true, false) => Failure::WorkerStopped,
                (true, true) => Failure::OutOfMemory,
            });
        });
        let running =
            Running { worker: worker.clone(), is_ready: false, sent: Vec::new(), _listeners: [on_message, on_error] };
        self.with(|state| state.running = Some(running));
        let download = self.program().download();
        spawn_local(async move {
            match download.await {
                Ok(code) => drop(worker.post_message(&code.blob)),
                Err(failure) => self.fail(&failure),
            }
        });
        Some(())
    }

    fn receive(self, message: Parcel) {
        match message.label.as_str() {
            READY => {
                self.with(|state| state.running.as_mut().map(|running| running.is_ready = true));
                self.program().keep();
                downloads::keep_script(downloads::worker_shim());
            }
            PROGRESS => {
                let asker = |state: &mut State| {
                    let request = state.in_flight.as_ref().filter(|request| !request.answer.is_canceled())?;
                    Some(request.on_progress.clone())
                };
                // Nor does an abandoned call's progress put off its end.
                let (Some(on_progress), Some(progress)) = (self.with(asker), message.open()) else { return };
                on_progress.emit(progress);
            }
            _ => {
                if let Some(request) = self.with(|state| state.in_flight.take()) {
                    let _ = request.answer.send(Ok(message));
                }
            }
        }
        self.advance();
    }

    /// Calls that are waiting get a new worker.
    fn end_worker(self) {
        self.with(|state| (state.running, state.in_flight) = (None, None));
        self.advance();
    }

    fn fail(self, failure: &Failure) {
        let State { running, in_flight, waiting, .. } = self.with(std::mem::take);
        if running.is_some_and(|running| !running.is_ready) {
            self.program().reject();
        }
        for request in in_flight.into_iter().chain(waiting) {
            let _ = request.answer.send(Err(failure.clone()));
        }
    }
}
