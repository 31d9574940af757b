use yew::prelude::*;

use crate::score::batch::Tally;
use crate::table::Target;
use crate::table::export::Format;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::files;
use crate::web::page::state::use_app;
use crate::web::page::task::use_task;
use crate::web::page::widgets::table::use_table;
use crate::web::page::widgets::{activity, button, escapes, folded, group, row, status};
use crate::web::protocol::RateFile;

#[component]
pub fn ScoreFile() -> Html {
    let (app, table, task) = (use_app(), use_table(Target::None), use_task::<Tally>());
    let score = on!(app, table, task; |format: Format| {
        let Some(table) = table.ready() else { return };
        let (call, progress) = (RateFile { table, models: app.own_models(), format }, task.on_progress());
        task.start(async move {
            let (bytes, tally) = Client::RateFile.ask_watching(&call, progress).await?;
            files::save(&files::derived_name(&call.table.name, "scored", format), &bytes);
            Ok(tally)
        });
    });
    let as_csv = score.reform(|()| Format::Csv);
    let buttons = [
        button("score-csv", "primary", t("Score and download CSV", "採点して CSV を保存"), as_csv.clone()),
        button("score-jsonl", "", "JSON Lines", score.reform(|()| Format::JsonLines)),
    ];
    let outcome = task.value().filter(|_| !task.is_running()).map(|tally| {
        let Tally { scored, unscored, escaped } = *tally;
        say!(
            "Scored {scored} rows; {unscored} could not be scored.",
            "{scored} 行を採点しました（採点できなかった行：{unscored}）。"
        ) + &escapes(escaped)
    });
    let items = vec![
        table.view(["score-file", "score-paste", "score-text-column", "", ""], &Callback::noop()),
        table.ready().map(|_| row(buttons)).unwrap_or_default(),
        activity(&task, Client::RateFile, t("Scoring", "採点中"), &as_csv),
        status("score-file-status", outcome.unwrap_or_default()),
    ];
    group("card", vec![folded("whole-file", t("Score a whole file", "ファイルをまとめて採点する"), items)])
}
