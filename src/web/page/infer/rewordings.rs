use std::rc::Rc;

use yew::prelude::*;

use super::Rated;
use super::history::choice;
use crate::augment::Variant;
use crate::score::Score;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::random_seed;
use crate::web::page::state::use_app;
use crate::web::page::task::use_task;
use crate::web::page::widgets::{button, card, group, problem, row, status, with_swaps};
use crate::web::protocol::Reword;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rated: Rc<Rated>,
    pub on_pick: Callback<String>,
}

#[component]
pub fn Rewordings(Props { rated, on_pick }: &Props) -> Html {
    use_app();
    let task = use_task::<Vec<(Variant, Score)>>();
    use_effect_with(rated.call.clone(), {
        let task = task.clone();
        move |_| task.clear()
    });
    let reword = on!(task, rated; |()| {
        let call = Reword { rate: rated.call.clone(), seed: random_seed() };
        task.start(async move { Client::Infer.ask(&call).await });
    });
    let found = task.value();
    let outcome = match found.as_ref().map(|found| found.len()) {
        _ if task.is_running() => t("Looking for synonyms…", "類義語を探しています…").to_owned(),
        Some(0) => t("No word here has a synonym that Hee trusts.", "安心して置き換えられる語が見つかりませんでした。")
            .to_owned(),
        Some(count) => say!(
            "Rewordings: {count}, best first. Pick one to use it.",
            "言い換え {count} 件（高い順）。選ぶと採点します。"
        ),
        None => String::new(),
    };
    let rewording = |(variant, score): &(Variant, Score)| {
        choice(with_swaps(variant, &|swap| html! { <mark>{&swap.to}</mark> }), &variant.text, score, on_pick)
    };
    let items = vec![
        row([button("reword", "", t("Try other wordings", "言い換えてみる"), reword.clone())]),
        problem(task.error(), &reword),
        status("reword-status", outcome),
        group("choices", found.iter().flat_map(|found| found.iter().map(rewording)).collect()),
    ];
    card("rewordings", t("Say it better", "もっとうまく言う"), items)
}
