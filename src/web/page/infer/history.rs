//! The texts put to the panel during this visit. They are kept in memory only.

use std::rc::Rc;

use yew::prelude::*;

use super::{Rated, headline};
use crate::score::Score;
use crate::web::ui::widgets::{card, group};

pub fn view(entries: &[Rc<Rated>], on_pick: &Callback<String>) -> Html {
    let choices: Vec<Html> = entries
        .iter()
        .map(|entry| choice((&entry.call.text).into(), &entry.call.text, &entry.score, on_pick))
        .collect();
    if choices.is_empty() {
        Html::default()
    } else {
        card("history", say!("Your facts so far", "これまでのトリビア"), vec![group("choices", choices)])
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
