//! Scores every row of a table.

use yew::prelude::*;

use super::fields::Number;
use super::results::Results;
use super::table::use_table;
use crate::engine::{Delivery, Tally};
use crate::table::Target;
use crate::table::export::Format;
use crate::web::protocol::{OwnModels, RateFile, TableFile};
use crate::web::ranking::Ranking;
use crate::web::ui::platform::client::FILE_SCORER;
use crate::web::ui::platform::files;
use crate::web::ui::state::use_app;
use crate::web::ui::task::{Task, use_task};
use crate::web::ui::widgets::{activity, button, card, escapes, group, line, row, status};

const USUAL_TOP: usize = 20;

type Scoring = Task<(Tally, std::rc::Rc<Ranking>)>;

fn start(task: &Scoring, table: Option<TableFile>, models: OwnModels, delivery: Option<Delivery>) {
    let Some(table) = table else { return };
    let call = RateFile { table, models, delivery };
    task.start(async move |progress| {
        let (export, tally, ranking) = FILE_SCORER.ask_watching(&call, progress).await?;
        if let (Some(export), Some(Delivery { format, top })) = (export, delivery) {
            let suffix = top.map_or("scored".to_owned(), |top| format!("top-{top}"));
            files::save(&files::derived_name(&call.table.file.name, &suffix, format), &export.blob);
        }
        Ok((tally, ranking.into()))
    });
}

#[component]
pub fn ScoreFileTab() -> Html {
    let (app, table, top) = (use_app(), use_table(Target::None), use_state(|| USUAL_TOP));
    let (task, topping): (Scoring, Scoring) =
        (use_task((table.ready(), app.own_models())), use_task((table.ready(), app.own_models())));
    let score = on!(app, table, task; |format: Option<Format>| {
        start(&task, table.ready(), app.own_models(), format.map(|format| Delivery { format, top: None }));
    });
    let download_top = on!(app, table, topping, top; |format: Format| {
        start(&topping, table.ready(), app.own_models(), Some(Delivery { format, top: Some(*top) }));
    });
    let buttons = [
        button("score-show", "primary", say!("Score", "採点する"), score.reform(|()| None)),
        button("score-csv", "", say!("Download CSV", "CSV で保存"), score.reform(|()| Some(Format::Csv))),
        button("score-xlsx", "", "Excel".to_owned(), score.reform(|()| Some(Format::Xlsx))),
        button("score-jsonl", "", "JSON Lines".to_owned(), score.reform(|()| Some(Format::JsonLines))),
    ];
    let outcome = task.value().map(|scored| {
        let Tally { scored, unscored, escaped } = scored.0;
        say!(
            "Scored {scored} rows; {unscored} could not be scored.",
            "{scored} 行を採点しました（採点できなかった行：{unscored}）。"
        ) + &escapes(escaped)
    });
    let own_names: Vec<&str> = app.models.iter().flatten().flatten().map(|model| model.name.as_str()).collect();
    let items = vec![
        table.view(["score-file", "score-paste", "score-text-column", "", ""]),
        if own_names.is_empty() {
            Html::default()
        } else {
            line("hint", say!("Your own models in use: {}", "使用中の自作モデル：{}", own_names.join(", ")))
        },
        table.ready().map(|_| row(buttons)).unwrap_or_default(),
        activity(&task, say!("Scoring", "採点中")),
        status("score-file-status", outcome.unwrap_or_default()),
    ];
    let results = task.value().filter(|scored| scored.1.count() > 0).map(|scored| {
        let label = if scored.1.has_classes { say!("The surest rows", "確信度の高い行") } else { say!("The best rows", "上位の行") };
        let top_fields = vec![
            html! { <Number id="top" {label} value={*top as f64} range={1.0..=1e6} on_change={on!(top; |count: f64| top.set(count as usize))} /> },
            button("top-csv", "", say!("Download CSV", "CSV で保存"), download_top.reform(|()| Format::Csv)),
            button("top-xlsx", "", "Excel".to_owned(), download_top.reform(|()| Format::Xlsx)),
        ];
        let items = vec![html! { <Results ranking={scored.1.clone()} /> }, group("fields", top_fields), activity(&topping, say!("Saving", "保存中"))];
        card("results", say!("Results", "結果"), items)
    });
    group(
        "stack narrow",
        vec![
            card("whole-file", say!("Score a whole file", "ファイルをまとめて採点する"), items),
            results.unwrap_or_default(),
        ],
    )
}
