//! From a labelled table to an oversampled one, with a verdict on whether that helps.

use yew::prelude::*;

use super::comparison::Comparing;
use super::state::Props;
use super::{preview, settings};
use crate::augment::Rules;
use crate::augment::oversample::{Job, Summary};
use crate::table::Target;
use crate::table::export::Format;
use crate::web::protocol::{Forecast, Oversample, Preview, Question};
use crate::web::ui::platform::client::{HELPER, OVERSAMPLER};
use crate::web::ui::platform::files;
use crate::web::ui::state::use_app;
use crate::web::ui::task::{use_live, use_task};
use crate::web::ui::widgets::{activity, button, card, escapes, group, line, problem, row, status};
use crate::web::workshop::table::use_table;
use crate::wording::remedies;

fn describe(Summary { rows, unusable, wanted, made, has_weights, escaped, .. }: &Summary) -> String {
    let mut text = say!(
        "Saved the {rows} original rows and {made} new ones.",
        "元の {rows} 行と、新しい {made} 行を保存しました。"
    );
    if made < wanted {
        text += &say!(
            " Only that many distinct variants were found, of {wanted} wanted.",
            "希望の {wanted} 行に対し、異なる言い換えはこれだけでした。"
        );
    }
    if *unusable > 0 {
        text += &say!(
            " {unusable} rows were left as they are: empty, too long or in another language.",
            "空・長すぎる・別の言語などの {unusable} 行はそのままです。"
        );
    }
    if *has_weights {
        text += &say!(" {}", "{}", remedies::weight_column());
    }
    text + &escapes(*escaped)
}

/// Each arm sets its own mode and rate, so changing those leaves a verdict standing.
fn question(Preview { table, job, words }: &Preview) -> Option<Question> {
    let rules = Rules { mode: Default::default(), keep: Default::default(), ..job.rules.clone() };
    Some(Question { table: table.clone(), class: job.class.clone()?, rules, words: words.clone() })
}

#[component]
pub fn Workflow(Props { state }: &Props) -> Html {
    use_app();
    let table = use_table(Target::Class);
    let classes = table.classes();
    let call = table.ready().zip(state.job(classes)).map(|(table, job)| Preview { table, job, words: state.words() });
    let question = call.as_ref().and_then(question);
    let previewing = use_live(call.clone(), async |call| HELPER.ask(&call).await);
    let forecasting = use_live(call.clone(), async |of| HELPER.ask(&Forecast { of }).await);
    let exporting = use_task(call.clone());

    let introduction = line(
        "",
        say!(
            "Load a table of texts and labels, and add reworded rows to its rare class.",
            "テキストとラベルの表を読み込み、少数クラスに言い換えた行を追加します。",
        ),
    );
    let picker = table.view(["augment-file", "augment-paste", "augment-text-column", "augment-label-column", ""]);
    let mut items = vec![introduction, picker];
    let title = say!("Add rows to a rare class", "少ないクラスの行を増やす");
    let Some((Preview { table, job, words }, question)) = call.zip(question) else {
        return group("stack", vec![card("workflow", title, items)]);
    };

    let export = on!(exporting; |(job, format): (Job, Format)| {
        let call = Oversample { table: table.clone(), job, words: words.clone(), format };
        exporting.start(async move |progress| {
            let (export, summary) = OVERSAMPLER.ask_watching(&call, progress).await?;
            files::save(&files::derived_name(&call.table.file.name, "augmented", format), &export.blob);
            Ok(summary)
        });
    });
    let export_as = |job: &Job, format: Format| on!(export, job; |()| export.emit((job.clone(), format)));
    let change = on!(state; |change| state.dispatch(change));
    items.extend([
        settings::view(state, classes, &job),
        problem(&previewing),
        previewing.value().map(|found| preview::of_table(&found, &job.rules, &change)).unwrap_or_default(),
        forecasting.value().map_or_else(
            || {
                line(
                    "hint",
                    if forecasting.is_running() {
                        say!("Counting the rows that can be made…", "作れる行を数えています…")
                    } else {
                        String::new()
                    },
                )
            },
            |summary| settings::forecast(&summary, state),
        ),
        row([
            button("augment-csv", "primary", say!("Download CSV", "CSV を保存"), export_as(&job, Format::Csv)),
            button("augment-xlsx", "", "Excel".to_owned(), export_as(&job, Format::Xlsx)),
            button("augment-jsonl", "", "JSON Lines".to_owned(), export_as(&job, Format::JsonLines)),
        ]),
        activity(&exporting, say!("Augmenting", "行を追加しています")),
        status("augment-status", exporting.value().map(|summary| describe(&summary)).unwrap_or_default()),
        line(
            "hint",
            say!(
                "Split your data by the source_row column, or a row's rewordings will leak into your test set.",
                "学習用と評価用に分けるときは source_row 列で分けてください。言い換えが評価用に漏れるのを防げます。",
            ),
        ),
    ]);

    let comparison = html! { <Comparing {question} on_export={export.reform(|job| (job, Format::Csv))} /> };
    group("stack", vec![card("workflow", title, items), comparison])
}
