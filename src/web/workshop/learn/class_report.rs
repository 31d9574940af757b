//! How good a classifier is, on rows that it did not learn from.

use yew::prelude::*;

use crate::learn::{ClassReport, Mistake};
use crate::web::ui::widgets::{figure, group, line, titled};
use crate::web::workshop::table::{grid, titled_grid};

/// With more classes, the matrix shows those that are confused most.
const MOST_IN_MATRIX: usize = 12;

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn items(report: &ClassReport) -> Vec<Html> {
    let ClassReport { classes, confusion, baseline_accuracy, baseline_macro_f1, mistakes, words } = report;
    let verdict = match report.has_skill() {
        true => say!("This model is clearly better than guessing.", "このモデルは、当てずっぽうよりはっきり正確です。"),
        false => say!("This model is no better than guessing.", "このモデルは、当てずっぽうと変わりません。"),
    };
    let figures = vec![
        figure(say!("Accuracy", "正解率"), format!("{:.1}%", confusion.accuracy() * 100.0)),
        figure(
            say!("Always the largest class", "常に最大のクラスと答える"),
            format!("{:.1}%", baseline_accuracy * 100.0),
        ),
        figure(say!("Macro-F1", "マクロ F1"), format!("{:.3}", confusion.macro_f1())),
        figure(say!("Always the largest class", "常に最大のクラスと答える"), format!("{baseline_macro_f1:.3}")),
    ];
    let terms = say!(
        "From five folds, on rows that the model had not seen. Precision: how often it is right when it names a class. Recall: how much of the class it finds. Macro-F1 sums up both, with every class counting alike.",
        "5分割で、学習に使っていない行を測りました。適合率はそのクラスと答えたときに正しい割合、再現率はそのクラスを見つけられた割合です。マクロ F1 は、両方を全クラス同じ重さでまとめたものです。",
    );
    let of_class = |(class, name): (usize, &String)| {
        let (precision, recall) = (percent(confusion.precision(class)), percent(confusion.recall(class)));
        vec![name.clone(), confusion.rows(class).to_string(), precision, recall, words[class].join(", ")]
    };
    let class_columns = [
        say!("Class", "クラス"),
        say!("Rows", "行数"),
        say!("Precision", "適合率"),
        say!("Recall", "再現率"),
        say!("Telling words", "決め手の語"),
    ];
    let mistake = |Mistake { text, actual, predicted, probability }: &Mistake| {
        vec![text.clone(), classes[*actual].clone(), format!("{} ({})", classes[*predicted], percent(*probability))]
    };
    let mistake_columns = [say!("Text", "テキスト"), say!("Its class", "正解"), say!("Taken for", "予測")];
    vec![
        line("loaded", verdict),
        group("figures", figures),
        line("hint", terms),
        titled_grid(
            say!("Each class", "クラスごとの成績"),
            &class_columns,
            &classes.iter().enumerate().map(of_class).collect::<Vec<_>>(),
        ),
        matrix(report),
        titled_grid(
            say!("Its most confident mistakes", "自信をもって外した例"),
            &mistake_columns,
            &mistakes.iter().map(mistake).collect::<Vec<_>>(),
        ),
    ]
}

fn matrix(ClassReport { classes, confusion, .. }: &ClassReport) -> Html {
    let mut shown: Vec<usize> = (0..classes.len()).collect();
    let mistakes = |&class: &usize| {
        (0..classes.len())
            .filter(|&other| other != class)
            .map(|other| confusion.0[class][other] + confusion.0[other][class])
            .sum::<u32>()
    };
    shown.sort_by_cached_key(|class| std::cmp::Reverse(mistakes(class)));
    shown.truncate(MOST_IN_MATRIX);
    shown.sort_unstable();
    let names: Vec<String> = [say!("is ↓, taken for →", "正解 ↓　予測 →")]
        .into_iter()
        .chain(shown.iter().map(|&class| classes[class].clone()))
        .collect();
    let counts = |&class: &usize| {
        [classes[class].clone()]
            .into_iter()
            .chain(shown.iter().map(|&other| confusion.0[class][other].to_string()))
            .collect()
    };
    let mut title = say!("What is taken for what", "混同行列");
    if shown.len() < classes.len() {
        title += &say!(" (the {MOST_IN_MATRIX} most confused classes)", "（間違いの多い {MOST_IN_MATRIX} クラス）");
    }
    titled(title.clone(), group("matrix", vec![grid(&title, &names, &shown.iter().map(counts).collect::<Vec<_>>())]))
}
