//! Compares the remedies, and hands over the winner as a table or a model.

use futures::future::try_join;
use yew::prelude::*;

use crate::augment::oversample::Job;
use crate::learn::compare::{Arm, ArmResult, Comparison, Figure, Share};
use crate::web::failure::Result;
use crate::web::protocol::{Compare, LearnArm, Question};
use crate::web::ui::platform::client::COMPARERS;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::charts::gauge;
use crate::web::ui::widgets::{activity, button, card, folded, line, row, status};
use crate::web::workshop::shelf::use_shelf;
use crate::wording::remedies;
use crate::work::Progress;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub question: Question,
    pub on_export: Callback<Job>,
}

async fn compare(question: Question, on_progress: Callback<Progress>) -> Result<Comparison> {
    let ([first, second], call) = (COMPARERS, |share| Compare { question: question.clone(), share });
    if gloo::utils::window().navigator().hardware_concurrency() < 2.0 {
        return first.ask_watching(&call(Share::All), on_progress).await;
    }
    let halves =
        try_join(first.ask_watching(&call(Share::FirstHalf), on_progress), second.ask(&call(Share::SecondHalf)))
            .await?;
    Ok(halves.0.join(halves.1))
}

#[component]
pub fn Comparing(Props { question, on_export }: &Props) -> Html {
    use_app();
    let (shelf, comparing, saving) = (use_shelf(), use_task(question.clone()), use_task(question.clone()));
    let start = on!(comparing, question; |()| {
        let question = question.clone();
        comparing.start(async move |progress| compare(question, progress).await);
    });
    let save = on!(saving, question, shelf; |arm: Arm| {
        let (call, shelf) = (LearnArm { question: question.clone(), arm }, shelf.clone());
        saving.start(async move |progress| {
            let [worker, _] = COMPARERS;
            Ok(shelf.add_learned(&worker.ask_watching(&call, progress).await?, &call.question.table.file.name).await)
        });
    });
    let comparison = comparing.value();
    let hand_over = |arm: Arm| {
        let job = arm.job(&question.class, &question.rules);
        let export = button(
            "export-winner",
            "primary",
            say!("Download the table this way", "この方法で表を保存"),
            on_export.reform(move |()| job.clone()),
        );
        // A model of other vectors would work only in the CLI.
        let keep = question.words.is_none().then(|| {
            button("save-winner", "", say!("Keep it as a model", "モデルとして保存"), save.reform(move |()| arm))
        });
        row([export, keep.unwrap_or_default()])
    };
    let saved = saving.value().map(|_| {
        say!(
            "The model is in use, and with your others under “Train a model”.",
            "このモデルを使います。「モデルを作る」の一覧にも入りました。"
        )
    });
    let about = say!(
        "New rows rarely do better than simply weighting the class. Hee can test that on your table.",
        "行を増やしても、クラスの重み付けに勝つことはめったにありません。この表で確かめられます。",
    );
    let items = vec![
        line("", about),
        row([button("compare", "", say!("Compare the remedies", "方法を比べる"), start)]),
        activity(&comparing, say!("Comparing", "比較中")),
        status("verdict", comparison.as_deref().map(remedies::verdict).unwrap_or_default()),
        comparison.as_ref().and_then(|comparison| comparison.winner()).map(hand_over).unwrap_or_default(),
        activity(&saving, say!("Learning", "学習中")),
        status("winner-status", saved.unwrap_or_default()),
    ];
    card(
        "comparison",
        say!("Does it help?", "本当に効く？"),
        [items, comparison.as_deref().map(figures).unwrap_or_default()].concat(),
    )
}

/// One row for each remedy, and the other settings folded away.
fn figures(comparison: &Comparison) -> Vec<Html> {
    let winner = comparison.winner();
    let stands_for_remedy = |result: &&ArmResult| match winner.filter(|winner| winner.remedy == result.arm.remedy) {
        Some(winner) => winner == result.arm,
        None => comparison.best(result.arm.remedy).is_some_and(|best| best.arm == result.arm),
    };
    let (main, others): (Vec<_>, Vec<_>) = comparison.results.iter().partition(stands_for_remedy);
    let others = folded(
        "more-arms",
        say!("The other settings that were tried", "ほかに試した設定"),
        vec![chart("other-arms", &others, winner)],
    );
    vec![chart("arms", &main, winner), line("hint", remedies::measures(comparison)), others]
}

fn chart(id: &'static str, results: &[&ArmResult], winner: Option<Arm>) -> Html {
    let cell = |measure: &Figure| {
        let (value, spread) = (measure.overall, measure.spread());
        html! { <td>{gauge(value - spread, value + spread, Some(value))}{format!("{value:.2} ± {spread:.2}")}</td> }
    };
    let row = |ArmResult { arm, f1, average_precision, .. }: &ArmResult| {
        let has_won = winner == Some(*arm);
        let name = remedies::arm(*arm) + if has_won { " ★" } else { "" };
        html! { <tr class={has_won.then_some("chosen")}><th scope="row">{name}</th>{cell(f1)}{cell(average_precision)}</tr> }
    };
    let heading = |text: String| html! { <th scope="col">{text}</th> };
    html! {
        <table {id} class="arms">
            <thead><tr>{for [say!("Remedy", "方法"), "F1".to_owned(), say!("Average precision", "平均適合率")].map(heading)}</tr></thead>
            <tbody>{for results.iter().copied().map(row)}</tbody>
        </table>
    }
}
