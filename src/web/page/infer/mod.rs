//! The first tab: type a piece of trivia, and the panel answers.

mod bands;
mod card;
mod challenge;
mod classes;
mod details;
mod draft;
mod history;
mod panel;
mod rating;
mod rewordings;
mod sharing;
mod similar;
mod stage;
mod text_box;

use std::rc::Rc;

use gloo::events::EventListener;
use yew::prelude::*;

use crate::link;
use crate::score::Score;
use crate::text::Lang;
use crate::web::failure::Failure;
use crate::web::ui::platform::place::{self, Place};
use crate::web::ui::platform::{focus, share, sound};
use crate::web::ui::state::{Action, Tab, use_app};
use crate::web::ui::widgets::{alert, line, problem};
use crate::wording::numbers;
use draft::{Challenge, Change, Draft};
use rating::Rated;

/// Model-written, and not fact-checked.
const EXAMPLES: [[&str; 3]; 2] = [
    ["ウォンバットのフンは四角い", "スコットランドの国獣はユニコーン", "晴れた日は明るい"],
    ["Wombat poop is cube-shaped", "Scotland's national animal is the unicorn", "Sunny days are bright"],
];

/// The text of the link that was opened, or else the one from before a reload.
fn first_draft() -> Draft {
    let mut draft = Draft::resumed(Place::current());
    if let Some(link) = share::followed_link().transpose() {
        draft.apply(Change::Follow(link));
    }
    draft
}

fn open_linked_game() {
    if share::fragment() == link::DAILY {
        share::withdraw();
        Action::Open(Tab::Daily).send();
    }
}

fn follow_links(draft: UseReducerDispatcher<Draft>) {
    open_linked_game();
    let follow = move |_: &Event| {
        open_linked_game();
        if let Some(link) = share::followed_link().transpose() {
            draft.dispatch(Change::Follow(link));
            Action::Open(Tab::Infer).send();
        }
    };
    EventListener::new(&gloo::utils::window(), "hashchange", follow).forget();
}

#[component]
pub fn InferTab() -> Html {
    let (app, draft) = (use_app(), use_reducer(first_draft));
    use_effect_with(draft.dispatcher(), |draft| follow_links(draft.clone()));
    use_effect_with((draft.text.clone(), draft.is_revealed, app.tab), |(text, is_revealed, _)| {
        place::note_text(text, *is_revealed)
    });
    rating::use_fetching_ahead(&draft);
    let task = rating::use_rating(&draft);
    let current = task.value().and_then(|reply| reply.rated()).filter(|_| draft.challenge != Challenge::Open);
    let reply = rating::use_lingering(&task);
    let classified = reply.as_deref().and_then(|reply| classes::view(reply, &app));
    let revealed = reply.and_then(|reply| reply.rated()).filter(|rated| draft.is_revealed || rated.score.hee.is_none());
    let submission = draft.submission().filter(|_| current.is_some());
    let count = stage::use_count(revealed.as_deref(), submission);
    // Until the total lands, nothing else may give it away.
    let landed = revealed.clone().filter(|_| count.is_done);
    let remember = on!(draft; |rated| draft.dispatch(Change::Remember(rated)));
    use_effect_with(submission.zip(landed.clone()), {
        let remember = remember.clone();
        move |landed| {
            if let Some((_, rated)) = landed {
                remember.emit(Rc::clone(rated));
            }
        }
    });

    let on_edit = on!(draft; |text| {
        share::withdraw();
        draft.dispatch(Change::Edit(text));
    });
    let on_submit = on!(draft, task; |text: String| {
        sound::wake();
        if text != draft.text {
            share::withdraw();
        } else if task.failure().is_some() {
            task.retry();
        }
        if text.trim().is_empty() { focus("trivia") } else { draft.dispatch(Change::Submit(text)) }
    });
    let example = |&text: &&'static str| {
        html! { <button type="button" class="chip" onclick={on_submit.reform(move |_| text.to_owned())}>{text}</button> }
    };
    let listable = landed.as_ref().filter(|rated| app.has_list && rated.score.lang == Lang::Ja);
    let matches = similar::use_matches(listable.map(|rated| rated.call.text.clone()));
    let is_challenged = matches!(draft.challenge, Challenge::Open | Challenge::Answered);
    let change = on!(draft; |change| draft.dispatch(change));
    html! {
        <div class="infer">
            <div class="stack">
                <section class="card ask">
                    if is_challenged { {challenge::question(&draft.text)} }
                    <div class="stack" hidden={is_challenged}>
                        {heading(draft.challenge)}
                        <text_box::TextBox text={draft.text.clone()} {on_edit} on_submit={&on_submit} />
                    </div>
                    {problem(&task)}
                    if draft.link_is_damaged { {alert(&Failure::DamagedLink, Callback::noop())} }
                </section>
                {classified.clone()}
                <stage::Stage is_hidden={classified.is_some()} {current} revealed={revealed.clone()} {count} is_waiting={task.is_running() && draft.is_revealed}
                    presses={draft.presses} on_press={change.reform(|()| Change::Press)}>
                    {challenge::next_step(&draft, landed.as_ref().and_then(|rated| rated.score.hee), &on_submit, &change)}
                </stage::Stage>
                {similar::aired_banner(matches.as_deref())}
            </div>
            <div class="stack" inert={task.is_running() && landed.is_some()}>
                if let Some(rated) = &landed {
                    <sharing::Sharing rated={Rc::clone(rated)} />
                    {details::view(rated, &app)}
                    <rewordings::Rewordings rated={Rc::clone(rated)} on_keep={remember} on_pick={&on_submit} />
                    {similar::view(matches.as_deref())}
                }
                if draft.challenge != Challenge::Open {
                    <section class="card">
                        <h2>{say!("Need an idea?", "たとえば、こんなトリビア")}</h2>
                        <div class="chips examples">{for EXAMPLES[app.interface as usize].iter().map(example)}</div>
                    </section>
                }
                {history::view(&draft.history, &on_submit)}
                if landed.is_none() { {details::introduction()} }
            </div>
        </div>
    }
}

fn heading(challenge: Challenge) -> Html {
    let question = match challenge {
        Challenge::ToBeat(score) => {
            say!("Can your fact beat {score} hee?", "{score} へぇを超えるトリビア、ありますか？")
        }
        _ => say!("How many hee does your fact get?", "あなたのトリビアは何へぇ？"),
    };
    let meaning = say!(
        "“Hee” (say “heh”) is Japanese for “Huh, I never knew that!” Five judges press it up to 20 times each.",
        "「へぇ」は、感心したときのあの一言。5人の審査員が、20回までボタンを押します。",
    );
    html! { <div class="titled"><h2><label for="trivia">{question}</label></h2>{line("hint", meaning)}</div> }
}

/// The score as it is shown, without its unit.
fn figure(score: &Score) -> String {
    score.hee.map_or_else(|| numbers::forecast(score)[0].clone(), |hee| hee.to_string())
}

/// Such as `73 hee`.
fn headline(score: &Score) -> String {
    if score.hee.is_some() { say!("{} hee", "{} へぇ", figure(score)) } else { figure(score) }
}
