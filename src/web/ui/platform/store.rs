//! The visitor's own models in IndexedDB: database `hee`, store `models`, `{ name, model }` under `ja` or `en`.

use gloo::events::EventListener;
use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use rexie::{ObjectStore, Rexie, Store, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, MessageEvent};

use super::{settled, within};
use crate::text::Lang;
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::Named;

const MODELS: &str = "models";

thread_local!(static OTHER_TABS: Option<BroadcastChannel> = BroadcastChannel::new("hee-models").ok());

/// Calls `changed` whenever another tab saves or resets a language's model.
pub fn watch(changed: impl Fn(Lang) + 'static) {
    let on_message = move |event: &web_sys::Event| {
        let notice = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        let (code, tab) = notice.split_once(' ').unwrap_or_default();
        // The page hears its own workshop too.
        if tab != this_tab()
            && let Some(lang) = Lang::ALL.into_iter().find(|lang| code == lang.code())
        {
            changed(lang);
        }
    };
    OTHER_TABS.with(|tabs| tabs.as_ref().map(|tabs| EventListener::new(tabs, "message", on_message).forget()));
}

fn this_tab() -> String {
    gloo::utils::window().performance().map(|clock| clock.time_origin().to_string()).unwrap_or_default()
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
        let bytes = field("model")?.dyn_into::<Uint8Array>().ok()?;
        Some(Named { name: field("name")?.as_string()?, data: Data::of_parts(&Array::of1(&bytes)) })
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
    let record = match model {
        Some(model) => Some(record(model).await.ok_or(Failure::Storage)?),
        None => None,
    };
    let write = async |store: &Store| match &record {
        Some(record) => store.put(record, Some(&lang.code().into())).await.ok().map(drop),
        None => store.delete(lang.code().into()).await.ok(),
    };
    transact(TransactionMode::ReadWrite, write).await.ok_or(Failure::Storage)?;
    OTHER_TABS
        .with(|tabs| tabs.as_ref().map(|tabs| tabs.post_message(&format!("{} {}", lang.code(), this_tab()).into())));
    Ok(())
}

async fn record(model: &Named) -> Option<Object> {
    let bytes: ArrayBuffer = settled(model.data.blob.array_buffer()).await.ok()?;
    let record = Object::new();
    Reflect::set(&record, &"name".into(), &model.name.as_str().into()).ok()?;
    Reflect::set(&record, &"model".into(), &Uint8Array::new(&bytes)).ok()?;
    Some(record)
}
