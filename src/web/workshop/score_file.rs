//! Scores every row of a table.

use yew::prelude::*;

use super::table::use_table;
use crate::engine::Tally;
use crate::table::Target;
use crate::table::export::Format;
use crate::web::protocol::RateFile;
use crate::web::ui::platform::client::FILE_SCORER;
use crate::web::ui::platform::files;
use crate::web::ui::state::use_app;
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::{activity, button, card, escapes, group, row, status};

#[component]
pub fn ScoreFileTab() -> Html {
    let (app, table) = (use_app(), use_table(Target::None));
    let task = use_task((table.ready(), app.own_models()));
    let score = on!(app, table, task; |format: Format| {
        let Some(table) = table.ready() else { return };
        let call = RateFile { table, models: app.own_models(), format };
        task.start(async move |progress| {
            let (export, tally) = FILE_SCORER.ask_watching(&call, progress).await?;
            files::save(&files::derived_name(&call.table.file.name, "scored", format), &export.blob);
            Ok(tally)
        });
    });
    let buttons = [
        button(
            "score-csv",
            "primary",
            say!("Score and download CSV", "採点して CSV を保存"),
            score.reform(|()| Format::Csv),
        ),
        button("score-xlsx", "", "Excel".to_owned(), score.reform(|()| Format::Xlsx)),
        button("score-jsonl", "", "JSON Lines".to_owned(), score.reform(|()| Format::JsonLines)),
    ];
    let outcome = task.value().map(|tally| {
        let Tally { scored, unscored, escaped } = *tally;
        say!(
            "Scored {scored} rows; {unscored} could not be scored.",
            "{scored} 行を採点しました（採点できなかった行：{unscored}）。"
        ) + &escapes(escaped)
    });
    let items = vec![
        table.view(["score-file", "score-paste", "score-text-column", "", ""]),
        table.ready().map(|_| row(buttons)).unwrap_or_default(),
        activity(&task, say!("Scoring", "採点中")),
        status("score-file-status", outcome.unwrap_or_default()),
    ];
    group("stack narrow", vec![card("whole-file", say!("Score a whole file", "ファイルをまとめて採点する"), items)])
}
