//! The data tools: a program of its own, so that the first score does not wait for it.

mod augment;
mod fields;
mod learn;
mod pickers;
mod score_file;
mod table;

use yew::prelude::*;

use super::ui::state::{App, Tab, use_shared_state};
use super::ui::widgets::DownloadBar;

pub fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("workshop") {
        yew::Renderer::<Workshop>::with_root(root).render();
    }
}

#[component]
fn Workshop() -> Html {
    let app = use_shared_state();
    // Hidden tabs stay mounted, so that learning goes on while the visitor plays.
    html! {
        <ContextProvider<App> context={app.clone()}>
            <DownloadBar />
            <div hidden={app.tab != Tab::ScoreFile}><score_file::ScoreFileTab /></div>
            <div hidden={app.tab != Tab::Learn}><learn::LearnTab /></div>
            <div hidden={app.tab != Tab::Augment}><augment::AugmentTab /></div>
        </ContextProvider<App>>
    }
}
