//! The data tools: a program of its own, so that the first score does not wait for it.

mod augment;
mod fields;
mod learn;
mod pickers;
mod results;
mod score_file;
mod shelf;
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
    let (app, shelf) = (use_shared_state(), shelf::use_stored_shelf());
    // Hidden tabs stay mounted, so that learning goes on while the visitor plays.
    html! {
        <ContextProvider<App> context={app.clone()}>
            <ContextProvider<shelf::Shelf> context={shelf}>
            <DownloadBar />
            <div hidden={app.tab != Tab::ScoreFile}><score_file::ScoreFileTab /></div>
            <div hidden={app.tab != Tab::Learn}><learn::LearnTab /></div>
            <div hidden={app.tab != Tab::Augment}><augment::AugmentTab /></div>
            </ContextProvider<shelf::Shelf>>
        </ContextProvider<App>>
    }
}
