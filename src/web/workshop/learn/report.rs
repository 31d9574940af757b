//! How good the learned model is, on rows that it did not learn from.

use yew::prelude::*;

use super::class_report;
use crate::learn::{Account, Findings, Miss, Report, Skill};
use crate::table::Scale;
use crate::web::ui::widgets::charts::{Axis, Plot, bars};
use crate::web::ui::widgets::{card, group, line, titled};
use crate::web::workshop::table::titled_grid;
use crate::wording::{self, numbers};

pub fn view(account: &Account, file: &str) -> Html {
    let mut items = vec![html! { <p id="report-start" class="hint">{wording::account::origin(account, file)}</p> }];
    match &account.findings {
        Findings::Scores { is_hee, tuned_mse, report: Some(report) } => {
            items.extend(of_scores(report, *is_hee, *tuned_mse))
        }
        Findings::Classes { report: Some(report), .. } => items.extend(class_report::items(report)),
        _ => items.push(line("", say!("It was not measured.", "精度は測っていません。"))),
    }
    card("report", say!("3. How good is it?", "3. どれくらい当たる？"), items)
}

fn of_scores(report: &Report, is_hee: bool, tuned_mse: Option<f32>) -> Vec<Html> {
    let unit = if is_hee { 100.0 } else { 1.0 };
    let error = |mse: f32| numbers::error(mse, report, is_hee);
    // A learned score in the file's own terms.
    let own = |score: f32| {
        let value = report.scale.to_own(score * unit);
        let spread = if report.scale == Scale::Log {
            value.max(1.0) * 3.0
        } else {
            f64::from((report.range.1 - report.range.0) * unit)
        };
        numbers::number(value, spread)
    };
    let figure = |label: String, mse: f32| {
        let exact = if is_hee {
            format!("MSE {mse:.5}")
        } else {
            format!("MSE {}", numbers::number(mse.into(), f64::from(mse) / 100.0))
        };
        html! { <p><span>{label}</span><b>{error(mse)}</b><small>{exact}</small></p> }
    };
    let own_label = if tuned_mse.is_some() {
        say!("This model, nested", "このモデル（入れ子検証）")
    } else {
        say!("This model", "このモデル")
    };
    let figures = [
        Some(figure(own_label, report.mse)),
        tuned_mse.map(|mse| figure(say!("As tuned (flattering)", "調整に使った分割（甘め）"), mse)),
        report.without_variants.map(|(mse, _)| figure(say!("Without the variants", "言い換えなし"), mse)),
        Some(figure(say!("Always the mean", "常に平均を答える"), report.baseline_mse)),
    ];
    let Skill { r2, margin } = report.skill;
    let verdict = match report.skill.is_real() {
        false => say!(
            "This model is no better than always guessing the mean.",
            "このモデルは、常に平均を答えるのと変わりません。",
        ),
        true if r2 < 0.15 => say!(
            "This model is a little better than always guessing the mean.",
            "このモデルは、常に平均を答えるより少しだけ正確です。",
        ),
        true => say!(
            "This model is clearly better than always guessing the mean.",
            "このモデルは、常に平均を答えるよりはっきり正確です。",
        ),
    };
    let [best, worst] = [report.mse - report.mse_margin, report.mse + report.mse_margin].map(error);
    let largest = report.features.first().map_or(0.0, |(_, size)| f64::from(size * unit));
    let feature = |(factor, size): &(crate::score::Factor, f32)| {
        (wording::factor(factor), *size, numbers::number((size * unit).into(), largest), false)
    };
    let miss = |miss: &Miss| vec![miss.text.clone(), own(miss.predicted), own(miss.actual)];
    let words = |title: String, class: &'static str, words: &[String]| match words {
        [] => Html::default(),
        _ => titled(title, group("parts", words.iter().map(|word| html! { <span {class}>{word}</span> }).collect())),
    };
    let miss_columns = [say!("Text", "テキスト"), say!("Predicted", "予測"), say!("Actual", "実際")];
    vec![
        line("loaded", verdict),
        if report.scale == Scale::Log { line("hint", wording::account::log_scale()) } else { Html::default() },
        titled(
            say!("Typical error on rows it had not seen", "未学習の行での誤差"),
            group("figures", figures.into_iter().flatten().collect()),
        ),
        line(
            "hint",
            say!(
                "From five folds. With 95% confidence the error is {best} to {worst}. R² {r2:.3} ± {margin:.3}; Spearman {:.2}.",
                "5分割の交差検証。誤差の95%区間は {best}〜{worst}。R² {r2:.3} ± {margin:.3}、順位相関 {:.2}。",
                report.spearman
            ),
        ),
        report.without_variants.map(|(_, gain)| effect_of_variants(gain)).unwrap_or_default(),
        words(say!("Words that raise a score", "点数を上げる語"), "part up", &report.raising),
        words(say!("Words that lower it", "点数を下げる語"), "part down", &report.lowering),
        group("pair", plots(report, &own)),
        titled(
            say!("What moves its predictions most", "予測をよく動かす特徴"),
            bars("features", report.features.iter().map(feature).collect()),
        ),
        titled_grid(
            say!("Worst misses", "大きく外した例"),
            &miss_columns,
            &report.misses.iter().map(miss).collect::<Vec<_>>(),
        ),
    ]
}

fn effect_of_variants(Skill { r2, margin }: Skill) -> Html {
    let effect = match r2 {
        _ if r2.abs() <= margin => say!("made no measurable difference", "の効果は測定できませんでした"),
        0.0.. => say!("helped", "は役に立ちました"),
        _ => say!("did harm", "は逆効果でした"),
    };
    line(
        "",
        say!(
            "The synonym variants {effect}: R² {r2:+.3} ± {margin:.3}.",
            "言い換え{effect}（R² {r2:+.3} ± {margin:.3}）。"
        ),
    )
}

fn plots(report: &Report, own: &dyn Fn(f32) -> String) -> Vec<Html> {
    let range @ (low, high) = report.range;
    let axis = |title: String| Axis { title, range, ends: [own(low), own(high)] };
    let actual = || axis(say!("actual score", "実際の点数"));
    let dots = report.points.iter().map(|&(predicted, actual)| vec![(actual, predicted)]).collect();
    let scatter = Plot::new(actual(), axis(say!("predicted", "予測")))
        .draw("guide", vec![vec![(low, low), (high, high)]])
        .draw("dots", dots);
    let (tallest, width) =
        (report.histogram.iter().max().copied().unwrap_or(1), (high - low) / report.histogram.len() as f32);
    let column = |(at, &count): (usize, &usize)| {
        [0, count].map(|height| (low + (at as f32 + 0.5) * width, height as f32)).to_vec()
    };
    let histogram = Plot::new(actual(), Axis::of_counts(say!("rows", "行数"), (0.0, tallest as f32)))
        .draw("columns", report.histogram.iter().enumerate().map(column).collect());
    let titles = [say!("Predicted against actual", "予測と実際"), say!("The scores in the data", "データの点数の分布")];
    vec![
        titled(titles[0].clone(), scatter.finish("scatter", titles[0].clone())),
        titled(titles[1].clone(), histogram.finish("histogram", titles[1].clone())),
    ]
}
