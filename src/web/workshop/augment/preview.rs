//! Variants with their swaps marked, where a click rejects a swap everywhere.

use yew::prelude::*;

use super::state::Change;
use crate::augment::{Rules, Swap, Variant};
use crate::web::ui::widgets::{group, line, titled, with_swaps};

type Pair = (String, String);

fn pressable(class: &'static str, text: String, label: String, pair: &Pair, on_press: &Callback<Pair>) -> Html {
    html! { <button type="button" {class} aria-label={label} onclick={on!(on_press, pair; |_| on_press.emit(pair.clone()))}>{text}</button> }
}

pub fn marked(variant: &Variant, on_reject: &Callback<Pair>) -> Html {
    let swap = |Swap { to, pair, .. }: &Swap| {
        pressable(
            "swap",
            to.clone(),
            say!("{to}: never swap this in for {}", "{to}：「{}」からの置き換えをやめる", pair.0),
            pair,
            on_reject,
        )
    };
    html! { <p>{with_swaps(variant, &swap)}</p> }
}

/// The swaps that the visitor rejected or added. Pressing one takes that back.
pub fn own_pairs(rules: &Rules, change: &Callback<Change>) -> Html {
    let rejected = |pair @ (from, to): &Pair| {
        let label = say!("{from} → {to}: allow again", "{from} → {to}：再び許可する");
        pressable("chip rejected", format!("{from} → {to}"), label, pair, &change.reform(Change::Toggle))
    };
    let added = |pair @ (from, to): &Pair| {
        let label = say!("{from} → {to}: remove", "{from} → {to}：取り消す");
        pressable("chip added", format!("{from} → {to}"), label, pair, &change.reform(Change::ToggleOwn))
    };
    group("chips", rules.rejected.iter().map(rejected).chain(rules.added.iter().map(added)).collect())
}

pub fn of_table(pairs: &[(String, Variant)], rules: &Rules, change: &Callback<Change>) -> Html {
    if pairs.is_empty() {
        return own_pairs(rules, change);
    }
    let example = |(source, variant): &(String, Variant)| {
        group("example", vec![line("hint", source.clone()), marked(variant, &change.reform(Change::Toggle))])
    };
    let guidance =
        say!("Press a swap to reject that pair everywhere.", "置き換えた語を押すと、その組をすべての行で禁止します。");
    let items = [line("hint", guidance), own_pairs(rules, change)].into_iter().chain(pairs.iter().map(example));
    titled(say!("Before and after", "置き換えの前後"), group("stack preview", items.collect()))
}
