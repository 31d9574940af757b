//! The visitor's own models in IndexedDB. `docs/formats.md` has the layout.

use gloo::events::EventListener;
use js_sys::{ArrayBuffer, Object, Reflect, Uint8Array};
use rexie::{ObjectStore, Rexie, Store, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, MessageEvent};

use super::{property, settled, within};
use crate::text::Lang;
use crate::web::failure::{Failure, Result};
use crate::web::parcel::Data;
use crate::web::protocol::Named;

const MODELS: &str = "models";

thread_local!(static OTHER_TABS: Option<BroadcastChannel> = BroadcastChannel::new("hee-models").ok());

/// Calls `changed` whenever another tab changes a language's models.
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

/// A model on the shelf.
#[derive(Clone, PartialEq)]
pub struct Shelved {
    pub lang: Lang,
    pub model: Named,
    /// How it was learned, as JSON; empty for one that was imported.
    pub account: String,
    /// When it came, in milliseconds since 1970.
    pub added: f64,
}

fn named(record: &JsValue) -> Option<Named> {
    let bytes = property(record, "model").dyn_into::<Uint8Array>().ok()?;
    Some(Named { name: property(record, "name").as_string()?, data: Data::of_model(&bytes.to_vec()) })
}

fn shelf_key(lang: Lang, model: &Named) -> JsValue {
    format!("{} {}", lang.code(), model.data.id).into()
}

/// The model in use for each language. A blocked store holds nothing.
pub async fn load() -> [Option<Named>; 2] {
    let read = async |store: &Store| {
        let mut models = [None, None];
        for lang in Lang::ALL {
            models[lang as usize] = store.get(lang.code().into()).await.ok()?.as_ref().and_then(named);
        }
        Some(models)
    };
    transact(TransactionMode::ReadOnly, read).await.unwrap_or_default()
}

/// Every model, those in use included.
pub async fn load_shelf() -> Vec<Shelved> {
    let read = async |store: &Store| store.scan(None, None, None, None).await.ok();
    let mut shelf: Vec<Shelved> = Vec::new();
    // Backwards, since a language's key comes before those of its shelf, which know more.
    for (key, record) in transact(TransactionMode::ReadOnly, read).await.unwrap_or_default().into_iter().rev() {
        let key = key.as_string().unwrap_or_default();
        if let (Some(lang), Some(model)) =
            (Lang::ALL.into_iter().find(|lang| key.starts_with(lang.code())), named(&record))
            && shelf.iter().all(|other| other.model.data != model.data)
        {
            let account = property(&record, "account").as_string().unwrap_or_default();
            shelf.push(Shelved { lang, model, account, added: property(&record, "added").as_f64().unwrap_or(0.0) });
        }
    }
    shelf
}

/// What one transaction does to a language's models.
pub struct Edit<'a> {
    pub lang: Lang,
    pub shelve: Option<&'a Shelved>,
    pub delete: Option<&'a Named>,
    /// `Some(None)` goes back to the shipped model.
    pub put_to_use: Option<Option<&'a Shelved>>,
}

/// If this fails, the store is as it was.
pub async fn save(Edit { lang, shelve, delete, put_to_use }: Edit<'_>) -> Result<()> {
    let (own_key, shelved, in_use) =
        (JsValue::from(lang.code()), record(shelve).await?, record(put_to_use.flatten()).await?);
    let write = async |store: &Store| {
        // Version 1 kept only the model in use, which must reach the shelf before anything replaces it.
        if let Some(old) = store.get(own_key.clone()).await.ok()?
            && let Some(key) = named(&old).map(|model| shelf_key(lang, &model))
            && !store.key_exists(key.clone()).await.ok()?
        {
            store.put(&old, Some(&key)).await.ok()?;
        }
        if let (Some(entry), Some(record)) = (shelve, &shelved) {
            store.put(record, Some(&shelf_key(lang, &entry.model))).await.ok()?;
        }
        if let Some(model) = delete {
            store.delete(shelf_key(lang, model)).await.ok()?;
        }
        match &in_use {
            Some(record) => store.put(record, Some(&own_key)).await.ok().map(drop),
            None if put_to_use.is_some() => store.delete(own_key.clone()).await.ok(),
            None => Some(()),
        }
    };
    transact(TransactionMode::ReadWrite, write).await.ok_or(Failure::Storage)?;
    OTHER_TABS
        .with(|tabs| tabs.as_ref().map(|tabs| tabs.post_message(&format!("{} {}", lang.code(), this_tab()).into())));
    Ok(())
}

/// Asks the browser not to clear the store by itself, as Safari does after a week without a visit.
pub fn ask_to_persist() {
    let storage = gloo::utils::window().navigator().storage();
    if property(&storage, "persist").is_function() {
        let _ = storage.persist();
    }
}

async fn record(entry: Option<&Shelved>) -> Result<Option<Object>> {
    let Some(Shelved { model, account, added, .. }) = entry else { return Ok(None) };
    let bytes: ArrayBuffer = settled(model.data.blob.array_buffer()).await.map_err(|_| Failure::Storage)?;
    let fields: [(&str, JsValue); 4] = [
        ("name", model.name.as_str().into()),
        ("model", Uint8Array::new(&bytes).into()),
        ("account", account.into()),
        ("added", (*added).into()),
    ];
    let record = Object::new();
    for (name, value) in fields {
        Reflect::set(&record, &name.into(), &value).map_err(|_| Failure::Storage)?;
    }
    Ok(Some(record))
}
