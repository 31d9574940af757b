//! Ways to pass a message on. Nothing goes anywhere until one is pressed.

use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

use crate::link::encode;
use crate::web::ui::platform::share;
use crate::web::ui::state::use_app;
use crate::web::ui::widgets::{button, group};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub message: String,
    pub address: String,
    #[prop_or_default]
    pub image: Option<File>,
    /// What the copy button says, and copies.
    pub copy_label: String,
    pub copied: String,
    #[prop_or_default]
    pub on_copy: Callback<()>,
}

#[component]
pub fn Outlets(Props { message, address, image, copy_label, copied, on_copy }: &Props) -> Html {
    use_app();
    // What was last copied, and whether it reached the clipboard.
    let outcome = use_state(|| None::<(String, bool)>);
    let copy = on!(copied, outcome, on_copy; |()| {
        on_copy.emit(());
        let (copied, outcome) = (copied.clone(), outcome.clone());
        spawn_local(async move { outcome.set(Some((copied.clone(), share::copy(&copied).await))) });
    });
    let send = on!(message, address, image; |()| share::open_share_sheet(&message, &address, image.as_ref()));
    let link = |name: &'static str, href: String| html! { <a class="button" {href} target="_blank" rel="noopener noreferrer">{name}</a> };
    let mut buttons = vec![
        link("X", format!("https://x.com/intent/post?text={}&url={}", encode(message), encode(address))),
        link("LINE", format!("https://line.me/R/share?text={}", encode(&format!("{message}\n{address}")))),
        button("", "copy", copy_label.clone(), copy),
    ];
    if share::has_share_sheet() {
        buttons.insert(0, button("", "primary share", say!("Share", "シェア"), send));
    }
    let said = match outcome.as_ref().filter(|(text, _)| text == copied) {
        Some((_, true)) => say!("Copied.", "コピーしました。"),
        Some((text, false)) => say!("Copy this: {text}", "こちらをコピーしてください：{text}"),
        None => String::new(),
    };
    group("stack", vec![group("row outlets", buttons), html! { <p class="status" role="status">{said}</p> }])
}
