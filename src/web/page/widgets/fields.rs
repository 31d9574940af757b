//! Labelled form controls.

use web_sys::{File, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::augment::Mode;
use crate::web::page::When;
use crate::web::page::i18n::t;

fn labelled(label: &'static str, control: Html) -> Html {
    html! { <label class="field"><span>{label}</span>{control}</label> }
}

pub fn select(
    id: &'static str,
    label: &'static str,
    options: Vec<String>,
    chosen: usize,
    on_choose: Callback<usize>,
) -> Html {
    let onchange = on_choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize);
    // A touched option ignores its `selected` attribute, so the key makes a new one.
    let option = |(at, text): (usize, String)| html! { <option key={2 * at + usize::from(at == chosen)} selected={at == chosen}>{text}</option> };
    labelled(
        label,
        html! { <select id={(!id.is_empty()).then_some(id)} {onchange}>{for options.into_iter().enumerate().map(option)}</select> },
    )
}

pub fn mode(id: &'static str, chosen: Mode, on_choose: Callback<Mode>) -> Html {
    let names = [t("safe", "safe（安全）"), t("raw", "raw（近傍）")];
    select(
        id,
        t("Swaps", "置き換え方"),
        names.map(String::from).into(),
        chosen as usize,
        on_choose.reform(|at: usize| [Mode::Safe, Mode::Raw][at]),
    )
}

/// What is typed is brought within 0 to `most`, visibly.
pub fn number(
    id: &'static str,
    label: &'static str,
    value: f64,
    most: f64,
    whole: bool,
    on_change: Callback<f64>,
) -> Html {
    let onchange = Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let typed = input.value_as_number();
        let accepted = if typed.is_nan() {
            value
        } else if whole {
            typed.round()
        } else {
            typed
        }
        .clamp(0.0, most);
        input.set_value_as_number(accepted);
        on_change.emit(accepted);
    });
    let step = if whole { "1" } else { "0.05" };
    labelled(
        label,
        html! { <input {id} type="number" min="0" max={most.to_string()} {step} value={value.to_string()} {onchange} /> },
    )
}

/// Reports when the visitor leaves the field, or pastes into it.
pub fn text_area(id: &'static str, label: &'static str, on_change: Callback<String>) -> Html {
    let report = on_change.reform(|event: Event| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let oninput = report.when(|event: InputEvent| (event.input_type() == "insertFromPaste").then(|| event.into()));
    labelled(label, html! { <textarea {id} rows="2" spellcheck="false" onchange={report} {oninput} /> })
}

pub fn file(id: &'static str, label: &'static str, on_file: Callback<File>) -> Html {
    let onchange = on_file.when(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let file = input.files()?.get(0);
        // So that picking the same file again, after fixing it, counts as a change.
        input.set_value("");
        file
    });
    html! { <label class="button"><input {id} class="unseen" type="file" {onchange} />{label}</label> }
}

/// Whether this is an Enter meant for the page, and not one that confirms an IME conversion.
pub fn is_plain_enter(event: &KeyboardEvent) -> bool {
    // Safari ends the composition first, and then marks the key with this code.
    const IME_KEY_CODE: u32 = 229;
    event.key() == "Enter" && !event.shift_key() && !event.is_composing() && event.key_code() != IME_KEY_CODE
}

pub fn seed(id: &'static str, seed: u64, on_change: Callback<f64>) -> Html {
    number(id, t("Seed", "乱数シード"), seed as f64, u32::MAX.into(), true, on_change)
}
