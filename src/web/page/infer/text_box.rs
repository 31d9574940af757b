//! The box that trivia is typed into.

use gloo::events::EventListener;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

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
        if !event.is_composing() {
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
            {button("submit", "primary", say!("Ask the panel", "パネラーに聞く"), submit)}
        </>
    }
}
