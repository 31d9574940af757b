//! Messages between Hee's programs. Files ride beside the bytes, as blobs, so they are never copied through one.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::pack;

/// Bytes that the browser holds: a table, a model, a pack or an export. Clones are equal; copies are not.
#[derive(Clone)]
pub struct Data {
    pub id: u64,
    pub blob: Blob,
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl From<Blob> for Data {
    fn from(blob: Blob) -> Self {
        // Random, since every program makes these. 52 bits survive being a JavaScript number.
        Self { id: (js_sys::Math::random() * (1_u64 << 52) as f64) as u64, blob }
    }
}

impl Data {
    /// Joins strings, buffers and blobs.
    pub fn of_parts(parts: &Array) -> Self {
        Blob::new_with_blob_sequence(parts).expect("any value can be part of a blob").into()
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::of_parts(&Array::of1(&Uint8Array::from(bytes)))
    }

    /// Equal to every copy of the model, in any tab and on any visit.
    pub fn of_model(bytes: &[u8]) -> Self {
        Self { id: twox_hash::XxHash64::oneshot(0, bytes) >> 12, ..Self::of_bytes(bytes) }
    }
}

thread_local! {
    /// The files of the message being packed or opened. Serde has no other way to pass them along.
    static FILES: RefCell<Vec<Data>> = const { RefCell::new(Vec::new()) };
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FILES.with_borrow_mut(|files| files.push(self.clone()));
        self.id.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = u64::deserialize(deserializer)?;
        let found = FILES.with_borrow(|files| files.iter().find(|file| file.id == id).cloned());
        found.ok_or_else(|| serde::de::Error::custom("no such file"))
    }
}

#[derive(Clone, Default)]
pub struct Parcel {
    /// What the bytes are: the name of a call, or a kind of reply.
    pub label: String,
    pub bytes: Vec<u8>,
    pub files: Vec<Data>,
}

impl Parcel {
    pub fn new<T: Serialize>(label: &str, value: &T) -> Self {
        Self { label: label.to_owned(), bytes: pack::encode(value), files: FILES.take() }
    }

    /// `None` if it holds something else, or lacks one of its files.
    pub fn open<T: DeserializeOwned>(&self) -> Option<T> {
        FILES.set(self.files.clone());
        let value = pack::decode(&self.bytes);
        FILES.take();
        value
    }

    /// `[label, bytes, id, blob, id, blob…]`
    pub fn to_js(&self) -> JsValue {
        let message = Array::of2(&self.label.as_str().into(), &Uint8Array::from(&self.bytes[..]));
        for file in &self.files {
            message.push(&(file.id as f64).into());
            message.push(&file.blob);
        }
        message.into()
    }

    pub fn from_js(message: JsValue) -> Option<Self> {
        let message: Array = message.dyn_into().ok()?;
        let mut files = Vec::new();
        for at in (2..message.length()).step_by(2) {
            files.push(Data { id: message.get(at).as_f64()? as u64, blob: message.get(at + 1).unchecked_into() });
        }
        Some(Self { label: message.get(0).as_string()?, bytes: Uint8Array::new(&message.get(1)).to_vec(), files })
    }
}
