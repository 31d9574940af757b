//! From a labelled table to an oversampled one, with a verdict on whether that helps.

use yew::prelude::*;

use super::settings::{self, Settings};
use super::{Words, preview, verdict};
use crate::augment::oversample::{Job, Summary};
use crate::learn::compare::Comparison;
use crate::table::Target;
use crate::table::export::Format;
use crate::web::page::i18n::t;
use crate::web::page::platform::client::Client;
use crate::web::page::platform::files;
use crate::web::page::state::use_app;
use crate::web::page::task::use_task;
use crate::web::page::widgets::table::use_table;
use crate::web::page::widgets::{activity, button, card, escapes, group, line, problem, row, status};
use crate::web::protocol::{Compare, Oversample, Preview};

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

#[component]
pub fn Workflow(Words { words }: &Words) -> Html {
    use_app();
    let (table, settings, attempts) = (use_table(Target::Class), use_state_eq(Settings::default), use_state(|| 0));
    let (previewing, exporting, comparing) = (use_task(), use_task::<Summary>(), use_task::<Comparison>());
    let classes = table.classes();
    let call =
        table.ready().zip(settings.job(&classes)).map(|(table, job)| Preview { table, job, words: words.clone() });
    use_effect_with((call.clone(), *attempts), {
        let previewing = previewing.clone();
        move |(call, _)| match call.clone() {
            Some(call) => previewing.start(async move { Client::Tables.ask(&call).await }),
            None => previewing.clear(),
        }
    });
    let question = call.clone().and_then(|Preview { table, job, words }| {
        // Each arm sets its own mode and rate, so changing those leaves a verdict standing.
        let rules = crate::augment::Rules { mode: Default::default(), keep: 1.0, ..job.rules };
        Some(Compare { table, class: job.class?, rules, words })
    });
    use_effect_with(question.clone(), {
        let (comparing, exporting) = (comparing.clone(), exporting.clone());
        move |_| {
            Client::Compare.cancel();
            comparing.clear();
            if !exporting.is_running() {
                exporting.clear();
            }
        }
    });

    let introduction = line(
        "",
        t(
            "Load a table of texts and labels, and add reworded rows to its rare class.",
            "テキストとラベルの表を読み込み、少数クラスに言い換えた行を追加します。",
        ),
    );
    let picker = table
        .view(["augment-file", "augment-paste", "augment-text-column", "augment-label-column", ""], &Callback::noop());
    let mut items = vec![introduction, picker];
    let title = t("Oversample a rare class", "少数クラスを水増しする");
    let Some((Preview { table, job, .. }, question)) = call.zip(question) else {
        return group("stack", vec![card("workflow", title, items)]);
    };

    let export = on!(exporting, table, words; |(job, format): (Job, Format)| {
        let (call, progress) = (Oversample { table: table.clone(), job, words: words.clone(), format }, exporting.on_progress());
        exporting.start(async move {
            let (bytes, summary) = Client::Oversample.ask_watching(&call, progress).await?;
            files::save(&files::derived_name(&call.table.name, "augmented", format), &bytes);
            Ok(summary)
        });
    });
    let export_as = |job: &Job, format: Format| on!(export, job; |()| export.emit((job.clone(), format)));
    let toggle = on!(settings; |pair: (String, String)| {
        let mut changed = (*settings).clone();
        if changed.rules.rejected.extract_if(.., |other| *other == pair).count() == 0 {
            changed.rules.rejected.push(pair);
        }
        settings.set(changed);
    });
    items.extend([
        settings::view(&settings, &classes, &job),
        problem(previewing.error(), &on!(attempts; |()| attempts.set(*attempts + 1))),
        previewing.value().map(|found| preview::view(&found, &job.rules.rejected, &toggle)).unwrap_or_default(),
        row([
            button("augment-csv", "primary", t("Download CSV", "CSV を保存"), export_as(&job, Format::Csv)),
            button("augment-jsonl", "", "JSON Lines", export_as(&job, Format::JsonLines)),
        ]),
        activity(&exporting, Client::Oversample, t("Augmenting", "水増し中"), &export_as(&job, Format::Csv)),
        status(
            "augment-status",
            exporting.value().filter(|_| !exporting.is_running()).map(|summary| describe(&summary)).unwrap_or_default(),
        ),
        line(
            "hint",
            t(
                "Split your data by the source_row column, or a row's rewordings will leak into your test set.",
                "学習用と評価用に分けるときは source_row 列で分けてください。言い換えが評価用に漏れるのを防げます。",
            ),
        ),
    ]);

    let compare = on!(comparing, question; |()| {
        let progress = comparing.on_progress();
        comparing.start(later!(question; Client::Compare.ask_watching(&question, progress).await));
    });
    let comparison = comparing.value().filter(|_| !comparing.is_running());
    let winner = comparison.as_ref().and_then(|comparison| comparison.winning_job(&question.class, &question.rules));
    let export_winner = |job: Job| {
        row([button(
            "export-winner",
            "primary",
            t("Download with these settings", "この設定で保存"),
            export_as(&job, Format::Csv),
        )])
    };
    let verdict_items = vec![
        line(
            "",
            t(
                "New rows often do less than simply weighting the class. Hee can test that on your table.",
                "行を増やしても、クラスの重み付けに及ばないことがよくあります。この表で確かめられます。",
            ),
        ),
        row([button("compare", "", t("Compare the remedies", "方法を比べる"), compare.clone())]),
        activity(&comparing, Client::Compare, t("Comparing", "比較中"), &compare),
        status(
            "verdict",
            comparison
                .as_ref()
                .map(|comparison| comparison.verdict())
                .map(|[english, japanese]| t(english, japanese))
                .unwrap_or_default(),
        ),
        winner.map(export_winner).unwrap_or_default(),
        comparison.map(|comparison| verdict::view(&comparison)).unwrap_or_default(),
    ];
    group(
        "stack",
        vec![card("workflow", title, items), card("comparison", t("Does it help?", "本当に効く？"), verdict_items)],
    )
}
