//! The comparison of remedies as a chart.

use yew::prelude::*;

use crate::learn::compare::{ArmResult, Comparison, Figure};
use crate::web::ui::widgets::charts::gauge;
use crate::web::ui::widgets::{group, line};

pub fn view(comparison: &Comparison) -> Html {
    let cell = |measure: &Figure| {
        let (value, spread) = (measure.overall, measure.spread());
        html! { <td>{gauge(value - spread, value + spread, Some(value))}{format!("{value:.2} ± {spread:.2}")}</td> }
    };
    let winner = comparison.winner();
    let row = |ArmResult { arm, f1, average_precision, .. }: &ArmResult| {
        let has_won = winner == Some(*arm);
        let name = crate::wording::remedies::arm(*arm) + if has_won { " ★" } else { "" };
        html! { <tr class={has_won.then_some("chosen")}><th scope="row">{name}</th>{cell(f1)}{cell(average_precision)}</tr> }
    };
    let heading = |text: String| html! { <th scope="col">{text}</th> };
    let chart = html! {
        <table id="arms" class="arms">
            <thead><tr>{for [say!("Remedy", "方法"), "F1".to_owned(), say!("Average precision", "平均適合率")].map(heading)}</tr></thead>
            <tbody>{for comparison.results.iter().map(row)}</tbody>
        </table>
    };
    let method = say!(
        "For the rare class, on original rows held out before augmenting; ± is the spread over five folds. Guessing has average precision {:.2}.",
        "行を増やす前に取り分けた元の行で、少数クラスを測りました。± は5分割でのばらつきです。当てずっぽうの平均適合率は {:.2} です。",
        comparison.chance()
    );
    group("stack", vec![chart, line("hint", method)])
}
