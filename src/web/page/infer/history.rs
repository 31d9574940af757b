//! The texts put to the panel during this visit. They are kept in memory only.

use std::rc::Rc;

use yew::prelude::*;

use super::{Rated, headline};
use crate::score::Score;
use crate::web::page::i18n::t;
use crate::web::page::state::use_app;
use crate::web::page::widgets::{card, group};

const KEPT: usize = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub submitted: Option<Rc<Rated>>,
    pub on_pick: Callback<String>,
}

#[component]
pub fn History(Props { submitted, on_pick }: &Props) -> Html {
    use_app();
    let entries = use_mut_ref(Vec::<Rc<Rated>>::new);
    let mut entries = entries.borrow_mut();
    if let Some(submitted) = submitted.as_ref().filter(|submitted| !entries.contains(submitted)) {
        entries.retain(|entry| entry.call.text != submitted.call.text);
        entries.insert(0, Rc::clone(submitted));
        entries.truncate(KEPT);
    }
    let choices: Vec<Html> = entries
        .iter()
        .map(|entry| choice((&entry.call.text).into(), &entry.call.text, &entry.score, on_pick))
        .collect();
    if choices.is_empty() {
        Html::default()
    } else {
        card("history", t("This visit", "今回の履歴"), vec![group("choices", choices)])
    }
}

/// A scored text that can be put to the panel again.
pub fn choice(shown: Html, text: &str, score: &Score, on_pick: &Callback<String>) -> Html {
    let text = text.to_owned();
    html! {
        <button type="button" class="choice" onclick={on_pick.reform(move |_| text.clone())}>
            <span lang={score.lang.code()}>{shown}</span><b>{headline(score)}</b>
        </button>
    }
}
