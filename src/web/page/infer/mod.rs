//! The Infer tab: type a piece of trivia, and the panel answers.

mod details;
mod history;
mod rewordings;
mod score_file;
mod sharing;
mod similar;
mod stage;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::i18n::t;
use super::platform::client::Client;
use super::platform::{downloads, share};
use super::state::{Action, Tab, use_app};
use super::task::use_task;
use super::widgets::{button, fields, number, problem};
use crate::error::{Error, Result};
use crate::score::{Explanation, Score};
use crate::text::{Lang, check_length};
use crate::web::assets::Asset;
use crate::web::page::When;
use crate::web::protocol::Rate;

/// Model-written, and not fact-checked.
const EXAMPLES: [[&str; 3]; 2] = [
    ["ウォンバットの糞は四角い", "スコットランドの国獣はユニコーンである", "晴れた日は明るい"],
    ["Wombat poop is cube-shaped", "Scotland's national animal is the unicorn", "Sunny days are bright"],
];
/// A Japanese sentence may start with Latin letters, so a language is fetched only once typing pauses.
const PAUSE_BEFORE_DOWNLOAD: u32 = 350;

/// A text, and what a model made of it.
#[derive(PartialEq)]
pub struct Rated {
    call: Rate,
    score: Score,
    explanation: Explanation,
    /// Where the visitor's own model came from, if that was used.
    model_name: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
struct Draft {
    text: String,
    /// Counts the times that a text was put to the panel; 0 while it is being edited.
    submission: u32,
    /// A shared text is scored by the shipped model, as it was for everyone else.
    from_link: bool,
    link_is_damaged: bool,
}

impl Draft {
    fn from_address(submission: u32) -> Option<Self> {
        match share::linked_text() {
            Ok(text) => text.map(|text| Self { text, submission, from_link: true, link_is_damaged: false }),
            Err(_) => Some(Self { link_is_damaged: true, ..Self::default() }),
        }
    }
}

/// `names` are those of the call's models.
async fn rate(
    call: Rate,
    mut names: [Option<String>; 2],
    is_settled: bool,
    is_current: impl Fn() -> bool,
) -> Result<Rated> {
    check_length(&call.text)?;
    // The worker has the last word on the language, but the packs need not wait for it to start.
    let likely = Lang::detect(&call.text).ok().flatten().map(|lang| Asset::for_reading(lang, &[Asset::Model(lang)]));
    if !is_settled && likely.as_ref().is_some_and(|assets| !downloads::is_started(assets[0])) {
        TimeoutFuture::new(PAUSE_BEFORE_DOWNLOAD).await;
        is_current().then_some(()).ok_or(Error::Cancelled)?;
    }
    likely.into_iter().flatten().for_each(|asset| drop(downloads::asset(asset)));
    let (score, explanation) = Client::Infer.ask(&call).await?;
    Ok(Rated { model_name: names[score.lang as usize].take(), call, score, explanation })
}

#[component]
pub fn InferTab() -> Html {
    let app = use_app();
    let draft = use_state_eq(|| {
        let kept = share::take_draft().map(|text| Draft { text, ..Draft::default() });
        Draft::from_address(1).or(kept).unwrap_or_default()
    });
    let (input, submissions, attempts) = (use_node_ref(), use_mut_ref(|| 1), use_state(|| 0));
    let task = use_task::<Rated>();
    let next_submission = Callback::from(move |()| submissions.replace_with(|last| *last + 1) + 1);

    use_effect_with((), {
        let on_link = on!(draft, app, next_submission; |()| {
            if let Some(linked) = Draft::from_address(next_submission.emit(())) {
                draft.set(linked);
                app.dispatch(Action::Open(Tab::Infer));
            }
        });
        move |()| EventListener::new(&gloo::utils::window(), "hashchange", move |_| on_link.emit(())).forget()
    });
    // The box is written only when its text was set from elsewhere, so that an IME is never disturbed.
    use_effect_with((draft.text.clone(), draft.submission), {
        let input = input.clone();
        move |(text, _)| {
            input
                .cast::<HtmlTextAreaElement>()
                .filter(|input| input.value() != *text)
                .iter()
                .for_each(|input| input.set_value(text))
        }
    });

    let call =
        Rate { text: draft.text.clone(), models: if draft.from_link { Default::default() } else { app.own_models() } };
    // Digits alone say nothing of the language, so they wait to be submitted.
    let is_settled = draft.submission > 0 && !draft.text.trim().is_empty();
    let is_due = (is_settled || draft.text.contains(char::is_alphabetic)) && (draft.from_link || app.models.is_some());
    use_effect_with((call.clone(), is_due, *attempts), {
        let (task, input) = (task.clone(), input.clone());
        let names =
            Lang::ALL.map(|lang| app.own_model(lang).filter(|_| !draft.from_link).map(|model| model.name.clone()));
        move |(call, ..)| {
            let text = call.text.clone();
            let is_current = move || input.cast::<HtmlTextAreaElement>().is_some_and(|input| input.value() == text);
            if is_due { task.start(rate(call.clone(), names, is_settled, is_current)) } else { task.clear() }
        }
    });

    let put = on!(draft, next_submission; |text: String| {
        if text != draft.text {
            share::withdraw();
        }
        let from_link = draft.from_link && text == draft.text;
        draft.set(Draft { text, submission: next_submission.emit(()), from_link, link_is_damaged: false });
    });
    let submit =
        on!(put, input; |()| input.cast::<HtmlTextAreaElement>().iter().for_each(|input| put.emit(input.value())));
    let edit = on!(draft; |event: Event| {
        share::withdraw();
        draft.set(Draft { text: event.target_unchecked_into::<HtmlTextAreaElement>().value(), ..Draft::default() });
    });
    let oninput = edit.when(|event: InputEvent| (!event.is_composing()).then(|| event.into()));
    use_effect_with(input.clone(), move |input| {
        let listener = input
            .get()
            .map(|input| EventListener::new(&input, "compositionend", move |event| edit.emit(event.clone())));
        move || drop(listener)
    });
    let onkeydown = submit.when(|event: KeyboardEvent| fields::is_plain_enter(&event).then(|| event.prevent_default()));
    let example = |&text: &&'static str| html! { <button type="button" class="chip" onclick={put.reform(move |_| text.to_owned())}>{text}</button> };

    let rated = task.value();
    let listable = rated.as_ref().filter(|rated| app.has_list && rated.score.lang == Lang::Ja);
    let matches = similar::use_matches(listable.map(|rated| rated.call.text.clone()));
    let is_current = rated.as_ref().is_some_and(|rated| rated.call == call);
    let submission = if is_current { draft.submission } else { 0 };
    let error =
        task.error().filter(|error| *error != Error::Cancelled).or(draft.link_is_damaged.then_some(Error::DamagedLink));
    html! {
        <div class="infer">
            <div class="stack">
                <section class="card ask">
                    <h2><label for="trivia">{t("How many hee does your trivia get?", "あなたのトリビアは何へぇ？")}</label></h2>
                    <textarea id="trivia" ref={input} rows="2" enterkeyhint="go" spellcheck="false" autocomplete="off" {oninput} {onkeydown}
                        placeholder={t("Type a surprising fact, in English or Japanese", "意外な豆知識を日本語か英語でどうぞ")} />
                    {button("submit", "primary", t("Ask the panel", "パネラーに聞く"), submit)}
                    {problem(error, &on!(attempts; |()| attempts.set(*attempts + 1)))}
                </section>
                {similar::aired_banner(matches.as_deref())}
                <stage::Stage rated={rated.clone()} {is_current} {submission} />
                <div class="chips examples" role="group" aria-label={t("Examples", "例")}>{for EXAMPLES[app.interface as usize].iter().map(example)}</div>
            </div>
            <div class="stack">
                if let Some(rated) = &rated {
                    {details::view(rated, app.own_model(rated.score.lang).is_some())}
                    <sharing::Sharing rated={Rc::clone(rated)} />
                    <rewordings::Rewordings rated={Rc::clone(rated)} on_pick={put.clone()} />
                    {similar::view(matches.as_deref())}
                } else {
                    {details::introduction()}
                }
                <history::History submitted={rated.filter(|_| submission > 0)} on_pick={put} />
                <score_file::ScoreFile />
            </div>
        </div>
    }
}

/// The score as it is shown, without its unit.
fn figure(score: &Score) -> String {
    score.hee.map_or_else(|| number(score.estimate), |hee| hee.to_string())
}

/// Such as `73 hee`.
fn headline(score: &Score) -> String {
    figure(score) + if score.hee.is_some() { t(" hee", " へぇ") } else { "" }
}
