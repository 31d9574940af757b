//! The Infer tab: type a piece of trivia, and the panel answers.

mod details;
mod draft;
mod history;
mod rating;
mod rewordings;
mod sharing;
mod similar;
mod stage;
mod text_box;

use std::rc::Rc;

use gloo::events::EventListener;
use yew::prelude::*;

use crate::score::Score;
use crate::text::Lang;
use crate::web::failure::Failure;
use crate::web::ui::platform::share;
use crate::web::ui::state::{Action, Tab, use_app};
use crate::web::ui::widgets::{alert, number, problem};
use draft::{Change, Draft};
use rating::Rated;

/// Model-written, and not fact-checked.
const EXAMPLES: [[&str; 3]; 2] = [
    ["ウォンバットの糞は四角い", "スコットランドの国獣はユニコーンである", "晴れた日は明るい"],
    ["Wombat poop is cube-shaped", "Scotland's national animal is the unicorn", "Sunny days are bright"],
];

/// Takes the text from the address, now and whenever that changes.
fn follow_links(draft: UseReducerDispatcher<Draft>) {
    let follow = move || {
        if let Some(linked) = share::linked_text().transpose() {
            draft.dispatch(Change::Follow(linked));
            Action::Open(Tab::Infer).send();
        }
    };
    follow();
    EventListener::new(&gloo::utils::window(), "hashchange", move |_| follow()).forget();
}

#[component]
pub fn InferTab() -> Html {
    let app = use_app();
    let draft = use_reducer(Draft::default);
    use_effect_with(draft.dispatcher(), |draft| {
        if let Some(kept) = share::take_draft() {
            draft.dispatch(Change::Edit(kept));
        }
        follow_links(draft.clone());
    });
    let task = rating::use_rating(&draft);
    let rated = rating::use_lingering(&task);
    let is_current = task.value().is_some();
    let submission = draft.submission().filter(|_| is_current);
    use_effect_with(submission.zip(task.value()), {
        let draft = draft.dispatcher();
        move |submitted| {
            if let Some((_, rated)) = submitted {
                draft.dispatch(Change::Remember(Rc::clone(rated)));
            }
        }
    });

    let on_edit = on!(draft; |text| {
        share::withdraw();
        draft.dispatch(Change::Edit(text));
    });
    let on_submit = on!(draft, task; |text: String| {
        if text != draft.text {
            share::withdraw();
        } else if task.failure().is_some() {
            task.retry();
        }
        draft.dispatch(Change::Submit(text));
    });
    let example = |&text: &&'static str| {
        html! { <button type="button" class="chip" onclick={on_submit.reform(move |_| text.to_owned())}>{text}</button> }
    };
    let listable = rated.as_ref().filter(|rated| app.has_list && rated.score.lang == Lang::Ja);
    let matches = similar::use_matches(listable.map(|rated| rated.call.text.clone()));
    html! {
        <div class="infer">
            <div class="stack">
                <section class="card ask">
                    <h2><label for="trivia">{say!("How many hee does your trivia get?", "あなたのトリビアは何へぇ？")}</label></h2>
                    <text_box::TextBox text={draft.text.clone()} {on_edit} on_submit={&on_submit} />
                    {problem(&task)}
                    if draft.link_is_damaged { {alert(&Failure::DamagedLink, Callback::noop())} }
                </section>
                {similar::aired_banner(matches.as_deref())}
                <stage::Stage rated={rated.clone()} {is_current} is_waiting={task.is_running()} submission={submission.unwrap_or(0)} />
                <div class="chips examples" role="group" aria-label={say!("Examples", "例")}>{for EXAMPLES[app.interface as usize].iter().map(example)}</div>
            </div>
            <div class="stack" inert={task.is_running()}>
                if let Some(rated) = &rated {
                    {details::view(rated, app.own_model(rated.score.lang))}
                    <sharing::Sharing rated={Rc::clone(rated)} />
                    <rewordings::Rewordings rated={Rc::clone(rated)} on_pick={&on_submit} />
                    {similar::view(matches.as_deref())}
                } else {
                    {details::introduction()}
                }
                {history::view(&draft.history, &on_submit)}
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
    if score.hee.is_some() { say!("{} hee", "{} へぇ", figure(score)) } else { figure(score) }
}
