//! Loads the workshop when one of its tabs is first opened, and gives it a place in the page.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::prelude::*;

use crate::web::failure::{Failure, Result};
use crate::web::ui::platform::downloads::Program;
use crate::web::ui::platform::{settled, site};
use crate::web::ui::state::{Action, use_app};
use crate::web::ui::task::use_live;
use crate::web::ui::widgets::{line, problem};

const WORKSHOP: Program = Program("workshop");

#[wasm_bindgen]
extern "C" {
    /// In `static/app/start.js`, since only JavaScript can import a module.
    #[wasm_bindgen(js_name = startWorkshop)]
    fn start_workshop(code: &Blob) -> Promise;
}

async fn start((): ()) -> Result<()> {
    let failure = match WORKSHOP.download().await {
        Ok(code) if settled::<JsValue>(start_workshop(&code.blob)).await.is_ok() => {
            WORKSHOP.keep();
            return Ok(());
        }
        Ok(_) => Failure::WorkerStopped,
        Err(failure) => failure,
    };
    WORKSHOP.reject();
    Err(site::blame_update(failure).await)
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub is_open: bool,
}

#[component]
pub fn WorkshopDoor(&Props { is_open }: &Props) -> Html {
    let app = use_app();
    let was_opened = use_mut_ref(|| false);
    *was_opened.borrow_mut() |= is_open;
    let task = use_live(was_opened.borrow().then_some(()), start);
    use_effect_with(task.value().is_some(), move |&has_started| {
        if has_started {
            Action::Adopt((*app).clone()).send();
        }
    });
    html! {
        <div hidden={!is_open}>
            <div class="narrow">
                if task.is_running() { {line("hint", say!("Loading the tools…", "ツールを読み込んでいます…"))} }
                {problem(&task)}
            </div>
            <div id="workshop" />
        </div>
    }
}
