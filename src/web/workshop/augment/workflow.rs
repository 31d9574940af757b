//! From a labelled table to an oversampled one, with a verdict on whether that helps.

use yew::prelude::*;

use super::state::{Change, Props};
use super::{preview, settings, verdict};
use crate::augment::Rules;
use crate::augment::oversample::{Job, Summary};
use crate::learn::compare::Comparison;
use crate::table::Target;
use crate::table::export::Format;
use crate::web::protocol::{Compare, Oversample, Preview};
use crate::web::ui::platform::client::{COMPARER, HELPER, OVERSAMPLER};
use crate::web::ui::platform::files;
use crate::web::ui::state::use_app;
use crate::web::ui::task::{Task, use_live, use_task};
use crate::web::ui::widgets::{activity, button, card, escapes, group, line, problem, row, status};
use crate::web::workshop::table::use_table;
use crate::wording::remedies;

fn describe(Summary { rows, unusable, wanted, made, escaped, .. }: &Summary) -> String {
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
    text + &escapes(*escaped)
}

/// Each arm sets its own mode and rate, so changing those leaves a verdict standing.
fn question(Preview { table, job, words }: Preview) -> Option<Compare> {
    let rules = Rules { mode: Default::default(), keep: Default::default(), ..job.rules };
    Some(Compare { table, class: job.class?, rules, words })
}

#[component]
pub fn Workflow(Props { state }: &Props) -> Html {
    use_app();
    let table = use_table(Target::Class);
    let classes = table.classes();
    let call = table.ready().zip(state.job(classes)).map(|(table, job)| Preview { table, job, words: state.words() });
    let question = call.clone().and_then(question);
    let previewing = use_live(call.clone(), async |call| HELPER.ask(&call).await);
    let exporting = use_task(call.clone());
    let comparing = use_task(question.clone());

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
    let toggle = on!(state; |pair| state.dispatch(Change::Toggle(pair)));
    items.extend([
        settings::view(state, classes, &job),
        problem(&previewing),
        previewing.value().map(|found| preview::view(&found, &job.rules.rejected, &toggle)).unwrap_or_default(),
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

    let comparison = comparison_card(&question, &comparing, |job| export_as(job, Format::Csv));
    group("stack", vec![card("workflow", title, items), comparison])
}

fn comparison_card(question: &Compare, comparing: &Task<Comparison>, export: impl Fn(&Job) -> Callback<()>) -> Html {
    let compare = on!(comparing, question; |()| {
        let question = question.clone();
        comparing.start(async move |progress| COMPARER.ask_watching(&question, progress).await);
    });
    let comparison = comparing.value();
    let winner = comparison.as_ref().and_then(|comparison| comparison.winning_job(&question.class, &question.rules));
    let export_winner = |job: Job| {
        row([button("export-winner", "primary", say!("Download with these settings", "この設定で保存"), export(&job))])
    };
    let verdict_items = vec![
        line(
            "",
            say!(
                "New rows often do less than simply weighting the class. Hee can test that on your table.",
                "行を増やしても、クラスの重み付けに及ばないことがよくあります。この表で確かめられます。",
            ),
        ),
        row([button("compare", "", say!("Compare the remedies", "方法を比べる"), compare)]),
        activity(comparing, say!("Comparing", "比較中")),
        status("verdict", comparison.as_deref().map(remedies::verdict).unwrap_or_default()),
        winner.map(export_winner).unwrap_or_default(),
        comparison.map(|comparison| verdict::view(&comparison)).unwrap_or_default(),
    ];
    card("comparison", say!("Does it help?", "本当に効く？"), verdict_items)
}
