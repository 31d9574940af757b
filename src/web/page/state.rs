//! What more than one tab needs to know.

use std::rc::Rc;

use yew::prelude::*;

use super::i18n;
use super::platform::store::{self, Named};
use crate::error::Result;
use crate::text::Lang;
use crate::web::protocol::Bytes;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Infer,
    Learn,
    Augment,
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub interface: Lang,
    pub tab: Tab,
    /// The visitor's own models, by language; `None` until the store has been read.
    pub models: Option<[Option<Named>; 2]>,
    pub changed_elsewhere: bool,
    /// Whether the show's list can be read without asking another host.
    pub has_list: bool,
}

pub enum Action {
    Interface(Lang),
    Open(Tab),
    Loaded([Option<Named>; 2]),
    ChangedElsewhere([Option<Named>; 2]),
    UseModel(Lang, Option<Named>),
    HasList,
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Interface(lang) => {
                i18n::apply(lang);
                state.interface = lang;
            }
            Action::Open(tab) => state.tab = tab,
            Action::Loaded(models) => state.models = state.models.or(Some(models)),
            Action::ChangedElsewhere(models) => (state.models, state.changed_elsewhere) = (Some(models), true),
            Action::UseModel(lang, model) => {
                state.models.get_or_insert_default()[lang as usize] = model;
                state.changed_elsewhere = false;
            }
            Action::HasList => state.has_list = true,
        }
        state.into()
    }
}

impl State {
    pub fn own_model(&self, lang: Lang) -> Option<&Named> {
        self.models.as_ref()?[lang as usize].as_ref()
    }

    pub fn own_models(&self) -> [Option<Bytes>; 2] {
        Lang::ALL.map(|lang| self.own_model(lang).map(|model| Rc::clone(&model.bytes)))
    }
}

pub type App = UseReducerHandle<State>;

/// Also renders the caller again when the interface's language changes.
#[hook]
pub fn use_app() -> App {
    use_context().expect("every component sits inside the page")
}

/// Uses the model from now on, or the shipped one for `None`. If it cannot be stored, it still serves this visit.
pub async fn adopt_model(app: &App, lang: Lang, model: Option<Named>) -> Result<()> {
    let saved = store::save(lang, model.as_ref()).await;
    app.dispatch(Action::UseModel(lang, model));
    saved
}
