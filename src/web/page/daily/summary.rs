//! The day's result, to read and to pass on.

use js_sys::Date;
use yew::prelude::*;

use super::DAY_MILLISECONDS;
use super::round::outcome;
use crate::Lang;
use crate::show::daily::{Player, ROUNDS, Round};
use crate::web::page::outlets::Outlets;
use crate::web::ui::platform::share;
use crate::web::ui::widgets::{figure, group, line, titled};

pub fn view(player: &Player, rounds: &[Round], lang: Lang) -> Html {
    let own = player.wins(rounds).filter(|&won| won).count();
    let by_hee = rounds.iter().filter(|round| round.guess_of_hee() == round.answer()).count();
    let title = match own.cmp(&by_hee) {
        _ if own == ROUNDS => say!("A perfect five!", "全問正解！"),
        std::cmp::Ordering::Greater => say!("You beat Hee!", "Hee に勝ちました！"),
        std::cmp::Ordering::Equal => say!("A draw with Hee.", "Hee と引き分けです。"),
        std::cmp::Ordering::Less => say!("Hee wins today.", "今日は Hee の勝ちです。"),
    };
    let (streak, plural) = (player.streak, if player.streak == 1 { "" } else { "s" });
    let figures = vec![
        figure(say!("You", "あなた"), format!("{own}/{ROUNDS}")),
        figure("Hee".to_owned(), format!("{by_hee}/{ROUNDS}")),
        figure(say!("Streak", "連続記録"), say!("{streak} day{plural}", "{streak}日")),
        figure(say!("Your best", "自己ベスト"), format!("{}/{ROUNDS}", player.best)),
    ];
    let squares: String = player.wins(rounds).map(|won| if won { '🟩' } else { '⬜' }).collect();
    let date = String::from(Date::new(&(f64::from(player.day) * DAY_MILLISECONDS).into()).to_iso_string().slice(0, 10));
    let message = say!(
        "Hee: five a day, {date}\n{squares} {own}/{ROUNDS} (Hee got {by_hee})\nStreak: {streak}",
        "Hee 今日の5問 {date}\n{squares} {own}/{ROUNDS}（Hee は {by_hee}）\n{streak}日連続"
    );
    let address = share::home() + crate::link::DAILY;
    let real_scores = |(round, &picked): (&Round, &usize)| {
        let fact = |place: usize| {
            let class = if place == round.answer() { "fact higher" } else { "fact" };
            group(class, vec![line("", round.0[place].text(lang).to_owned()), outcome(round, place, picked)])
        };
        group("pair played", vec![fact(0), fact(1)])
    };
    let items = vec![
        html! { <h3 id="question" tabindex="-1">{title}</h3> },
        group("figures", figures),
        line("squares", message.clone()),
        html! { <Outlets copied={format!("{message}\n{address}")} {message} {address} copy_label={say!("Copy result", "結果をコピー")} /> },
        line(
            "hint",
            say!(
                "Five more tomorrow. Hee guesses without having seen these scores, and it finds this hard too.",
                "次の5問は明日。Hee も点数を知らずに予想しているので、よく外します。",
            ),
        ),
        titled(
            say!("The real scores", "本当の点数"),
            group("stack", rounds.iter().zip(&player.answers).map(real_scores).collect()),
        ),
    ];
    group("stack", items)
}
