//! The class balance, and the choices that make up an oversampling job.

use yew::prelude::*;

use super::state::{Change, State};
use crate::augment::oversample::{Amount, Fill, Job, Summary};
use crate::limits;
use crate::settings::{Keep, Ratio};
use crate::web::ui::widgets::charts::bars;
use crate::web::ui::widgets::{group, line, titled};
use crate::web::workshop::fields::{self, Number};

/// Of many classes, the chart shows this many at each end, and the chosen one.
const CHARTED_AT_EACH_END: usize = 6;

fn balance(classes: &[(String, usize)], chosen: usize) -> Html {
    let is_charted =
        |at: &usize| *at == chosen || *at < CHARTED_AT_EACH_END || at + CHARTED_AT_EACH_END >= classes.len();
    let bar = |at: usize| (classes[at].0.clone(), classes[at].1 as f32, classes[at].1.to_string(), at == chosen);
    let charted: Vec<_> = (0..classes.len()).filter(is_charted).map(bar).collect();
    let hidden = classes.len() - charted.len();
    let note = (hidden > 0).then(|| {
        line("hint", say!("{hidden} classes in between are not shown.", "中間の {hidden} クラスは省略しています。"))
    });
    titled(
        say!("Class balance", "クラスごとの行数"),
        group("stack", vec![bars("balance", charted), note.unwrap_or_default()]),
    )
}

fn amount_fields(amount: Amount, on_amount: Callback<Amount>) -> Html {
    let kinds = vec![
        say!("a target ratio", "目標の比率"),
        say!("a count", "件数"),
        say!("balancing every class", "全クラスをそろえる"),
    ];
    let on_kind =
        on_amount.reform(|at: usize| [Amount::Ratio(Ratio::default()), Amount::Count(1_000), Amount::Balance][at]);
    let (kind, field) = match amount {
        Amount::Ratio(ratio) => (
            0,
            html! {
                <Number id="ratio" label={say!("Size beside the largest class", "最大クラスに対する比率")} value={ratio.get()}
                    range={0.05..=100.0} step=0.05 on_change={on_amount.reform(|ratio| Amount::Ratio(Ratio::new(ratio).unwrap_or_default()))} />
            },
        ),
        Amount::Balance => (2, Html::default()),
        Amount::Count(count) | Amount::PerRow(count) => (
            1,
            html! {
                <Number id="count" label={say!("New rows", "追加する行数")} value={count as f64}
                    range={0.0..=limits::VARIANTS as f64} on_change={on_amount.reform(|count| Amount::Count(count as usize))} />
            },
        ),
    };
    html! { <>{fields::select("amount", say!("How many, by", "増やす量の決め方"), kinds, kind, on_kind)}{field}</> }
}

pub fn view(state: &State, classes: &[(String, usize)], job: &Job) -> Html {
    let (change, rules) = (on!(state; |change| state.dispatch(change)), &state.rules);
    let labels: Vec<String> = classes.iter().map(|(label, _)| label.clone()).collect();
    let chosen = labels.iter().position(|label| Some(label) == job.class.as_ref()).unwrap_or(0);
    let on_class = on!(change, labels; |at: usize| change.emit(Change::Class(labels[at].clone())));
    let on_keep = change.reform(|keep| Change::Keep(Keep::new(keep).unwrap_or_default()));
    let controls = vec![
        fields::select("class", say!("Rare class", "少ないクラス"), labels, chosen, on_class),
        fields::mode("mode", rules.mode, change.reform(Change::Mode)),
        amount_fields(state.amount, change.reform(Change::Amount)),
        html! { <Number id="keep" label={say!("Chance that a word stays", "語を残す確率")} value={rules.keep.get()} range={0.0..=1.0} step=0.05 on_change={on_keep} /> },
        fields::seed("seed", rules.seed, change.reform(Change::Seed)),
    ];
    let about_modes = say!(
        "Safe swaps aim to keep grammar and meaning; raw ones often break both. The protected phrases and your own pairs from above apply here too.",
        "「安全」は文法と意味を保つ語だけに、「自由」は近い語なら何にでも置き換えます。上で指定した語句や言い換えも、ここに反映されます。",
    );
    group("stack", vec![balance(classes, chosen), group("fields", controls), line("hint", about_modes)])
}

/// How many rows can be made and, if that is too few, the ways to make up the rest.
pub fn forecast(summary: &Summary, state: &State) -> Html {
    const FILLS: [Fill; 4] = [Fill::Nothing, Fill::Copies, Fill::Raw, Fill::Weights];
    let Summary { wanted, made, filled, .. } = *summary;
    let (swapped, mut items) = (made - filled, Vec::new());
    let mut said = match wanted {
        0 => say!(
            "The class is already that large, so no rows would be added.",
            "すでに十分な行数があるため、追加する行はありません。"
        ),
        _ if swapped == wanted => say!("All {wanted} new rows can be made.", "{wanted} 行すべてを作れます。"),
        _ => say!(
            "These swaps can make only {swapped} of the {wanted} new rows.",
            "この置き換え方で作れるのは、{wanted} 行のうち {swapped} 行です。"
        ),
    };
    if filled > 0 {
        said += &say!(" {filled} more make up for the rest.", "残りを {filled} 行で補います。");
    }
    items.push(html! { <p id="forecast" class="loaded">{said}</p> });
    if swapped < wanted {
        let options = vec![
            say!("nothing", "補わない"),
            say!("copies", "複製"),
            say!("raw swaps", "自由な置き換え"),
            say!("weights", "重み"),
        ];
        let on_fill = on!(state; |at: usize| state.dispatch(Change::Fill(FILLS[at])));
        items.push(group(
            "fields",
            vec![fields::select(
                "fill",
                say!("Make up the rest with", "足りない分の補い方"),
                options,
                state.fill as usize,
                on_fill,
            )],
        ));
    }
    group("stack", items)
}
