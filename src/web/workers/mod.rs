//! The two cells. `infer` is small and starts at once; `learn` holds the file readers and the training code.

pub mod infer;
pub mod learn;
mod library;

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::protocol::{Call, FromWorker, Refusal, ToWorker};
use crate::pack;
use crate::work::Progress;

type Answer<T> = Result<T, Refusal>;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &FromWorker) {
    let bytes = Uint8Array::from(&pack::encode(message)[..]);
    // If the page is gone there is no one to tell.
    let _ = scope().post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer()));
}

fn serve(mut handle: impl FnMut(&ToWorker) -> Answer<ByteBuf> + 'static) {
    let listener = EventListener::new(&scope(), "message", move |event| {
        let bytes = Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec();
        if let Ok(message) = pack::decode::<ToWorker>(&bytes) {
            drop(bytes);
            post(&FromWorker::Answer(message.id, handle(&message)));
        }
    });
    listener.forget();
    post(&FromWorker::Ready);
}

impl ToWorker {
    fn answer<C: Call>(&self, handle: impl FnOnce(C) -> Answer<C::Reply>) -> Answer<ByteBuf> {
        Ok(pack::encode(&handle(pack::decode(&self.request)?)?).into())
    }

    fn reporter(&self) -> impl Fn(Progress) + Sync {
        let id = self.id;
        move |progress| post(&FromWorker::Progress(id, progress))
    }
}
