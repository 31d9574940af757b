//! A friend's challenge: give the fact your own score, see Hee's, and try to beat it.

use yew::prelude::*;

use super::draft::{Challenge, Change, Draft};
use super::panel::PANELISTS;
use crate::Lang;
use crate::web::ui::platform::{focus, share};
use crate::web::ui::widgets::{button, group, line};

pub fn question(text: &str) -> Html {
    let instruction = say!(
        "“Hee” is Japanese for “Huh, I never knew that!” Press the red button as often as this deserves, up to 20 times.",
        "感心した分だけ、赤い「へぇ」ボタンを押してください（20回まで）。",
    );
    html! {
        <div id="challenge" class="stack">
            <h2>{say!("A friend sent you this fact", "挑戦状が届きました")}</h2>
            <blockquote lang={Lang::detect(text).ok().flatten().map(Lang::code)}>{text}</blockquote>
            {line("hint", instruction)}
        </div>
    }
}

/// What the stage offers below the visitor's button. `hee` is the total, once it has landed.
pub fn next_step(draft: &Draft, hee: Option<u8>, on_submit: &Callback<String>, change: &Callback<Change>) -> Html {
    let own = usize::from(draft.presses) * PANELISTS;
    let beside_hee = |hee: u8| {
        line(
            "beside",
            say!(
                "Five of you would give {own} hee. Hee's panel gave {hee}.",
                "あなたが5人なら {own} へぇ。Hee の採点は {hee} へぇでした。"
            ),
        )
    };
    match (draft.challenge, hee) {
        (Challenge::Open, _) => {
            let text = draft.text.clone();
            button(
                "reveal",
                "primary",
                say!("Now see Hee's score", "Hee の点数を見る"),
                on_submit.reform(move |()| text.clone()),
            )
        }
        (Challenge::Answered, Some(hee)) => {
            let take_on = change.reform(move |()| {
                share::withdraw();
                // The box is hidden until the next render.
                gloo::timers::callback::Timeout::new(0, || focus("trivia")).forget();
                Change::TakeOn(hee)
            });
            let label = say!("Beat {hee} with a fact of your own", "自分のトリビアで {hee} へぇに挑む");
            group("stack", vec![beside_hee(hee), button("take-on", "primary", label, take_on)])
        }
        (Challenge::ToBeat(rival), Some(hee)) if hee > rival => line(
            "beside",
            say!(
                "You beat your friend's {rival}! Send it back.",
                "{rival} へぇを超えました！ 挑戦状を送り返しましょう。"
            ),
        ),
        (Challenge::ToBeat(rival), Some(_)) => {
            line("beside", say!("Your friend's {rival} still stands.", "{rival} へぇの壁は、まだ破れていません。"))
        }
        (_, Some(hee)) if own > 0 => beside_hee(hee),
        _ => Html::default(),
    }
}
