//! Pieces of markup that the tabs share.

pub mod charts;
pub mod fields;
pub mod table;

use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::i18n::t;
use super::messages::describe;
use super::platform::client::Client;
use super::platform::share;
use super::task::Handle;
use crate::augment::{Swap, Variant};
use crate::error::Error;

/// A paragraph. Many short texts go through here, since each `html!` adds to the download.
pub fn line(class: &'static str, text: impl Into<AttrValue>) -> Html {
    fn plain(class: &'static str, text: AttrValue) -> Html {
        html! { <p {class}>{text}</p> }
    }
    plain(class, text.into())
}

pub fn button(id: &'static str, class: &'static str, label: &'static str, onclick: Callback<()>) -> Html {
    html! { <button type="button" id={(!id.is_empty()).then_some(id)} {class} onclick={onclick.reform(drop)}>{label}</button> }
}

pub fn row<const N: usize>(items: [Html; N]) -> Html {
    group("row", items.into())
}

pub fn group(class: &'static str, items: Vec<Html>) -> Html {
    html! { <div {class}>{items}</div> }
}

pub fn card(id: &'static str, title: &'static str, items: Vec<Html>) -> Html {
    html! { <section {id} class="card"><h2>{title}</h2>{items}</section> }
}

pub fn titled(title: &'static str, body: Html) -> Html {
    html! { <div class="titled"><h3>{title}</h3>{body}</div> }
}

pub fn folded(id: &'static str, title: impl Into<AttrValue>, items: Vec<Html>) -> Html {
    html! { <details {id}><summary>{title.into()}</summary>{items}</details> }
}

/// Always present, so that screen readers announce what appears in it.
pub fn status(id: &'static str, text: String) -> Html {
    html! { <p {id} class="status" role="status">{text}</p> }
}

/// The error, with a way forward where there is one.
pub fn problem(error: Option<Error>, retry: &Callback<()>) -> Html {
    let Some(error) = error else { return Html::default() };
    let reload = Callback::from(|()| {
        let draft = gloo::utils::document()
            .get_element_by_id("trivia")
            .map(|input| input.unchecked_into::<HtmlTextAreaElement>().value());
        share::reload_keeping(&draft.unwrap_or_default());
    });
    let remedy = match error {
        Error::Updated => button("", "reload", t("Reload", "再読み込み"), reload),
        Error::Download(_) | Error::DamagedDownload | Error::WorkerStopped | Error::ListAltered => {
            button("", "retry", t("Try again", "もう一度試す"), retry.clone())
        }
        _ => Html::default(),
    };
    html! { <div class="problem" role="alert">{line("", describe(&error))}{remedy}</div> }
}

/// A bar and a Cancel button while `task` runs on `client`; afterwards its error, if any.
pub fn activity(task: &Handle, client: Client, label: &'static str, retry: &Callback<()>) -> Html {
    if !task.is_running() {
        return problem(task.error(), retry);
    }
    let cancel = on!(task; |()| {
        client.cancel();
        task.cancel();
    });
    let value = (task.share() > 0.0).then(|| format!("{:.3}", task.share()));
    html! {
        <div class="activity">
            <label>{label}<progress {value} /></label>
            {button("", "cancel", t("Cancel", "中止"), cancel)}
        </div>
    }
}

/// The variant's text with `mark` applied to each swap.
pub fn with_swaps(variant: &Variant, mark: &dyn Fn(&Swap) -> Html) -> Html {
    let (mut parts, mut copied) = (Vec::new(), 0);
    for swap in &variant.swaps {
        parts.extend([Html::from(&variant.text[copied..swap.start]), mark(swap)]);
        copied = swap.start + swap.to.len();
    }
    parts.into_iter().chain([Html::from(&variant.text[copied..])]).collect()
}

/// A score on a file's own scale, to about four digits.
pub fn number(value: f32) -> String {
    let decimals = [100.0, 10.0, 1.0, 0.01].iter().take_while(|&&bound| value.abs() < bound).count();
    format!("{value:.0$}", if decimals == 4 { 5 } else { decimals })
}

pub fn escapes(escaped: usize) -> String {
    if escaped == 0 {
        return String::new();
    }
    say!(
        " {escaped} formula-like cells got a leading apostrophe, so that spreadsheets show them as text.",
        "数式に見える {escaped} 個のセルは、文字として表示されるよう先頭に ' を付けました。"
    )
}
