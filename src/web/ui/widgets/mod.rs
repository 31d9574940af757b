//! Pieces of markup that the tabs share.

pub mod charts;
mod download_bar;

pub use download_bar::DownloadBar;

use yew::prelude::*;

use super::messages::describe;
use super::task::Handle;
use crate::augment::{Swap, Variant};
use crate::error::Error;
use crate::web::failure::Failure;

/// A paragraph. Many short texts go through here, since each `html!` adds to the download.
pub fn line(class: &'static str, text: impl Into<AttrValue>) -> Html {
    fn plain(class: &'static str, text: AttrValue) -> Html {
        html! { <p {class}>{text}</p> }
    }
    plain(class, text.into())
}

pub fn button(id: &'static str, class: &'static str, label: String, onclick: Callback<()>) -> Html {
    html! { <button type="button" id={(!id.is_empty()).then_some(id)} {class} onclick={onclick.reform(drop)}>{label}</button> }
}

pub fn row<const N: usize>(items: [Html; N]) -> Html {
    group("row", items.into())
}

pub fn group(class: &'static str, items: Vec<Html>) -> Html {
    html! { <div {class}>{items}</div> }
}

pub fn card(id: &'static str, title: String, items: Vec<Html>) -> Html {
    html! { <section {id} class="card"><h2>{title}</h2>{items}</section> }
}

/// One of a row of `figures`.
pub fn figure(label: String, value: String) -> Html {
    html! { <p><span>{label}</span><b>{value}</b></p> }
}

pub fn titled(title: String, body: Html) -> Html {
    html! { <div class="titled"><h3>{title}</h3>{body}</div> }
}

pub fn folded(id: &'static str, title: impl Into<AttrValue>, items: Vec<Html>) -> Html {
    html! { <details {id}><summary>{title.into()}</summary>{items}</details> }
}

/// Always present, so that screen readers announce what appears in it.
pub fn status(id: &'static str, text: String) -> Html {
    html! { <p {id} class="status" role="status">{text}</p> }
}

/// The task's failure, with a way forward where there is one.
pub fn problem(task: &Handle) -> Html {
    task.failure().map(|failure| alert(&failure, on!(task; |()| task.retry()))).unwrap_or_default()
}

pub fn alert(failure: &Failure, retry: Callback<()>) -> Html {
    let reload = Callback::from(|()| drop(gloo::utils::window().location().reload()));
    let remedy = match failure {
        Failure::Updated => button("", "reload", say!("Reload", "再読み込み"), reload),
        Failure::Download(_)
        | Failure::Offline(_)
        | Failure::DamagedDownload
        | Failure::WorkerStopped
        | Failure::Core(Error::ListAltered) => button("", "retry", say!("Try again", "もう一度試す"), retry),
        _ => Html::default(),
    };
    html! { <div class="problem" role="alert">{line("", describe(failure))}{remedy}</div> }
}

/// A bar and a Cancel button while the task runs; afterwards its failure, if any.
pub fn activity(task: &Handle, label: String) -> Html {
    if !task.is_running() {
        return problem(task);
    }
    let cancel = on!(task; |()| task.cancel());
    let value = (task.share() > 0.0).then(|| format!("{:.3}", task.share()));
    html! {
        <div class="activity">
            <label>{label}<progress {value} /></label>
            {button("", "cancel", say!("Cancel", "中止"), cancel)}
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

pub fn escapes(escaped: usize) -> String {
    if escaped == 0 {
        return String::new();
    }
    say!(
        " {escaped} formula-like cells got a leading apostrophe, so that spreadsheets show them as text.",
        "数式に見える {escaped} 個のセルは、文字として表示されるよう先頭に ' を付けました。"
    )
}

/// Whether this is an Enter meant for the page, and not one that confirms an IME conversion.
pub fn is_plain_enter(event: &KeyboardEvent) -> bool {
    // Safari ends the composition first, and then marks the key with this code.
    const IME_KEY_CODE: u32 = 229;
    event.key() == "Enter" && !event.shift_key() && !event.is_composing() && event.key_code() != IME_KEY_CODE
}
