//! The two workers: thin callers of the engine. They fetch nothing, and remember only what spares them work.

mod download;
pub mod infer;
pub mod jobs;
pub mod module;

use gloo::events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::assets;
use super::parcel::{Data, Parcel};
use super::protocol::{Call, OwnModels, READY, REFUSAL, REPLY, Supply};
use crate::engine::Supplied;
use crate::pack::{self, Kind, Section};
use crate::score::self_check;
use crate::words::Dictionary;
use crate::{Engine, Error, Pack, Result, Trained};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(parcel: &Parcel) {
    // If the page is gone there is no one to tell.
    let _ = scope().post_message(&parcel.to_js());
}

/// Answers each call in turn. `handle` gives `None` for one that it cannot make sense of.
fn serve(mut handle: impl FnMut(&Parcel) -> Option<Parcel> + 'static) {
    // The page sends each file once.
    let mut files = Vec::new();
    let listener = EventListener::new(&scope(), "message", move |event| {
        let mut call = Parcel::from_js(event.unchecked_ref::<MessageEvent>().data()).unwrap_or_default();
        call.files.append(&mut files);
        post(&handle(&call).unwrap_or_default());
        files = call.files;
    });
    listener.forget();
    post(&Parcel::new(READY, &()));
}

/// `None` unless the parcel is a call of the kind that `handle` takes.
fn answer<W, C: Call<W>>(call: &Parcel, handle: impl FnOnce(C) -> Result<C::Reply>) -> Option<Parcel> {
    if call.label != C::NAME {
        return None;
    }
    Some(match handle(call.open()?) {
        Ok(reply) => Parcel::new(REPLY, &reply),
        Err(error) => Parcel::new(REFUSAL, &error),
    })
}

fn read(data: &Data) -> Result<Vec<u8>> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&data.blob));
    Ok(Uint8Array::new(&buffer.map_err(|_| Error::read("the browser lost the file"))?.into()).to_vec())
}

/// What was made of the last file seen, so that it is not opened again for every call.
struct Last<T>(Option<(u64, T)>);

impl<T> Default for Last<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Last<T> {
    fn open(&mut self, data: &Data, open: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<&T> {
        let kept = self.0.take().filter(|(id, _)| *id == data.id);
        let opened = kept.map_or_else(|| open(read(data)?).map(|value| (data.id, value)), Ok)?;
        Ok(&self.0.insert(opened).1)
    }
}

/// `None` for a pack that is quick enough to open as it is.
fn unpack(pack: Pack, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    Ok(match pack {
        Pack::Dictionary => Some(Dictionary::unpack(bytes)?),
        Pack::Vectors(_) => Some(Section::find(Kind::Vectors, bytes)?.seal_loosely()),
        Pack::Model(_) | Pack::Synonyms(_) => None,
    })
}

/// The engine, and the packs and models that the page has sent for it.
struct Supplies {
    packs: Supplied,
    engine: Engine,
    own_models: [Last<Trained>; 2],
    /// Once this device has computed wrongly, nothing more is scored.
    fault: Option<Error>,
}

impl Supplies {
    fn new() -> Self {
        let packs = Supplied::default();
        Self { engine: Engine::new(packs.clone()), packs, own_models: Default::default(), fault: None }
    }

    fn accept(&mut self, Supply { pack, data, is_unpacked }: Supply) -> Result<Option<Data>> {
        let bytes = read(&data)?;
        let unpacked = if is_unpacked {
            pack::verify(&bytes)?;
            None
        } else {
            assets::check(pack, &bytes)?;
            unpack(pack, &bytes)?
        };
        let copy = unpacked.as_deref().map(Data::of_bytes);
        self.packs.supply(pack, unpacked.unwrap_or(bytes));
        // Now, while the next pack is still downloading.
        match pack {
            Pack::Dictionary => self.engine.open_dictionary()?,
            Pack::Vectors(lang) => self.fault = self.fault.take().or(self_check(self.engine.lexicon(lang)?).err()),
            _ => {}
        }
        Ok(copy)
    }

    fn engine_with(&mut self, models: &OwnModels) -> Result<Engine> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let mut engine = self.engine.clone();
        for (last, model) in self.own_models.iter_mut().zip(models) {
            if let Some(model) = model {
                engine = engine.with_model(last.open(model, |bytes| Trained::open(&bytes))?.clone());
            }
        }
        Ok(engine)
    }
}
