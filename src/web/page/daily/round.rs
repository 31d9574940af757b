//! One round: two facts, and then what the panel really gave them.

use yew::prelude::*;

use crate::Lang;
use crate::show::daily::{Player, ROUNDS, Round};
use crate::web::ui::platform::sound;
use crate::web::ui::widgets::{button, group, line, status};

/// With `on_next`, the round last played and its answer; without, the next one to play.
pub fn view(
    player: &Player,
    rounds: &[Round],
    lang: Lang,
    on_answer: Callback<usize>,
    on_next: Option<Callback<()>>,
) -> Html {
    let number = player.answers.len() - usize::from(on_next.is_some());
    let Some(round) = rounds.get(number) else { return Html::default() };
    let picked = player.answers.get(number).copied();
    let fact = |place: usize| {
        let onclick = on_answer.reform(move |_| {
            sound::hee(place);
            place
        });
        html! {
            <button type="button" class={classes!("fact", (picked.is_some() && place == round.answer()).then_some("higher"))}
                disabled={picked.is_some()} {onclick}>
                <span>{round.0[place].text(lang)}</span>
                {picked.map(|picked| outcome(round, place, picked))}
            </button>
        }
    };
    let verdict = picked.map(|picked| match (picked == round.answer(), round.guess_of_hee() == round.answer()) {
        (true, true) => say!("Right! Hee got it too.", "正解！ Hee も当てました。"),
        (true, false) => say!("Right! Hee got it wrong.", "正解！ Hee は外しました。"),
        (false, true) => say!("Not this time. Hee got it.", "残念！ Hee は当てました。"),
        (false, false) => say!("Not this time. Hee missed it too.", "残念！ Hee も外しました。"),
    });
    let next =
        if number + 1 == ROUNDS { say!("See how you did", "結果を見る") } else { say!("Next", "次の問題へ") };
    let question = say!("Which one surprised the show's panel more?", "番組で「へぇ」が多かったのは、どっち？");
    let items = vec![
        progress(player, rounds, number),
        html! { <h3 id="question" tabindex="-1">{question}</h3> },
        html! { <div class="pair" key={number}>{fact(0)}{fact(1)}</div> },
        status("round-status", verdict.unwrap_or_default()),
        on_next.map(|on_next| button("next", "primary", next, on_next)).unwrap_or_default(),
    ];
    group("stack", items)
}

/// A fact's real score, and who picked it.
pub fn outcome(round: &Round, place: usize, picked: usize) -> Html {
    html! {
        <span class="row">
            <b>{say!("{} hee", "{} へぇ", round.0[place].hee)}</b>
            if place == picked { <small>{say!("your pick", "あなたの予想")}</small> }
            if place == round.guess_of_hee() { <small>{say!("Hee's pick", "Hee の予想")}</small> }
        </span>
    }
}

fn progress(player: &Player, rounds: &[Round], number: usize) -> Html {
    let mut marks: Vec<Html> =
        player.wins(rounds).map(|won| if won { line("won", "✓") } else { line("lost", "×") }).collect();
    marks.resize(ROUNDS, line("", ""));
    let place = line("hint", say!("Round {} of {ROUNDS}", "第{}問／全{ROUNDS}問", number + 1));
    html! { <div class="progress">{place}<div aria-hidden="true">{marks}</div></div> }
}
