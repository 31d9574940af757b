//! Before and after, where a click rejects a swap everywhere.

use yew::prelude::*;

use crate::augment::oversample::Summary;
use crate::augment::{Swap, Variant};
use crate::web::ui::widgets::{group, line, titled, with_swaps};

type Pair = (String, String);

/// `on_toggle` rejects a pair, or allows a rejected one again.
pub fn view(
    (pairs, summary): &(Vec<(String, Variant)>, Summary),
    rejected: &[Pair],
    on_toggle: &Callback<Pair>,
) -> Html {
    let toggle = |class: &'static str, pair: &Pair, text: String, label: String| {
        html! { <button type="button" {class} aria-label={label} onclick={on!(on_toggle, pair; |_| on_toggle.emit(pair.clone()))}>{text}</button> }
    };
    let swap = |Swap { to, pair, .. }: &Swap| {
        toggle(
            "swap",
            pair,
            to.clone(),
            say!("{to}: never swap this in for {}", "{to}：「{}」からの置き換えをやめる", pair.0),
        )
    };
    let example = |(source, variant): &(String, Variant)| {
        group("example", vec![line("hint", source.clone()), html! { <p>{with_swaps(variant, &swap)}</p> }])
    };
    let undo = |pair @ (from, to): &Pair| {
        toggle(
            "chip rejected",
            pair,
            format!("{from} → {to}"),
            say!("{from} → {to}: allow again", "{from} → {to}：再び許可する"),
        )
    };
    let guidance = match (pairs.is_empty(), summary.wanted) {
        (true, 0) => say!(
            "The class is already that large, so no rows would be added.",
            "すでに十分な行数があるため、追加する行はありません。",
        ),
        (true, _) => say!("No row of this class allows a swap.", "このクラスには置き換えられる語がありません。"),
        (false, _) => {
            say!(
                "Click a swap to reject that pair everywhere.",
                "置き換えた語を押すと、その組をすべての行で禁止します。"
            )
        }
    };
    let items = [line("hint", guidance), group("chips", rejected.iter().map(undo).collect())]
        .into_iter()
        .chain(pairs.iter().map(example));
    titled(say!("Before and after", "置き換えの前後"), group("stack preview", items.collect()))
}
