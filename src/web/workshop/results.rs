//! A scored file as a sortable table, a page at a time.

use std::rc::Rc;

use yew::prelude::*;

use crate::web::ranking::{Order, Ranking};
use crate::web::ui::state::use_app;

const PAGE_ROWS: usize = 25;

#[derive(Properties)]
pub struct Props {
    pub ranking: Rc<Ranking>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.ranking, &other.ranking)
    }
}

#[derive(Clone, Copy)]
struct View {
    order: Order,
    is_reversed: bool,
    first: usize,
}

#[component]
pub fn Results(Props { ranking }: &Props) -> Html {
    use_app();
    let state = use_state(|| View { order: Order::Result, is_reversed: false, first: 0 });
    let (view, count) = (*state, ranking.count());
    let places = view.first.min(count)..count.min(view.first + PAGE_ROWS);
    let heading = |order: Order, label: String| {
        let is_sorted = order == view.order;
        let is_descending = view.is_reversed != (order == Order::Result && !ranking.has_classes);
        let (sort, arrow) = if is_descending { ("descending", " ↓") } else { ("ascending", " ↑") };
        let onclick = on!(state; |_| state.set(View { order, is_reversed: is_sorted && !view.is_reversed, first: 0 }));
        html! { <th scope="col" aria-sort={is_sorted.then_some(sort)}><button type="button" {onclick}>{label}{is_sorted.then_some(arrow)}</button></th> }
    };
    let row = |place: usize| {
        let (line, text, result) = ranking.at(view.order, if view.is_reversed { count - 1 - place } else { place });
        html! { <tr><td><b>{result}</b></td><td>{text}</td><td>{line}</td></tr> }
    };
    let turn = |id: &'static str, label: String, first: Option<usize>| {
        let onclick = on!(state; |_| state.set(View { first: first.unwrap_or(0), ..view }));
        html! { <button {id} type="button" disabled={first.is_none()} {onclick}>{label}</button> }
    };
    let result = if ranking.has_classes { say!("Class", "クラス") } else { say!("Score", "点数") };
    html! {
        <>
            <table class="ranked">
                <thead><tr>{heading(Order::Result, result)}{heading(Order::Text, say!("Text", "テキスト"))}{heading(Order::Line, say!("Line", "行"))}</tr></thead>
                <tbody>{for places.clone().map(row)}</tbody>
            </table>
            <div class="row pager">
                {turn("earlier", say!("Back", "前へ"), view.first.checked_sub(PAGE_ROWS))}
                <p role="status">{say!("{}–{} of {count}", "{}〜{}／{count}", places.start + 1, places.end)}</p>
                {turn("later", say!("Next", "次へ"), Some(places.end).filter(|&end| end < count))}
            </div>
        </>
    }
}
