//! The panel counting up, the total with its title, and a button for the visitor.

use std::rc::Rc;

use gloo::timers::callback::{Interval, Timeout};
use yew::prelude::*;

use super::bands::{self, GEM};
use super::panel::{self, PANELISTS};
use super::{Rated, figure, headline};
use crate::score::Figure;
use crate::web::ui::platform::{prefers_reduced_motion, scroll_to, sound};
use crate::web::ui::state::use_app;
use crate::web::ui::widgets::{button, line, row};

const PRESS_MILLISECONDS: u32 = 22;
/// A voice for every press would be a roar.
const PRESSES_PER_SOUND: usize = 6;
/// Screen readers hear a result once typing has paused this long.
const ANNOUNCE_MILLISECONDS: u32 = 600;
const CONFETTI: usize = 24;

/// How far the counters have run.
#[derive(Clone, PartialEq)]
pub struct Count {
    /// Who has pressed so far, in order.
    presses: Vec<usize>,
    pub is_done: bool,
    /// Whether they ran up for a submission, as against following an edit.
    is_staged: bool,
}

/// The counters run up whenever `submission` changes.
#[hook]
pub fn use_count(rated: Option<&Rated>, submission: Option<u32>) -> Count {
    // Which submission is being counted up, and how many presses have been shown.
    let counted = use_state(|| (None, 0));
    let mut presses = rated.map(panel::presses).unwrap_or_default();
    let shown = match *counted {
        _ if submission.is_none() || prefers_reduced_motion() => presses.len(),
        (counted, shown) if counted == submission => presses.len().min(shown),
        _ => 0,
    };
    let is_done = shown == presses.len();
    use_effect_with(submission, |submission| {
        if submission.is_some() {
            scroll_to("stage");
        }
    });
    use_effect_with((submission, is_done), {
        let (counted, presses) = (counted.setter(), presses.clone());
        move |&(submission, is_done): &(Option<u32>, bool)| {
            if submission.is_some() && is_done && !presses.is_empty() {
                if presses.len() >= GEM.into() { sound::cheer() } else { sound::hee(0) }
            }
            let mut shown = 0;
            let tick = move || {
                if let Some(&panelist) = presses.get(shown).filter(|_| shown % PRESSES_PER_SOUND == 0) {
                    sound::hee(panelist);
                }
                shown += 1;
                counted.set((submission, shown));
            };
            let timer = (!is_done).then(|| Interval::new(PRESS_MILLISECONDS, tick));
            move || drop(timer)
        }
    });
    presses.truncate(shown);
    Count { presses, is_done, is_staged: submission.is_some() }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The score of the very text in the box, for programs to read.
    pub current: Option<Rc<Rated>>,
    /// What the visitor may see.
    pub revealed: Option<Rc<Rated>>,
    pub count: Count,
    pub is_waiting: bool,
    pub is_hidden: bool,
    pub presses: u8,
    pub on_press: Callback<()>,
    pub children: Html,
}

fn panelist(seat: usize, Count { presses, is_done, .. }: &Count) -> Html {
    let count = panel::count(presses, seat);
    let is_pressing = !is_done && presses.iter().rev().take(2).any(|&panelist| panelist == seat);
    html! {
        <li class={is_pressing.then_some("pressing")}>
            <svg viewBox="0 0 40 40"><circle cx="20" cy="20" r="19" fill={panel::COLOURS[seat]} /><path d={panel::features(count)} /></svg>
            <b>{count}</b>
        </li>
    }
}

/// The sentence, once it has stood for a moment.
#[hook]
fn use_announcement(sentence: String) -> String {
    let announcement = use_state_eq(String::new);
    let setter = announcement.setter();
    use_effect_with(sentence, |sentence| {
        let sentence = sentence.clone();
        let timer = Timeout::new(ANNOUNCE_MILLISECONDS, move || setter.set(sentence));
        move || drop(timer)
    });
    (*announcement).clone()
}

#[component]
pub fn Stage(Props { current, revealed, count, is_waiting, is_hidden, presses, on_press, children }: &Props) -> Html {
    use_app();
    let render = use_force_update();
    let landed = revealed.as_ref().map(|rated| &rated.score).filter(|_| count.is_done);
    let band = landed.map(bands::of);
    let sentence =
        landed.zip(band.as_ref()).map(|(score, band)| format!("{}. {} {}", headline(score), band.title, band.reaction));
    let announcement = use_announcement(sentence.unwrap_or_default());
    let press = on_press.reform(|()| sound::hee(PANELISTS));
    let toggle_sound = Callback::from(move |()| {
        sound::switch(!sound::is_on());
        sound::hee(PANELISTS);
        render.force_update();
    });
    let has_panel = revealed.as_ref().is_none_or(|rated| rated.score.hee.is_some());
    let is_gem = landed.is_some_and(|score| score.hee >= Some(GEM));
    let total = match (landed, revealed) {
        (Some(score), _) => figure(score),
        (None, Some(_)) => count.presses.len().to_string(),
        (None, None) => "?".to_owned(),
    };
    let (title, reaction) = match band {
        Some(band) => (band.title, band.reaction),
        None if *is_waiting => (String::new(), say!("The judges are thinking…", "審査員が考えています…")),
        None => Default::default(),
    };
    let known = current.as_ref().map(|rated| &rated.score);
    html! {
        <section id="stage" hidden={*is_hidden} class={classes!("stage", is_gem.then_some("gem"))} aria-label={say!("The judges", "審査員")}>
            if is_gem && count.is_staged { <div class="confetti" aria-hidden="true">for _ in 0..CONFETTI { <i /> }</div> }
            if has_panel { <ul class="panel" aria-hidden="true">{for (0..PANELISTS).map(|seat| panelist(seat, count))}</ul> }
            <p id="score" class={classes!("total", (landed.is_some() && count.is_staged).then_some("landed"))}
                data-hee={known.and_then(|score| score.hee).map(|hee| hee.to_string())}
                data-estimate={known.map(|score| Figure::from(score.estimate).to_string())}>
                <b>{total}</b>if has_panel { <span>{say!("hee", "へぇ")}</span> }
            </p>
            {line("title", title)}
            {line("verdict", reaction)}
            if has_panel {
                {row([
                    button("press", "hee", say!("hee!", "へぇ"), press),
                    line("own", say!("You: {presses}", "あなた：{presses}")),
                    button("sound", "", if sound::is_on() { say!("Mute", "音を消す") } else { say!("Turn sound on", "音を出す") }, toggle_sound),
                ])}
            }
            <div class="next-step">{children}</div>
            <p id="announcement" class="unseen" role="status">{announcement}</p>
        </section>
    }
}
