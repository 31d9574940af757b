//! The page: its frame and the game. The data tools are in the workshop, which it loads when they are first opened.

mod app;
mod daily;
mod infer;
mod outlets;
mod workshop_door;

pub fn main() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::Page>::with_root(root).render();
    }
}
