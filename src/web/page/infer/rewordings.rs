use std::rc::Rc;

use yew::prelude::*;

use super::history::choice;
use super::{Rated, headline};
use crate::augment::Variant;
use crate::score::Score;
use crate::web::protocol::Reword;
use crate::web::ui::platform::client::HELPER;
use crate::web::ui::platform::random_seed;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::{button, card, group, problem, row, status, with_swaps};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rated: Rc<Rated>,
    /// Puts the original in the history before a rewording takes its place.
    pub on_keep: Callback<Rc<Rated>>,
    pub on_pick: Callback<String>,
}

#[component]
pub fn Rewordings(Props { rated, on_keep, on_pick }: &Props) -> Html {
    use_app();
    let task = use_task(rated.call.clone());
    let reword = on!(task, rated; |()| {
        let call = Reword { rate: rated.call.clone(), seed: random_seed() };
        task.start(async move |_| HELPER.ask(&call).await);
    });
    let found = task.value();
    let outcome = match found.as_deref().map(Vec::len) {
        _ if task.is_running() => say!("Looking for synonyms…", "類義語を探しています…"),
        Some(0) => {
            say!("No word here has a synonym that Hee trusts.", "安心して置き換えられる語が見つかりませんでした。")
        }
        Some(count) => say!(
            "Yours gets {}. Rewordings: {count}, best first.",
            "いまの文は {}。言い換えを {count} 件、高い順に並べました。",
            headline(&rated.score)
        ),
        None => String::new(),
    };
    let on_pick = &on!(rated, on_keep, on_pick; |text| {
        on_keep.emit(Rc::clone(&rated));
        on_pick.emit(text);
    });
    let rewording = |(variant, score): &(Variant, Score)| {
        choice(
            with_swaps(variant, &|swap| html! { <><del>{&swap.from}</del><mark>{&swap.to}</mark></> }),
            &variant.text,
            score,
            on_pick,
        )
    };
    let items = vec![
        row([button("reword", "", say!("Try other wordings", "言い換えてみる"), reword)]),
        problem(&task),
        status("reword-status", outcome),
        group("choices", found.iter().flat_map(|found| found.iter().map(rewording)).collect()),
    ];
    card("rewordings", say!("Would other words do better?", "言い方を変えたら上がる？"), items)
}
