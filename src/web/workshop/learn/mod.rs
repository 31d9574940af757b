//! The Learn tab: pick data, train in a worker, read the report.

mod class_report;
mod data;
mod models;
mod report;
mod snippets;

use std::rc::Rc;

use yew::prelude::*;

use super::fields::{self, Number};
use super::shelf::use_shelf;
use super::table::use_table;
use crate::learn::{Account, Options, Recipe};
use crate::settings::{Trials, VariantsPerRow};
use crate::table::Target;
use crate::web::protocol::{Learn, Lesson, TableFile};
use crate::web::ui::platform::client::LEARNER;
use crate::web::ui::platform::scroll_to;
use crate::web::ui::platform::store::Shelved;
use crate::web::ui::state::{Action, Tab, use_app};
use crate::web::ui::task::use_task;
use crate::web::ui::widgets::charts::{Axis, Plot};
use crate::web::ui::widgets::{activity, button, card, group, line, row, status};

struct Finished {
    table: TableFile,
    lesson: Lesson,
    is_stored: bool,
}

#[derive(Clone, Default)]
struct Learning {
    options: Options,
    /// The last run that finished. A later one that is cancelled or fails leaves it be, as it does the model.
    finished: Option<Rc<Finished>>,
    /// A model on the shelf whose report was asked for since.
    opened: Option<Shelved>,
}

enum Change {
    Recipe(Recipe),
    Variants(VariantsPerRow),
    Seed(u64),
    Evaluate(bool),
    Finish(Rc<Finished>),
    Open(Shelved),
}

impl Reducible for Learning {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match change {
            Change::Recipe(recipe) => state.options.recipe = recipe,
            Change::Variants(count) => state.options.variants_per_row = count,
            Change::Evaluate(evaluate) => state.options.evaluate = evaluate,
            Change::Seed(seed) => state.options.seed = seed,
            Change::Finish(finished) => (state.finished, state.opened) = (Some(finished), None),
            Change::Open(entry) => state.opened = Some(entry),
        }
        state.into()
    }
}

#[component]
pub fn LearnTab() -> Html {
    let (app, table, state) = (use_app(), use_table(Target::Either), use_reducer(Learning::default));
    let (task, shelf) = (use_task(table.ready()), use_shelf());
    let has_classes = table.task() == Some(Target::Class);
    let learn = on!(table, task, state, shelf; |()| {
        let Some(table) = table.ready() else { return };
        let recipe = if has_classes { Recipe::Default } else { state.options.recipe };
        let (call, state, shelf) = (Learn { table, options: Options { recipe, ..state.options } }, state.dispatcher(), shelf.clone());
        task.start(async move |progress| {
            let lesson = LEARNER.ask_watching(&call, progress).await?;
            let is_stored = shelf.add_learned(&lesson, &call.table.file.name).await;
            state.dispatch(Change::Finish(Finished { table: call.table, lesson, is_stored }.into()));
            Ok(())
        });
    });

    let is_current = |Finished { table: learned_from, lesson, .. }: &Finished| {
        let is_in_use = app.own_model(lesson.account.lang).is_some_and(|model| model.data == lesson.model);
        is_in_use && table.ready().as_ref() == Some(learned_from)
    };
    let finished = state.finished.as_deref().filter(|finished| is_current(finished));
    let at_rest = finished.filter(|_| !task.is_running());
    let outcome = at_rest.map(|finished| {
        let language = crate::wording::language(finished.lesson.account.lang);
        say!(
            "Done. Your own {language} model now does the scoring.",
            "完了しました。{language}の採点には、あなたのモデルを使います。"
        )
    });
    let start = match table.ready() {
        Some(_) if table.task().is_none() => line(
            "hint",
            say!("First say whether the labels are scores or classes.", "先に、ラベルが点数か分類かを選んでください。"),
        ),
        Some(_) => row([button("learn", "primary", say!("Train", "学習する"), learn)]),
        None => line("hint", say!("Choose data first.", "先にデータを選んでください。")),
    };
    let training = vec![
        settings(state.options, has_classes, on!(state; |change| state.dispatch(change))),
        start,
        activity(&task, say!("Learning", "学習中")),
        if task.is_running() || finished.is_some() { curve(&task.curve()) } else { Html::default() },
        status("learn-status", outcome.unwrap_or_default()),
        at_rest.map(next_steps).unwrap_or_default(),
    ];
    let opened =
        state.opened.as_ref().filter(|opened| shelf.0.all.iter().any(|entry| entry.model.data == opened.model.data));
    use_effect_with(opened.cloned(), |opened| {
        if opened.is_some() {
            scroll_to("report-start");
        }
    });
    let reported: Option<(String, Account)> = match opened {
        Some(opened) => serde_json::from_str(&opened.account).ok(),
        None => finished.map(|finished| (finished.table.file.name.clone(), finished.lesson.account.clone())),
    };
    let cards = vec![
        data::card(&app, &table),
        card("training", say!("2. Train", "2. 学習する"), training),
        reported.as_ref().map(|(file, account)| report::view(account, file)).unwrap_or_default(),
        reported.map(|(_, account)| snippets::view(account.lang)).unwrap_or_default(),
        html! { <models::Models on_report={on!(state; |entry| state.dispatch(Change::Open(entry)))} /> },
    ];
    group("stack narrow", cards)
}

fn next_steps(Finished { lesson, is_stored, .. }: &Finished) -> Html {
    let try_it =
        button("try-it", "", say!("Try it on a text", "採点してみる"), (|()| Action::Open(Tab::Infer).send()).into());
    let warning = if *is_stored { Html::default() } else { models::not_stored() };
    group(
        "stack",
        vec![warning, row([try_it, models::download("download-learned", lesson.account.lang, &lesson.model)])],
    )
}

fn settings(options: Options, has_classes: bool, change: Callback<Change>) -> Html {
    let recipes = [Recipe::Default, Recipe::Original(Trials::default())];
    let on_recipe = change.reform(move |at: usize| Change::Recipe(recipes[at]));
    // The fields keep within the bounds, so the defaults here never apply.
    let on_trials =
        change.reform(|count| Change::Recipe(Recipe::Original(Trials::new(count as usize).unwrap_or_default())));
    let on_variants = change.reform(|count| Change::Variants(VariantsPerRow::new(count as usize).unwrap_or_default()));
    let (chosen, about) = match options.recipe {
        _ if has_classes => (
            0,
            say!(
                "A classifier of words, spellings and word vectors. Rare classes count as much as common ones.",
                "単語・文字の並び・単語ベクトルから分類を学びます。行の少ないクラスも同じ重さで扱います。"
            ),
        ),
        Recipe::Default => (
            0,
            say!(
                "Word vectors under ridge regression and boosted trees.",
                "単語ベクトルをリッジ回帰と決定木で学習します。"
            ),
        ),
        Recipe::Original(_) => (
            1,
            say!(
                "Hee-AI's method of 2020: 11 features and a long search.",
                "Hee-AI（2020）の手法：11個の特徴と長い探索です。"
            ),
        ),
    };
    html! {
        <div class="stack">
            <div class="fields">
                if !has_classes { {fields::select("recipe", say!("Recipe", "学習方法"), vec!["default".into(), "original".into()], chosen, on_recipe)} }
                if let (Recipe::Original(trials), false) = (options.recipe, has_classes) {
                    <Number id="trials" label={say!("Search trials", "探索の回数")} value={trials.get() as f64}
                        range={Trials::LEAST as f64..=Trials::MOST as f64} on_change={on_trials} />
                }
                <Number id="variants" label={say!("Synonym variants per row", "1行あたりの言い換え数")}
                    value={options.variants_per_row.get() as f64} range={0.0..=VariantsPerRow::MOST as f64} on_change={on_variants} />
                {fields::select("evaluate", say!("Measure it too", "精度も測る"), vec![say!("yes", "測る"), say!("no", "測らない")], usize::from(!options.evaluate), change.reform(|at: usize| Change::Evaluate(at == 0)))}
                {fields::seed("learn-seed", options.seed, change.reform(Change::Seed))}
            </div>
            {line("hint", about)}
        </div>
    }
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
    let x = Axis::of_counts(say!("folds or trials done", "終えた分割・試行"), (1.0, steps));
    let y =
        Axis::of_counts(say!("error, % of guessing", "誤差（平均予測＝100）"), (low.floor() - 1.0, high.ceil() + 1.0));
    Plot::new(x, y)
        .draw("guide", vec![vec![(1.0, 100.0), (steps, 100.0)]])
        .draw("curve", vec![points])
        .finish("curve", say!("Held-out error while learning", "学習中の検証誤差"))
}
