//! Swaps on any sentence, as it is typed. What is set here holds for the table below too.

use yew::prelude::*;

use super::preview;
use super::state::{Change, Props, State};
use crate::augment::{Guard, Kept, Prospect, Variant};
use crate::settings::Keep;
use crate::web::protocol::{Trial, TryOut};
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::random_seed;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_live;
use crate::web::ui::widgets::{button, card, group, line, problem, row, titled};
use crate::web::workshop::fields;

const EXAMPLES: [&str; 2] = [
    "注文した商品の値段が高かったので、すぐに返品した",
    "The customer bought a cheap phone, and an error occurred almost immediately",
];
/// A longer text is still reworded whole.
const PRESSABLE_WORDS: usize = 300;

#[component]
pub fn Sentence(Props { state }: &Props) -> Html {
    let (app, text, pressed) = (use_app(), use_state(String::new), use_state(|| None));
    let (rules, change) = (&state.rules, on!(state; |change| state.dispatch(change)));
    let call =
        (!text.trim().is_empty()).then(|| TryOut { text: (*text).clone(), rules: rules.clone(), words: state.words() });
    let task = use_live(call, async |call| HELPER.ask(&call).await);
    let on_text = on!(text, pressed; |typed: String| {
        pressed.set(None);
        text.set(typed);
    });
    let rate = ((1.0 - rules.keep.get()) * 100.0).round();
    let on_rate = change.reform(|rate: f64| Change::Keep(Keep::new((100.0 - rate) / 100.0).unwrap_or_default()));
    let example = EXAMPLES[app.interface as usize];
    let mut items = vec![
        fields::text_area(
            "sentence",
            say!("Type or paste a sentence", "文を入力するか、貼り付けてください"),
            &text,
            &on_text,
        ),
        problem(&task),
    ];
    let outcome = match task.value() {
        Some(trials) => {
            let on_press = on!(pressed; |at: usize| pressed.set(Some(at)));
            vec![
                words(&text, &trials[0].prospects, *pressed, &on_press),
                pressed.and_then(|at| candidates(&text, &trials, at, state)).unwrap_or_default(),
                variants(&trials, &change.reform(Change::Toggle)),
                row([button(
                    "again",
                    "chip",
                    say!("Draw again", "引き直す"),
                    change.reform(|()| Change::Seed(random_seed())),
                )]),
            ]
        }
        None if task.is_running() => vec![line("hint", say!("Looking for synonyms…", "類義語を探しています…"))],
        None => vec![row([button(
            "sentence-example",
            "chip",
            say!("Try an example", "例文で試す"),
            on_text.reform(move |()| example.to_owned()),
        )])],
    };
    items.extend([
        group(if text.trim().is_empty() { "stack" } else { "stack trials" }, outcome),
        preview::own_pairs(rules, &change),
        fields::slider(
            "rate",
            say!("Words to swap, of those that can be: {rate}%", "置き換えられる語のうち、置き換える割合：{rate}%"),
            rate,
            on_rate,
        ),
        fields::text_area(
            "protect",
            say!("Phrases to leave alone, one a line", "置き換えない語句（1行に1つ）"),
            &rules.protected.join("\n"),
            &change.reform(Change::Protect),
        ),
    ]);
    card("try-out", say!("Reword a sentence", "文を言い換えてみる"), items)
}

fn words(text: &str, prospects: &[Prospect], pressed: Option<usize>, on_press: &Callback<usize>) -> Html {
    let (mut parts, mut copied) = (Vec::new(), 0);
    for (at, Prospect { span, candidates, .. }) in prospects.iter().enumerate().take(PRESSABLE_WORDS) {
        parts.push(Html::from(&text[copied..span.start]));
        parts.push(html! {
            <button type="button" class={classes!("word", candidates.is_ok().then_some("open"))} aria-pressed={(pressed == Some(at)).to_string()}
                onclick={on_press.reform(move |_| at)}>{&text[span.clone()]}</button>
        });
        copied = span.end;
    }
    parts.push(Html::from(&text[copied..]));
    titled(
        say!("Press a word to see what it could become", "語を押すと、候補が見られます"),
        html! { <p class="words">{parts}</p> },
    )
}

fn mode_names() -> [String; 2] {
    [
        say!("Safe: keeps grammar and meaning", "安全：文法と意味を保つ"),
        say!("Raw: any nearby word", "自由：近い語なら何でも"),
    ]
}

fn candidates(text: &str, trials: &[Trial; 2], at: usize, state: &State) -> Option<Html> {
    let mut items = Vec::new();
    for (trial, name) in trials.iter().zip(mode_names()) {
        let Prospect { word, candidates, .. } = trial.prospects.get(at)?;
        let chip = |to: &String| {
            let pair = (word.clone(), to.clone());
            let onclick = on!(state; |_| state.dispatch(Change::Toggle(pair.clone())));
            html! { <button type="button" class="chip candidate" aria-label={say!("{to}: reject", "{to}：使わない")} {onclick}>{to}{" ×"}</button> }
        };
        items.push(titled(
            name,
            candidates
                .as_ref()
                .map_or_else(|kept| line("hint", why(*kept)), |all| group("chips", all.iter().map(chip).collect())),
        ));
    }
    let written = text[trials[0].prospects.get(at)?.span.clone()].to_owned();
    let label = say!("Your own swap for “{written}”", "「{written}」の言い換えを自分で追加");
    let on_change = on!(state; |to: String| state.dispatch(Change::ToggleOwn((written.clone(), to))));
    items.push(html! { <fields::Line {label} value="" {on_change} /> });
    Some(group("stack candidates", items))
}

fn why(kept: Kept) -> String {
    match kept {
        Kept::Guarded(Guard::Protected) => {
            say!("Left alone: you protected it.", "置き換えない語句に指定されています。")
        }
        Kept::Guarded(Guard::Code) => say!(
            "Left alone: it is part of a number, code, address or compound.",
            "数値・コード・アドレス・複合語の一部なので、そのままにします。"
        ),
        Kept::Guarded(Guard::Quotation) => {
            say!("Left alone: it is inside a quotation.", "引用の中なので、そのままにします。")
        }
        Kept::Guarded(Guard::FixedPhrase) => {
            say!("Left alone: it is part of a set phrase.", "決まった言い回しの一部なので、そのままにします。")
        }
        Kept::Name => say!("Left alone: it looks like a name.", "固有名詞のようなので、そのままにします。"),
        Kept::Rejected => {
            say!("Left alone: you rejected all of its swaps.", "候補はすべて「使わない」になっています。")
        }
        Kept::UnsureSense => say!(
            "Left alone: it has synonyms, but none is sure to fit this sentence.",
            "類義語はありますが、この文に合うと言い切れないので、そのままにします。"
        ),
        Kept::NoSynonym => say!("Left alone: Hee has no synonym for it.", "類義語がないので、そのままにします。"),
    }
}

fn variants(trials: &[Trial; 2], on_reject: &Callback<(String, String)>) -> Html {
    let column = |(trial, name): (&Trial, String)| {
        let example = |variant: &Variant| group("example", vec![preview::marked(variant, on_reject)]);
        let mut items: Vec<Html> = trial.variants.iter().map(example).collect();
        if items.is_empty() {
            items.push(line("hint", say!("No word here can be swapped.", "置き換えられる語がありません。")));
        }
        titled(name, group("stack", items))
    };
    group("pair variants", trials.iter().zip(mode_names()).map(column).collect())
}
