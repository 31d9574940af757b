//! The visitor's own models in IndexedDB: database `hee`, store `models`, `{ name, model }` under `ja` or `en`.

use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Object, Reflect, Uint8Array};
use rexie::{ObjectStore, Rexie, Store, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::BroadcastChannel;

use super::within;
use crate::error::{Error, Result};
use crate::text::Lang;
use crate::web::protocol::Bytes;

const MODELS: &str = "models";

/// A model or pack of the visitor's, and where it came from.
#[derive(Clone, PartialEq)]
pub struct Named {
    pub name: String,
    pub bytes: Bytes,
}

thread_local!(static OTHER_TABS: Option<BroadcastChannel> = BroadcastChannel::new("hee-models").ok());

/// Calls `changed` whenever another tab saves or resets a model.
pub fn watch(changed: impl Fn() + 'static) {
    OTHER_TABS.with(|tabs| tabs.as_ref().map(|tabs| EventListener::new(tabs, "message", move |_| changed()).forget()));
}

/// `None` unless the whole transaction went through.
async fn transact<T>(mode: TransactionMode, work: impl AsyncFnOnce(&Store) -> Option<T>) -> Option<T> {
    // Without this, a browser that hides the API would throw.
    gloo::utils::window().indexed_db().ok()??;
    let database = within(4_000, Rexie::builder("hee").version(1).add_object_store(ObjectStore::new(MODELS)).build())
        .await?
        .ok()?;
    let transaction = database.transaction(&[MODELS], mode).ok()?;
    let outcome = work(&transaction.store(MODELS).ok()?).await;
    let is_committed = outcome.is_some() && transaction.done().await.is_ok_and(|result| result.is_committed());
    database.close();
    outcome.filter(|_| is_committed)
}

/// By language. A blocked store holds nothing.
pub async fn load() -> [Option<Named>; 2] {
    let named = |record: JsValue| {
        let field = |name: &str| Reflect::get(&record, &name.into()).ok();
        let bytes = field("model")?.dyn_into::<Uint8Array>().ok()?.to_vec();
        Some(Named { name: field("name")?.as_string()?, bytes: Rc::new(bytes.into()) })
    };
    let read = async |store: &Store| {
        let mut models = [None, None];
        for lang in Lang::ALL {
            models[lang as usize] = store.get(lang.code().into()).await.ok()?.and_then(named);
        }
        Some(models)
    };
    transact(TransactionMode::ReadOnly, read).await.unwrap_or_default()
}

/// `None` deletes. If this fails, the stored model is as it was.
pub async fn save(lang: Lang, model: Option<&Named>) -> Result<()> {
    let write = async |store: &Store| {
        let Some(model) = model else { return store.delete(lang.code().into()).await.ok() };
        let record = Object::new();
        Reflect::set(&record, &"name".into(), &model.name.as_str().into()).ok()?;
        Reflect::set(&record, &"model".into(), &Uint8Array::from(&model.bytes[..])).ok()?;
        store.put(&record, Some(&lang.code().into())).await.ok().map(drop)
    };
    transact(TransactionMode::ReadWrite, write).await.ok_or(Error::Storage)?;
    OTHER_TABS.with(|tabs| tabs.as_ref().map(|tabs| tabs.post_message(&JsValue::NULL)));
    Ok(())
}
