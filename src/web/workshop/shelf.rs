//! The visitor's models. Only deleting takes one away, and that can be undone.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::Lang;
use crate::web::failure::Result;
use crate::web::protocol::{Lesson, Named};
use crate::web::ui::platform::store::{self, Edit, Shelved};
use crate::web::ui::state::Action;

#[derive(Clone, Default, PartialEq)]
pub struct Models {
    /// Newest first.
    pub all: Vec<Shelved>,
    /// Those that the browser would not store. They serve this visit.
    pub unstored: Vec<Shelved>,
    /// The last one deleted, and whether it was in use.
    pub deleted: Option<(Shelved, bool)>,
}

pub enum Change {
    Loaded(Vec<Shelved>),
    Put { entry: Shelved, is_stored: bool },
    Deleted(Shelved, bool),
}

impl Reducible for Models {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut models = Rc::unwrap_or_clone(self);
        if let Change::Put { entry, .. } | Change::Deleted(entry, _) = &change {
            let is_other = |other: &Shelved| other.model.data != entry.model.data;
            models.all.retain(is_other);
            models.unstored.retain(is_other);
            models.deleted.take_if(|(deleted, _)| !is_other(deleted));
        }
        match change {
            Change::Loaded(mut stored) => {
                stored.retain(|entry| models.unstored.iter().all(|other| other.model.data != entry.model.data));
                models.all = [stored, models.unstored.clone()].concat();
            }
            Change::Put { entry, is_stored } => {
                models.unstored.extend((!is_stored).then(|| entry.clone()));
                models.all.push(entry);
            }
            Change::Deleted(entry, was_in_use) => models.deleted = Some((entry, was_in_use)),
        }
        models.all.sort_by(|a, b| b.added.total_cmp(&a.added));
        models.into()
    }
}

#[derive(Clone, PartialEq)]
pub struct Shelf(pub UseReducerHandle<Models>);

/// For the workshop's root, which provides it as context.
#[hook]
pub fn use_stored_shelf() -> Shelf {
    let models = use_reducer(Models::default);
    use_effect_with(models.dispatcher(), |models| {
        let models = models.clone();
        let load = move || {
            let models = models.clone();
            spawn_local(async move { models.dispatch(Change::Loaded(store::load_shelf().await)) });
        };
        load();
        store::watch(move |_| load());
    });
    Shelf(models)
}

#[hook]
pub fn use_shelf() -> Shelf {
    use_context().expect("every component sits inside the workshop")
}

impl Shelf {
    /// Shelves a new model under a name that no other has, and puts it to use. Gives whether it was stored.
    pub async fn add(&self, lang: Lang, mut model: Named, account: String) -> bool {
        let known = self.0.all.iter().find(|other| other.model.data == model.data);
        let names = [model.name.clone()].into_iter().chain((2..).map(|number| format!("{} ({number})", model.name)));
        let mut free = names.filter(|name| self.0.all.iter().all(|other| other.model.name != *name));
        model.name = known.map(|known| known.model.name.clone()).or_else(|| free.next()).unwrap_or_default();
        let account = known.filter(|_| account.is_empty()).map_or(account, |known| known.account.clone());
        store::ask_to_persist();
        self.put(Shelved { lang, model, account, added: js_sys::Date::now() }, true).await
    }

    pub async fn add_learned(&self, Lesson { model, account }: &Lesson, file: &str) -> bool {
        let json = serde_json::to_string(&(file, account)).unwrap_or_default();
        self.add(account.lang, Named { name: file.to_owned(), data: model.clone() }, json).await
    }

    /// Adds the entry, or changes the one of the same model.
    pub async fn put(&self, entry: Shelved, is_to_be_used: bool) -> bool {
        let put_to_use = is_to_be_used.then_some(Some(&entry));
        let is_stored =
            store::save(Edit { lang: entry.lang, shelve: Some(&entry), delete: None, put_to_use }).await.is_ok();
        // Only now, so that another tab's earlier save cannot overrule this one here.
        if is_to_be_used {
            Action::UseModel(entry.lang, Some(entry.model.clone())).send();
        }
        self.0.dispatch(Change::Put { entry, is_stored });
        is_stored
    }

    pub async fn delete(&self, entry: Shelved, is_in_use: bool) -> Result<()> {
        let edit =
            Edit { lang: entry.lang, shelve: None, delete: Some(&entry.model), put_to_use: is_in_use.then_some(None) };
        let saved = store::save(edit).await;
        if saved.is_ok() || self.0.unstored.contains(&entry) {
            if is_in_use {
                Action::UseModel(entry.lang, None).send();
            }
            self.0.dispatch(Change::Deleted(entry, is_in_use));
            return Ok(());
        }
        saved
    }
}

/// The shipped model answers the language again. The visitor's own stays on the shelf.
pub async fn use_shipped(lang: Lang) -> Result<()> {
    Action::UseModel(lang, None).send();
    store::save(Edit { lang, shelve: None, delete: None, put_to_use: Some(None) }).await
}
