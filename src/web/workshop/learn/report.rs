//! How good the learned model is, on rows that it did not learn from.

use yew::prelude::*;

use crate::learn::{Report, Skill};
use crate::web::protocol::Lesson;
use crate::web::ui::widgets::charts::{Axis, Plot, bars};
use crate::web::ui::widgets::{card, group, line, number, titled};
use crate::web::workshop::table::grid;

pub fn view(lesson: &Lesson) -> Html {
    let Some(report) = &lesson.report else { return Html::default() };
    let unit = if lesson.is_hee { 100.0 } else { 1.0 };
    let error = |mse: f32| {
        if lesson.is_hee { say!("{:.2} hee", "{:.2} へぇ", mse.sqrt() * unit) } else { number(mse.sqrt()) }
    };
    let figure = |label: String, mse: f32| html! { <p><span>{label}</span><b>{error(mse)}</b><small>{format!("MSE {mse:.5}")}</small></p> };
    let own_label = if lesson.tuned_mse.is_some() {
        say!("This model, nested", "このモデル（入れ子検証）")
    } else {
        say!("This model", "このモデル")
    };
    let figures = [
        Some(figure(own_label, report.mse)),
        lesson.tuned_mse.map(|mse| figure(say!("As tuned (flattering)", "調整に使った分割（甘め）"), mse)),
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
    let [best, worst] = [r2 + margin, r2 - margin].map(|r2| error(report.baseline_mse * (1.0 - r2).max(0.0)));
    let feature = |(factor, size): &(crate::score::Factor, f32)| {
        (crate::wording::factor(factor), *size, number(size * unit), false)
    };
    let miss =
        |miss: &crate::learn::Miss| vec![miss.text.clone(), number(miss.predicted * unit), number(miss.actual * unit)];
    let miss_columns = [say!("Text", "テキスト"), say!("Predicted", "予測"), say!("Actual", "実際")];
    let items = vec![
        line("loaded", verdict),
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
        group("pair", plots(report, unit)),
        titled(
            say!("What moves its predictions most", "予測をよく動かす特徴"),
            bars("features", report.features.iter().map(feature).collect()),
        ),
        titled(
            say!("Worst misses", "大きく外した例"),
            grid(
                &say!("Worst misses", "大きく外した例"),
                &miss_columns,
                &report.misses.iter().map(miss).collect::<Vec<_>>(),
            ),
        ),
    ];
    card("report", say!("3. How good is it?", "3. どれくらい当たる？"), items)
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

fn plots(report: &Report, unit: f32) -> Vec<Html> {
    let range @ (low, high) = (report.range.0 * unit, report.range.1 * unit);
    let actual = || Axis { title: say!("actual score", "実際の点数"), range };
    let dots = report.points.iter().map(|(predicted, actual)| vec![(actual * unit, predicted * unit)]).collect();
    let scatter = Plot::new(actual(), Axis { title: say!("predicted", "予測"), range })
        .draw("guide", vec![vec![(low, low), (high, high)]])
        .draw("dots", dots);
    let (tallest, width) =
        (report.histogram.iter().max().copied().unwrap_or(1), (high - low) / report.histogram.len() as f32);
    let column = |(at, &count): (usize, &usize)| {
        [0, count].map(|height| (low + (at as f32 + 0.5) * width, height as f32)).to_vec()
    };
    let histogram = Plot::new(actual(), Axis { title: say!("rows", "行数"), range: (0.0, tallest as f32) })
        .draw("columns", report.histogram.iter().enumerate().map(column).collect());
    let titles = [say!("Predicted against actual", "予測と実際"), say!("The scores in the data", "データの点数の分布")];
    vec![
        titled(titles[0].clone(), scatter.finish("scatter", titles[0].clone())),
        titled(titles[1].clone(), histogram.finish("histogram", titles[1].clone())),
    ]
}
