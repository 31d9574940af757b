//! What more than one tab needs to know. The page and the workshop each hold a copy, and every action reaches both.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, CustomEventInit};
use yew::prelude::*;

use super::language;
use super::platform::downloads;
use super::platform::place::Place;
use crate::Lang;
use crate::web::parcel::{Data, Parcel};
use crate::web::protocol::{Named, OwnModels};

const EVENT: &str = "hee-action";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Infer,
    Daily,
    ScoreFile,
    Learn,
    Augment,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Infer, Self::Daily, Self::ScoreFile, Self::Learn, Self::Augment];

    pub fn is_in_workshop(self) -> bool {
        !matches!(self, Self::Infer | Self::Daily)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub interface: Lang,
    pub tab: Tab,
    /// The visitor's own models, by language; `None` until the store has been read.
    pub models: Option<[Option<Named>; 2]>,
    pub changed_elsewhere: bool,
    /// Whether the show's list can be read without asking another host.
    pub has_list: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Action {
    Interface(Lang),
    Open(Tab),
    Loaded([Option<Named>; 2]),
    UseModel(Lang, Option<Named>),
    ChangedElsewhere(Lang, Option<Named>),
    HasList,
    /// The list was fetched from its source.
    ListFetched(Data),
    /// Brings the workshop up to date when it starts.
    Adopt(State),
}

impl Action {
    pub fn send(self) {
        let options = CustomEventInit::new();
        options.set_detail(&Parcel::new(EVENT, &self).to_js());
        if let Ok(event) = CustomEvent::new_with_event_init_dict(EVENT, &options) {
            let _ = window().dispatch_event(&event);
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        state.changed_elsewhere = match action {
            Action::ChangedElsewhere(..) => true,
            Action::UseModel(..) => false,
            _ => state.changed_elsewhere,
        };
        match action {
            Action::Interface(lang) => state.interface = lang,
            Action::Open(tab) => state.tab = tab,
            Action::Loaded(models) => state.models = state.models.or(Some(models)),
            Action::UseModel(lang, model) | Action::ChangedElsewhere(lang, model) => {
                state.models.get_or_insert_default()[lang as usize] = model;
            }
            Action::HasList => state.has_list = true,
            Action::ListFetched(csv) => {
                downloads::adopt_list(csv);
                state.has_list = true;
            }
            Action::Adopt(other) => state = other,
        }
        language::apply(state.interface);
        state.into()
    }
}

impl State {
    pub fn own_model(&self, lang: Lang) -> Option<&Named> {
        self.models.as_ref()?[lang as usize].as_ref()
    }

    pub fn own_models(&self) -> OwnModels {
        Lang::ALL.map(|lang| self.own_model(lang).map(|model| model.data.clone()))
    }
}

pub type App = UseReducerHandle<State>;

/// For the root of a program, which provides it as context.
#[hook]
pub fn use_shared_state() -> App {
    let app = use_reducer(|| {
        let interface = language::preferred();
        language::apply(interface);
        State { interface, tab: Place::current().tab, models: None, changed_elsewhere: false, has_list: false }
    });
    let dispatcher = app.dispatcher();
    use_memo((), |()| {
        EventListener::new(&window(), EVENT, move |event| {
            let parcel = Parcel::from_js(event.unchecked_ref::<CustomEvent>().detail());
            if let Some(action) = parcel.and_then(|parcel| parcel.open()) {
                dispatcher.dispatch(action);
            }
        })
    });
    app
}

/// Also renders the caller again when the interface's language changes.
#[hook]
pub fn use_app() -> App {
    use_context().expect("every component sits inside a root")
}
