//! Labelled form controls.

use std::ops::RangeInclusive;

use web_sys::{File, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::augment::Mode;

fn labelled(label: String, control: Html) -> Html {
    html! { <label class="field"><span>{label}</span>{control}</label> }
}

pub fn select(
    id: &'static str,
    label: String,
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
    let names = [say!("safe", "安全"), say!("raw", "自由")];
    select(
        id,
        say!("Swaps", "置き換え方"),
        names.into(),
        chosen as usize,
        on_choose.reform(|at: usize| [Mode::Safe, Mode::Raw][at]),
    )
}

#[derive(Properties, PartialEq)]
pub struct NumberProps {
    pub id: &'static str,
    pub label: String,
    pub value: f64,
    pub range: RangeInclusive<f64>,
    #[prop_or(1.0)]
    pub step: f64,
    pub on_change: Callback<f64>,
}

/// Reports each number as it is typed, brought within the range; on leaving, it shows that number.
#[component]
pub fn Number(NumberProps { id, label, value, range, step, on_change }: &NumberProps) -> Html {
    let input = use_node_ref();
    let (least, most, is_whole, value) = (*range.start(), *range.end(), *step == 1.0, *value);
    let accepted = move |input: &HtmlInputElement| {
        let typed = Some(input.value_as_number()).filter(|typed| !typed.is_nan())?;
        Some(if is_whole { typed.round() } else { typed }.clamp(least, most))
    };
    // Not a `value` attribute, which every render would write over what is being typed.
    use_effect_with((value, input.clone()), move |(value, input)| {
        if let Some(input) = input.cast::<HtmlInputElement>()
            && accepted(&input) != Some(*value)
        {
            input.set_value_as_number(*value);
        }
    });
    let oninput = on!(on_change; |event: InputEvent| if let Some(number) = accepted(&event.target_unchecked_into()) {
        on_change.emit(number);
    });
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.set_value_as_number(accepted(&input).unwrap_or(value));
    };
    let [min, max, step] = [least, most, *step].map(|bound| bound.to_string());
    labelled(
        label.clone(),
        html! { <input id={*id} ref={input} type="number" {min} {max} {step} {oninput} {onchange} /> },
    )
}

#[derive(Properties, PartialEq)]
pub struct LineProps {
    pub label: String,
    pub value: String,
    pub on_change: Callback<String>,
}

/// Reports a text that is not empty, on Enter or on leaving.
#[component]
pub fn Line(LineProps { label, value, on_change }: &LineProps) -> Html {
    let input = use_node_ref();
    use_effect_with((value.clone(), input.clone()), |(value, input)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(value);
        }
    });
    let onchange = on!(value, on_change; |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let typed = input.value().trim().to_owned();
        input.set_value(&value);
        if !typed.is_empty() {
            on_change.emit(typed);
        }
    });
    labelled(label.clone(), html! { <input ref={input} spellcheck="false" {onchange} /> })
}

pub fn slider(id: &'static str, label: String, percent: f64, on_change: Callback<f64>) -> Html {
    let oninput =
        on_change.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number());
    labelled(
        label,
        html! { <input {id} type="range" min="0" max="100" step="5" value={percent.to_string()} {oninput} /> },
    )
}

pub fn seed(id: &'static str, seed: u64, on_change: Callback<u64>) -> Html {
    let on_change = on_change.reform(|seed: f64| seed as u64);
    html! { <Number {id} label={say!("Seed", "乱数シード")} value={seed as f64} range={0.0..=u32::MAX.into()} {on_change} /> }
}

/// Reports as it is typed in, so that leaving it for a button changes nothing under the pointer.
pub fn text_area(id: &'static str, label: String, value: &str, on_change: &Callback<String>) -> Html {
    let oninput = on_change.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    labelled(label, html! { <textarea {id} rows="2" spellcheck="false" value={value.to_owned()} {oninput} /> })
}

pub fn file(id: &'static str, label: String, on_file: Callback<File>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            on_file.emit(file);
        }
        // So that picking the same file again, after fixing it, counts as a change.
        input.set_value("");
    };
    html! { <label class="button"><input {id} class="unseen" type="file" {onchange} />{label}</label> }
}
