//! The five panelists, the total, and a button for the visitor.

use std::rc::Rc;

use gloo::timers::callback::{Interval, Timeout};
use rand::seq::IndexedRandom;
use yew::prelude::*;

use super::{Rated, figure, headline};
use crate::score::Doubt;
use crate::text::hash;
use crate::web::ui::platform::{prefers_reduced_motion, reveal, sound};
use crate::web::ui::state::use_app;
use crate::web::ui::widgets::{button, line, row};
use crate::work;

const PANELISTS: usize = 5;
const MOST_PRESSES: usize = 20;
const PRESS_MILLISECONDS: u32 = 26;
/// A voice for every press would be a roar.
const PRESSES_PER_SOUND: usize = 6;
/// Screen readers hear a result once typing has paused this long.
const ANNOUNCE_MILLISECONDS: u32 = 600;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rated: Option<Rc<Rated>>,
    /// False while the text has moved on and its score is not in yet.
    pub is_current: bool,
    pub is_waiting: bool,
    /// The counters run up whenever this changes to anything but 0.
    pub submission: u32,
}

/// Who presses, in order. Hee predicts only the total; the split is for show, and fixed by the text.
fn presses(rated: &Rated) -> Vec<usize> {
    let (mut rng, mut counts) = (work::rng(hash(&rated.call.text).into(), 0), [0; PANELISTS]);
    let press = |_| {
        let free: Vec<usize> = (0..PANELISTS).filter(|&panelist| counts[panelist] < MOST_PRESSES).collect();
        free.choose(&mut rng).copied().inspect(|&panelist| counts[panelist] += 1)
    };
    (0..rated.score.hee.unwrap_or(0)).filter_map(press).collect()
}

fn verdict(rated: &Rated) -> String {
    match rated.score.doubt {
        Some(Doubt::Plain) => say!(
            "That reads like a plain statement or chit-chat, not trivia.",
            "トリビアというより、当たり前の話や雑談に見えます。",
        ),
        Some(Doubt::Repeated) => say!("That mostly repeats itself.", "同じ言葉の繰り返しに見えます。"),
        Some(Doubt::Noise) => say!("That does not read like a sentence.", "文として読み取れませんでした。"),
        None if rated.score.hee.is_none() => {
            say!("On the scale of your own data.", "あなたのデータの尺度での予測です。")
        }
        None if rated.score.rank >= 75 => say!("The panel would love this one!", "これはパネラーも大喜びしそう！"),
        None if rated.score.rank >= 25 => say!("That sounds like real trivia.", "立派なトリビアに聞こえます。"),
        None => say!("Trivia, if a quiet one.", "控えめながら、トリビアです。"),
    }
}

fn panelist(count: usize, is_pressing: bool) -> Html {
    let mouth = match count {
        0..8 => "M15 28h10",
        8..15 => "M14 26q6 7 12 0",
        _ => "M20 24a3.5 4.5 0 1 0 .01 0",
    };
    html! {
        <li class={is_pressing.then_some("pressing")}>
            <svg viewBox="0 0 40 40"><circle cx="20" cy="20" r="19" /><path d={format!("M13 15v3M27 15v3{mouth}")} /></svg>
            <b>{count}</b>
        </li>
    }
}

#[component]
pub fn Stage(Props { rated, is_current, is_waiting, submission }: &Props) -> Html {
    use_app();
    let (is_audible, own_presses, announcement) = (use_state(|| false), use_state(|| 0), use_state_eq(String::new));
    // Which submission is being counted up, and how many presses have been shown.
    let counted = use_state(|| (0, 0));
    let presses = rated.as_deref().map(presses).unwrap_or_default();
    let is_counting = *submission > 0 && !prefers_reduced_motion();
    let shown = match *counted {
        _ if !is_counting => presses.len(),
        (counted, shown) if counted == *submission => presses.len().min(shown),
        _ => 0,
    };
    use_effect_with((*submission, shown < presses.len()), {
        let (counted, presses, is_audible) = (counted.setter(), presses.clone(), *is_audible);
        move |&(submission, is_running): &(u32, bool)| {
            let mut shown = 0;
            let tick = move || {
                if let Some(&panelist) = presses.get(shown).filter(|_| is_audible && shown % PRESSES_PER_SOUND == 0) {
                    sound::hee(panelist);
                }
                shown += 1;
                counted.set((submission, shown));
            };
            if submission > 0 && (is_running || !is_counting) {
                // On a phone, a rewording is picked far below the panel.
                gloo::utils::document().get_element_by_id("stage").iter().for_each(reveal);
            }
            if is_audible && submission > 0 && !is_counting {
                sound::hee(0);
            }
            let timer = is_running.then(|| Interval::new(PRESS_MILLISECONDS, tick));
            move || drop(timer)
        }
    });
    let sentence =
        rated.as_ref().map(|rated| format!("{}. {}", headline(&rated.score), verdict(rated))).unwrap_or_default();
    use_effect_with((sentence, rated.as_ref().map(|rated| rated.call.text.clone())), {
        let (announcement, own_presses) = (announcement.setter(), own_presses.setter());
        move |(sentence, _)| {
            own_presses.set(0);
            let timer = Timeout::new(ANNOUNCE_MILLISECONDS, {
                let sentence = sentence.clone();
                move || announcement.set(sentence)
            });
            move || drop(timer)
        }
    });

    let press = on!(own_presses, is_audible; |()| {
        own_presses.set(*own_presses % MOST_PRESSES + 1);
        if *is_audible {
            sound::hee(PANELISTS);
        }
    });
    let toggle_sound = on!(is_audible; |()| {
        if !*is_audible {
            sound::hee(PANELISTS);
        }
        is_audible.set(!*is_audible);
    });
    let (score, is_done) = (rated.as_ref().map(|rated| &rated.score), shown == presses.len());
    let has_panel = score.is_none_or(|score| score.hee.is_some());
    let figure =
        rated.as_ref().map_or("?".to_owned(), |rated| if is_done { figure(&rated.score) } else { shown.to_string() });
    let known = score.filter(|_| *is_current);
    let seat = |seat: usize| {
        let count = presses[..shown].iter().filter(|&&panelist| panelist == seat).count();
        panelist(count, !is_done && presses[shown.saturating_sub(2)..shown].contains(&seat))
    };
    html! {
        <section id="stage" class="stage" aria-label={say!("The panel", "パネラー")}>
            if has_panel { <ul class="panel" aria-hidden="true">{for (0..PANELISTS).map(seat)}</ul> }
            <p id="score" class={classes!("total", (is_done && is_counting).then_some("landed"))}
                data-hee={known.and_then(|score| score.hee).map(|hee| hee.to_string())}
                data-estimate={known.map(|score| score.estimate.to_string())}>
                <b>{figure}</b>if has_panel { <span>{say!("hee", "へぇ")}</span> }
            </p>
            {line("verdict", if *is_waiting && rated.is_none() { say!("The panel is thinking…", "パネラーが考えています…") } else { rated.as_deref().filter(|_| is_done).map(verdict).unwrap_or_default() })}
            {row([
                button("press", "hee", say!("hee!", "へぇ"), press),
                line("own", say!("You: {}", "あなた：{}", *own_presses)),
                button("sound", "", if *is_audible { say!("Mute", "音を消す") } else { say!("Turn sound on", "音を出す") }, toggle_sound),
            ])}
            <p id="announcement" class="unseen" role="status">{&*announcement}</p>
        </section>
    }
}
