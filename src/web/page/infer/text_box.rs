//! The box that trivia is typed into.

use gloo::events::EventListener;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::Lang;
use crate::web::ui::state::use_app;
use crate::web::ui::widgets::{button, is_plain_enter};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: String,
    pub on_edit: Callback<String>,
    pub on_submit: Callback<String>,
}

#[component]
pub fn TextBox(Props { text, on_edit, on_submit }: &Props) -> Html {
    use_app();
    let input = use_node_ref();
    let typed = on!(input; |()| input.cast::<HtmlTextAreaElement>().map(|input| input.value()).unwrap_or_default());
    let edit = on!(on_edit, typed; |()| on_edit.emit(typed.emit(())));
    let submit = on!(on_submit, typed; |()| on_submit.emit(typed.emit(())));

    // The box is written only when its text was set from elsewhere, so that an IME is never disturbed.
    use_effect_with((text.clone(), input.clone()), |(text, input)| {
        if let Some(input) = input.cast::<HtmlTextAreaElement>()
            && input.value() != *text
        {
            input.set_value(text);
        }
    });
    // Yew has no attribute for this event.
    use_effect_with(input.clone(), {
        let edit = edit.clone();
        move |input| {
            let listener =
                input.get().map(|input| EventListener::new(&input, "compositionend", move |_| edit.emit(())));
            move || drop(listener)
        }
    });
    let oninput = move |event: InputEvent| {
        // Android composes every English word too. Japanese is still half-typed until it is confirmed.
        let is_english = |text: &str| text.trim().contains(' ') && Lang::detect(text) == Ok(Some(Lang::En));
        let composed = event.data().unwrap_or_default();
        if !event.is_composing() || is_english(&typed.emit(())) && !composed.contains(|c| c > '\u{2fff}') {
            edit.emit(());
        }
    };
    let onkeydown = on!(submit; |event: KeyboardEvent| if is_plain_enter(&event) {
        event.prevent_default();
        submit.emit(());
    });
    html! {
        <>
            <textarea id="trivia" ref={input} rows="2" enterkeyhint="go" spellcheck="false" autocomplete="off" {oninput} {onkeydown}
                placeholder={say!("Type a surprising fact, in English or Japanese", "とっておきの豆知識をどうぞ（日本語・英語）")} />
            {button("submit", "primary", say!("Ask the judges", "審査員に聞く"), submit)}
        </>
    }
}
