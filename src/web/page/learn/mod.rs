//! The Learn tab: pick data, train in a worker, read the report.

mod data;
mod models;
mod report;

use yew::prelude::*;

use super::i18n::{name_of, t};
use super::platform::client::Client;
use super::platform::store::Named;
use super::state::{Action, Tab, adopt_model, use_app};
use super::task::use_task;
use super::widgets::charts::{Axis, Plot};
use super::widgets::table::use_table;
use super::widgets::{activity, button, card, fields, group, line, row, status};
use crate::learn::{Options, Recipe};
use crate::limits;
use crate::table::Target;
use crate::web::protocol::{Learn, Lesson};

struct Finished {
    lesson: Lesson,
    is_stored: bool,
}

#[component]
pub fn LearnTab() -> Html {
    let (app, table, task) = (use_app(), use_table(Target::Score), use_task::<Finished>());
    let options = use_state_eq(Options::default);
    let data_card = data::use_data_card(&table);
    let learn = on!(app, table, task, options; |()| {
        let Some(table) = table.ready().filter(|_| !task.is_running()) else { return };
        let (call, progress) = (Learn { table, options: *options }, task.on_progress());
        task.start(later!(app; {
            let lesson = Client::Learn.ask_watching(&call, progress).await?;
            let model = Named { name: call.table.name, bytes: lesson.model.clone() };
            Ok(Finished { is_stored: adopt_model(&app, lesson.lang, Some(model)).await.is_ok(), lesson })
        }));
    });

    let finished = task.value().filter(|_| !task.is_running());
    let outcome = finished.as_ref().map(|finished| {
        let language = name_of(finished.lesson.lang);
        say!(
            "Done. Infer now uses your own {language} model.",
            "完了しました。{language}の採点には、あなたのモデルを使います。"
        )
    });
    let start = match table.ready() {
        Some(_) => row([button("learn", "primary", t("Learn", "学習する"), learn.clone())]),
        None => line("hint", t("Choose data first.", "先にデータを選んでください。")),
    };
    let next_steps = finished.as_ref().map(|finished| {
        let Finished { lesson, is_stored } = &**finished;
        let try_it = button(
            "try-it",
            "",
            t("Try it in Infer", "採点してみる"),
            on!(app; |()| app.dispatch(Action::Open(Tab::Infer))),
        );
        let warning = if *is_stored { Html::default() } else { models::not_stored() };
        group("stack", vec![warning, row([try_it, models::download("download-learned", lesson.lang, &lesson.model)])])
    });
    let training = vec![
        settings(&options),
        start,
        activity(&task, Client::Learn, t("Learning", "学習中"), &learn),
        curve(&task.curve()),
        status("learn-status", outcome.unwrap_or_default()),
        next_steps.unwrap_or_default(),
    ];
    let cards = vec![
        data_card,
        card("training", t("2. Learn", "2. 学習"), training),
        finished.map(|finished| report::view(&finished.lesson)).unwrap_or_default(),
        html! { <models::Models /> },
    ];
    group("stack narrow", cards)
}

fn settings(options: &UseStateHandle<Options>) -> Html {
    let recipes = ["default", "original"];
    let on_recipe =
        on!(options; |at: usize| options.set(Options { recipe: [Recipe::Default, Recipe::Original][at], ..*options }));
    let on_trials = on!(options; |trials: f64| options.set(Options { trials: trials as usize, ..*options }));
    let on_variants = on!(options; |count: f64| options.set(Options { variants_per_row: count as usize, ..*options }));
    let on_seed = on!(options; |seed: f64| options.set(Options { seed: seed as u64, ..*options }));
    let trials = fields::number(
        "trials",
        t("Search trials", "探索の回数"),
        options.trials as f64,
        limits::TRIALS as f64,
        true,
        on_trials,
    );
    let (variants, most) = (options.variants_per_row as f64, limits::VARIANTS_PER_LEARNED_ROW as f64);
    let fields = vec![
        fields::select(
            "recipe",
            t("Recipe", "レシピ"),
            recipes.map(String::from).into(),
            options.recipe as usize,
            on_recipe,
        ),
        if options.recipe == Recipe::Original { trials } else { Html::default() },
        fields::number(
            "variants",
            t("Synonym variants per row", "1行あたりの言い換え数"),
            variants,
            most,
            true,
            on_variants,
        ),
        fields::seed("learn-seed", options.seed, on_seed),
    ];
    let about = match options.recipe {
        Recipe::Default => t(
            "Word vectors under ridge regression and boosted trees.",
            "単語ベクトルをリッジ回帰と決定木で学習します。",
        ),
        Recipe::Original => t(
            "Hee-AI's method of 2020: 11 features and a long search.",
            "Hee-AI（2020）の手法：11個の特徴と長い探索です。",
        ),
    };
    group("stack", vec![group("fields", fields), line("hint", about)])
}

/// Held-out error as learning goes on, against always guessing the mean.
fn curve(errors: &[f32]) -> Html {
    if errors.is_empty() {
        return Html::default();
    }
    let points: Vec<(f32, f32)> =
        errors.iter().enumerate().map(|(at, error)| (at as f32 + 1.0, error * 100.0)).collect();
    let (low, high) =
        points.iter().fold((99.0_f32, 100.0_f32), |(low, high), &(_, error)| (low.min(error), high.max(error)));
    let steps = (errors.len() as f32).max(5.0);
    let x = Axis { title: t("folds or trials done", "終えた分割・試行"), range: (1.0, steps) };
    let y = Axis {
        title: t("error, % of guessing", "誤差（平均予測＝100）"),
        range: (low.floor() - 1.0, high.ceil() + 1.0),
    };
    Plot::new(x, y)
        .draw("guide", vec![vec![(1.0, 100.0), (steps, 100.0)]])
        .draw("curve", vec![points])
        .finish("curve", t("Held-out error while learning", "学習中の検証誤差"))
}
